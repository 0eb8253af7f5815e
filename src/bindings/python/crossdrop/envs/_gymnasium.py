"""Gymnasium environments, in which the engine plays the other seats."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .. import Error, Level
from .._values import Key
from ._batch import Batch, Start, Step
from ._spaces import Observation, observation_space

Info = dict[str, Any]


def _observation(step: Step) -> Observation:
    return {"observation": step.observation, "action_mask": step.mask.view(np.int8)}


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games against the engine. `vector` makes one.

    A game that has ended shows its last position, and starts again in the next step, whose action is passed over.
    """

    def __init__(self, games: Batch) -> None:
        self._games, self.num_envs = games, games.n
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.single_observation_space = observation_space(games.observation_shape, games.actions)
        self.single_action_space = gymnasium.spaces.Discrete(games.actions)
        self.observation_space = batch_space(self.single_observation_space, games.n)
        self.action_space = batch_space(self.single_action_space, games.n)

    def _info(self, step: Step) -> Info:
        return {"seat": step.player.astype(np.int64), "_seat": np.ones(self.num_envs, np.bool_)}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Game `i` gets the seed `seed + i`."""
        if options and "reset_mask" in options:
            raise Error("these games reset themselves, and take no reset_mask", "syntax")
        super().reset(seed=seed)
        step = self._games.reset(seed)
        return _observation(step), self._info(step)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        step = self._games.step(actions)
        return _observation(step), step.rewards, step.done, np.zeros(self.num_envs, np.bool_), self._info(step)


class SingleEnv(gymnasium.Env[Observation, Any]):
    """One game against the engine. `single` makes one."""

    def __init__(self, games: Batch) -> None:
        self._games, self._has_ended = games, False
        self.observation_space = observation_space(games.observation_shape, games.actions)
        self.action_space = gymnasium.spaces.Discrete(games.actions)

    def _seen(self, step: Step) -> tuple[Observation, Info]:
        self._has_ended = bool(step.done[0])
        return {name: array[0] for name, array in _observation(step).items()}, {"seat": int(step.player[0])}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        return self._seen(self._games.reset(seed))

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if self._has_ended:
            raise Error("the game is over; call reset", "state")
        step = self._games.step([action])
        observation, info = self._seen(step)
        return observation, float(step.rewards[0]), self._has_ended, False, info


def vector(
    game: Start, n: int, *, level: Level = 1, seat: int | None = None, seed: int | None = None, **keys: Key
) -> VectorEnv:
    """`n` games, as for `batch`, in which the engine plays at `level` in every seat but the agent's.

    Without a `seat`, from 0, each game draws one, and `info["seat"]` names it.
    """
    return VectorEnv(Batch(game, n, seed, keys, level, seat))


def single(
    game: Start, *, level: Level = 1, seat: int | None = None, seed: int | None = None, **keys: Key
) -> SingleEnv:
    """One game of `vector`, as a plain `gymnasium.Env`."""
    return SingleEnv(Batch(game, 1, seed, keys, level, seat))
