"""Positions that tell agents apart: the mover is not lost, and no rule of thumb finds the way."""

import random
from collections.abc import Iterator

from ._batch import analyze_many
from ._connect4 import Connect4
from ._courses import KNIGHTS
from ._isola import Isola

DROPS = (range(6, 13), range(13, 24), range(24, 34))
"""The opening, the middle and the end of a standard game."""
EMPTY_SQUARES = range(15, 48)
"""Few enough for a quick proof. On 7x7 that is any position after the placements."""
KNIGHT_NODES = 1_000_000


def _wins(game: Connect4, column: int) -> bool:
    game.play(column)
    has_won = game.winner is not None
    game.undo()
    return has_won


def _safe_drops(game: Connect4) -> list[int]:
    """The drops that leave the other player no win in one."""
    safe = []
    for column in game.legal_moves():
        game.play(column)
        safe += [] if any(_wins(game, reply) for reply in game.legal_moves()) else [column]
        game.undo()
    return safe


def _quiet_game(rng: random.Random, drops: int) -> Connect4:
    """A game of random safe drops, so that nobody ever has a win in one."""
    game = Connect4()
    while len(game.moves) < drops:
        if safe := _safe_drops(game):
            game.play(rng.choice(safe))
        else:
            game = Connect4()
    return game


def connect4_positions(seed: int) -> Iterator[Connect4]:
    """From each stage in turn. At least half of the safe drops give the result away."""
    rng = random.Random(seed)
    while True:
        for stage in DROPS:
            while True:
                game = _quiet_game(rng, rng.choice(stage))
                if len(safe := _safe_drops(game)) > 1:
                    results = [
                        int(result) for result in analyze_many([game], weak=True)[0][[drop - 1 for drop in safe]]
                    ]
                    if 2 * results.count(max(results)) <= len(results):
                        yield game
                        break


def knight_positions(size: tuple[int, int], seed: int) -> Iterator[Isola]:
    """Won positions of random games, in which every move is proved and at least half of them lose."""
    rng = random.Random(seed)
    while True:
        game = Isola(size=size, **KNIGHTS)
        for _ in range(size[0] * size[1] - rng.choice(EMPTY_SQUARES)):
            if not game.is_over:
                game.play(rng.choice(game.legal_moves()))
        results: list[str] = []
        for move in game.legal_moves():
            game.play(move)
            results.append("loss" if game.is_over else game.solve(nodes=KNIGHT_NODES).result)
            game.undo()
            if results[-1] == "unknown":
                break
        if "unknown" not in results and 0 < 2 * results.count("loss") <= len(results):
            yield game
