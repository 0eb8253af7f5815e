"""What both games can do."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Sequence
from copy import deepcopy
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from . import _native
from ._arrays import array_of
from ._drawing import svg
from ._values import GradedMove, Key, Level, Limits, Line, M, Node, P, Review, Score, Solution, Tree
from ._words import key_words, move_of, move_words, moves_of, number, search

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Self, Unpack

# More than any game can hold, so an endless iterator is refused for its illegal move.
MAX_MOVES = 5000


@cache
def _keys(is_isola: bool) -> list[dict[str, Any]]:
    return list(_native.Game(is_isola).ask("keys")["keys"])


def check_keys(keys: Iterable[str], known: Sequence[str]) -> None:
    for name in keys:
        if name not in known:
            raise TypeError(f"unexpected keyword {name!r}; the keys here are {', '.join(known) or 'none'}")


class Game(Generic[M, P]):
    """A game of `Connect4` or `Isola`, with its history and side lines. A call that raises `Error` changes nothing.

    Games are equal when their positions and rules are, however they were reached.
    """

    _IS_ISOLA: ClassVar[bool]
    _NAMES: tuple[P, ...]
    _RULES: ClassVar[tuple[str, ...]] = ()
    """The keys that a FEN does not hold."""
    _game: _native.Game

    def __init__(self, moves: str | Iterable[M | str] = (), **keys: Key) -> None:
        self._game = _native.Game(self._IS_ISOLA)
        check_keys(keys, [key["name"] for key in _keys(self._IS_ISOLA)])
        self._game.ask(f"{'newgame' if self._IS_ISOLA else 'new'} {key_words(keys)}")
        self.play_all(moves)

    @classmethod
    def keys(cls) -> list[dict[str, Any]]:
        """The keywords of a new game, each with its `name`, `default`, `values` and `help`."""
        return deepcopy(_keys(cls._IS_ISOLA))

    @classmethod
    def _started(cls, **keys: Key) -> Self:
        """Passes over the constructor of a subclass, which may take other arguments."""
        game = cls.__new__(cls)
        Game.__init__(game, (), **keys)
        return game

    @classmethod
    def from_fen(cls, fen: str, **keys: Key) -> Self:
        """A position from its FEN, and the keys that a FEN does not hold: Isola's `step`, `cross` and `start`."""
        check_keys(keys, cls._RULES)
        game = cls._started(**keys)
        game._game.set_fen(fen)
        return game

    @classmethod
    def from_text(cls, text: str | bytes, **keys: Key) -> Self:
        """Reads a board or a record, in any spelling that the protocol's `load` takes, and with its keys."""
        game = cls._started()
        game._game.read(text.encode() if isinstance(text, str) else text, key_words(keys))
        return game

    @classmethod
    def load(cls, path: str | os.PathLike[str], **keys: Key) -> Self:
        """As `from_text`, from a file."""
        game = cls._started()
        game._game.load(path, key_words(keys))
        return game

    def _state(self) -> Any:
        return self._game.ask("state")

    def _search(self, words: str, limits: Limits) -> Any:
        bounds, means = search(limits)
        return self._game.ask(f"{words} {bounds}", means)

    @property
    def size(self) -> tuple[int, ...]:
        """Width, height and, in 3-D, depth."""
        return tuple(self._game.extent()[0])

    @property
    def players(self) -> int:
        """How many players began the game."""
        return self._game.extent()[1]

    @property
    def names(self) -> tuple[P, ...]:
        """The players, in turn order."""
        return self._NAMES[: self.players]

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
        """The moves from the start to the current position."""
        return moves_of(self._state()["moves"])

    @property
    def level(self) -> Level:
        """The level that the game's record names: 1 to 10, or "random". It can be set."""
        level: Level = self._state()["level"]
        return level

    @level.setter
    def level(self, level: Level) -> None:
        self._game.set_level(str(level))

    def reseed(self, seed: int) -> None:
        """Makes the moves chosen from now on repeat, at any level."""
        self._game.reseed(seed)

    def legal_moves(self) -> list[M]:
        """Every legal move. A finished game has none."""
        return self._game.legal_moves()

    def play(self, move: M | str) -> None:
        """Plays one move. A string may have any spelling that the protocol takes.

        After `goto`, a new move starts a side line.
        """
        self._game.play(move)

    def play_all(self, moves: Iterable[M | str] | str) -> None:
        """Plays all the moves, or none. A string is Connect Four's `4453`, or Isola's turns as UCI spells them."""
        self._game.play_all(moves if isinstance(moves, str) else list(islice(moves, MAX_MOVES)))

    def parse_move(self, move: M | str) -> M:
        """The legal move that `play` would play."""
        parsed: M = self._game.parse_move(move)
        return parsed

    def undo(self, count: int = 1) -> None:
        """Takes back the last moves. Another move then replaces them, unless they have a comment or a side line."""
        self._game.undo(count)

    def redo(self, count: int = 1) -> None:
        """Plays again what `undo` took back, or else follows the main line."""
        self._game.ask(f"redo {number('count', count)}")

    def tree(self) -> Tree[M, P]:
        """Every position of the game, with its side lines and comments."""
        tree = self._game.ask("tree")
        nodes = zip(tree["nodes"], tree["movers"], strict=True)
        return Tree(
            [Node(node["id"], node["parent"], move_of(node["move"]), mover) for node, mover in nodes],
            {comment["id"]: comment["text"] for comment in tree["comments"]},
            tree["at"],
        )

    def goto(self, node: int) -> None:
        """Goes to a node of the tree, and removes nothing."""
        self._game.ask(f"goto {number('node', node)}")

    def promote(self, node: int) -> None:
        """Makes the line through a node the main one."""
        self._game.ask(f"promote {number('node', node)}")

    def prune(self, node: int) -> None:
        """Removes a node and all after it. If the game stood there, it stands at the parent."""
        self._game.ask(f"prune {number('node', node)}")

    def comment(self, text: str) -> None:
        """Sets the current node's comment. An empty one removes it."""
        self._game.comment(text)

    def perft(self, depth: int) -> int:
        """The number of sequences of `depth` moves."""
        return int(self._game.ask(f"perft {number('depth', depth)}")["nodes"])

    def best_move(self, *, level: Level | None = None, **limits: Unpack[Limits]) -> M:
        """The move that the engine would play: at full strength, unless given a `level`.

        Without limits it takes about 0.1 s.
        """
        chosen = self._search("go " + key_words({"level": 10 if level is None else level}).replace("=", " "), limits)
        move: M = move_of(chosen["bestmove"])
        return move

    def best_lines(self, count: int = _native.USUAL_LINES, **limits: Unpack[Limits]) -> list[Line[M, P]]:
        """The best moves at full strength, best first. Without limits it takes about a second."""
        return [
            Line(
                move_of(line["move"]),
                Score(**line["score"]),
                moves_of(line["pv"]),
                self._by_player(line.get("chances", {})),
            )
            for line in self._search(f"analyze lines {number('count', count)}", limits)["lines"]
        ]

    def review(self, **limits: Unpack[Limits]) -> Review[M, P]:
        """Grades every move from the start to the current position. The limits are for each move."""
        review = self._search("review", limits)
        return Review([self._graded(move) for move in review["moves"]], self._by_player(review["accuracy"]))

    def why(self, move: M | str | None = None, **limits: Unpack[Limits]) -> GradedMove[M, P]:
        """Grades and explains a legal move, or else the last one played."""
        return self._graded(self._search("why" if move is None else f"why {move_words(self.parse_move(move))}", limits))

    def _graded(self, graded: dict[str, Any]) -> GradedMove[M, P]:
        return GradedMove(
            ply=graded["ply"],
            player=graded["player"],
            move=move_of(graded["move"]),
            best=move_of(graded["best"]),
            before=Score(**graded["before"]),
            after=Score(**graded["after"]),
            grade=graded["grade"],
            pv=moves_of(graded["pv"]),
            reasons=graded["reasons"],
            refutation=moves_of(graded["refutation"]),
            text=graded["text"],
            retry=graded["retry"],
            shares=self._by_player(graded["shares"]),
        )

    def puzzle(self, difficulty: int = _native.USUAL_DIFFICULTY, *, seed: int | None = None) -> M:
        """Sets up a position with exactly one winning move, and returns that move. `difficulty` is 1 to 5."""
        answer: M = self._game.puzzle(difficulty, seed)
        return answer

    def solve(self, **limits: Unpack[Limits]) -> Solution[M]:
        """Proves the mover's result. Without limits it gives up, with "unknown", after about a minute."""
        return self._solve("solve", limits)

    def _solve(self, words: str, limits: Limits) -> Solution[M]:
        solution = self._search(words, limits)
        return Solution(solution["result"], solution.get("score"), move_of(solution.get("bestmove")))

    def _by_player(self, values: dict[str, Any]) -> dict[P, Any]:
        return {name: values[str(name)] for name in self.names if str(name) in values}

    def to_fen(self) -> str:
        """The position's FEN. Connect Four has one only for two players, lines of four and up to 26 columns."""
        return str(self._game.ask("fen")["fen"])

    def to_text(self, format: str | None = None) -> str:
        """The position as a board file. Isola's formats are "tuples", "flat", "rows" and "facts"."""
        return self._game.text(key_words({"format": format}))

    def to_record(self) -> str:
        """The whole game: its set-up, level, moves, side lines and comments. `from_text` reads it."""
        return self.to_text("game")

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Writes `to_text`, or the record if `format` is "game" or the file is a record already.

        It never replaces a file of another kind, and a failure leaves an older file as it was.
        """
        self._game.save(path, key_words({"format": format}))

    def to_array(self) -> NDArray[np.int8]:
        """The board as `[row, column]` from the top left, or `[layer, row, column]` in 3-D.

        0 is empty, 1 to 9 are the players in turn order, and `BLOCKED` is a wall or a crossed square.
        """
        return array_of(self._game.cells(), self.size, self.to_text())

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
        # A record of version 1 stops at the current position, so the moves taken back are played into it.
        undone = self._state()["redo"] if self.to_record().startswith("# crossdrop game version=1\n") else 0
        whole = self.copy()
        whole.redo(undone)
        return self.__dict__ | {"_game": (whole.to_record(), undone)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        record, undone = state["_game"]
        self.__dict__.update(state, _game=self.from_text(record)._game)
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
        return "\n".join(self._game.ask("show")["lines"])

    def __repr__(self) -> str:
        size = "x".join(map(str, self.size))
        return f"<{type(self).__name__} {size}, {self.players} players, {len(self.moves)} moves, {self._status()}>"

    def _repr_svg_(self) -> str:
        layers = self.to_array().reshape(-1, self.size[1], self.size[0]).tolist()
        return svg(layers, self.names, set(self._lit()), self._status())
