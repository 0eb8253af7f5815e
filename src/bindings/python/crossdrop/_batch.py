"""Solving many positions at once."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._arrays import connect4_text, position_of
from ._connect4 import Connect4, Layout
from ._isola import Isola
from ._values import Error, Limits
from ._words import key_words

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    Position = str | Connect4 | Isola | ArrayLike

ENDLESS = 2**62


def _listed(positions: Iterable[Position]) -> list[Any]:
    if isinstance(positions, str | bytes):
        raise TypeError("expected many positions, not one string; put it in a list")
    return list(positions)


def _item(index: int, position: Any) -> _native.Game | str | bytes:
    try:
        if isinstance(position, Isola):
            raise Error("expected a Connect Four position, not an Isola game", "illegal")
        if position_of(position):
            position = Connect4.from_array(position)
        if isinstance(position, Connect4):
            return position._game
        return position if isinstance(position, str) else connect4_text(position).encode()
    except Error as cause:
        raise Error(f"item {index}: {cause}", cause.code, index=index) from None


def _scores(
    positions: list[Any],
    keys: dict[str, Any],
    weak: bool,
    by_column: bool,
    progress: Callable[[int, int], object] | None,
    means: dict[str, Any],
) -> NDArray[np.int64]:
    import numpy as np

    items = [_item(index, item) for index, item in enumerate(positions)]
    listen = None if progress is None else lambda counts: progress(counts["done"], counts["total"])
    scores = _native.solve_many(items, key_words(keys), weak, by_column, _native.Search(listen=listen, **means))
    return np.frombuffer(scores, np.int8).astype(np.int64)


def _isola_scores(games: list[Any], progress: Callable[[int, int], object] | None, limits: Limits) -> NDArray[np.int64]:
    import numpy as np

    for index, game in enumerate(games):
        if not isinstance(game, Isola):
            raise Error(f"item {index}: expected an Isola game, as the first item is", "illegal", index=index)
        if game.is_over or game.players - len(game.out) != 2:
            raise Error(f"item {index}: expected an unfinished game with two players left", "state", index=index)
    scores = np.zeros(len(games), np.int64)
    for index, game in enumerate(games):
        scores[index] = {"win": 1, "loss": -1}[game.solve(**limits).result]
        if progress is not None:
            progress(index + 1, len(games))
    return scores


def solve_many(
    positions: Iterable[Position],
    *,
    size: tuple[int, int] = (7, 6),
    connect: int = 4,
    layout: Layout | None = None,
    weak: bool = False,
    threads: int = 1,
    hash_mb: int = 64,
    book: bool = True,
    progress: Callable[[int, int], object] | None = None,
) -> NDArray[np.int64]:
    """The mover's exact score in each position, in order.

    A position is a move string, a `Connect4`, or a board as `Connect4.from_array` takes it. Or all are `Isola` games,
    of any sizes and rules, which score 1 or -1. All are checked before any is solved, and a bad one raises an `Error`
    with its `index`. A `weak` score is 1, 0 or -1.
    `progress` is called now and then with how many are done, and of how many.
    """
    positions = _listed(positions)
    if positions and isinstance(positions[0], Isola):
        return _isola_scores(positions, progress, {"nodes": ENDLESS, "threads": threads, "hash_mb": hash_mb})
    keys = {"size": size, "connect": connect, "layout": layout, "players": 2}
    return _scores(positions, keys, weak, False, progress, {"threads": threads, "hash_mb": hash_mb, "book": book})


def analyze_many(
    positions: Iterable[Position],
    *,
    size: tuple[int, int] = (7, 6),
    connect: int = 4,
    layout: Layout | None = None,
    weak: bool = False,
    threads: int = 1,
    hash_mb: int = 64,
    book: bool = True,
    progress: Callable[[int, int], object] | None = None,
) -> NDArray[np.int64]:
    """As `solve_many`, but a row for each Connect Four position with every column's score. `FULL` marks a full one."""
    keys = {"size": size, "connect": connect, "layout": layout, "players": 2}
    means = {"threads": threads, "hash_mb": hash_mb, "book": book}
    scores = _scores(_listed(positions), keys, weak, True, progress, means)
    return scores.reshape(-1, size if isinstance(size, int) else size[0])
