"""The environments and opponents, against the real libraries, and the scoring of agents."""

import random

import crossdrop
import numpy as np
import pyspiel
import pytest
from crossdrop import Connect4, Error, Isola, envs, opponents
from pettingzoo.classic import connect_four_v3
from pettingzoo.test import api_test, seed_test

WALLED = Connect4.from_text("[x,-,-,-,-,x].\n[x,-,x,-,-,x].\n[x,-,-,-,-,x].\n[x,x,x,x,x,x].", connect=3)
ENVS = [
    envs.isola,
    lambda: envs.isola(size=(6, 8), homes="fixed", first="random"),
    lambda: envs.isola(size=5, players=8),
    lambda: envs.isola(size=(3, 3, 2), players=3),
    lambda: envs.isola(Isola.from_fen("Q*1p/**2/4/P3 w 3")),
    lambda: envs.IsolaEnv(size=4, players=4, render_mode="ansi"),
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


def test_the_standard_game_looks_like_connect_four_v3():
    ours, theirs = envs.connect4(), connect_four_v3.env()
    ours.reset(), theirs.reset()
    for action in (3, 3, 4, 2, 0):
        ours.step(action), theirs.step(action)
        np.testing.assert_equal(ours.last()[:4], theirs.last()[:4])


@pytest.mark.parametrize("seat", [0, 1])
def test_the_opponents_beat_random_play(seat):
    import kaggle_environments

    keys = {"seed": 1, "nodes": 3000}
    assert play(connect_four_v3.env(), {f"player_{seat}": opponents.pettingzoo(**keys)}, 1)[f"player_{seat}"] == 1

    bots = [pyspiel.make_uniform_random_bot(1 - seat, 1)]
    bots.insert(seat, opponents.openspiel(**keys))
    assert pyspiel.evaluate_bots(pyspiel.load_game("connect_four").new_initial_state(), bots, 1)[seat] == 1

    rng = random.Random(1)
    for configuration in ({}, {"rows": 7, "columns": 9, "inarow": 5}):
        agents = [lambda seen, rules: rng.choice([column for column in range(rules.columns) if not seen.board[column]])]
        agents.insert(seat, opponents.connectx(**keys))
        connectx = kaggle_environments.make("connectx", configuration | {"actTimeout": 600}, debug=True)
        assert connectx.run(agents)[-1][seat].reward == 1


@pytest.mark.parametrize("level", ["random", 1, 5])
def test_a_seeded_opponent_repeats_at_any_level(level):
    def board():
        env = connect_four_v3.env()
        play(env, dict.fromkeys(env.possible_agents, opponents.pettingzoo(level, seed=1)), 1)
        return env.unwrapped.board

    assert board() == board()


def test_a_bad_level_is_refused_at_once():
    with pytest.raises(Error):
        opponents.connectx(11)


def test_scoring_an_agent():
    perfect = crossdrop.score_agent(lambda game: game.solve(weak=True).best_move, count=8)
    assert (perfect.kept, perfect.total, perfect.accuracy, perfect.mistakes) == (8, 8, 1, [])
    positions = [Connect4("121212"), Connect4("4453"), Connect4("777777121212"), Connect4("717171")]
    score = crossdrop.score_agent(lambda _: 7, positions)
    assert (score.kept, score.total, score.skipped) == (1, 3, 1)
    assert [(mistake.before, mistake.after) for mistake in score.mistakes] == [("win", "loss"), ("win", "illegal")]
    assert crossdrop.score_agent(lambda _: ((3, 1), (3, 3)), [Isola(size=4)]).accuracy == 1
    with pytest.raises(Error, match="nothing to score"):
        crossdrop.score_agent(lambda _: 1, [Connect4("4453")])
