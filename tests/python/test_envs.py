"""Batches and the encoding of games, against a slow version that is written from the manual."""

import itertools
import subprocess
import sys
import threading

import numpy as np
import pytest
from crossdrop import Connect4, Error, Isola, envs

WALLED = "[x,-,-,-,-,x].\n[x,-,x,-,-,x].\n[x,-,-,-,-,x].\n[x,x,x,x,x,x]."
TRAIL = {"cross": "trail", "start": "free"}
STARTS = {
    "c4": Connect4,
    "c4 8x8": lambda: Connect4(size=8, connect=5, first=2),
    "c4 one row": lambda: Connect4(size=(64, 1), connect=3),
    "c4 one column": lambda: Connect4(size=(1, 9), connect=3, players=1),
    "c4 teams": lambda: Connect4(size=(9, 7), players=4, teams="parity", connect=7),
    "c4 nine": lambda: Connect4(size=(13, 11), players=9, connect=3, teams=[(2, 9, 5)]),
    "c4 largest": lambda: Connect4(size=64, connect=3),
    "c4 walls": lambda: Connect4.from_text(WALLED, connect=3),
    "isola": Isola,
    "isola fixed": lambda: Isola(size=(3, 4), homes="fixed", first="h"),
    "isola eight": lambda: Isola(size=5, players=8),
    "isola 3-D": lambda: Isola(size=(3, 4, 2), players=3, homes="fixed"),
    "isola 9x9": lambda: Isola(size=9),
    "isola one out": lambda: Isola.from_fen("Q*1p/**2/4/P3 w 3"),
    "knights": lambda: Isola(size=(11, 9), step="knight", **TRAIL),
    "queens": lambda: Isola(size=5, players=3, step="queen", **TRAIL),
    "wide trail": lambda: Isola(size=(26, 21), cross="trail"),
    "crossing queens": lambda: Isola(size=(4, 5), step="queen", start="free"),
    "crossing knights": lambda: Isola(size=(4, 3, 3), step="knight", players=3),
}
each_start = pytest.mark.parametrize("new", STARTS.values(), ids=STARTS)


def seat_of(game):
    return game.names.index(game.turn)


def place(size, square):
    width, height = size[:2]
    return ((*square, 1)[2] - 1) * width * height + (height - square[1]) * width + square[0] - 1


def ways(game):
    step, axes, far = game.rules["step"], len(game.size), max(game.size)
    reach = {"king": 1, "knight": 2, "queen": far - 1}[step]
    lengths = {
        way: sorted(map(abs, filter(None, way))) for way in itertools.product(range(-reach, reach + 1), repeat=axes)
    }
    return [way for way, sides in lengths.items() if (sides == [1, 2] if step == "knight" else len(set(sides)) == 1)]


def moves_by_action(game):
    if isinstance(game, Connect4):
        return {column - 1: column for column in game.legal_moves()}
    moves, own = game.legal_moves(), game.pieces.get(game.turn)
    if not moves or isinstance(moves[0][0], int):
        return {place(game.size, step): step for step in moves}
    known, size, squares = ways(game), game.size, int(np.prod(game.size))
    first = {step: known.index(tuple(np.subtract(step, own))) * squares for step in game.steps()}
    return {first[step] + place(size, cross): (step, cross) for step, cross in moves}


def planes(game, seat):
    board = game.to_array()
    pieces = [board == (seat + ahead) % game.players + 1 for ahead in range(game.players)]
    if isinstance(game, Connect4):
        return np.stack(pieces + [board < 0] * bool(board.min() < 0), axis=-1)
    fixed = np.isin(np.arange(board.size), [place(game.size, square) for square in game.fixed])
    return np.stack([*pieces, board < 0, fixed.reshape(board.shape)], axis=-1)


def totals(game):
    if isinstance(game, Isola):
        return np.array([(name == game.winner) - (name in game.out) for name in game.names])
    winners = next((team for team in game.teams if game.winner in team), None)
    return np.array([0 if winners is None else 1 if name in winners else -1 for name in game.names])


@each_start
def test_a_batch_and_pettingzoo_follow_the_game(new):
    start, rng, ends = new(), np.random.default_rng(1), 0
    games = envs.batch(start, 3)
    singles = [(envs.Connect4Env if isinstance(start, Connect4) else envs.IsolaEnv)(start) for _ in range(3)]
    step = games.reset()
    assert (step.rewards.any(), step.done.any()) == (False, False)
    while ends < 4:
        actions = [rng.choice(np.flatnonzero(mask)) for mask in step.mask]
        after = games.step(actions)
        for index, (env, action) in enumerate(zip(singles, actions, strict=True)):
            game, moves = env.game, moves_by_action(env.game)
            seen = env.observe(f"player_{seat_of(game)}")
            assert (step.player[index], np.flatnonzero(step.mask[index]).tolist()) == (seat_of(game), sorted(moves))
            assert np.array_equal(step.observation[index], planes(game, seat_of(game)))
            np.testing.assert_equal(seen, {"observation": step.observation[index], "action_mask": step.mask[index]})
            assert (env.move_of(action), env.action_of(moves[action])) == (moves[action], action)
            before = totals(game)
            game.play(moves[action])
            assert (after.rewards[index].tolist(), after.done[index]) == (
                (totals(game) - before).tolist(),
                game.is_over,
            )
            if game.is_over:
                ends += 1
                env.reset()
        step = after


@each_start
def test_exactly_the_masked_actions_lose(new):
    start = new()
    count = envs.batch(start, 1).actions
    actions = np.array([*range(-1, count + 1), -(2**63), 2**63 - 1, 2**32])
    games = envs.batch(start, len(actions))
    first = games.reset()
    is_illegal = ~np.isin(actions, np.flatnonzero(first.mask[0]))
    step = games.step(actions)
    assert np.array_equal(step.rewards[:, seat_of(start)] < 0, is_illegal)
    assert step.done[is_illegal].all() and np.array_equal(step.observation[is_illegal], first.observation[is_illegal])
    side = next(team for team in getattr(start, "teams", [(start.turn,)]) if start.turn in team)
    assert step.rewards[0].tolist() == [
        0 if name in getattr(start, "out", ()) else -1 if name in side else 1 for name in start.names
    ]


def test_a_wrong_call_changes_nothing():
    games, twin = envs.batch("c4", 2), envs.batch("c4", 2)
    with pytest.raises(Error, match="reset"):
        games.step([0, 0])
    step, _ = games.reset(), twin.reset()
    for actions in (0, [0], [0, 0, 0], [[0, 0]], [[0], [0]], [0.0, 0.0], [True, False], ["0", "0"], None):
        with pytest.raises(Error, match=r"shape \(2,\)"):
            games.step(actions)
    for out in (envs.batch("c4", 3).reset(), step._replace(mask=step.mask[:, ::-1]), step._replace(done=step.player)):
        with pytest.raises(Error, match="earlier step"):
            games.step([0, 0], out=out)
    np.testing.assert_equal(games.step(np.array([3, 0, 4], np.uint8)[::2]), twin.step([3, 4]))


@pytest.mark.parametrize(
    "call",
    [
        lambda: envs.batch("chess", 1),
        lambda: envs.batch("c4", 0),
        lambda: envs.batch("c4", 10**9),
        lambda: envs.batch("isola", 10**6, size=26),
        lambda: envs.batch("c4", 1, connect=9),
        lambda: envs.batch(Connect4("1212121"), 1),
        lambda: envs.vector("c4", 1, seat=2),
        lambda: envs.vector("c4", 1, level=11),
    ],
)
def test_a_batch_that_makes_no_sense_is_refused(call):
    with pytest.raises(Error):
        call()


def test_arrays_are_overwritten_only_on_request():
    games = envs.batch("isola", 5)
    kept = games.reset()
    copies = [array.copy() for array in kept]
    second = games.step(kept.mask.argmax(axis=1))
    np.testing.assert_equal(list(kept), copies)
    assert games.step(second.mask.argmax(axis=1), out=kept) is kept
    assert kept.observation[..., 2].sum() == 10


def test_each_game_tosses_for_the_first_move_and_a_seed_repeats():
    def movers(games, seed=None):
        return [games.reset(seed).player.tolist(), games.step(np.full(40, -1)).player.tolist()]

    games = envs.batch("isola", 40, seed=1, players=3, first="random")
    first = movers(games)
    assert set(first[0]) == set(first[1]) == {0, 1, 2} and first[0] != first[1]
    assert movers(games) != first == movers(games, 1)


def test_other_threads_run_during_a_step():
    games, actions = envs.batch("isola", 5000), np.zeros(5000, np.int64)
    step, ticks, stop = games.reset(), [], threading.Event()
    thread = threading.Thread(target=lambda: [ticks.append(1) for _ in iter(lambda: stop.wait(0.0001), True)])
    interval = sys.getswitchinterval()
    # Now no thread is made to give up the GIL, so the other one runs only if a step lets it.
    sys.setswitchinterval(1000)
    try:
        thread.start()
        ticks.clear()
        has_run = any(games.step(actions, out=step) and ticks for _ in range(1000))
    finally:
        stop.set()
        sys.setswitchinterval(interval)
    assert has_run


def test_a_batch_needs_only_numpy():
    program = "import sys; from crossdrop import envs; envs.batch('c4', 1).reset(); print('gymnasium' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
