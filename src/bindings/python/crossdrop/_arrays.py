"""Arrays on their way in and out. NumPy is imported late, so that the `crossdrop` command starts quickly."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._native import BLOCKED
from ._values import Error

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

MAX_CELLS = 64 * 64 * 9


class _Cells(bytearray):
    """The memory of an array from `to_array`. Cells alone cannot say whose turn it is, so it holds the position too."""

    original: bytes
    position: str


def array_of(cells: bytes, size: tuple[int, ...], position: str) -> NDArray[np.int8]:
    """`cells` have their rows from the bottom."""
    import numpy as np

    original = np.frombuffer(cells, np.int8).reshape(size[::-1])[..., ::-1, :].tobytes()
    memory = _Cells(original)
    memory.original, memory.position = original, position
    return np.ndarray(size[::-1], np.int8, memory)


def position_of(board: ArrayLike) -> str | None:
    """The board file of the position whose `to_array` gave this array, if its cells are still the same."""
    import numpy as np

    if not isinstance(board, np.ndarray):
        return None
    memory: object = board
    while isinstance(memory, np.ndarray):
        owner, memory = memory, memory.base
    if not isinstance(memory, _Cells) or board.shape not in (owner.shape, (owner.size,)):
        return None
    return memory.position if board.tobytes() == memory.original else None


def integers(board: ArrayLike) -> NDArray[Any]:
    """Takes the floats and booleans that networks use, if they are whole numbers."""
    import numpy as np

    try:
        array = np.asarray(board)
    except ValueError:
        raise Error("the rows of the board differ in length", "illegal") from None
    if array.dtype.kind not in "biuf" or not 1 <= array.ndim <= 3:
        raise Error(f"a board is an array of numbers with 1 to 3 axes, not {array.dtype} {array.shape}", "illegal")
    if array.size > MAX_CELLS:
        raise Error(f"an array of shape {array.shape} is larger than any board", "limit")
    if array.dtype.kind == "f" and not np.all((np.abs(array) < 128) & (array == np.floor(array))):
        raise Error("a board holds only small whole numbers", "illegal")
    return array if array.dtype.kind in "iu" else array.astype(np.int8)


def connect4_text(board: ArrayLike) -> str:
    """The board as a list, for the reader that knows other programs' layouts and refuses doubtful ones."""
    return str(integers(board).tolist()).replace(f"{BLOCKED},", "x,").replace(f"{BLOCKED}]", "x]")
