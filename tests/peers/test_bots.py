"""The example bots play legal moves, and rules written apart from the referee's agree with it."""

import json
import re
import shlex
import subprocess
import sys

import pytest
from conftest import ROOT
from isola_rules import Position


def match(binary, *arguments):
    command = [binary, "match", *map(str, arguments), "--json", "--margin", "60000", "--judge", "0"]
    *games, last = map(json.loads, subprocess.check_output(command, text=True, timeout=300).splitlines())
    assert games and not any(row["forfeits"] for row in last["standings"]), games
    return games


def bot(*words):
    return ["--bot", shlex.join(map(str, words)) + " {}"]


@pytest.mark.parametrize(
    ("name", "game"),
    [("isola", "isola size=4"), ("isola", "isola size=4 players=3"), ("connect4", "c4 size=5x4 players=3")],
)
def test_python_plays_prolog(binary, name, game):
    path = ROOT / "scripts/bots" / name
    match(binary, *game.split(), *bot(sys.executable, f"{path}.py"), *bot("swipl", f"{path}.pl"), "--games", 2)


MOCK = """
import sys
prompt = sys.stdin.read()
legal = prompt.split("Legal moves: ")[1].splitlines()[0].split(", ")
print(f"Let me think.\\n**Move: {legal[0]}**\\n```" if "You played 'the middle'" in prompt else "the middle")
"""


@pytest.mark.parametrize("game", ["c4 size=4x4", "isola size=4", "isola size=5 step=knight cross=trail start=free"])
def test_a_model_plays_and_is_told_of_its_errors(binary, tmp_path, game):
    (tmp_path / "mock.py").write_text(MOCK)
    model = bot(sys.executable, ROOT / "scripts/bots/model.py", sys.executable, tmp_path / "mock.py")
    terms = ["--input", "prompt", "--retries", 1, "--games", 1, "--opening", 0]
    [played] = match(binary, *game.split(), *model, *terms, "--engine", "random")
    assert played["illegal"] == [(len(played["moves"]) + 1) // 2, 0]


def test_a_submission_plays_as_it_was_handed_in(binary):
    match(binary, "size=4", "--bot", ROOT / "tests/data/marking/Isola.pl", "--engine", "random", "--games", 2)


def test_the_manuals_bot_plays(binary, tmp_path):
    (tmp_path / "bot.py").write_text(
        re.findall(r"```python\n(.*?)```", (ROOT / "docs/matches.md").read_text(), re.S)[0]
    )
    match(binary, "c4", "size=4x4", *bot(sys.executable, tmp_path / "bot.py"), "--engine", "random", "--games", 2)


@pytest.mark.parametrize(("size", "players"), [((5, 4, 1), 2), ((3, 3, 3), 4)])
def test_the_referee_names_the_true_winner(binary, size, players):
    keys = ["size=" + "x".join(map(str, size)), f"players={players}"]
    for game in match(binary, *keys, "--engine", "random", "greedy", "--games", 20):
        position = Position.start(size, players)
        for move in game["moves"]:
            position = position.after(position.read_turn(move))
        assert position.is_over and game["seats"][position.mover] == game["winner"]
