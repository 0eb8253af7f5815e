"""PettingZoo environments for both games."""

import random
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from .. import Connect4, Error, Isola, _native
from ._spaces import Observation, observation_space

G = TypeVar("G", Connect4, Isola)


class _Env(AECEnv, Generic[G]):
    """Agent `player_N` has seat N, from 0. A winner gets 1, a loser -1, and a draw is worth 0."""

    game: G
    """The game in progress. Search it or copy it, but play only through `step`."""

    def __init__(self, new: Callable[..., G], start: G | None, render_mode: str | None, keys: dict[str, Any]) -> None:
        super().__init__()
        self.metadata = {
            "name": f"crossdrop_{new.__name__.lower()}_v0",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        if start is not None and keys:
            raise TypeError(f"a start position already settles {', '.join(keys)}")
        self.render_mode = render_mode
        self._new: Callable[..., G] = new
        self._start: G | None = None if start is None else start.copy()
        self._seeds = random.Random(keys.pop("seed", None))
        self._keys = keys
        self.game = self._new_game()
        if self.game.is_over:
            raise Error("the start position is a finished game", "state")
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.players)]
        shape, actions = self._env.spaces()
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {agent: observation_space(tuple(shape), actions) for agent in self.possible_agents}

    @cached_property
    def _env(self) -> _native.Env:
        return _native.Env(self.game._game)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_env"}

    def _new_game(self) -> G:
        if self._start is not None:
            return self._start.copy()
        return self._new(seed=self._seeds.getrandbits(32), **self._keys)

    def _final_rewards(self) -> dict[int, int]:
        """The reward of each seat whose game has ended."""
        return {seat: reward for seat, reward in enumerate(self._env.rewards(self.game._game)) if reward is not None}

    def action_of(self, move: Any) -> int:
        """The action that plays a legal move."""
        return self._env.action_of(self.game._game, move)

    def move_of(self, action: int) -> Any:
        """The move that a legal action plays."""
        return self._env.move_of(self.game._game, action)

    def _mover(self) -> str:
        names: tuple[object, ...] = self.game.names
        return self.possible_agents[names.index(self.game.turn)]

    def observation_space(self, agent: str) -> "spaces.Space[Any]":
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds.seed(int(seed))
        self.game = self._new_game()
        out = self._final_rewards()
        self.agents = [agent for seat, agent in enumerate(self.possible_agents) if seat not in out]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self.agent_selection = self._mover()

    def observe(self, agent: str) -> Observation:
        planes, mask = self._env.view(self.game._game, self.possible_agents.index(agent))
        return {"observation": planes.view(np.int8).reshape(self._env.spaces()[0]), "action_mask": mask.view(np.int8)}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        actions = self._env.spaces()[1]
        if action is None or not 0 <= action < actions:
            raise Error(f"an action is 0 to {actions - 1}, not {action}", "illegal")
        self.game.play(self.move_of(action))
        self._cumulative_rewards[agent] = 0
        self._clear_rewards()
        for seat, reward in self._final_rewards().items():
            if (ended := self.possible_agents[seat]) in self.agents:
                self.rewards[ended], self.terminations[ended] = reward, True
        self._accumulate_rewards()
        if not self.game.is_over:
            self.agent_selection = self._mover()
        self._deads_step_first()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game, end="\n\n")
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


class Connect4Env(_Env[Connect4]):
    """Connect Four, from the keys of `Connect4` or from a `start` position. An illegal action raises `Error`.

    An action is a column from 0. The observation has a plane for each player, the observer's first, and one
    for walls if there are any. So the standard game looks exactly like `connect_four_v3`.
    """

    def __init__(self, start: Connect4 | None = None, *, render_mode: str | None = None, **keys: Any) -> None:
        super().__init__(Connect4, start, render_mode, keys)


class IsolaEnv(_Env[Isola]):
    """Isola, from the keys of `Isola` or from a `start` position. An illegal action raises `Error`.

    A `start` of "homes" or "free" is the key of that name.

    An action is a whole turn: `way * squares + crossed square`, or the square stepped to if the turn chooses no cross.
    The observation has a plane for each player, the observer's first, then the crossed and the fixed squares.
    """

    def __init__(self, start: Isola | str | None = None, *, render_mode: str | None = None, **keys: Any) -> None:
        if isinstance(start, str):
            start, keys = None, keys | {"start": start}
        super().__init__(Isola, start, render_mode, keys)


def _wrapped(env: AECEnv) -> AECEnv:
    env = wrappers.TerminateIllegalWrapper(env, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))


def connect4(start: Connect4 | None = None, **keys: Any) -> AECEnv:
    """`Connect4Env` in the wrappers of PettingZoo's classic games: an illegal action loses."""
    return _wrapped(Connect4Env(start, **keys))


def isola(start: Isola | str | None = None, **keys: Any) -> AECEnv:
    """`IsolaEnv` in the wrappers of PettingZoo's classic games: an illegal action loses."""
    return _wrapped(IsolaEnv(start, **keys))
