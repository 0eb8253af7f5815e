#!/usr/bin/env python3
"""Labels a file of Connect Four move strings with exact scores, on a Dask cluster.

Every worker needs `pip install crossdrop`. Each of its threads keeps its table from one chunk to the next.
"""

import argparse
from pathlib import Path

import crossdrop
from distributed import Client


def label(chunk: list[str]) -> str:
    try:
        scores = crossdrop.solve_many(chunk)
    except crossdrop.Error as cause:
        raise ValueError(f"cannot label {chunk[cause.index or 0]!r}") from cause
    return "".join(f"{moves} {score}\n" for moves, score in zip(chunk, scores, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=Path, help="a move string a line")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="without one, a cluster starts on this machine")
    parser.add_argument("--chunk", type=int, default=1000, help="positions a task")
    arguments = parser.parse_args()
    positions = [line.split()[0] for line in arguments.positions.read_text().splitlines() if line.strip()]
    chunks = [positions[start : start + arguments.chunk] for start in range(0, len(positions), arguments.chunk)]
    with Client(arguments.scheduler) if arguments.scheduler else Client(dashboard_address=None) as client:
        for labels in client.map(label, chunks):
            print(labels.result(), end="")


if __name__ == "__main__":
    main()
