"""Connect Four."""

from __future__ import annotations

import json
import os
from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal, TypedDict

from . import _native
from ._arrays import connect4_text, integers
from ._game import Game, search
from ._values import FewestDrops, Level, Limits, Solution, Square

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Self, Unpack

Layout = Literal["rows", "rows-up", "columns", "planes"]
Teams = Sequence[Sequence[int]] | Literal["parity"]


class Keys(TypedDict, total=False):
    """The keys of `c4 load`: what a board alone cannot say."""

    players: int | None
    connect: int | None
    teams: Teams | None
    turn: int | None
    size: tuple[int, int] | None
    layout: Layout | None


class Connect4(Game[int, int]):
    """Connect Four, up to 64 by 64 and for up to nine players. Moves are columns, and columns and players count from 1.

    `moves` are played at once: a string such as "4453", or columns. `teams` is "parity", or groups such as
    `[(1, 3), (2, 4)]`. Walls come from a file, a FEN or an array.
    """

    _IS_ISOLA = False
    _NAMES = (1, 2, 3, 4, 5, 6, 7, 8, 9)

    def __init__(
        self,
        moves: str | Iterable[int] = "",
        *,
        size: tuple[int, int] = (7, 6),
        players: int = 2,
        connect: int = 4,
        teams: Teams | None = None,
        first: int | Literal["random"] = 1,
        level: Level = 10,
        seed: int | None = None,
    ) -> None:
        self._game = _native.Game(self._IS_ISOLA)
        self._game.start_connect4(_native.Keys(size=size, players=players, connect=connect, teams=teams), first, seed)
        self._game.set_level(level)
        self.play_all(moves)

    @classmethod
    def from_text(cls, text: str | bytes, **keys: Unpack[Keys]) -> Self:
        """Reads a board or a record, in any spelling that `c4 load` takes, and with its keys."""
        return cls._read(text, _native.Keys(**keys))

    @classmethod
    def load(cls, path: str | os.PathLike[str], **keys: Unpack[Keys]) -> Self:
        """As `from_text`, from a file."""
        return cls._load(path, _native.Keys(**keys))

    @classmethod
    def from_array(cls, board: ArrayLike, **keys: Unpack[Keys]) -> Self:
        """A position from an array like that of `to_array`, with the keys of `c4 load`.

        Other programs' arrays work too: flat ones, 1 and -1, or a plane for each player. One that could be
        read in two ways is refused, and `layout` or `size` settles it.
        """
        cells = integers(board)
        if cells.shape == (42,):
            keys.setdefault("size", (7, 6))
        game = cls._read(connect4_text(cells), _native.Keys(**keys))
        if game.players == 1 and keys.get("players") is None:
            # The handout's files may have one player, but an array with one kind of piece is an opening.
            keys["players"] = 2
            return cls.from_array(cells, **keys)
        return game

    @property
    def connect(self) -> int:
        """The length of a winning line."""
        return int(self._state()["connect"])

    @property
    def teams(self) -> list[tuple[int, ...]]:
        """Every team's players. A player with no teammate is a team of one."""
        joined = {player: tuple(team) for team in self._state()["teams"] for player in team}
        return sorted({joined.get(player, (player,)) for player in self.names})

    @property
    def line(self) -> list[Square]:
        """The winning cells as `(column, row)`, with rows from the floor."""
        return [tuple(cell) for cell in self._state()["line"]]

    def replay(self) -> list[int]:
        """Plays the drops that a file listed, up to a win. Returns the places, from 1, of those skipped as full."""
        return list(json.loads(self._game.replay())["skipped"])

    def solve(self, *, weak: bool = False, **limits: Unpack[Limits]) -> Solution[int]:
        """The mover's exact result and score. A `weak` score is 1, 0 or -1, and is found sooner.

        It takes two players, and width * (height + 1) up to 128. Without limits it gives up, with "unknown",
        after about a minute.
        """
        return self._solve(weak, limits)

    def analyze(self, **limits: Unpack[Limits]) -> dict[int, int | None]:
        """Each playable column's exact score, or None if the search ended first. `best_lines` takes any board."""
        return dict(_native.column_scores(self._game, search(limits)))

    def columns_and_players(self) -> bool:
        """Whether the counts of columns and players are both odd or both even."""
        return bool(json.loads(self._game.queries())[0]["result"])

    def stacked_teammates(self) -> list[tuple[Square, Square]]:
        """The teammates that touch vertically. The query `notstackedteammates` holds if there are none."""
        return self._pairs(1)

    def diagonal_teammates(self) -> list[tuple[Square, Square]]:
        """The teammates that touch diagonally. The query `notdiagonalteammates` holds if there are none."""
        return self._pairs(2)

    def _pairs(self, query: int) -> list[tuple[Square, Square]]:
        return [(tuple(one), tuple(other)) for one, other in json.loads(self._game.queries())[query].get("pair", [])]

    def fewest_drops(self, player: int = 1, *, limit: int = 10_000) -> FewestDrops | None:
        """The shortest wins when only `player` drops, or None if there is none. `limit` caps `paths`, not `count`."""
        found = _native.fewest_drops(self._game, player, limit)
        return None if found is None else FewestDrops(found[0], int(found[1]), found[2])

    def _rules(self) -> Hashable:
        return self.connect, tuple(self.teams)

    def _lit(self) -> list[Square]:
        return self.line
