"""The scripts still run, and their independent rules agree with the engine's."""

import subprocess
import sys

import pytest
from conftest import ROOT


def script(name, *arguments):
    command = [sys.executable, ROOT / "scripts" / name, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)


def test_the_example_client_plays_a_whole_game(binary):
    assert script("client.py", binary).stdout.endswith("winner c\n")


@pytest.mark.parametrize("variation", [[], ["--size", "4x4x3", "--players", "4"]])
def test_a_match_is_refereed_and_resumes(binary, tmp_path, variation):
    log = tmp_path / "games.jsonl"
    for games in (2, 4):
        done = script("match.py", binary, "greedy", "--go", "depth 2", "", "--games", games, "--log", log, *variation)
        assert ", 0 illegal" in done.stdout, done.stderr
        assert len(log.read_text().splitlines()) == games


def test_the_solver_benchmark_checks_scores(binary, tmp_path):
    moves, positions = script("random_positions.py", 20, 18, 22).stdout, tmp_path / "positions"
    positions.write_text(subprocess.check_output([binary, "solve"], input=moves, text=True))
    assert script("bench_solver.py", positions, f"{binary} solve --stats", "--rounds", 1).returncode == 0
    assert script("bench_solver.py", positions, f"{binary} solve --weak", "--rounds", 1).returncode == 1
