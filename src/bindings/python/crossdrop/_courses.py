"""The two knight courses of Isolation: players for their tournaments, and their agents as functions of our games.

The 7x7 course calls `get_move(game, time_left)`, and counts `(row, column)` from 0 at the top left. The 11x9 course
calls `get_action(state)`, which puts its answers on a queue. Its board is an integer with a set bit for each open cell.
"""

import contextlib
import functools
import importlib
import random
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from ._isola import Isola
from ._native import BLOCKED
from ._values import Error, Level, Square

KNIGHTS = {"step": "knight", "cross": "trail", "start": "free"}
MOVETIME = 150
"""Both courses' milliseconds for a move."""
SHARE = 0.6
"""The part of its time that a player searches for. The rest is a margin, since a late move loses."""
WIDTH, HEIGHT, STRIDE = 11, 9, 13


def _cell(square: Square) -> int:
    """The 11x9 course counts from the bottom right."""
    return (square[1] - 1) * STRIDE + WIDTH - square[0]


def _squares(size: Sequence[int]) -> list[Square]:
    return [(x, y) for y in range(size[1], 0, -1) for x in range(1, size[0] + 1)]


class _Player:
    def __init__(self, level: Level, seed: int | None, limits: dict[str, Any]) -> None:
        # A bad level or limit is refused here, not in the middle of someone's tournament.
        Isola([(1, 1), (3, 3)], size=3, **KNIGHTS).best_move(level=level, **limits)
        self._level, self._limits = level, limits
        self._seed = random.SystemRandom().getrandbits(32) if seed is None else seed

    def _choose(
        self, size: Sequence[int], empty: Collection[Square], pieces: Sequence[Square | None], ms: float
    ) -> Any:
        """`pieces` are the mover's and the other's."""
        cells = [pieces.index(at) + 1 if at in pieces else 0 if at in empty else BLOCKED for at in _squares(size)]
        rows = [cells[start : start + size[0]] for start in range(0, len(cells), size[0])]
        game = Isola.from_array(rows, turn="c", out=(), fixed=(), **KNIGHTS)
        # One course runs each move in a new process, so the seed cannot be carried from move to move.
        game.reseed(random.Random(f"{self._seed} {cells}").getrandbits(32))
        return game.best_move(level=self._level, **{"movetime": max(0.0, SHARE * ms), **self._limits})


class _GetMovePlayer(_Player):
    def get_move(self, game: Any, time_left: Callable[[], float]) -> tuple[int, int]:
        if not game.get_legal_moves():
            return -1, -1

        def square(place: Sequence[int]) -> Square:
            return place[1] + 1, game.height - place[0]

        places = map(game.get_player_location, (game.active_player, game.inactive_player))
        pieces = [None if place is None else square(place) for place in places]
        empty = set(map(square, game.get_blank_spaces()))
        x, y = self._choose((game.width, game.height), empty, pieces, min(time_left(), 10 * MOVETIME))
        return game.height - y, x - 1


class _GetActionPlayer(_Player):
    queue: Any = None
    context: Any = None

    def __init__(self, level: Level, seed: int | None, limits: dict[str, Any], player_id: int) -> None:
        super().__init__(level, seed, limits)
        self.player_id = player_id

    def get_action(self, state: Any) -> None:
        actions = {int(action): action for action in state.actions()}
        # The last answer in time counts, so on a busy machine this one or a short search's may stand.
        self.queue.put(next(iter(actions.values())))
        squares = {_cell(square): square for square in _squares((WIDTH, HEIGHT))}
        own, other = state.locs[state.ply_count % 2], state.locs[1 - state.ply_count % 2]
        empty = {square for cell, square in squares.items() if state.board >> cell & 1}
        for ms in (MOVETIME / 20, MOVETIME * 0.9):
            step = self._choose((WIDTH, HEIGHT), empty, [squares.get(own), squares.get(other)], ms)
            self.queue.put(actions[_cell(step) - (own or 0)])


def get_move_player(level: Level = 10, *, seed: int | None = None, **limits: Any) -> Any:
    """A player for the 7x7 knight course, udacity/AIND-Isolation, on a board of any size."""
    return _GetMovePlayer(level, seed, limits)


def get_action_player(level: Level = 10, *, seed: int | None = None, **limits: Any) -> Callable[..., Any]:
    """What the 11x9 knight course, udacity/artificial-intelligence, takes for an agent's class."""
    new = functools.partial(_GetActionPlayer, level, seed, limits)
    new(player_id=0)
    return new


class _TimeUp(Exception):
    pass


class _Queue:
    """Keeps the last answer. Such an agent searches until a late answer raises."""

    def __init__(self, movetime: float) -> None:
        self.last, self._end = None, time.perf_counter() + movetime / 1000

    def put(self, item: Any, *_: object, **__: object) -> None:
        # The first answer counts however late it is: it is the choice of move that is being judged.
        if self.last is not None and time.perf_counter() > self._end:
            raise _TimeUp
        self.last = item

    put_nowait = put


@dataclass(frozen=True)
class Course:
    """A course's agent, with the course's own class of board, which its search needs."""

    agent: Any
    board: Any
    movetime: float

    @property
    def is_get_move(self) -> bool:
        return hasattr(self.agent, "get_move")

    @property
    def size(self) -> tuple[int, int]:
        return (7, 7) if self.is_get_move else (WIDTH, HEIGHT)

    def fault(self, game: object) -> str | None:
        """Why the course cannot hold a position."""
        if not isinstance(game, Isola) or (game.rules["step"], game.rules["cross"]) != ("knight", "trail"):
            return "a course's agent plays Isola with step='knight' and cross='trail'"
        if len(game.size) > 2 or (game.crossed and len(game.pieces) < 2):
            return "a course's board is flat, and has no crosses until both pieces are placed"
        return None if self.is_get_move or game.size == self.size else "an agent with get_action plays on 11x9"

    def _spelt(self, game: Isola, step: Square) -> Any:
        """A move, as the agent would give it."""
        if self.is_get_move:
            return game.size[1] - step[1], step[0] - 1
        own = game.pieces.get(game.turn or "")
        return _cell(step) - (_cell(own) if own else 0)

    def move(self, game: Isola, answer: Any) -> Square | None:
        """The legal move that an answer means."""
        return next((step for step in game.steps() if self._spelt(game, step) == answer), None)

    def __call__(self, game: Isola) -> Any:
        pieces = game.pieces
        # The mover's piece, then the other's.
        placed = [pieces[name] for name in sorted(pieces, key=lambda name: name != game.turn)]
        taken = [*game.crossed, *placed]
        if self.is_get_move:
            board = self.board(*(self.agent, object())[:: -1 if len(taken) % 2 else 1], *game.size)
            for square in taken:
                board.apply_move(self._spelt(game, square))
            end = time.perf_counter() + self.movetime / 1000
            return self.agent.get_move(board, lambda: 1000 * (end - time.perf_counter()))
        seat, cells = len(taken) % 2, [None] * (2 - len(placed)) + [_cell(square) for square in placed]
        agent = self.agent if _is_instance(self.agent) else self.agent(player_id=seat)
        agent.player_id, agent.queue = seat, _Queue(self.movetime)
        bits = sum(1 << _cell(square) for square in _squares(game.size) if square not in taken)
        with contextlib.suppress(_TimeUp):
            agent.get_action(self.board(bits, len(taken), tuple(cells[:: -1 if seat else 1])))
        return agent.queue.last


def _is_instance(agent: object) -> bool:
    return not isinstance(agent, type | functools.partial)


def course_of(agent: Any, board: Any, movetime: float) -> Course | None:
    """None for an agent of neither course. Without `board`, the course's package `isolation` must be at hand."""
    kind = agent.func if isinstance(agent, functools.partial) else agent
    name = "Board" if hasattr(kind, "get_move") else "Isolation" if hasattr(kind, "get_action") else None
    if name is None:
        return None
    if board is None:
        try:
            board = getattr(importlib.import_module("isolation"), name)
        except (ImportError, AttributeError):
            raise Error(
                f"cannot import the course's isolation.{name}; run in its folder, or give board=", "state"
            ) from None
    return Course(agent() if name == "Board" and not _is_instance(agent) else agent, board, movetime)
