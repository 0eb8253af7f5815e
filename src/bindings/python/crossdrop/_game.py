"""What both games can do."""

from __future__ import annotations

import json
import os
from collections.abc import Hashable, Iterable
from copy import deepcopy
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from . import _native
from ._drawing import svg
from ._values import GradedMove, Level, Limits, Line, M, P, Progress, Review, Score, Solution

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Self, Unpack

# More than any game can hold, so an endless iterator is refused for its illegal move.
MAX_MOVES = 5000


def search(limits: Limits) -> _native.Search:
    keys: dict[str, Any] = dict(limits)
    progress = limits.get("progress")
    if progress is not None:

        def report(line: str) -> None:
            info = json.loads(line)
            if info.get("multipv", 1) == 1:
                score = Score(**info["score"]) if "score" in info else None
                progress(Progress(info.get("depth"), score, info.get("nodes"), info.get("done"), info.get("total")))

        keys["progress"] = report
    return _native.Search(**keys)


def _move(spelt: Any) -> Any:
    return (tuple(spelt["step"]), tuple(spelt["cross"])) if isinstance(spelt, dict) else spelt


class Game(Generic[M, P]):
    """A game of `Connect4` or `Isola`, with its history. A call that raises `Error` changes nothing.

    Games are equal when their positions and rules are, however they were reached.
    """

    _IS_ISOLA: ClassVar[bool]
    _NAMES: tuple[P, ...]
    _game: _native.Game

    @classmethod
    def _standard(cls) -> Self:
        game = cls.__new__(cls)
        game._game = _native.Game(cls._IS_ISOLA)
        return game

    @classmethod
    def _read(cls, text: str | bytes, keys: _native.Keys) -> Self:
        game = cls._standard()
        game._game.read(text.encode() if isinstance(text, str) else text, keys)
        return game

    @classmethod
    def _load(cls, path: str | os.PathLike[str], keys: _native.Keys) -> Self:
        game = cls._standard()
        game._game.load(path, keys)
        return game

    @classmethod
    def from_fen(cls, fen: str) -> Self:
        """A position from its FEN."""
        game = cls._standard()
        game._game.set_fen(fen)
        return game

    def _state(self) -> Any:
        return json.loads(self._game.state())

    @property
    def size(self) -> tuple[int, ...]:
        """Width, height and, in 3-D, depth."""
        return tuple(self._game.size())

    @property
    def players(self) -> int:
        """How many players began the game."""
        return self._game.players()

    @property
    def names(self) -> tuple[P, ...]:
        """The players, in turn order."""
        return self._NAMES[: self._game.players()]

    @property
    def turn(self) -> P | None:
        """The player to move, or None in a finished game."""
        seat = self._game.standing()[0]
        return None if seat is None else self._NAMES[seat]

    @property
    def winner(self) -> P | None:
        """The player who has won. It is None before the end, and after a draw."""
        seat = self._game.standing()[1]
        return None if seat is None else self._NAMES[seat]

    @property
    def is_over(self) -> bool:
        """Whether the game is won or drawn."""
        return self._game.standing()[0] is None

    @property
    def moves(self) -> list[M]:
        """The moves played."""
        return self._game.moves()

    @property
    def level(self) -> Level:
        """How well `best_move` plays: 1 to 10, or "random". It can be set."""
        level: Level = self._state()["level"]
        return level

    @level.setter
    def level(self, level: Level) -> None:
        self._game.set_level(level)

    def reseed(self, seed: int) -> None:
        """Makes the moves chosen from now on repeat, at any level."""
        self._game.reseed(seed)

    def legal_moves(self) -> list[M]:
        """Every legal move. A finished game has none."""
        return self._game.legal_moves()

    def play(self, move: M | str) -> None:
        """Plays one move. A string may have any spelling that the protocol takes."""
        self._game.play(move)

    def play_all(self, moves: Iterable[M | str] | str) -> None:
        """Plays all the moves, or none. A string is Connect Four's `4453`, or Isola's turns as UCI spells them."""
        self._game.play_all(moves if isinstance(moves, str) else list(islice(moves, MAX_MOVES)))

    def parse_move(self, move: M | str) -> M:
        """The legal move that `play` would play."""
        parsed: M = self._game.parse_move(move)
        return parsed

    def undo(self, count: int = 1) -> None:
        """Takes back the last moves."""
        self._game.undo(count)

    def redo(self, count: int = 1) -> None:
        """Plays again what `undo` took back, if no other move has been played since."""
        self._game.redo(count)

    def perft(self, depth: int) -> int:
        """The number of sequences of `depth` moves."""
        return _native.perft(self._game, depth)

    def best_move(self, *, level: Level | None = None, **limits: Unpack[Limits]) -> M:
        """The move that the engine would play, at the game's level or at `level`.

        Without limits it takes about 0.1 s.
        """
        move: M = _native.best_move(self._game, level, search(limits))
        return move

    def best_lines(self, count: int = 1, **limits: Unpack[Limits]) -> list[Line[M, P]]:
        """The best `count` moves at full strength, best first. Without limits it takes about a second."""
        return [
            Line(
                _move(line["move"]),
                Score(**line["score"]),
                [_move(move) for move in line["pv"]],
                self._by_player(line.get("chances", {})),
            )
            for line in json.loads(_native.best_lines(self._game, count, search(limits)))
        ]

    def review(self, **limits: Unpack[Limits]) -> Review[M, P]:
        """Grades every move played. The limits are for each move."""
        review = json.loads(_native.review(self._game, search(limits)))
        moves = [
            GradedMove(
                graded["ply"],
                graded["player"],
                _move(graded["move"]),
                _move(graded["best"]),
                Score(**graded["before"]),
                Score(**graded["after"]),
                graded["grade"],
                [_move(move) for move in graded["pv"]],
            )
            for graded in review["moves"]
        ]
        return Review(moves, self._by_player(review["accuracy"]))

    def puzzle(self, difficulty: int = 3, *, seed: int | None = None) -> M:
        """Sets up a position with exactly one winning move, and returns that move. `difficulty` is 1 to 5."""
        answer: M = _native.puzzle(self._game, difficulty, seed)
        return answer

    def solve(self, **limits: Unpack[Limits]) -> Solution[M]:
        """Proves the mover's result. Without limits it gives up, with "unknown", after about a minute."""
        return self._solve(False, limits)

    def _solve(self, weak: bool, limits: Limits) -> Solution[M]:
        solution = json.loads(_native.solve(self._game, weak, search(limits)))
        return Solution(solution["result"], solution.get("score"), _move(solution.get("bestmove")))

    def _by_player(self, values: dict[str, Any]) -> dict[P, Any]:
        return {name: values[str(name)] for name in self.names if str(name) in values}

    def to_fen(self) -> str:
        """The position's FEN. Connect Four has one only for two players, lines of four and up to 26 columns."""
        return self._game.fen()

    def to_text(self, format: str | None = None) -> str:
        """The position as a board file. Isola's formats are "tuples", "flat", "rows" and "facts"."""
        return self._game.text(format)

    def to_record(self) -> str:
        """The whole game: its set-up, level and moves. `from_text` reads it."""
        return self._game.text("game")

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Writes `to_text`, or the record if `format` is "game". A failure leaves an older file as it was."""
        self._game.save(path, self._game.text(format))

    def to_array(self) -> NDArray[np.int8]:
        """The board as `[row, column]` from the top left, or `[layer, row, column]` in 3-D.

        0 is empty, 1 to 9 are the players in turn order, and `BLOCKED` is a wall or a crossed square.
        """
        import numpy as np

        return np.frombuffer(self._game.cells(), np.int8).reshape(self.size[::-1])[..., ::-1, :].copy()

    def key(self) -> Hashable:
        """A value that is equal exactly when two games are, for sets and dictionaries."""
        return self._IS_ISOLA, self.size, self.players, self._game.cells(), self._game.standing(), self._rules()

    def _rules(self) -> Hashable:
        raise NotImplementedError

    def _lit(self) -> list[tuple[int, ...]]:
        """The squares that a drawing marks."""
        raise NotImplementedError

    def copy(self) -> Self:
        """An independent game with the same history."""
        game = type(self).__new__(type(self))
        game.__dict__.update(self.__dict__, _game=self._game.copy())
        return game

    def __copy__(self) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        whole, undone = self._game.copy(), self._state()["redo"]
        whole.redo(undone)
        return self.__dict__ | {"_game": (whole.text("game"), undone)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        record, undone = state["_game"]
        self.__dict__.update(state, _game=self._read(record, _native.Keys())._game)
        self._game.undo(undone)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        game = memo[id(self)] = self.copy()
        game.__dict__.update(deepcopy({name: value for name, value in vars(self).items() if name != "_game"}, memo))
        return game

    def __eq__(self, other: object) -> bool:
        return self.key() == other.key() if isinstance(other, Game) else NotImplemented

    def _status(self) -> str:
        return f"turn {self.turn}" if not self.is_over else "draw" if self.winner is None else f"winner {self.winner}"

    def __str__(self) -> str:
        return "\n".join(self._game.picture())

    def __repr__(self) -> str:
        size = "x".join(map(str, self.size))
        return f"<{type(self).__name__} {size}, {self.players} players, {len(self.moves)} moves, {self._status()}>"

    def _repr_svg_(self) -> str:
        layers = self.to_array().reshape(-1, self.size[1], self.size[0]).tolist()
        return svg(layers, self.names, set(self._lit()), self._status())
