"""Isola's rules, written apart from the engine's so that they can referee it."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

Square = tuple[int, int, int]
Turn = tuple[Square, Square]


@cache
def squares(size: Square) -> list[Square]:
    return [(x, y, z) for z in range(1, size[2] + 1) for y in range(1, size[1] + 1) for x in range(1, size[0] + 1)]


@cache
def around(square: Square) -> frozenset[Square]:
    x, y, z = square
    return frozenset((x + i, y + j, z + k) for i, j, k in itertools.product((-1, 0, 1), repeat=3)) - {square}


@dataclass(frozen=True)
class Position:
    size: Square
    pieces: tuple[Square, ...]
    empty: frozenset[Square]
    # The players still in, with the mover first.
    order: tuple[int, ...]

    @staticmethod
    def start(size: Square, players: int) -> "Position":
        width, height, depth = size
        x, y, z = ((side + 1) // 2 for side in size)
        pieces: list[Square] = []
        for home in ((x, 1, z), (1, height + 1 - y, z), (1, 1, z), (1, height, z)):
            pieces += [home, (width + 1 - home[0], height + 1 - home[1], depth + 1 - home[2])]
        del pieces[players:]
        return Position(size, tuple(pieces), frozenset(squares(size)) - set(pieces), tuple(range(players)))

    @property
    def mover(self) -> int:
        return self.order[0]

    @property
    def is_over(self) -> bool:
        """The winner is then the mover."""
        return len(self.order) == 1

    def exits(self, player: int) -> frozenset[Square]:
        return around(self.pieces[player]) & self.empty

    def stepped(self, step: Square) -> "Position":
        pieces = tuple(step if player == self.mover else piece for player, piece in enumerate(self.pieces))
        return replace(self, pieces=pieces, empty=self.empty - {step} | {self.pieces[self.mover]})

    def turns(self) -> Iterator[Turn]:
        for step in sorted(self.exits(self.mover)):
            yield from ((step, cross) for cross in sorted(self.stepped(step).empty))

    def after(self, turn: Turn) -> "Position":
        step, cross = turn
        stepped = self.stepped(step)
        if step not in self.exits(self.mover) or cross not in stepped.empty:
            raise ValueError(f"illegal turn {turn}")
        position = replace(stepped, empty=stepped.empty - {cross}, order=(*self.order[1:], self.mover))
        while not position.is_over and not position.exits(position.mover):
            position = replace(position, order=position.order[1:])
        return position

    def fen(self) -> str:
        """For a start position only."""
        marks = dict(zip(self.pieces, "PpQqRrSs", strict=False))
        width, height, depth = self.size

        def row(y: int, z: int) -> str:
            cells = "".join(marks.get((x, y, z), ".") for x in range(1, width + 1))
            return re.sub(r"\.+", lambda run: str(len(run[0])), cells)

        return "|".join("/".join(row(y, z) for y in range(height, 0, -1)) for z in range(1, depth + 1)) + " w - - 0 1"

    def turn_name(self, turn: Turn) -> str:
        origin, step, cross = (
            f"{chr(96 + x)}{y}" + (f":{z}" if self.size[2] > 1 else "") for x, y, z in (self.pieces[self.mover], *turn)
        )
        return f"{origin}{step},{step}{cross}"

    def read_turn(self, name: str) -> Turn:
        found = [(ord(x) - 96, int(y), int(z or 1)) for x, y, z in re.findall(r"([a-z])(\d+)(?::(\d+))?", name)]
        if len(found) != 4 or self.turn_name((found[1], found[3])) != name:
            raise ValueError(f"unreadable turn {name}")
        return found[1], found[3]
