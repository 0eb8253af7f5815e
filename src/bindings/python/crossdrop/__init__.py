"""An Isola engine and a fast Connect Four solver.

>>> import crossdrop
>>> crossdrop.Connect4("4453").solve().score
-2
"""

from ._batch import analyze_many, solve_many
from ._connect4 import Connect4
from ._engine import Engine
from ._game import Game
from ._isola import Isola
from ._native import BLOCKED, FULL, clear_tables
from ._native import VERSION as __version__
from ._scoring import AgentScore, Mistake, Share, score_agent
from ._values import (
    Error,
    FewestDrops,
    GradedMove,
    Level,
    Limits,
    Line,
    Node,
    Progress,
    Review,
    Score,
    Solution,
    Square,
    Tree,
    Turn,
)

__all__ = [
    "BLOCKED",
    "FULL",
    "AgentScore",
    "Connect4",
    "Engine",
    "Error",
    "FewestDrops",
    "Game",
    "GradedMove",
    "Isola",
    "Level",
    "Limits",
    "Line",
    "Mistake",
    "Node",
    "Progress",
    "Review",
    "Score",
    "Share",
    "Solution",
    "Square",
    "Tree",
    "Turn",
    "__version__",
    "analyze_many",
    "clear_tables",
    "score_agent",
    "solve_many",
]

# Tracebacks and pickles name the public module, so the private ones are free to move.
for _name in __all__:
    if getattr(globals()[_name], "__module__", "").startswith("crossdrop._"):
        globals()[_name].__module__ = __name__
