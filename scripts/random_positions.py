#!/usr/bin/env python3
"""Prints random 7x6 Connect Four positions to tune on. Pipe them through `crossdrop solve` for scores."""

import argparse
import random


def has_line(pieces: int) -> bool:
    return any((pairs := pieces & pieces >> shift) & pairs >> 2 * shift for shift in (1, 6, 7, 8))


def random_position(length: int, dice: random.Random) -> str | None:
    """`None` if a player got the chance to win on the way."""
    mover, waiting, heights, moves = 0, 0, [0] * 7, ""
    while True:
        cells = {column: 1 << 7 * column + height for column, height in enumerate(heights) if height < 6}
        if any(has_line(mover | cell) for cell in cells.values()):
            return None
        if len(moves) == length:
            return moves or "-"
        column = dice.choice(list(cells))
        mover, waiting, moves = waiting, mover | cells[column], f"{moves}{column + 1}"
        heights[column] += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("pieces", type=int, nargs=2, choices=range(31), metavar="PIECES", help="the fewest and most")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    dice = random.Random(arguments.seed)
    for _ in range(arguments.count):
        length = dice.randint(*arguments.pieces)
        while not (moves := random_position(length, dice)):
            pass
        print(moves)


if __name__ == "__main__":
    main()
