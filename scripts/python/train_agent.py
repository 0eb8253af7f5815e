#!/usr/bin/env python3
"""Learns Connect Four from random play, by Q-learning against itself, and then plays as an engine.

    python train_agent.py train weights.npy
    crossdrop match c4 --engine 'python train_agent.py play weights.npy' --engine greedy --games 200

A column's value is a sum of weights: one for each line of four cells, chosen by what stands in that line.
"""

import argparse
import sys
from typing import Any

import numpy as np
from crossdrop import Connect4, envs
from numpy.typing import NDArray

GAMES, RATE, DISCOUNT = 512, 0.005, 0.97
WAYS = [(0, 1), (1, 0), (1, 1), (1, -1)]
RUNS = np.array(
    [
        [(row + n * down, column + n * right) for n in range(4)]
        for row, column in np.ndindex(6, 7)
        for down, right in WAYS
    ]
)
LINES = RUNS[((RUNS >= 0) & (RUNS < (6, 7))).all(axis=(1, 2))] @ (7, 1)


def patterns(observation: NDArray[np.int8]) -> NDArray[Any]:
    """A cell is the mover's, the other's, next to be filled in its column, second next, or higher."""
    own, other = observation[..., 0], observation[..., 1]
    height = np.minimum((1 - own - other)[:, ::-1].cumsum(axis=1, dtype=np.int16)[:, ::-1], 3)
    cells = (own + 2 * other + (height > 0) * (height + 2) - 1).reshape(-1, 42)
    return np.asarray(sum(cells[:, LINES[:, n]] * 5**n for n in range(4)) + 625 * np.arange(len(LINES)))


def values(weights: NDArray[Any], seen: NDArray[Any], mask: NDArray[np.bool_]) -> NDArray[Any]:
    return np.where(mask, np.tanh(weights.take(seen.T, axis=0).sum(axis=0)), -2)


def train(steps: int) -> NDArray[Any]:
    games, rng, each = envs.batch("c4", GAMES), np.random.default_rng(0), np.arange(GAMES)
    weights, step = np.zeros((625 * len(LINES), 7), np.float32), games.reset()
    seen = patterns(step.observation)
    worth = values(weights, seen, step.mask)
    for done in range(steps):
        explores = rng.random(GAMES) < max(0.1, 1 - 3 * done / steps)
        actions = np.where(explores[:, None], rng.random(worth.shape) + step.mask, worth).argmax(axis=1)
        after = games.step(actions)
        next_seen = patterns(after.observation)
        next_worth = values(weights, next_seen, after.mask)
        # The next position is the other player's, so its value counts against the mover.
        target = np.where(after.done, after.rewards[each, step.player], -DISCOUNT * next_worth.max(axis=1))
        used, errors = (7 * seen + actions[:, None]).ravel(), (target - worth[each, actions]).repeat(len(LINES))
        # A weight that many games share moves by their mean error.
        np.add.at(weights.reshape(-1), used, (RATE * errors / np.bincount(used)[used]).astype(np.float32))
        step, seen, worth = after, next_seen, next_worth
    return weights


def play(weights: NDArray[Any]) -> None:
    """The least of UCI that a match needs."""
    game = Connect4()
    for line in sys.stdin:
        command, words = line.split()[0], line.split()[1:]
        if command == "position":
            game = Connect4(words[words.index("moves") + 1 :] if "moves" in words else [])
        elif command == "go":
            step = envs.batch(game, 1).reset()
            column = values(weights, patterns(step.observation), step.mask).argmax()
            print(f"bestmove P@{'abcdefg'[column]}{step.observation[0, :, column].sum() + 1}", flush=True)
        elif command in ("uci", "isready"):
            print("uciok" if command == "uci" else "readyok", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=["train", "play"])
    parser.add_argument("weights", help="a .npy file")
    parser.add_argument("--steps", type=int, default=20_000, help=f"of {GAMES} games each")
    arguments = parser.parse_args()
    if arguments.job == "train":
        with open(arguments.weights, "xb") as file:
            np.save(file, train(arguments.steps))
    else:
        play(np.load(arguments.weights))
