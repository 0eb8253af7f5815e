"""The observation that Gymnasium and PettingZoo share."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

Observation = dict[str, NDArray[np.int8]]


def observation_space(shape: tuple[int, ...], actions: int) -> "spaces.Space[Any]":
    planes, mask = spaces.Box(0, 1, shape, np.int8), spaces.Box(0, 1, (actions,), np.int8)
    return spaces.Dict({"observation": planes, "action_mask": mask})
