#!/usr/bin/env python3
"""Plays paired Isola games between two UCI engines, by calling `crossdrop match`.

Each seeded random opening is played once with the first engine in each seat; the second takes all
the other seats. `random` and `greedy` are built-in engines. An illegal move loses the game.
CROSSDROP names the referee; by default it is this checkout's build, or the installed one.
"""

import argparse
import json
import math
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Game = dict[str, Any]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).resolve().parents[1] / "target"))


def find_referee(engines: list[str]) -> str:
    """The first Crossdrop that has `match`, which the first release lacks."""
    builds = [str(TARGET / profile / "crossdrop") for profile in ("release", "debug")]
    entrants = [engine for engine in engines if Path(engine).stem == "crossdrop"]
    for name in [os.environ.get("CROSSDROP", ""), *builds, "crossdrop", *entrants]:
        path = shutil.which(name)
        if path and subprocess.run([path, "match", "--help"], capture_output=True, check=False).returncode == 0:
            return path
    sys.exit("match.py: found no crossdrop with `match`; build it, or name it in CROSSDROP")


def play(arguments: argparse.Namespace, played: int) -> Iterator[Game]:
    """The games after the first `played`, as the log keeps them."""
    openings, repeated = divmod(played, arguments.players)
    command = [find_referee(arguments.engines), "match", "isola", "--solo", "--json", "--margin=10000"]
    command += [f"size={arguments.size}", f"players={arguments.players}", f"--opening={arguments.random_turns}"]
    command += [f"--seed={arguments.seed + openings}", f"--games={arguments.games - played + repeated}"]
    command += ["--timeout=86400"]
    for engine, go, options in zip(
        arguments.engines, arguments.go, (arguments.option1, arguments.option2), strict=True
    ):
        command.append(f"--engine={engine}")
        if engine not in ("random", "greedy"):
            command += [f"--go={go}", *(f"--option={option}" for option in options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as referee:
        for line in map(json.loads, referee.stdout or []):
            if line.get("game", 0) > repeated:
                game = {"opening": int(line["seed"]), "seat": line["seats"].index(1), "won": line["winner"] == 1}
                if "forfeit" in line:
                    print(f"match.py: engine {3 - line['winner']} {line['forfeit']['message']}", file=sys.stderr)
                ending = {"illegal": True} if "forfeit" in line else {"slowest_ms": line["slowest_ms"]}
                yield game | ending | {"moves": line["moves"]}
    if referee.returncode:
        sys.exit(referee.returncode)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """95% bounds on the winning rate. Pairing only narrows the true interval."""
    z, rate = 1.96, wins / games
    spread = z * math.sqrt(rate * (1 - rate) / games + z * z / (4 * games * games))
    centre, scale = rate + z * z / (2 * games), 1 + z * z / games
    return (centre - spread) / scale, (centre + spread) / scale


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs=2, metavar="COMMAND")
    parser.add_argument("--go", nargs=2, default=["movetime 100"] * 2, metavar="LIMITS", help="each engine's limits")
    parser.add_argument("--option1", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--option2", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--size", default="7")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--random-turns", type=int, default=2, help="the length of an opening")
    parser.add_argument("--seed", type=int, default=1, help="the first opening's seed")
    parser.add_argument("--log", type=Path, help="a game a line, as JSON; a match goes on from the games in it")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    log = arguments.log
    games = [json.loads(line) for line in log.read_text().splitlines()] if log and log.exists() else []
    for game in play(arguments, len(games)) if len(games) < arguments.games else ():
        games.append(game)
        if log:
            with log.open("a") as file:
                print(json.dumps(game), file=file)
    wins, illegal = sum(game["won"] for game in games), sum("illegal" in game for game in games)
    low, high = wilson_interval(wins, len(games))
    slowest = [round(max(game.get("slowest_ms", (0, 0))[side] for game in games)) for side in (0, 1)]
    print(f"{wins}-{len(games) - wins}: {wins / len(games):.1%} (95%: {low:.1%} to {high:.1%})", end="")
    print(f", {illegal} illegal, slowest turns {slowest[0]} and {slowest[1]} ms")


if __name__ == "__main__":
    main()
