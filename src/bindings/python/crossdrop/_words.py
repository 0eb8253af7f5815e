"""Keywords as the protocol's words, and its replies as Python's values."""

import math
import operator
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._values import Error, Limits, Progress, Score


def number(name: str, value: Any) -> int:
    whole = operator.index(value)
    if not 0 <= whole < 2**64:
        raise Error(f"{name} cannot be {whole}", "limit")
    return whole


def _value(name: str, value: Any) -> str:
    if isinstance(value, str):
        if value.split() != [value]:
            raise Error(f"{name} takes one word, not {value!r}", "syntax")
        return value
    if not isinstance(value, Iterable):
        return str(number(name, value))
    if name == "teams":
        return ",".join("+".join(str(number(name, player)) for player in team) for team in value) or "none"
    return "x".join(str(number(name, side)) for side in value) or "0"


def key_words(keys: Mapping[str, Any]) -> str:
    """`size=7x6 teams=1+3` for `size=(7, 6), teams=[(1, 3)]`. A key that is None is left to its default."""
    return " ".join(f"{name}={_value(name, value)}" for name, value in keys.items() if value is not None)


def search(limits: Limits) -> tuple[str, _native.Search]:
    """A search's limits as words, and its means."""
    means: dict[str, Any] = dict(limits)
    counts = {name: means.pop(name, None) for name in ("nodes", "depth", "movetime")}
    if (time := counts["movetime"]) is not None:
        if not time >= 0:
            raise Error(f"movetime must be 0 or more milliseconds, not {time}", "limit")
        counts["movetime"] = math.ceil(min(time, 2**32 - 1))
    progress = means.pop("progress", None)

    def listen(info: dict[str, Any]) -> None:
        if info.get("multipv", 1) == 1:
            score = Score(**info["score"]) if "score" in info else None
            progress(Progress(info.get("depth"), score, info.get("nodes"), info.get("done"), info.get("total")))

    words = " ".join(f"{name} {number(name, count)}" for name, count in counts.items() if count is not None)
    return words, _native.Search(listen=listen if progress else None, **means)


def move_words(move: Any) -> str:
    """A move as `parse_move` gives it."""
    if isinstance(move, int):
        return str(move)
    return " cross ".join(map(move_words, move)) if isinstance(move[0], tuple) else " ".join(map(str, move))


def move_of(spelt: Any) -> Any:
    if not isinstance(spelt, dict):
        return spelt
    step, cross = tuple(spelt["step"]), tuple(spelt.get("cross") or spelt["step"])
    return step if step == cross else (step, cross)


def moves_of(spelt: Iterable[Any]) -> list[Any]:
    return [move_of(move) for move in spelt]
