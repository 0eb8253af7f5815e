"""Solving many Connect Four positions at once."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._arrays import connect4_text
from ._connect4 import Connect4, Layout
from ._values import Error

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    Position = str | Connect4 | ArrayLike


def _item(index: int, position: Any) -> _native.Game | bytes:
    try:
        return position._game if isinstance(position, Connect4) else connect4_text(position)
    except Error as cause:
        raise Error(f"item {index}: {cause}", cause.code, index=index) from None


def _scores(
    positions: Iterable[Position],
    keys: _native.Keys,
    weak: bool,
    by_column: bool,
    progress: Callable[[int, int], object] | None,
    **options: Any,
) -> NDArray[np.int64]:
    import numpy as np

    if isinstance(positions, str | bytes):
        raise TypeError("expected many positions, not one string; put it in a list")
    items = [item if isinstance(item, str) else _item(index, item) for index, item in enumerate(positions)]

    def report(event: str) -> None:
        if progress is not None:
            counts = json.loads(event)
            progress(counts["done"], counts["total"])

    scores = _native.solve_many(items, keys, weak, by_column, _native.Search(progress=report, **options))
    return np.frombuffer(scores, np.int8).astype(np.int64)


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

    A position is a move string, a `Connect4`, or a board as `Connect4.from_array` takes it. All are checked
    before any is solved, and a bad one raises an `Error` with its `index`. A `weak` score is 1, 0 or -1.
    `progress` is called now and then with how many are done, and of how many.
    """
    keys = _native.Keys(size=size, connect=connect, layout=layout, players=2)
    return _scores(positions, keys, weak, False, progress, threads=threads, hash_mb=hash_mb, book=book)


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
    """As `solve_many`, but a row for each position with every column's score. A full column has `FULL`."""
    keys = _native.Keys(size=size, connect=connect, layout=layout, players=2)
    scores = _scores(positions, keys, weak, True, progress, threads=threads, hash_mb=hash_mb, book=book)
    return scores.reshape(-1, size if isinstance(size, int) else size[0])
