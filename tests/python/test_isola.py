"""Isola, as a user of the installed package meets it."""

import random

import crossdrop
import numpy as np
import pytest
from crossdrop import Error, Isola

VARIATIONS = [{}, {"size": (6, 8), "homes": "fixed"}, {"size": (3, 4, 2), "players": 4, "first": "h"}]
KNIGHTS = {"step": "knight", "cross": "trail", "start": "free"}


def test_a_move_is_a_step_and_a_cross_in_any_spelling():
    move = ((5, 2), (4, 6))
    for spelt in (move, [[5, 2], [4, 6]], np.array(move), "5 2 cross 4 6", "d1e2,e2d6"):
        game = Isola([spelt])
        assert (game.moves, game.turn, game.pieces, game.crossed) == ([move], "h", {"c": (5, 2), "h": (4, 7)}, [(4, 6)])
    assert Isola("d1e2,e2d6") == game
    with pytest.raises(Error, match="it is crossed"):
        game.play(((4, 6), (1, 1)))
    for wrong in (3, None, ((5, 2),), (move, move, move)):
        with pytest.raises(TypeError, match="step, cross"):
            game.play(wrong)


@pytest.mark.parametrize("keys", VARIATIONS)
def test_a_random_game_agrees_with_the_protocol_and_reads_back(keys):
    game, rng, engine = Isola(**keys), random.Random(1), crossdrop.Engine()
    while not game.is_over:
        engine.execute(f"position fen {game.to_fen()}")
        assert engine.execute("perft 1") == [f"nodes {len(game.legal_moves())}"]
        assert str(game).splitlines() == engine.execute("show")
        assert game.legal_moves() == [(step, cross) for step in game.steps() for cross in game.crosses(step)]
        assert Isola.from_array(game.to_array().tolist(), turn=game.turn, out=game.out, fixed=game.fixed) == game
        assert Isola.from_array(game.to_array()) == game
        game.play(rng.choice(game.legal_moves()))
    assert sorted([game.winner, *game.out]) == sorted(game.names)
    assert Isola.from_text(game.to_record()).moves == game.moves
    for format in ("tuples", "flat", "rows", "facts"):
        assert Isola.from_text(game.to_text(format)) == game


def test_an_array_looks_like_the_board():
    game = Isola([((1, 1), (3, 2))], size=(3, 2))
    assert game.to_array().tolist() == [[0, 2, crossdrop.BLOCKED], [1, 0, 0]]
    for wrong, cause in (([[1, -1, 2]], "not -1"), ([[1, 0, 0]], "no piece"), ([1, 0, 2], "axes")):
        with pytest.raises(Error, match=cause):
            Isola.from_array(wrong)


@pytest.mark.parametrize("keys", [{}, KNIGHTS, {"step": "queen", "start": "free"}, {"cross": "trail"}])
def test_a_game_of_the_family_reads_back_with_its_mover(keys):
    game, rng = Isola(size=(5, 4), **keys), random.Random(1)
    while not game.is_over:
        assert Isola.from_array(game.to_array()) == Isola.from_array(game.to_array().tolist(), **keys) == game
        assert Isola.from_text(game.to_text()) == Isola.from_fen(game.to_fen(), **keys) == game
        game.play(rng.choice(game.legal_moves()))
    assert Isola.from_text(game.to_record()).moves == game.moves
    assert Isola(game.moves, size=(5, 4), **keys) == game


def test_an_array_that_cannot_say_who_moves_is_refused():
    with pytest.raises(Error, match="turn="):
        Isola.from_array([[1, 0, 2], [0, crossdrop.BLOCKED, 3]])
    with pytest.raises(TypeError, match="homes"):
        Isola.from_array([[1, 0, 2]], homes="fixed")


def test_a_move_with_no_cross_is_a_square():
    game = Isola([(4, 4), "1 1", np.array([2, 3])], **KNIGHTS)
    assert (game.moves, game.crossed, game.legal_moves()) == ([(4, 4), (1, 1), (2, 3)], [(4, 4)], [(3, 2)])
    assert (game.rules, game.best_move(nodes=100), Isola(**KNIGHTS).pieces) == (KNIGHTS, (3, 2), {})
    assert Isola(step="knight") != Isola()
    with pytest.raises(Error):
        Isola().play((5, 2))


def test_a_proof():
    assert Isola(size=4).solve() == crossdrop.Solution("win", None, ((3, 1), (3, 3)))
    assert Isola().solve(nodes=100).result == "unknown"


def test_analysis_gives_chances_to_three_players():
    lines = Isola(size=5, players=3).best_lines(2, nodes=3000)
    assert len(lines) == 2
    assert list(lines[0].chances) == ["c", "h", "3"]
    assert sum(lines[0].chances.values()) == pytest.approx(1, abs=0.01)


def test_explanations():
    game = Isola.from_fen("1p*1/***1/***P w")
    assert game.room() == {"c": [(4, 2), (4, 3)], "h": [(1, 3)]}
    why = game.why(((4, 2), (1, 3)), nodes=1000)
    assert (why.player, why.move, why.after) == ("c", ((4, 2), (1, 3)), crossdrop.Score(mate=1))


def test_a_review():
    game = Isola.from_fen("2p1/4/4/1P2 w")
    game.play(((2, 2), (1, 1)))
    [graded] = game.review().moves
    assert (graded.player, graded.grade, graded.best) == ("c", "blunder", ((3, 1), (3, 3)))


@pytest.mark.parametrize("level", ["random", 2, 10])
def test_a_seeded_game_repeats_whatever_else_was_searched(level):
    def play():
        game = Isola(size=5, seed=7)
        while not game.is_over:
            game.play(game.best_move(level=level, nodes=500))
        game.review(nodes=200)
        return game.moves

    assert play() == play()


def test_a_seed_means_what_it_does_in_the_protocol():
    game, engine = Isola(first="random", seed=7), crossdrop.Engine()
    engine.execute("newgame first=random seed=7")
    for _ in range(4):
        game.play(game.best_move(level="random"))
        engine.execute("go random")
    assert engine.execute("fen") == [f"fen {game.to_fen()}"]
