"""Isola."""

from __future__ import annotations

import json
import os
from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal

from . import _native
from ._arrays import integers
from ._game import Game
from ._values import Error, Level, Limits, Line, Square, Turn

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Self, Unpack


class Isola(Game[Turn, str]):
    """Isola: step to an empty neighbour, cross out a square, and be the last who can move.

    A move is `(step, cross)`, and the players are "c", "h", then "3" to "8". `size` is a side, `(width, height)`
    or `(width, height, depth)`. `first` is a player or "random". Fixed `homes` cannot be crossed.
    """

    _IS_ISOLA = True
    _NAMES = ("c", "h", "3", "4", "5", "6", "7", "8")

    def __init__(
        self,
        moves: str | Iterable[Turn | str] = (),
        *,
        size: int | Sequence[int] = (7, 7),
        players: int = 2,
        first: str = "c",
        homes: Literal["crossable", "fixed"] = "crossable",
        level: Level = 10,
        seed: int | None = None,
    ) -> None:
        if homes not in ("crossable", "fixed"):
            raise Error(f"homes is 'crossable' or 'fixed', not {homes!r}", "syntax")
        self._game = _native.Game(self._IS_ISOLA)
        self._game.start_isola(size, players, first, homes == "fixed", seed)
        self._game.set_level(level)
        self.play_all(moves)

    @classmethod
    def from_text(cls, text: str | bytes) -> Self:
        """Reads a board or a record, in any spelling that `load` takes."""
        return cls._read(text, _native.Keys())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """As `from_text`, from a file."""
        return cls._load(path, _native.Keys())

    @classmethod
    def from_array(
        cls, board: ArrayLike, *, turn: str = "c", out: Sequence[str] = (), fixed: Sequence[Square] = ()
    ) -> Self:
        """A position from an array like that of `to_array`, and what the array cannot say."""
        cells, game = integers(board), cls._standard()
        if cells.ndim == 1:
            raise Error("an Isola board has two or three axes, not one", "illegal")
        game._game.set_isola_cells(cells.shape[::-1], cells[..., ::-1, :].ravel().tolist(), turn, out, fixed)
        return game

    @property
    def pieces(self) -> dict[str, Square]:
        """Each player's square. A player who is out stays on the board."""
        return {name: tuple(square) for name, square in self._state()["pieces"].items()}

    @property
    def crossed(self) -> list[Square]:
        """The squares that are crossed out."""
        return self._squares("crossed")

    @property
    def fixed(self) -> list[Square]:
        """The squares that cannot be crossed."""
        return self._squares("fixed")

    @property
    def out(self) -> list[str]:
        """The players who could not step when their turn came."""
        return list(self._state()["out"])

    def steps(self) -> list[Square]:
        """Where the mover may step."""
        return self._squares("steps")

    def crosses(self, step: Square) -> list[Square]:
        """What the mover may cross after that step."""
        return [tuple(square) for square in json.loads(self._game.crosses(step))]

    def analyze(self, lines: int = 3, **limits: Unpack[Limits]) -> list[Line[Turn, str]]:
        """The best turns, as `best_lines` gives them."""
        return self.best_lines(lines, **limits)

    def _squares(self, key: str) -> list[Square]:
        return [tuple(square) for square in self._state()[key]]

    def _rules(self) -> Hashable:
        return frozenset(self.out), tuple(self.fixed)

    def _lit(self) -> list[Square]:
        return self.steps()
