#!/usr/bin/env python3
"""Times `crossdrop mark` on a class of 100, of whom 10 loop in every part.

Usage: bench_marking.py CROSSDROP SOLUTION.pl
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GOALS = ["columnsAndPlayers(_)", "fewestDrops(_, _)", "notStackedTeammates(_)", "notDiagonalTeammates(_)"]


def main(binary: str, solution: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        submissions, marks = Path(scratch, "class"), Path(scratch, "marks")
        for student in range(100):
            folder = submissions / f"student{student:02}"
            folder.mkdir(parents=True)
            for part, goal in enumerate(GOALS, 1):
                text = Path(solution).read_text() if student % 10 else f"{goal} :- repeat, fail.\n"
                (folder / f"csce322hmwrk04part0{part}.pl").write_text(text)
        command = [binary, "mark", "c4", str(submissions), "--out", str(marks), "--seed", "1", "--jobs", "2"]
        started = time.monotonic()
        subprocess.run(command, check=True)
        seconds, times = time.monotonic() - started, os.times()
        with (marks / "grades.csv").open(encoding="utf-8-sig") as grades:
            totals = [row["total"] for row in csv.DictReader(grades)]
    print(f"{totals.count('100')} full marks and {totals.count('0')} zeros")
    print(f"{seconds:.0f} s, and {times.children_user + times.children_system:.0f} s of CPU")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
