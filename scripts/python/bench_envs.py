#!/usr/bin/env python3
"""Steps a CPU second of the environments, beside pgx's Connect Four if that is installed.

Random legal actions are drawn first. Then the same games are timed, with observations, masks and restarts. Each figure
is the best of the rounds. Run it on one core, as with `taskset -c 0`.
"""

import argparse
import importlib
import importlib.util
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from crossdrop import envs

GAMES, STEPS = 4096, 100
KNIGHTS = {"step": "knight", "cross": "trail", "start": "free"}


def rate(
    reset: Callable[[], Any], step: Callable[[Any, Any], Any], mask_of: Callable[[Any], Any], rounds: int
) -> float:
    rng, state, script = np.random.default_rng(0), reset(), []
    for _ in range(STEPS):
        mask = np.asarray(mask_of(state))
        script.append((rng.random(mask.shape, np.float32) + mask).argmax(axis=1))
        state = step(state, script[-1])
    times = []
    for _ in range(rounds):
        state, began = reset(), time.process_time()
        for actions in script:
            state = step(state, actions)
        np.asarray(mask_of(state))  # JAX works in the background until it is asked for a result.
        times.append(time.process_time() - began)
    return GAMES * STEPS / min(times)


def batch_rate(games: envs.Batch, rounds: int, reuses: bool = False) -> float:
    return rate(
        games.reset,
        lambda last, actions: games.step(actions, out=last if reuses else None),
        lambda step: step.mask,
        rounds,
    )


def vector_rate(env: Any, rounds: int) -> float:
    return rate(
        lambda: env.reset(seed=0), lambda _, actions: env.step(actions), lambda step: step[0]["action_mask"], rounds
    )


def pgx_rate(rounds: int) -> float:
    jax, pgx, extras = map(importlib.import_module, ("jax", "pgx", "pgx.experimental"))
    env, keys = pgx.make("connect_four"), jax.random.split(jax.random.PRNGKey(0), GAMES)
    start, step = jax.jit(jax.vmap(env.init))(keys), jax.jit(jax.vmap(extras.auto_reset(env.step, env.init)))
    return rate(
        lambda: start, lambda state, actions: step(state, actions, keys), lambda state: state.legal_action_mask, rounds
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    rates = {
        "Connect Four": batch_rate(envs.batch("c4", GAMES), rounds),
        "Connect Four, with out=": batch_rate(envs.batch("c4", GAMES), rounds, reuses=True),
        "Isola 7x7": batch_rate(envs.batch("isola", GAMES), rounds),
        "knights 7x7": batch_rate(envs.batch("isola", GAMES, None, **KNIGHTS), rounds),
    }
    if importlib.util.find_spec("gymnasium"):
        rates["Connect Four, vector against random"] = vector_rate(envs.vector("c4", GAMES, level="random"), rounds)
    if importlib.util.find_spec("pgx"):
        rates["Connect Four in pgx"] = pgx_rate(rounds)
    print(*(f"{steps / 1e6:6.1f} million  {name}" for name, steps in rates.items()), sep="\n")


if __name__ == "__main__":
    main()
