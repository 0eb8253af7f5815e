"""Gymnasium's environments. These tests also run with the oldest Gymnasium that the package allows."""

import numpy as np
import pytest
from crossdrop import Connect4, Error, Isola, envs
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

SETTINGS = [
    ("c4", {"level": "random"}),
    ("c4", {"level": 1, "size": 4, "connect": 3, "seat": 1}),
    ("c4", {"level": "random", "players": 4, "teams": "parity", "first": "random", "size": 5}),
    ("isola", {"level": "random", "size": 4, "players": 4}),
    ("isola", {"level": "random", "size": 5, "step": "knight", "cross": "trail", "start": "free"}),
]
each_setting = pytest.mark.parametrize(("game", "keys"), SETTINGS)


def any_legal(rng, seen):
    return (rng.random(seen["action_mask"].shape) + seen["action_mask"]).argmax(axis=-1)


@each_setting
def test_gymnasium_accepts_the_environment(game, keys):
    check_env(envs.single(game, **keys), skip_render_check=True)


@each_setting
def test_a_vector_is_gymnasiums_own_vector_of_single_games(game, keys):
    ours, theirs = envs.vector(game, 4, **keys), SyncVectorEnv([lambda: envs.single(game, **keys)] * 4)
    assert ours.metadata["autoreset_mode"] == theirs.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    rng, step, rewards = np.random.default_rng(1), ours.reset(seed=5), set()
    np.testing.assert_equal(step, theirs.reset(seed=5))
    for _ in range(60):
        actions = np.where(rng.random(4) < 0.02, -1, any_legal(rng, step[0]))
        step = ours.step(actions)
        np.testing.assert_equal(step, theirs.step(actions))
        assert step[0] in ours.observation_space
        rewards |= set(step[1])
    assert {0, -1} <= rewards


def test_a_single_game_is_the_game_that_pettingzoo_shows():
    env, mirror, rng = envs.single("c4", level="random"), envs.Connect4Env(), np.random.default_rng(1)
    for seed in range(30):
        (seen, info), is_over = env.reset(seed=seed), False
        mirror.reset()
        agent = f"player_{info['seat']}"
        while True:
            for action in np.nonzero(seen["observation"] != mirror.observe(agent)["observation"])[1]:
                mirror.step(action)
            np.testing.assert_equal(seen, mirror.observe(agent))
            if is_over:
                break
            mirror.step(action := any_legal(rng, seen))
            seen, reward, is_over, _, _ = env.step(action)
            assert is_over or reward == 0
        assert (mirror.terminations[agent], mirror.rewards[agent]) == (True, reward)
    with pytest.raises(Error, match="reset"):
        env.step(0)


def test_the_level_matters_and_wrappers_work():
    def mean_return(level):
        env, rng = RecordEpisodeStatistics(envs.vector("c4", 20, level=level)), np.random.default_rng(1)
        seen = env.reset(seed=1)[0]
        for _ in range(25):
            seen = env.step(any_legal(rng, seen))[0]
        return np.mean(env.return_queue)

    assert mean_return(3) < -0.8 < -0.5 < mean_return("random")


@pytest.mark.parametrize("start", [Connect4("121212"), Isola.from_fen("*p*/***/1P1/3 w")])
def test_a_game_that_is_lost_before_the_agents_turn_ends_in_one_step(start):
    env = envs.single(start, seat=1)
    assert not env.reset()[0]["action_mask"].any()
    assert env.step(0)[1:3] == (-1, True)
