#!/usr/bin/env python3
"""Plays paired Isola games between two UCI engines, with its own referee.

Each seeded random opening is played once with the first engine in each seat; the second takes all
the other seats. `random` and `greedy` are built-in engines. An illegal move loses the game.
"""

import argparse
import json
import math
import random
import shlex
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from isola_rules import Position, Square, Turn, around

STANDARD = Position.start((7, 7, 1), 2)


class Player(Protocol):
    def new_game(self, seed: int) -> None: ...

    def choose(self, start: Position, moves: Sequence[str], position: Position) -> str: ...


def random_turn(position: Position, dice: random.Random) -> Turn:
    step = dice.choice(sorted(position.exits(position.mover)))
    return step, dice.choice(sorted(position.stepped(step).empty))


def greedy_turn(position: Position, dice: random.Random) -> Turn:
    """Maximises its own exits less the mean of its rivals', one turn deep."""
    own, *rivals = position.order
    rated = []
    for step in sorted(position.exits(own)):
        stepped = position.stepped(step)
        balance = len(rivals) * len(stepped.exits(own)) - sum(len(stepped.exits(rival)) for rival in rivals)
        for cross in sorted(stepped.empty):
            gain = sum(cross in around(stepped.pieces[rival]) for rival in rivals)
            rated.append((balance + gain - len(rivals) * (cross in around(step)), dice.random(), (step, cross)))
    return max(rated)[2]


class BuiltIn:
    def __init__(self, name: str) -> None:
        self.pick = random_turn if name == "random" else greedy_turn
        self.dice = random.Random()

    def new_game(self, seed: int) -> None:
        self.dice.seed(seed)

    def choose(self, start: Position, moves: Sequence[str], position: Position) -> str:
        return position.turn_name(self.pick(position, self.dice))


class UciEngine:
    def __init__(self, command: str, limits: str, options: Sequence[str]) -> None:
        self.process = subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.limits = limits
        settings = "".join(f"setoption name {option.replace('=', ' value ', 1)}\n" for option in options)
        self.ask(f"uci\n{settings}isready", "readyok")

    def ask(self, commands: str, last_word: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if line.startswith("info string error"):
                raise RuntimeError(line)
            if line.startswith(last_word):
                return str(line).split()
        raise EOFError(f"{self.process.args!r} ended before {last_word}")

    def new_game(self, seed: int) -> None:
        self.ask("ucinewgame\nisready", "readyok")

    def choose(self, start: Position, moves: Sequence[str], position: Position) -> str:
        opening = "startpos" if start == STANDARD else f"fen {start.fen()}"
        return self.ask(f"position {opening} moves {' '.join(moves)}\ngo {self.limits}", "bestmove")[1]


def play(players: Sequence[Player], start: Position, opening: int, random_turns: int, seat: int) -> dict[str, object]:
    """One game with the first player in `seat`."""
    dice, position = random.Random(opening), start
    moves: list[str] = []
    slowest = [0.0, 0.0]
    for player in players:
        player.new_game(opening * 8 + seat)
    while not position.is_over and seat in position.order:
        side, began = int(position.mover != seat), time.perf_counter()
        if len(moves) < random_turns:
            moves.append(position.turn_name(random_turn(position, dice)))
        else:
            moves.append(players[side].choose(start, moves, position))
            slowest[side] = max(slowest[side], 1000 * (time.perf_counter() - began))
        try:
            position = position.after(position.read_turn(moves[-1]))
        except ValueError:
            return {"opening": opening, "seat": seat, "won": side == 1, "illegal": True, "moves": moves}
    return {"opening": opening, "seat": seat, "won": seat in position.order, "slowest_ms": slowest, "moves": moves}


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """95% bounds on the winning rate. Pairing only narrows the true interval."""
    z, rate = 1.96, wins / games
    spread = z * math.sqrt(rate * (1 - rate) / games + z * z / (4 * games * games))
    centre, scale = rate + z * z / (2 * games), 1 + z * z / games
    return (centre - spread) / scale, (centre + spread) / scale


def parse_size(text: str) -> Square:
    sides = [int(side) for side in text.split("x")]
    return sides[0], sides[min(1, len(sides) - 1)], sides[2] if len(sides) > 2 else 1


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs=2, metavar="COMMAND")
    parser.add_argument("--go", nargs=2, default=["movetime 100"] * 2, metavar="LIMITS", help="each engine's limits")
    parser.add_argument("--option1", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--option2", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--size", type=parse_size, default=STANDARD.size)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--random-turns", type=int, default=2, help="the length of an opening")
    parser.add_argument("--seed", type=int, default=1, help="the first opening's seed")
    parser.add_argument("--log", type=Path, help="a game a line, as JSON; a match goes on from the games in it")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    players: list[Player] = [
        BuiltIn(command) if command in ("random", "greedy") else UciEngine(command, limits, options)
        for command, limits, options in zip(
            arguments.engines, arguments.go, (arguments.option1, arguments.option2), strict=True
        )
    ]
    start, log = Position.start(arguments.size, arguments.players), arguments.log
    games = [json.loads(line) for line in log.read_text().splitlines()] if log and log.exists() else []
    for number in range(len(games), arguments.games):
        opening, seat = divmod(number, arguments.players)
        games.append(play(players, start, arguments.seed + opening, arguments.random_turns, seat))
        if log:
            with log.open("a") as file:
                print(json.dumps(games[-1]), file=file)
    wins, illegal = sum(game["won"] for game in games), sum("illegal" in game for game in games)
    low, high = wilson_interval(wins, len(games))
    slowest = [round(max(game.get("slowest_ms", (0, 0))[side] for game in games)) for side in (0, 1)]
    print(f"{wins}-{len(games) - wins}: {wins / len(games):.1%} (95%: {low:.1%} to {high:.1%})", end="")
    print(f", {illegal} illegal, slowest turns {slowest[0]} and {slowest[1]} ms")


if __name__ == "__main__":
    main()
