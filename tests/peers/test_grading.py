"""The SWI-Prolog solution gets full marks, and the exercises catch the mistakes that students make."""

import json
import subprocess
from pathlib import Path

import pytest

SOLUTION = Path(__file__).resolve().parents[2] / "scripts/queries.pl"
MISTAKES = {
    "columnsandplayers": ("FramedWidth mod 2 =:= Players mod 2", "FramedWidth mod 2 =:= 0, Players > 0"),
    "fewestdrops": ("distinct(Drops, permutation(Winner, Drops))", "Drops = Winner"),
    "notstackedteammates": ("run(Game, 0, 1, 2, _)", "run(Game, 0, 1, 2, 1)"),
    "notdiagonalteammates": (", \\+ run(Game, -1, 1, 2, _)", ""),
}


@pytest.mark.parametrize("query", MISTAKES)
def test_marks(binary, tmp_path, query):
    boards, flawed = tmp_path / "boards", tmp_path / "flawed.pl"
    subprocess.run([binary, "generate", "c4", "--query", query, "--seed", "1", "--out", boards], check=True)
    flawed.write_text(SOLUTION.read_text().replace(*MISTAKES[query]))

    def right(program):
        command = [binary, "grade", boards, "--query", query, "--json", "--", "swipl", program, query, "{}"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return json.loads(done.stdout.splitlines()[-1])["right"]

    assert right(SOLUTION) == 20
    assert 0 < right(flawed) < 20
