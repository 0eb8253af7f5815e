#!/usr/bin/env python3
"""Runs Connect Four solvers in alternation on a file of `MOVES SCORE` lines, and compares them.

A solver reads a move string a line and writes `MOVES SCORE`. It may print `N nodes` on stderr.
Times include start-up, and the best of the rounds counts. A ratio above 1 favours the first solver.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Run:
    cpu: float
    wall: float
    nodes: str
    megabytes: float
    wrong: int


def measure(command: str, cases: list[list[str]]) -> Run:
    with (
        tempfile.TemporaryFile("w+") as given,
        tempfile.TemporaryFile("w+") as out,
        tempfile.TemporaryFile("w+") as err,
    ):
        given.write("".join(f"{case[0]}\n" for case in cases))
        given.seek(0)
        began = time.perf_counter()
        process = subprocess.Popen(shlex.split(command), stdin=given, stdout=out, stderr=err)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
        out.seek(0)
        err.seek(0)
        answers, nodes = [line.split()[:2] for line in out], re.search(r"(\d+) nodes", err.read())
    wrong = abs(len(cases) - len(answers)) + sum(got != case[:2] for got, case in zip(answers, cases, strict=False))
    return Run(usage.ru_utime + usage.ru_stime, wall, nodes[1] if nodes else "?", usage.ru_maxrss / 1024, wrong)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=Path)
    parser.add_argument("solvers", nargs="+", metavar="COMMAND", help="such as 'crossdrop solve --no-book --stats'")
    parser.add_argument("--first", type=int, metavar="N", help="use only the first N positions")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--wall", action="store_true", help="compare elapsed time, for threads")
    arguments = parser.parse_args()
    cases = [line.split() for line in arguments.positions.read_text().splitlines() if line.strip()][: arguments.first]
    rounds = [[measure(command, cases) for command in arguments.solvers] for _ in range(arguments.rounds)]

    def seconds(run: Run) -> float:
        return run.wall if arguments.wall else run.cpu

    best = [min(runs, key=seconds) for runs in zip(*rounds, strict=True)]
    wrong = [max(run.wrong for run in runs) for runs in zip(*rounds, strict=True)]
    print(f"{'cpu s':>9} {'wall s':>9} {'nodes':>12} {'peak MB':>8} {'ratio':>7} {'wrong':>6}  solver")
    for command, run, errors in zip(arguments.solvers, best, wrong, strict=True):
        ratio = seconds(run) / max(seconds(best[0]), 1e-6)
        print(f"{run.cpu:9.3f} {run.wall:9.3f} {run.nodes:>12} {run.megabytes:8.0f} {ratio:7.2f} {errors:6}  {command}")
    sys.exit(1 if any(wrong) else 0)


if __name__ == "__main__":
    main()
