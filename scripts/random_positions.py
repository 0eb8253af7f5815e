#!/usr/bin/env python3
"""Prints random Connect Four positions to tune on. Pipe them through `crossdrop solve` for scores."""

import argparse
import random


def has_line(pieces: int, stride: int) -> bool:
    return any(
        (pairs := pieces & pieces >> shift) & pairs >> 2 * shift for shift in (1, stride - 1, stride, stride + 1)
    )


def random_position(length: int, width: int, height: int, dice: random.Random) -> str | None:
    """`None` if a player got the chance to win on the way."""
    mover, waiting, tops = 0, 0, [0] * width
    moves: list[str] = []
    while True:
        cells = {column: 1 << (height + 1) * column + top for column, top in enumerate(tops) if top < height}
        if any(has_line(mover | cell, height + 1) for cell in cells.values()):
            return None
        if len(moves) == length:
            return ("," if width > 9 else "").join(moves) or "-"
        column = dice.choice(list(cells))
        mover, waiting = waiting, mover | cells[column]
        moves.append(str(column + 1))
        tops[column] += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("pieces", type=int, nargs=2, choices=range(31), metavar="PIECES", help="the fewest and most")
    parser.add_argument("--size", type=int, nargs=2, default=(7, 6), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    width, height = arguments.size
    if max(arguments.pieces) > width * height:
        parser.error("the board has no room for so many pieces")
    dice = random.Random(arguments.seed)
    for _ in range(arguments.count):
        length = dice.randint(*arguments.pieces)
        while not (moves := random_position(length, width, height, dice)):
            pass
        print(moves)


if __name__ == "__main__":
    main()
