"""Connect Four."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._arrays import connect4_text, integers, position_of
from ._game import Game
from ._values import FewestDrops, Key, Limits, Solution, Square
from ._words import key_words

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Self, Unpack

Layout = Literal["rows", "rows-up", "columns", "planes"]


class Connect4(Game[int, int]):
    """Connect Four, up to 64 by 64 and for up to nine players. Moves are columns, and columns and players count from 1.

    `moves` are played at once: a string such as "4453", or columns. `keys()` lists the keywords, such as `size`,
    `players` and `connect`. `teams` is "parity", or groups such as `[(1, 3), (2, 4)]`. Walls come from a file, a FEN
    or an array.
    """

    _IS_ISOLA = False
    _NAMES = (1, 2, 3, 4, 5, 6, 7, 8, 9)

    @classmethod
    def from_array(cls, board: ArrayLike, **keys: Key) -> Self:
        """A position from an array like that of `to_array`, with the keys of `c4 load`.

        An array from `to_array` keeps its game's mover and rules. In any other, the count of pieces says whose turn
        it is, as if player 1 began, unless `turn` does. Other programs' arrays work too: flat ones, 1 and -1, or a
        plane for each player. One that could be read in two ways is refused, and `layout` or `size` settles it.
        """
        if position := position_of(board):
            origin = cls.from_text(position)
            if not keys:
                return origin
            rules: dict[str, Key] = {"players": origin.players, "connect": origin.connect, "teams": origin.teams}
            keys = rules | {"turn": origin.turn, "size": origin.size, "layout": "rows"} | keys
        cells = integers(board)
        if cells.shape == (42,):
            keys.setdefault("size", (7, 6))
        game = cls._started()
        game._game.set_connect4_cells(connect4_text(cells), key_words(keys))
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
        return list(self._game.ask("replay")["skipped"])

    def solve(self, *, weak: bool = False, **limits: Unpack[Limits]) -> Solution[int]:
        """The mover's exact result and score. A `weak` score is 1, 0 or -1, and is found sooner.

        It takes two players, and width * (height + 1) up to 128. Without limits it gives up, with "unknown",
        after about a minute.
        """
        return self._solve("solve weak" if weak else "solve", limits)

    def column_scores(self, **limits: Unpack[Limits]) -> dict[int, int | None]:
        """Each playable column's exact score, or None if the search ended first. `best_lines` takes any board."""
        return {scored["column"]: scored["score"] for scored in self._search("analyze", limits)["column"]}

    def threats(self) -> dict[int, list[Square]]:
        """By player, the empty cells that would complete its line and that a drop can reach, as `(column, row)`."""
        found = self._game.ask("threats")["threats"]
        return {name: [(at["column"], at["row"]) for at in found if at["player"] == name] for name in self.names}

    def columns_and_players(self) -> bool:
        """Whether the counts of columns and players are both odd or both even."""
        return bool(self._game.ask("columnsandplayers")["result"])

    def stacked_teammates(self) -> list[tuple[Square, Square]]:
        """The teammates that touch vertically. The query `notstackedteammates` holds if there are none."""
        return self._pairs("notstackedteammates")

    def diagonal_teammates(self) -> list[tuple[Square, Square]]:
        """The teammates that touch diagonally. The query `notdiagonalteammates` holds if there are none."""
        return self._pairs("notdiagonalteammates")

    def _pairs(self, query: str) -> list[tuple[Square, Square]]:
        return [(tuple(one), tuple(other)) for one, other in self._game.ask(query)["pair"]]

    def fewest_drops(self, player: int = 1, *, limit: int = 10_000) -> FewestDrops | None:
        """The shortest wins when only `player` drops, or None if there is none. `limit` caps `paths`, not `count`."""
        events: list[dict[str, Any]] = []
        words = key_words({"player": player, "limit": limit})
        found = self._game.ask(f"fewestdrops {words}", _native.Search(listen=events.append))
        paths = [event["path"] for event in events]
        return FewestDrops(found["drops"], int(found["count"]), paths) if found["result"] else None

    def _rules(self) -> Hashable:
        return self.connect, tuple(self.teams)

    def _lit(self) -> list[Square]:
        return self.line
