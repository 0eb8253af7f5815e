"""Environments for learning, in every variation of both games.

`batch` needs only NumPy. `vector` and `single` need the extra `gymnasium`, and the rest the extra `pettingzoo`.
"""

import importlib
from typing import TYPE_CHECKING, Any

from ._batch import Batch, Step, batch

if TYPE_CHECKING:
    from ._gymnasium import SingleEnv, VectorEnv, single, vector
    from ._pettingzoo import Connect4Env, IsolaEnv, connect4, isola

__all__ = [
    "Batch",
    "Connect4Env",
    "IsolaEnv",
    "SingleEnv",
    "Step",
    "VectorEnv",
    "batch",
    "connect4",
    "isola",
    "single",
    "vector",
]


def __getattr__(name: str) -> Any:
    """Imports Gymnasium or PettingZoo only for those who use it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    library = "gymnasium" if name in ("SingleEnv", "VectorEnv", "single", "vector") else "pettingzoo"
    return getattr(importlib.import_module(f"._{library}", __name__), name)
