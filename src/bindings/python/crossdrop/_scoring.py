"""Scoring an agent against exact results."""

import itertools
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ._connect4 import Connect4
from ._courses import MOVETIME, Course, course_of
from ._game import Game
from ._samples import KNIGHT_NODES, connect4_positions, knight_positions
from ._values import Error, Solution

_OPPOSITE = {"win": "loss", "loss": "win"}
_STAGES = {"opening": 0.3, "middle": 0.55, "end": math.inf}
"""Each with the share of the board that is taken when it ends."""
_DEPTHS = {"win in 1": 1, "win in 2-3": 3, "win in 4-7": 7, "win in 8+": math.inf, "win": 0, "draw": 0}
"""In the winner's own moves. A plain win is one whose length was not found."""


class Share(NamedTuple):
    """How many of `total` moves `kept` the exact result."""

    kept: int
    total: int

    @property
    def accuracy(self) -> float:
        """From 0 to 1."""
        return self.kept / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """Where the true accuracy lies, with 95% confidence (Wilson's interval)."""
        z, kept, total = 1.959964, self.kept, self.total
        middle, reach = kept + z * z / 2, z * math.sqrt(kept * (total - kept) / total + z * z / 4)
        return max(0.0, (middle - reach) / (total + z * z)), min(1.0, (middle + reach) / (total + z * z))

    def __str__(self) -> str:
        return "{:4} of {:<4} {:4.0%}  ({:.0%} to {:.0%})".format(*self, self.accuracy, *self.interval)


@dataclass(frozen=True)
class Mistake:
    """A move that made the exact result worse. `after` is "draw", "loss" or "illegal".

    `best` keeps the result. A course's agent gave the move as `answer`, in the course's own spelling.
    """

    position: Game[Any, Any]
    move: Any
    before: str
    after: str
    best: Any = None
    answer: Any = None

    def __str__(self) -> str:
        harm = "is illegal" if self.after == "illegal" else f"turns a {self.before} into a {self.after}"
        move = f"{self.move}" if self.answer is None else f"the answer {self.answer}, or {self.move} here,"
        return f"{self.position}\n{move} {harm}; {self.best} keeps the {self.before}"


@dataclass(frozen=True)
class AgentScore:
    """How many of `total` moves `kept` the exact result. Lost and unproved positions are `skipped`.

    It prints as a table by depth of win and by stage of game.
    """

    kept: int
    total: int
    skipped: int
    mistakes: list[Mistake] = field(repr=False)
    _moves: tuple[tuple[str, str, bool], ...] = field(default=(), repr=False)

    @property
    def accuracy(self) -> float:
        """From 0 to 1."""
        return self.kept / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """Where the true accuracy lies, with 95% confidence."""
        return Share(self.kept, self.total).interval

    @property
    def by_depth(self) -> dict[str, Share]:
        """By the number of its own moves in which the agent could have won."""
        return self._shares(_DEPTHS)

    @property
    def by_stage(self) -> dict[str, Share]:
        """By how much of the board was taken: under 30% is the opening, and from 55% on is the end."""
        return self._shares(_STAGES)

    def _shares(self, groups: Iterable[str]) -> dict[str, Share]:
        kept = {group: [move[2] for move in self._moves if group in move] for group in groups}
        return {group: Share(sum(moves), len(moves)) for group, moves in kept.items() if moves}

    def __str__(self) -> str:
        rows = {"all": Share(self.kept, self.total)} | self.by_depth | self.by_stage
        return "\n".join(f"{name:<11}{share}" for name, share in rows.items())


def _groups(game: Game[Any, Any], solution: Solution[Any], nodes: int | None) -> tuple[str, str]:
    board = game.to_array()
    stage = next(stage for stage, end in _STAGES.items() if (board != 0).mean() < end)
    if solution.result == "draw":
        return "draw", stage
    if solution.score is None:
        moves = game.best_lines(1, nodes=nodes or KNIGHT_NODES)[0].score.mate
    else:
        # A score counts the pairs of cells that are left at the winning drop.
        moves = (int((board == 0).cumprod(axis=0).sum()) + 1) // 2 - solution.score + 1
    return "win" if moves is None else next(depth for depth, most in _DEPTHS.items() if moves <= most), stage


def _result_after(position: Game[Any, Any], move: object, nodes: int | None) -> str:
    """For the player who makes the move."""
    game = position.copy()
    try:
        game.play(move)
    except (Error, TypeError):
        return "illegal"
    if game.is_over:
        return "draw" if game.winner is None else "win" if game.winner == position.turn else "loss"
    result = (game.solve(weak=True, nodes=nodes) if isinstance(game, Connect4) else game.solve(nodes=nodes)).result
    return _OPPOSITE.get(result, result)


def _checked(positions: Iterable[Any], course: Course | None) -> list[Any]:
    games = []
    for index, game in enumerate(positions):
        if not isinstance(game, Game):
            raise TypeError(f"item {index}: expected a Connect4 or an Isola, not {type(game).__name__}")
        if game.players != 2 or game.is_over:
            raise Error(f"item {index}: expected an unfinished game of two players", "state", index=index)
        if course and (fault := course.fault(game)):
            raise Error(f"item {index}: {fault}", "illegal", index=index)
        games.append(game.copy())
    return games


def score_agent(
    agent: Callable[[Any], Any] | object,
    positions: Iterable[Game[Any, Any]] | None = None,
    *,
    count: int = 200,
    seed: int = 0,
    nodes: int | None = None,
    batch: bool = False,
    board: type | None = None,
    movetime: float = MOVETIME,
) -> AgentScore:
    """Scores `agent` by how often its moves keep the exact result.

    An agent is a function from a game to a move or, with `batch`, from a list of games to as many moves. Or it is an
    agent of a knight course, with `get_move` or `get_action`; `board` is then the course's class of board, which by
    default is imported from `isolation`, and `movetime` is the agent's milliseconds for a move.

    `positions` are two-player games of either kind. Without them, `count` hard ones are drawn from `seed`, in standard
    Connect Four or in the course's game. `nodes` limits each proof.
    """
    course = course_of(agent, board, movetime)
    choose = course or agent
    if not callable(choose) or (course and batch):
        raise TypeError("an agent is a function, or else has get_move or get_action and takes no batch")
    if positions is None:
        positions = itertools.islice(knight_positions(course.size, seed) if course else connect4_positions(seed), count)
    games = _checked(positions, course)
    solved = ((game, game.solve(nodes=nodes)) for game in games)
    cases = [(game, solution) for game, solution in solved if solution.result in ("win", "draw")]
    copies = [game.copy() for game, _ in cases]
    answers = list(choose(copies) if batch and copies else map(choose, copies))
    if len(answers) != len(cases):
        raise Error(f"the agent gave {len(answers)} moves for {len(cases)} positions", "illegal")
    moves, mistakes = [], []
    for (game, solution), answer in zip(cases, answers, strict=True):
        move = course.move(game, answer) if course else answer
        after = _result_after(game, move, nodes)
        if after != "unknown":
            moves.append((*_groups(game, solution, nodes), after == solution.result))
        if after not in ("unknown", solution.result):
            mistakes.append(Mistake(game, move, solution.result, after, solution.best_move, answer if course else None))
    if not moves:
        raise Error(f"there is nothing to score: {len(games)} positions were lost or not proved", "state")
    return AgentScore(len(moves) - len(mistakes), len(moves), len(games) - len(moves), mistakes, tuple(moves))
