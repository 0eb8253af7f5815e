#!/usr/bin/env python3
"""Scores every 7x6 position of 12 pieces, in shards that survive a restart.

A shard is an xz file of signed bytes: the scores of 50,000 positions, in the order of `leaves`.
Positions where the mover wins at once are left out.
"""

import argparse
import itertools
import lzma
import subprocess
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import IO

DEPTH = 12
SHARD = 50_000
FLOOR = 0x01010101010101
CELLS = FLOOR * 63


def threats(pieces: int) -> int:
    found = (pieces << 1) & (pieces << 2) & (pieces << 3)
    for shift in (7, 8, 9):
        before, after = pieces << shift, pieces >> shift
        found |= before & (before << shift) & (pieces << 3 * shift | after)
        found |= after & (after >> shift) & (pieces >> 3 * shift | before)
    return found


def leaves(moves: str, mover: int, filled: int, seen: set[int]) -> Iterator[str]:
    """The move strings of the positions under this one, depth first so that neighbours share work."""
    key = mover + filled + FLOOR
    key = min(key, int.from_bytes(key.to_bytes(7, "little"), "big"))
    if key in seen:
        return
    seen.add(key)
    playable = (filled + FLOOR) & CELLS
    wins = playable & threats(mover)
    if len(moves) == DEPTH:
        if not wins:
            yield moves
        return
    for column in range(7):
        if cell := playable & ~wins & (255 << 8 * column):
            yield from leaves(moves + str(column + 1), mover ^ filled, filled | cell, seen)


def feed(pipe: IO[str], finished: int) -> None:
    with pipe:
        pipe.writelines(moves + "\n" for moves in itertools.islice(leaves("", 0, 0, set()), finished * SHARD, None))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("solver", nargs=argparse.REMAINDER, help="such as: crossdrop solve --hash 8192 --threads 2")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    finished = len(list(arguments.folder.glob("*.xz")))
    with subprocess.Popen(arguments.solver, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as solver:
        assert solver.stdin and solver.stdout
        threading.Thread(target=feed, args=(solver.stdin, finished), daemon=True).start()
        for number in itertools.count(finished):
            scores = bytes(int(line.split()[1]) & 255 for line in itertools.islice(solver.stdout, SHARD))
            if not scores or (len(scores) < SHARD and solver.wait() != 0):
                break
            partial = arguments.folder / "partial"
            partial.write_bytes(lzma.compress(scores))
            partial.rename(arguments.folder / f"{number:03}.xz")


if __name__ == "__main__":
    main()
