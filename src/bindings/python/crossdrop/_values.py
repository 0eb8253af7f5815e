"""What games and searches take and give."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypedDict, TypeVar

M = TypeVar("M")
P = TypeVar("P")

Square = tuple[int, ...]
"""`(x, y)`, or `(x, y, z)` in 3-D, from 1 at the bottom left."""
Turn = tuple[Square, Square] | Square
"""A move in Isola: `(step, cross)`, or only the square if the turn leaves a trail or places a piece."""
Level = int | Literal["random"]
"""1 to 10, where 10 is full strength."""
Key = int | str | Sequence[int] | Sequence[Sequence[int]] | None
"""The value of a key: a number, a word, a size or teams. None leaves it to its default."""


class Error(ValueError):
    """A refused move, position or command. Nothing was changed.

    `code` is the protocol's: "unknown", "syntax", "illegal", "state", "file" or "limit". `line` is the line
    of a file that is at fault, from 1, and `index` the item of a batch, from 0.
    """

    def __init__(self, message: str, code: str, line: int | None = None, index: int | None = None) -> None:
        super().__init__(message)
        self.code, self.line, self.index = code, line, index

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.code, self.line, self.index)


@dataclass(frozen=True)
class Score:
    """A search's score for the mover. `mate` is a proved win in so many own moves, or a loss if negative.

    Otherwise `cp` is a guess, or 0 for a proved draw.
    """

    cp: int | None = None
    mate: int | None = None

    @property
    def is_proved(self) -> bool:
        return self.mate is not None or self.cp == 0

    def __repr__(self) -> str:
        return f"Score(cp={self.cp})" if self.mate is None else f"Score(mate={self.mate})"


@dataclass(frozen=True)
class Progress:
    """A finished depth has `depth`, `score` and `nodes`; a long proof has `nodes`; a review has `done` and `total`."""

    depth: int | None = None
    score: Score | None = None
    nodes: int | None = None
    done: int | None = None
    total: int | None = None


class Limits(TypedDict, total=False):
    """The keywords of every search. The first limit reached ends it."""

    nodes: int | None
    depth: int | None
    """Moves ahead. A proof takes none."""
    movetime: float | None
    """Milliseconds."""
    threads: int
    hash_mb: int
    book: bool
    stop: threading.Event | None
    """Once it is set, the search returns what it has."""
    progress: Callable[[Progress], object] | None
    """Called on the searching thread. What it raises ends the search."""


@dataclass(frozen=True)
class Solution(Generic[M]):
    """The mover's proved result. Only Connect Four has a `score`, and Isola has a `best_move` only with a win."""

    result: Literal["win", "draw", "loss", "unknown"]
    score: int | None
    best_move: M | None


@dataclass(frozen=True)
class Line(Generic[M, P]):
    """A move, its score and the play expected from it. With three or more Isola players, each has a chance."""

    move: M
    score: Score
    pv: list[M]
    chances: dict[P, float]


@dataclass(frozen=True)
class GradedMove(Generic[M, P]):
    """A move of a review, or the answer of `why`. The scores are for the mover, and `pv` starts with `best`."""

    ply: int
    player: P
    move: M
    best: M
    before: Score
    after: Score
    grade: Literal["best", "good", "inaccuracy", "mistake", "blunder"]
    pv: list[M]
    reasons: list[str] = field(default_factory=list)
    """Checked facts about the move, such as "blocks", the most telling first."""
    refutation: list[M] = field(default_factory=list)
    """The play expected after an inaccuracy or worse."""
    text: str = ""
    """A plain sentence on the move."""
    retry: bool = False
    """Whether the move is worth trying again."""
    shares: dict[P, float] = field(default_factory=dict)
    """Each player's expected result after the move, from 0 to 1."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle of version 1 lacks the fields that have defaults."""
        vars(self).update(vars(GradedMove(**state)))


@dataclass(frozen=True)
class Review(Generic[M, P]):
    """The graded moves, and each player's accuracy from 0 to 100. A stopped review lacks some moves."""

    moves: list[GradedMove[M, P]]
    accuracy: dict[P, int]


@dataclass(frozen=True)
class Node(Generic[M, P]):
    """A position of a game's tree, with the move that leads to it from its `parent`. The start is node 0."""

    id: int
    parent: int
    move: M
    player: P


@dataclass(frozen=True)
class Tree(Generic[M, P]):
    """Every node but the start, a main line before its side lines; the comments by node; and the current node."""

    nodes: list[Node[M, P]]
    comments: dict[int, str]
    at: int


@dataclass(frozen=True)
class FewestDrops:
    """The length of the shortest wins, how many there are, and the first of them in numeric order."""

    drops: int
    count: int
    paths: list[list[int]]
