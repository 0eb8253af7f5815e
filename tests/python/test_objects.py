"""Copying, comparing, pickling and drawing; the protocol; and the command."""

import copy
import importlib.metadata
import inspect
import pickle
import subprocess
import sys
import sysconfig
from pathlib import Path
from xml.etree import ElementTree

import crossdrop
import pytest
from crossdrop import Connect4, Engine, Error, Isola, Node, Tree

FORMATS = Path(__file__).parents[1] / "data/formats"
GAMES = [
    lambda: Connect4("4453", level=3),
    lambda: Connect4("123", size=(5, 4), players=4, teams="parity", first=2, level=3),
    lambda: Isola([((2, 2, 1), (1, 1, 2))], size=(3, 3, 2), players=4, homes="fixed", level=3),
]


@pytest.mark.parametrize("new", GAMES)
@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_duplicate_is_whole_and_independent(new, duplicate):
    game = new()
    game.undo()
    game.note = "mine"
    twin = duplicate(game)
    assert (twin, twin.moves, twin.level, twin.note) == (game, game.moves, 3, "mine")
    twin.redo()
    assert twin == new() != game


def studied():
    game = Connect4("445")
    game.goto(1)
    game.play_all("31")
    game.comment('a "side" line\nquit # \u00e9')
    game.undo()
    return game


def test_side_lines():
    game = studied()
    nodes = [(1, 0, 4, 1), (2, 1, 4, 2), (3, 2, 5, 1), (4, 1, 3, 2), (5, 4, 1, 1)]
    assert game.tree() == Tree([Node(*node) for node in nodes], {5: 'a "side" line\nquit # \u00e9'}, 4)
    game.promote(4)
    assert [node.id for node in game.tree().nodes] == [1, 4, 5, 2, 3]
    game.prune(4)
    assert (game.moves, game.tree().comments, len(game.tree().nodes)) == ([4], {}, 3)
    isola = Isola([((5, 2), (4, 6))])
    assert isola.tree().nodes == [Node(1, 0, ((5, 2), (4, 6)), "c")]


def test_a_pickle_and_a_record_keep_the_tree(tmp_path):
    game = studied()
    Connect4().save(tmp_path / "game", "game")
    game.save(tmp_path / "game")
    assert pickle.loads(pickle.dumps(game)).tree() == Connect4.load(tmp_path / "game").tree() == game.tree()


def test_the_pickles_of_every_release_open():
    connect4, isola, solution, graded, score = pickle.loads((FORMATS / "python-1.pickle").read_bytes())
    assert (connect4.moves, connect4.level, connect4.note) == ([4, 4, 5, 3], 3, "mine")
    connect4.redo(), isola.redo()
    assert (connect4, isola) == (Connect4("44531"), Isola("d1e2,e2d6 d7e6,e6a1", homes="fixed"))
    assert solution == crossdrop.Solution("win", 18, 1)
    assert graded == crossdrop.GradedMove(7, 1, 7, 1, crossdrop.Score(mate=1), crossdrop.Score(mate=-1), "blunder", [1])
    assert (score.accuracy, score.by_depth, score.mistakes[0].after, score.mistakes[0].best) == (0, {}, "loss", None)
    assert pickle.loads((FORMATS / "python-2.pickle").read_bytes()).tree() == studied().tree()


def test_the_keywords_are_the_protocols_keys():
    for new in (Connect4, Isola):
        defaults = {key["name"]: key["default"] for key in new.keys()}  # noqa: SIM118
        assert "size" in defaults and new(**defaults) == new()


def test_the_best_move_is_at_full_strength_unless_given_a_level():
    game = Connect4("121212", level="random", seed=1)
    assert {game.best_move() for _ in range(9)} == {1} != {game.best_move(level=game.level) for _ in range(9)}


def test_games_compare_by_position_and_rules():
    assert Connect4("1234") == Connect4("3214") != Connect4("1234", connect=5)
    assert len({Connect4(moves).key() for moves in ("1234", "3214", "4321")}) == 2
    assert Connect4() != Isola() != Isola(homes="fixed") != Isola(first="h") != "text"
    with pytest.raises(TypeError):
        hash(Connect4())


def test_errors_and_results_pickle():
    with pytest.raises(Error) as refusal:
        crossdrop.solve_many(["8"])
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (str(error), error.code, error.index) == (str(refusal.value), "illegal", 0)
    solution = Connect4("121212").solve()
    assert pickle.loads(pickle.dumps(solution)) == solution


@pytest.mark.parametrize("new", GAMES)
def test_a_drawing_has_every_square_and_piece(new):
    game = new()
    drawing = ElementTree.fromstring(game._repr_svg_())
    counts = [len(drawing.findall(f"{{*}}{tag}")) for tag in ("rect", "circle")]
    assert counts == [game.to_array().size, (game.to_array() > 0).sum()]


def test_everything_public_has_a_docstring():
    for owner in (crossdrop, Connect4, Isola, Engine):
        for name, member in inspect.getmembers(owner, lambda member: callable(member) or isinstance(member, property)):
            assert name.startswith("_") or name in ("Square", "Turn", "Level") or inspect.getdoc(member), name


def test_the_protocol():
    engine = Engine(seed=7)
    assert engine.execute("options") == ["squares 3,1 5,1 3,2 4,2 5,2"]
    assert engine.execute("c4 perft 2") == ["nodes 49"]
    for command, code in (("shwo", "unknown"), ("go infinite", "state"), ("c4 solve nodes x", "syntax")):
        with pytest.raises(Error) as refusal:
            engine.execute(command)
        assert refusal.value.code == code


@pytest.mark.parametrize(
    "program", [[Path(sysconfig.get_path("scripts"), "crossdrop")], [sys.executable, "-m", "crossdrop"]]
)
def test_the_command(program):
    def run(*arguments, given=""):
        done = subprocess.run([*program, *arguments], input=given, capture_output=True, text=True)
        return done.returncode, done.stdout

    assert run("solve", given="121212\n") == (0, "121212 18\n")
    assert run(given="isready\n") == (0, "readyok\n")
    assert run("--version") == (0, f"crossdrop {crossdrop.__version__}\n")
    assert (run("solve", given="8\n")[0], run("--nonsense")[0]) == (1, 2)
    assert crossdrop.__version__ == importlib.metadata.version("crossdrop")
