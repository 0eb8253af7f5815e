"""Opponents for other libraries and for courses. Each takes a level, a seed and the limits of `best_move`."""

import random
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import Connect4, Error, Level
from ._courses import get_action_player, get_move_player

__all__ = ["connectx", "get_action_player", "get_move_player", "openspiel", "pettingzoo"]


class _Chooser:
    """Chooses a column from 0, as all these libraries count."""

    def __init__(self, level: Level, seed: int | None, limits: dict[str, Any]) -> None:
        # A bad level or limit is refused here, not in the middle of someone's tournament.
        Connect4("121212").best_move(level=level, **limits)
        self._level, self._seeds, self._limits = level, random.Random(seed), limits

    def __call__(self, board: ArrayLike, turn: int, connect: int = 4) -> int:
        game = Connect4.from_array(board, players=2, connect=connect, turn=turn, layout="rows")
        game.reseed(self._seeds.getrandbits(32))
        return game.best_move(level=self._level, **self._limits) - 1


def pettingzoo(level: Level = 10, *, seed: int | None = None, **limits: Any) -> Callable[[Mapping[str, Any]], int]:
    """A function from an observation of `connect_four_v3` to an action."""
    choose = _Chooser(level, seed, limits)

    def act(observation: Mapping[str, Any]) -> int:
        planes = np.asarray(observation["observation"])
        if planes.ndim != 3 or planes.shape[2] != 2:
            raise ValueError(f"expected an observation of shape (rows, columns, 2), not {planes.shape}")
        own, other = planes[..., 0], planes[..., 1]
        return choose(own + 2 * other, 1) if own.sum() == other.sum() else choose(2 * own + other, 2)

    return act


def connectx(level: Level = 10, *, seed: int | None = None, **limits: Any) -> Callable[[Any, Any], int]:
    """An agent for Kaggle's ConnectX, with up to 64 `rows` and `columns`, and an `inarow` of 3 to 7."""
    choose = _Chooser(level, seed, limits)

    def act(observation: Any, configuration: Any) -> int:
        if not 3 <= configuration["inarow"] <= 7:
            raise Error(f"this agent plays an inarow of 3 to 7, not {configuration['inarow']}", "limit")
        board = np.reshape(observation["board"], (configuration["rows"], configuration["columns"]))
        return choose(board, observation["mark"], configuration["inarow"])

    return act


def openspiel(level: Level = 10, *, seed: int | None = None, **limits: Any) -> Any:
    """A `pyspiel.Bot` for OpenSpiel's `connect_four`, in either seat."""
    import pyspiel

    choose = _Chooser(level, seed, limits)

    class Bot(pyspiel.Bot):
        def restart_at(self, state: Any) -> None:
            """Each state says all that is needed."""

        def step(self, state: Any) -> int:
            game = state.get_game()
            if game.get_type().short_name != "connect_four":
                raise ValueError(f"this bot plays connect_four, not {game.get_type().short_name}")
            board = [[".xo".index(cell) for cell in row] for row in str(state).split()]
            return choose(board, state.current_player() + 1, game.get_parameters().get("x_in_row", 4))

    return Bot()
