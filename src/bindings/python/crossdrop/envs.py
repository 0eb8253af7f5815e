"""PettingZoo environments for both games. They need `pip install crossdrop[pettingzoo]`."""

import itertools
import random
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from . import Connect4, Error, Isola, Turn

__all__ = ["Connect4Env", "IsolaEnv", "connect4", "isola"]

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
        shape, actions = self._planes(0).shape, self._action_count()
        self.action_spaces = {agent: spaces.Discrete[np.int64](actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                {"observation": spaces.Box(0, 1, shape, np.int8), "action_mask": spaces.Box(0, 1, (actions,), np.int8)}
            )
            for agent in self.possible_agents
        }

    def _new_game(self) -> G:
        if self._start is not None:
            return self._start.copy()
        return self._new(seed=self._seeds.getrandbits(32), **self._keys)

    def _action_count(self) -> int:
        raise NotImplementedError

    def _legal_actions(self) -> list[int]:
        raise NotImplementedError

    def _play(self, action: int) -> None:
        raise NotImplementedError

    def _planes(self, seat: int) -> NDArray[np.int8]:
        raise NotImplementedError

    def _final_rewards(self) -> dict[int, int]:
        """The reward of each seat whose game has ended."""
        raise NotImplementedError

    def _piece_planes(self, board: NDArray[np.int8], seat: int) -> list[NDArray[np.bool_]]:
        """A plane for each player, in turn order from `seat`."""
        return [board == (seat + ahead) % self.game.players + 1 for ahead in range(self.game.players)]

    def _mover(self) -> str:
        names: tuple[object, ...] = self.game.names
        return self.possible_agents[names.index(self.game.turn)]

    def observation_space(self, agent: str) -> spaces.Dict:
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

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        mask = np.zeros(self._action_count(), np.int8)
        if not self.game.is_over and agent == self._mover():
            mask[self._legal_actions()] = 1
        return {"observation": self._planes(self.possible_agents.index(agent)), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < self._action_count():
            raise Error(f"an action is 0 to {self._action_count() - 1}, not {action}", "illegal")
        self._play(action)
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

    def _action_count(self) -> int:
        return self.game.size[0]

    def _legal_actions(self) -> list[int]:
        return [column - 1 for column in self.game.legal_moves()]

    def _play(self, action: int) -> None:
        self.game.play(action + 1)

    def _planes(self, seat: int) -> NDArray[np.int8]:
        board = self.game.to_array()
        walls = [board < 0] if board.min() < 0 else []
        return np.stack(self._piece_planes(board, seat) + walls, axis=-1).astype(np.int8)

    def _final_rewards(self) -> dict[int, int]:
        if not self.game.is_over:
            return {}
        winner = self.game.winner
        rewards = ((team, 0 if winner is None else 1 if winner in team else -1) for team in self.game.teams)
        return {player - 1: reward for team, reward in rewards for player in team}


class IsolaEnv(_Env[Isola]):
    """Isola, from the keys of `Isola` or from a `start` position. An illegal action raises `Error`.

    An action is a whole turn: `direction * squares + crossed square`. `action_of` and `move_of` convert.
    The observation has a plane for each player, the observer's first, then the crossed and the fixed squares.
    """

    def __init__(self, start: Isola | None = None, *, render_mode: str | None = None, **keys: Any) -> None:
        size = (Isola(**keys) if start is None else start).size
        self._directions = [way for way in itertools.product((-1, 0, 1), repeat=len(size)) if any(way)]
        # The squares in the order of `to_array().flat`: by layer, then from the top row, then from the left.
        axes = [range(1, size[0] + 1), range(size[1], 0, -1), *(range(1, side + 1) for side in size[2:])]
        self._squares = [square[::-1] for square in itertools.product(*axes[::-1])]
        self._numbers = {square: number for number, square in enumerate(self._squares)}
        super().__init__(Isola, start, render_mode, keys)

    def _mover_square(self) -> tuple[int, ...]:
        if self.game.turn is None:
            raise Error("the game is over", "state")
        return self.game.pieces[self.game.turn]

    def _first_action(self, step: tuple[int, ...]) -> int:
        way = tuple(there - here for there, here in zip(step, self._mover_square(), strict=True))
        return self._directions.index(way) * len(self._squares)

    def action_of(self, move: Turn) -> int:
        """The action that plays `(step, cross)` now."""
        return self._first_action(move[0]) + self._numbers[tuple(move[1])]

    def move_of(self, action: int) -> Turn:
        """The `(step, cross)` that an action means now."""
        direction, cross = divmod(action, len(self._squares))
        way = self._directions[direction]
        return tuple(here + by for here, by in zip(self._mover_square(), way, strict=True)), self._squares[cross]

    def _action_count(self) -> int:
        return len(self._directions) * len(self._squares)

    def _legal_actions(self) -> list[int]:
        firsts = {step: self._first_action(step) for step in self.game.steps()}
        return [firsts[step] + self._numbers[cross] for step, cross in self.game.legal_moves()]

    def _play(self, action: int) -> None:
        self.game.play(self.move_of(action))

    def _planes(self, seat: int) -> NDArray[np.int8]:
        board = self.game.to_array()
        fixed = np.zeros(board.shape, np.bool_)
        fixed.flat[[self._numbers[square] for square in self.game.fixed]] = True
        return np.stack([*self._piece_planes(board, seat), board < 0, fixed], axis=-1).astype(np.int8)

    def _final_rewards(self) -> dict[int, int]:
        game = self.game
        ended = game.names if game.is_over else game.out
        return {game.names.index(name): 1 if name == game.winner else -1 for name in ended}


def _wrapped(env: AECEnv) -> AECEnv:
    env = wrappers.TerminateIllegalWrapper(env, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))


def connect4(start: Connect4 | None = None, **keys: Any) -> AECEnv:
    """`Connect4Env` in the wrappers of PettingZoo's classic games: an illegal action loses."""
    return _wrapped(Connect4Env(start, **keys))


def isola(start: Isola | None = None, **keys: Any) -> AECEnv:
    """`IsolaEnv` in the wrappers of PettingZoo's classic games: an illegal action loses."""
    return _wrapped(IsolaEnv(start, **keys))
