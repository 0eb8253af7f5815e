"""The PettingZoo environments. These tests also run with the oldest libraries that the package allows."""

import copy
import pickle
import random

import numpy as np
import pytest
from crossdrop import Connect4, Isola, envs
from pettingzoo.test import api_test, seed_test

WALLED = Connect4.from_text("[x,-,-,-,-,x].\n[x,-,x,-,-,x].\n[x,-,-,-,-,x].\n[x,x,x,x,x,x].", connect=3)
ENVS = [
    envs.isola,
    lambda: envs.isola(size=(6, 8), homes="fixed", first="random"),
    lambda: envs.isola(size=5, players=8),
    lambda: envs.isola(size=(3, 3, 2), players=3),
    lambda: envs.isola(Isola.from_fen("Q*1p/**2/4/P3 w 3")),
    lambda: envs.IsolaEnv(size=4, players=4, render_mode="ansi"),
    lambda: envs.isola(step="knight", cross="trail", start="free"),
    envs.connect4,
    lambda: envs.connect4(size=(9, 5), players=4, teams="parity", first="random"),
    lambda: envs.connect4(WALLED),
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("new", ENVS)
def test_pettingzoo_accepts_the_environment(new):
    api_test(new(), num_cycles=100)
    seed_test(new, num_cycles=100)


def play(env, policies, seed):
    """Each agent's total reward. An agent with no policy plays at random."""
    env.reset(seed=seed)
    rng, totals = random.Random(seed), dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        totals[agent] += reward
        policy = policies.get(agent, lambda seen: rng.choice(np.flatnonzero(seen["action_mask"])))
        env.step(None if terminated or truncated else policy(observation))
    return totals


def test_isolas_actions_are_its_legal_moves():
    env = envs.IsolaEnv(size=(3, 4, 2), players=3, homes="fixed")
    env.reset()
    seen = env.observe("player_0")
    actions = np.flatnonzero(seen["action_mask"]).tolist()
    assert sorted(map(env.move_of, actions)) == sorted(env.game.legal_moves())
    assert [env.action_of(env.move_of(action)) for action in actions] == actions
    assert seen["observation"].sum(axis=(0, 1, 2)).tolist() == [1, 1, 1, 0, 3]
    env.step(actions[0])
    assert np.flatnonzero(env.observe("player_0")["observation"][..., 3]).tolist() == [actions[0] % 24]


def test_rewards():
    env = envs.isola(size=4, players=4)
    totals = play(env, {}, 1)
    winner = env.unwrapped.game.names.index(env.unwrapped.game.winner)
    assert list(totals.values()) == [1 if seat == winner else -1 for seat in range(4)]
    assert list(play(envs.connect4(players=4, teams="parity"), {}, 1).values()) in ([1, -1, 1, -1], [-1, 1, -1, 1])
    assert list(play(envs.connect4(size=(2, 2)), {}, 1).values()) == [0, 0]
    assert play(envs.isola(), {"player_0": lambda _: 0}, 1)["player_0"] == -1


def test_an_environment_copies_and_pickles():
    env = envs.Connect4Env(size=5)
    env.reset(), env.step(2)
    for twin in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        np.testing.assert_equal(twin.last(), env.last())
        twin.step(2)
        assert (twin.game.moves, env.game.moves) == ([3, 3], [3])


def test_a_batch_plays_too():
    games = envs.batch("c4", 2)
    games.reset()
    assert games.step([0, 7]).rewards.tolist() == [[0, 0], [-1, 1]]
