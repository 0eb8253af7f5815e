"""Isola."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from ._arrays import integers, position_of
from ._game import Game, check_keys
from ._native import BLOCKED
from ._values import Error, Key, Square, Turn
from ._words import move_words, number

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Self


class Isola(Game[Turn, str]):
    """Isola: step to an empty neighbour, cross out a square, and be the last who can move.

    A move is `(step, cross)`, and the players are "c", "h", then "3" to "8". `moves` are played at once, and `keys()`
    lists the keywords. `size` is a side, `(width, height)` or `(width, height, depth)`. `step`, `cross` and `start`
    give the games of Isolation, where a move that chooses no cross is only a square.
    """

    _IS_ISOLA = True
    _NAMES = ("c", "h", "3", "4", "5", "6", "7", "8")
    _RULES = ("step", "cross", "start")

    @classmethod
    def from_array(
        cls,
        board: ArrayLike,
        *,
        turn: str | None = None,
        out: Sequence[str] | None = None,
        fixed: Sequence[Square] | None = None,
        **keys: Key,
    ) -> Self:
        """A position from an array like that of `to_array`, and what its cells cannot say.

        An array from `to_array` keeps its game's mover and rules. In any other, the count of turns says who moves, as
        if "c" began, unless `turn` does. Three or more players need `turn` once a square is crossed. `keys` are
        `step`, `cross`, `start` and, while pieces are still to be placed, `players`.
        """
        check_keys(keys, (*cls._RULES, "players"))
        cells = integers(board)
        if cells.ndim == 1:
            raise Error("an Isola board has two or three axes, not one", "illegal")
        if position := position_of(board):
            origin = cls.from_text(position)
            if (turn, out, fixed, keys) == (None, None, None, {}):
                return origin
            turn, keys = turn or origin.turn, {**origin.rules, "players": origin.players, **keys}
            out, fixed = origin.out if out is None else out, origin.fixed if fixed is None else fixed
        game = cls._started(**keys)
        if turn is None:
            players, crossed = max(game.players, min(int(cells.max(initial=0)), 8)), int((cells == BLOCKED).sum())
            if players > 2 and crossed:
                raise Error("with three or more players, the cells cannot say whose turn it is; give turn=", "illegal")
            placed = int((cells > 0).sum()) if game.rules["start"] == "free" else 0
            turn = cls._NAMES[(crossed + placed) % players]
        names = [str(name) for name in (turn, *(out or ()))]
        game._game.set_isola_cells(
            (*cells.shape[::-1], 1)[:3], cells[..., ::-1, :].ravel().tolist(), names, fixed or ()
        )
        return game

    @property
    def rules(self) -> dict[str, str]:
        """The keys `step`, `cross` and `start`, which say which game of the family this is."""
        keys = self._state()["keys"]
        return {name: keys[name] for name in self._RULES}

    @property
    def pieces(self) -> dict[str, Square]:
        """Each player's square. A player who is out stays on the board, and a piece not yet placed is absent."""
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
        words = move_words([number("a coordinate", coordinate) for coordinate in step])
        return [tuple(square) for square in self._game.ask(f"crosses {words}")["squares"]]

    def room(self) -> dict[str, list[Square]]:
        """For each player still in, the squares that it could reach if nobody else moved and nothing were crossed."""
        return {room["player"]: list(map(tuple, room["squares"])) for room in self._game.ask("room")["rooms"]}

    def _squares(self, key: str) -> list[Square]:
        return [tuple(square) for square in self._state()[key]]

    def _rules(self) -> Hashable:
        return frozenset(self.out), tuple(self.fixed), tuple(self.rules.values())

    def _lit(self) -> list[Square]:
        return self.steps()
