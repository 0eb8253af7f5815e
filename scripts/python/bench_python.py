#!/usr/bin/env python3
"""Times the Python package beside `crossdrop solve`, and beside BitBully if that is installed.

Each figure is the best of the rounds, in CPU time, and every round starts with empty tables.
"""

import argparse
import importlib.util
import resource
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import crossdrop
import numpy as np

CALLS = 200_000


def cpu_seconds(work: Callable[[], object]) -> float:
    def now() -> float:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    crossdrop.clear_tables()
    began = now()
    work()
    return now() - began


def play_and_undo(game: crossdrop.Game[Any, Any]) -> None:
    move = game.legal_moves()[0]
    for _ in range(CALLS // 2):
        game.play(move)
        game.undo()


def bitbully_play() -> None:
    """It has no undo, so each move is played on a copy."""
    import bitbully

    board = bitbully.Board()
    for _ in range(CALLS):
        board.play_on_copy(3)


def bitbully_solve(positions: list[str], scores: list[int]) -> None:
    import bitbully

    solver = bitbully.BitBully(opening_book="12-ply-dist")
    assert [solver.mtdf(bitbully.Board([int(column) - 1 for column in moves])) for moves in positions] == scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, help="files of `MOVES SCORE` lines")
    parser.add_argument("--program", default="crossdrop", help="the command to compare with")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    has_bitbully = importlib.util.find_spec("bitbully") is not None

    def best(works: dict[str, Callable[[], object]]) -> dict[str, float]:
        works = {name: work for name, work in works.items() if has_bitbully or name != "BitBully"}
        rounds = [{name: cpu_seconds(work) for name, work in works.items()} for _ in range(arguments.rounds)]
        return {name: min(times[name] for times in rounds) for name in works}

    moves: dict[str, Callable[[], object]] = {
        "Connect4": partial(play_and_undo, crossdrop.Connect4()),
        "Isola": partial(play_and_undo, crossdrop.Isola()),
        "BitBully": bitbully_play,
    }
    print("million calls a second:", *(f"{name} {CALLS / took / 1e6:.1f};" for name, took in best(moves).items()))
    for path in arguments.sets:
        cases = [line.split() for line in path.read_text().splitlines()]
        positions, scores = [case[0] for case in cases], [int(case[1]) for case in cases]
        assert np.array_equal(crossdrop.solve_many(positions), scores)
        times = best(
            {
                "solve_many": partial(crossdrop.solve_many, positions),
                "command": partial(subprocess.check_output, [arguments.program, "solve", path]),
                "one by one": partial(lambda all: [crossdrop.Connect4(moves).solve() for moves in all], positions),
                "BitBully": partial(bitbully_solve, positions, scores),
            }
        )
        print(f"{path.name}, seconds:", *(f"{name} {took:.3f};" for name, took in times.items()))


if __name__ == "__main__":
    main()
