"""Many games stepped at once."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import Connect4, Error, Game, Isola, Level, _native
from .._values import Key

Start = Literal["c4", "isola"] | Game[Any, Any]


class Step(NamedTuple):
    """The arrays of a step, with a row for each game."""

    observation: NDArray[np.int8]
    """The board from the side of the player to move."""
    mask: NDArray[np.bool_]
    """Which actions are legal."""
    player: NDArray[np.int8]
    """The seat to move, from 0."""
    rewards: NDArray[np.float32]
    """By seat, what this step won or lost."""
    done: NDArray[np.bool_]
    """Whether this step ended the game. The first three arrays then show the next game."""


def _starts(game: Start, keys: dict[str, Key]) -> list[Game[Any, Any]]:
    if isinstance(game, Game):
        if keys:
            raise TypeError(f"a start position already settles {', '.join(keys)}")
        if game.is_over:
            raise Error("the start position is a finished game", "state")
        return [game]
    if game not in ("c4", "isola"):
        raise Error(f"expected 'c4', 'isola' or a game to start from, not {game!r}", "syntax")
    new = Connect4 if game == "c4" else Isola
    start = new((), **keys)
    is_tossed = str(keys.get("first")).lower() == "random"
    return [new((), **keys | {"first": name}) for name in start.names] if is_tossed else [start]


class Batch:
    """Games that are stepped together in Rust, without the GIL. `batch` makes one."""

    n: int
    players: int
    actions: int
    """How many actions there are."""
    observation_shape: tuple[int, ...]

    def __init__(
        self,
        game: Start,
        n: int,
        seed: int | None,
        keys: dict[str, Key],
        level: Level | None = None,
        seat: int | None = None,
    ) -> None:
        starts = _starts(game, keys)
        env = _native.Env(*(start._game for start in starts))
        self._games = env.batch(n, seed, None if level is None else str(level), seat)
        shape, self.actions = env.spaces()
        self.n, self.players, self.observation_shape = int(n), starts[0].players, tuple(shape)
        rewards = (self.players,) if level is None else ()
        self._shapes = [(self.n, *row) for row in (self.observation_shape, (self.actions,), (), rewards, ())]
        self._is_reset = False

    def _arrays(self, out: Step | None) -> tuple[Step, Any]:
        """The arrays to fill, and the same memory in the types that Rust writes."""
        kinds: list[Any] = list(zip(self._shapes, (np.int8, np.bool_, np.int8, np.float32, np.bool_), strict=True))
        if out is None:
            out = Step._make(np.empty(*kind) for kind in kinds)
        elif [(array.shape, array.dtype) for array in out] != kinds or not all(array.flags.carray for array in out):
            raise Error("out must be an earlier step of this batch, and writable", "illegal")
        return out, tuple(array if array is out.rewards else array.view(np.uint8) for array in out)

    def reset(self, seed: int | None = None, *, out: Step | None = None) -> Step:
        """Starts every game again. A `seed` makes the tosses of `first="random"` repeat."""
        out, memory = self._arrays(out)
        self._games.reset(seed, memory)
        self._is_reset = True
        return out

    def step(self, actions: ArrayLike, *, out: Step | None = None) -> Step:
        """Plays an action in each game. An illegal one loses, and a game that ends starts again at once.

        The arrays are new ones, unless `out` gives an earlier step to overwrite.
        """
        given = np.asarray(actions)
        if given.shape != (self.n,) or given.dtype.kind not in "iu":
            wanted = f"an integer for each game, in shape ({self.n},)"
            raise Error(f"actions are {wanted}, not {given.dtype} in shape {given.shape}", "illegal")
        if not self._is_reset:
            raise Error("call reset before the first step", "state")
        out, memory = self._arrays(out)
        self._games.step(np.require(given, np.int64, ("C", "A")), memory)
        return out


def batch(game: Start, n: int, seed: int | None = None, **keys: Key) -> Batch:
    """`n` games in which the caller plays every seat. `game` is "c4" or "isola" with its keys, or a start."""
    return Batch(game, n, seed, keys)
