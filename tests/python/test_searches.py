"""Batches, threads, progress and Ctrl-C. A search that these tests fail to stop would run for years."""

import _thread
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import crossdrop
import numpy as np
import pytest
from crossdrop import Connect4, Error, Isola, analyze_many, solve_many

YEARS = 10**17
HUGE = (10, 10)


@pytest.fixture(scope="module")
def games():
    rng, games = random.Random(1), []
    while len(games) < 30:
        game = Connect4()
        while len(game.moves) < 24 and not game.is_over:
            game.play(rng.choice(game.legal_moves()))
        games += [] if game.is_over else [game]
    return games


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_agrees_with_single_games_in_every_spelling(games, threads):
    scores = [game.solve().score for game in games]
    strings, boards = ["".join(map(str, game.moves)) for game in games], np.stack([game.to_array() for game in games])
    for positions in (games, strings, iter(strings), np.array(strings), boards, boards.reshape(-1, 42)):
        assert solve_many(positions, threads=threads).tolist() == scores
    assert solve_many(strings, weak=True, threads=threads).tolist() == np.sign(scores).tolist()
    columns = [[game.column_scores().get(column, crossdrop.FULL) for column in range(1, 8)] for game in games]
    assert analyze_many(strings, threads=threads).tolist() == columns


def test_other_sizes_and_no_positions():
    assert solve_many([""], size=(4, 4), connect=3).tolist() == [Connect4(size=(4, 4), connect=3).solve().score]
    assert (solve_many([]).shape, analyze_many([]).shape) == ((0,), (0, 7))
    with pytest.raises(TypeError, match="list"):
        solve_many("4453")


@pytest.mark.parametrize(
    "bad", ["0", "4?", "1212121", None, 4453, np.zeros((5, 5)), np.full((10, 10), 3), Connect4(), Isola(), [[1], []]]
)
def test_a_bad_item_is_named_before_any_is_solved(bad):
    with pytest.raises(Error, match=r"^item 1: ") as refusal:
        solve_many(["", bad], size=HUGE)
    assert refusal.value.index == 1


def test_a_batch_of_isola_games():
    games, counts = [Isola(size=4), Isola([((2, 2), (1, 1))], size=4), Isola.from_fen("1p1/***/1*1/*P* b")], []
    scores = solve_many(games, progress=lambda *count: counts.append(count))
    assert scores.tolist() == [1 if game.solve().result == "win" else -1 for game in games]
    assert (scores[0], set(scores), counts[-1]) == (1, {1, -1}, (3, 3))
    for bad in ("4453", Isola(players=3), Isola.from_fen("*p*/***/1P1 b")):
        with pytest.raises(Error, match=r"^item 1: "):
            solve_many([Isola(size=26), bad])


def test_progress(games):
    counts, reports = [], []
    solve_many(games, progress=lambda *count: counts.append(count))
    assert counts == sorted(counts) and counts[-1] == (30, 30)
    game = Isola()
    game.best_move(depth=3, progress=lambda report: reports.append((report.depth, game.turn)))
    assert reports == [(1, "c"), (2, "c"), (3, "c")]


def test_what_a_progress_function_raises_ends_the_search():
    with pytest.raises(ZeroDivisionError):
        Isola().best_move(nodes=YEARS, progress=lambda _: 1 / 0)


@pytest.fixture
def ctrl_c():
    # A shell starts background jobs with SIGINT ignored, and Python then raises no KeyboardInterrupt.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize(
    "search",
    [
        lambda: Isola().best_move(nodes=YEARS),
        lambda: Isola().solve(nodes=YEARS),
        lambda: Isola().perft(30),
        lambda: Connect4("11", size=HUGE).review(nodes=YEARS),
        lambda: Connect4(size=HUGE).column_scores(nodes=YEARS, threads=2),
        lambda: solve_many(["", "1"] * 1000, size=HUGE),
        lambda: solve_many(["", "1"] * 1000, size=HUGE, threads=2),
        lambda: crossdrop.Engine().execute("perft 30"),
    ],
)
def test_ctrl_c_interrupts(search):
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, _thread.interrupt_main).start()
        search()
    assert Connect4("121212").solve().score == 18


def test_other_threads_run_and_may_move_during_a_search():
    game, stop, started = Isola(), threading.Event(), threading.Event()
    with ThreadPoolExecutor() as pool:
        move = pool.submit(game.best_move, nodes=YEARS, stop=stop, progress=lambda _: started.set())
        started.wait()
        game.play(((5, 2), (4, 6)))
        stop.set()
    assert move.result() in Isola().legal_moves()
    assert game.moves == [((5, 2), (4, 6))]


def test_tables_outlive_a_game_until_they_are_cleared():
    def result(nodes):
        return Connect4(size=(5, 5)).solve(weak=True, nodes=nodes, hash_mb=4).result

    crossdrop.clear_tables()
    assert (result(YEARS), result(300)) == ("draw", "draw")
    crossdrop.clear_tables()
    assert result(300) == "unknown"
