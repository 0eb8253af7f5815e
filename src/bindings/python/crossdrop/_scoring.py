"""Scoring an agent against exact results."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ._connect4 import Connect4
from ._game import Game
from ._values import Error

_OPPOSITE = {"win": "loss", "loss": "win"}


@dataclass(frozen=True)
class Mistake:
    """A move that made the exact result worse. `after` is "draw", "loss" or "illegal"."""

    position: Game[Any, Any]
    move: Any
    before: str
    after: str


@dataclass(frozen=True)
class AgentScore:
    """How many of `total` moves `kept` the exact result. Lost and unproved positions are `skipped`."""

    kept: int
    total: int
    skipped: int
    mistakes: list[Mistake] = field(repr=False)

    @property
    def accuracy(self) -> float:
        """From 0 to 1."""
        return self.kept / self.total


def _random_positions(seed: int) -> Iterator[Connect4]:
    """Standard positions of 8 to 30 random drops, in which the mover is not lost."""
    rng = random.Random(seed)
    while True:
        game = Connect4()
        for _ in range(rng.randint(8, 30)):
            if not game.is_over:
                game.play(rng.choice(game.legal_moves()))
        if not game.is_over and game.solve(weak=True).result != "loss":
            yield game


def _result(game: Game[Any, Any], nodes: int | None) -> str:
    return (game.solve(weak=True, nodes=nodes) if isinstance(game, Connect4) else game.solve(nodes=nodes)).result


def _result_after(position: Game[Any, Any], move: object, nodes: int | None) -> str:
    """For the player who makes the move."""
    game = position.copy()
    try:
        game.play(move)
    except (Error, TypeError):
        return "illegal"
    if game.is_over:
        return "draw" if game.winner is None else "win" if game.winner == position.turn else "loss"
    result = _result(game, nodes)
    return _OPPOSITE.get(result, result)


def score_agent(
    agent: Callable[[Any], object],
    positions: Iterable[Game[Any, Any]] | None = None,
    *,
    count: int = 200,
    seed: int = 0,
    nodes: int | None = None,
) -> AgentScore:
    """Scores `agent`, a function from a game to a move, by how often its moves keep the exact result.

    `positions` are two-player games of either kind. Without them, `count` random standard Connect Four
    positions are drawn from `seed`. `nodes` limits each proof.
    """
    kept, skipped, mistakes = 0, 0, []
    for index, position in enumerate(
        itertools.islice(_random_positions(seed), count) if positions is None else positions
    ):
        if not isinstance(position, Game):
            raise TypeError(f"item {index}: expected a Connect4 or an Isola, not {type(position).__name__}")
        if position.players != 2 or position.is_over:
            raise Error(f"item {index}: expected an unfinished game of two players", "state", index=index)
        before = _result(position, nodes)
        if before in ("loss", "unknown"):
            skipped += 1
            continue
        move = agent(position.copy())
        after = _result_after(position, move, nodes)
        if after == before:
            kept += 1
        elif after == "unknown":
            skipped += 1
        else:
            mistakes.append(Mistake(position.copy(), move, before, after))
    if not kept and not mistakes:
        raise Error(f"there is nothing to score: {skipped} positions were lost or not proved", "state")
    return AgentScore(kept, kept + len(mistakes), skipped, mistakes)
