"""The opponents, against the real libraries."""

import random

import numpy as np
import pyspiel
import pytest
from crossdrop import Error, envs, opponents
from pettingzoo.classic import connect_four_v3
from test_pettingzoo import play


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


@pytest.mark.parametrize("inarow", [2, 8])
def test_connectx_names_the_lines_that_it_cannot_play(inarow):
    with pytest.raises(Error, match=f"inarow of 3 to 7, not {inarow}"):
        opponents.connectx()({"board": [0] * 81, "mark": 1}, {"rows": 9, "columns": 9, "inarow": inarow})
