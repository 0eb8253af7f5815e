"""Connect Four, as a user of the installed package meets it."""

import random

import crossdrop
import numpy as np
import pytest
from crossdrop import Connect4, Error


def random_game(rng, drops, **keys):
    game = Connect4(**keys)
    while len(game.moves) < drops and not game.is_over:
        game.play(rng.choice(game.legal_moves()))
    return game


def test_solving():
    game = Connect4("4453")
    assert (game.solve().result, game.solve().score, game.solve(weak=True).score) == ("loss", -2, -1)
    assert game.column_scores() == {1: -5, 2: -5, 3: -2, 4: -3, 5: -4, 6: -2, 7: -2}
    assert game.solve().best_move in (3, 6, 7)
    assert Connect4(size=(9, 7)).solve(nodes=10) == crossdrop.Solution("unknown", None, None)


def test_playing_and_taking_back():
    game = Connect4([1, 2, 1, 2, 1, 2])
    game.play(np.int8(1))
    assert (game.winner, game.turn, game.is_over, game.legal_moves()) == (1, None, True, [])
    assert game.line == [(1, 1), (1, 2), (1, 3), (1, 4)]
    game.undo(3)
    game.redo()
    game.play("P@d1")
    assert (game.moves, game.turn, game.winner) == ([1, 2, 1, 2, 1, 4], 1, None)
    assert Connect4().perft(4) == 2401


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda game: game.play(4), "illegal"),
        (lambda game: game.play(0), "illegal"),
        (lambda game: game.play(-1), "illegal"),
        (lambda game: game.play(10**30), "illegal"),
        (lambda game: game.play_all("1128"), "illegal"),
        (lambda game: game.play_all(iter(lambda: 1, 0)), "illegal"),
        (lambda game: game.undo(7), "state"),
        (lambda game: game.redo(), "state"),
        (lambda game: game.solve(depth=3), "syntax"),
        (lambda game: game.best_move(level=11), "limit"),
        (lambda game: game.best_move(level="best"), "syntax"),
        (lambda game: game.best_move(nodes=-1), "limit"),
        (lambda game: game.best_move(movetime=float("nan")), "limit"),
        (lambda game: game.best_move(threads=0), "limit"),
        (lambda game: game.to_text("facts"), "syntax"),
        (lambda game: game.fewest_drops(3), "illegal"),
        (lambda game: game.puzzle(6), "limit"),
        (lambda game: game.goto(7), "illegal"),
        (lambda game: game.prune(0), "illegal"),
        (lambda _: Connect4(first="1 size=4"), "syntax"),
        (lambda _: Connect4("4?"), "syntax"),
        (lambda _: Connect4(size=(65, 6)), "limit"),
        (lambda _: Connect4(size=(7, 6, 5)), "syntax"),
        (lambda _: Connect4(players=3).solve(), "limit"),
        (lambda _: Connect4("1212121").solve(), "state"),
        (lambda _: Connect4.load("no such file"), "file"),
        (lambda _: Connect4.from_array([[0, 0], [1]]), "illegal"),
        (lambda _: Connect4.from_array(np.full((6, 7), 0.5)), "illegal"),
    ],
)
def test_a_refusal_has_a_code_and_changes_nothing(call, code):
    game = Connect4("444444")
    before = game.to_record()
    with pytest.raises(Error) as refusal:
        call(game)
    assert isinstance(refusal.value, ValueError)
    assert (refusal.value.code, game.to_record()) == (code, before)


def test_a_wrong_type_or_keyword_is_a_type_error():
    for call in (
        lambda: Connect4().play(4.0),
        lambda: Connect4().best_move(node=1),
        lambda: Connect4(4453),
        lambda: Connect4(homes=1),
    ):
        with pytest.raises(TypeError):
            call()


def test_variations():
    game = Connect4("1,10,2,10,3", size=(10, 4), players=4, connect=3, teams=[(1, 3)])
    assert (game.winner, game.teams, game.size, game.connect) == (1, [(1, 3), (2,), (4,)], (10, 4), 3)
    assert {Connect4(first="random", seed=seed).turn for seed in range(20)} == {1, 2}


@pytest.mark.parametrize("keys", [{}, {"size": (5, 8), "connect": 5}, {"players": 4, "teams": "parity"}])
def test_every_form_reads_back(keys, tmp_path):
    rng = random.Random(1)
    for drops in range(25):
        game = random_game(rng, drops, **keys)
        rules = {"players": game.players, "connect": game.connect, "teams": game.teams}
        assert Connect4.from_text(game.to_text()) == game
        assert game.is_over or Connect4.from_array(game.to_array(), **rules) == game
    game.save(tmp_path / "game", "game")
    assert Connect4.load(tmp_path / "game").moves == game.moves


def test_an_array_needs_no_keys_for_the_standard_game():
    rng = random.Random(2)
    for drops in range(42):
        game = random_game(rng, drops)
        assert Connect4.from_array(game.to_array()) == game, game.moves
        assert Connect4.from_fen(game.to_fen()) == game


@pytest.mark.parametrize("keys", [{"first": 2}, {"players": 3, "first": 3, "connect": 5, "teams": [(1, 3)]}])
def test_an_array_keeps_the_mover_and_the_rules(keys):
    for drops in range(7):
        game = random_game(random.Random(drops), drops, **keys)
        assert Connect4.from_array(game.to_array()) == Connect4.from_array(game.to_array().ravel()) == game
        assert Connect4.from_array(game.to_array(), players=game.players).turn == game.turn


def test_a_changed_array_is_read_by_its_cells():
    board = Connect4("44").to_array()
    assert Connect4.from_array(board, turn=2).turn == 2
    board[5, 0] = 1
    assert Connect4.from_array(board) == Connect4("441")
    assert Connect4.from_array(Connect4("12").to_array()[:, ::-1]) == Connect4("76")
    assert crossdrop.solve_many([Connect4("212131", first=2).to_array()[:]])[0] == Connect4("212131").solve().score


def test_other_programs_arrays():
    game = Connect4("44531")
    board = game.to_array()
    planes = np.stack([board == 1, board == 2], axis=-1)
    for spelt in (board.ravel(), board.tolist(), board.astype(float), np.where(board == 2, -1, board), planes):
        assert Connect4.from_array(spelt) == game
    assert Connect4.from_array(board[::-1].T, layout="columns") == game
    with pytest.raises(Error, match="layout=rows-up"):
        Connect4.from_array(board[::-1])


def test_walls_cross_as_blocked():
    game = Connect4.from_text("[x,-,-,-,x].\n[x,-,x,-,x].\n[x,1,-,2,x].\n[x,x,x,x,x].")
    assert game.to_array().tolist() == [[0, 0, 0], [0, crossdrop.BLOCKED, 0], [1, 0, 2]]
    assert Connect4.from_array(game.to_array()) == game


def test_a_bad_file_names_its_line():
    with pytest.raises(Error) as refusal:
        Connect4.from_text("[x,-,x].\n[x,?,x].\n[x,x,x].")
    assert (refusal.value.code, refusal.value.line) == ("file", 2)


def test_the_four_queries_and_replay():
    game = Connect4("1122")
    assert game.fewest_drops() == crossdrop.FewestDrops(2, 2, [[3, 4], [4, 3]])
    assert Connect4(size=(64, 64), connect=7).fewest_drops(limit=1).count == 292384
    assert Connect4(size=(3, 3)).fewest_drops() is None
    assert (game.columns_and_players(), game.stacked_teammates()) == (False, [])
    assert Connect4("121").stacked_teammates() == [((1, 1), (1, 2))]
    assert Connect4("122").diagonal_teammates() == [((1, 1), (2, 2))]
    listed = Connect4.from_text("[1,1,2].\n[x,-,-,x].\n[x,x,x,x].")
    assert (listed.replay(), listed.moves) == ([2], [1, 2])


def test_explanations():
    game = Connect4("12121")
    assert game.threats() == {1: [(1, 4)], 2: []}
    assert "blocks" in game.why(1, nodes=3000).reasons
    game.play(7)
    why = game.why(nodes=3000)
    assert (why.move, why.reasons[0], why.refutation[0], why.shares) == (7, "allows-win", 1, {1: 1, 2: 0})


def test_an_array_is_never_a_list_of_moves():
    with pytest.raises(Error):
        Connect4.from_array([4, 4, 5, 3, 17])
    assert Connect4.from_array([0, 0, 1, 2], size=(2, 2)).to_array().tolist() == [[0, 0], [1, 2]]


def test_lines_review_and_puzzle():
    line = Connect4("121212").best_lines(2, depth=4)[0]
    assert (line.move, line.score, line.pv) == (1, crossdrop.Score(mate=1), [1])
    review = Connect4("1212127").review(nodes=3000)
    assert (review.moves[-1].grade, review.moves[-1].best, set(review.accuracy)) == ("blunder", 1, {1, 2})
    game = Connect4()
    answer = game.puzzle(1, seed=3)
    assert [column for column, score in game.column_scores().items() if score > 0] == [answer]
