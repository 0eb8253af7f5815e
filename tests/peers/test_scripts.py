"""The scripts still run, and their independent rules agree with the engine's."""

import subprocess
import sys

from conftest import ROOT


def script(name, *arguments):
    command = [sys.executable, ROOT / "scripts" / name, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)


def test_the_example_client_plays_a_whole_game(binary):
    assert script("client.py", binary).stdout.endswith("winner c\n")


def test_the_solver_benchmark_checks_scores(binary, tmp_path):
    moves, positions = script("random_positions.py", 20, 18, 22).stdout, tmp_path / "positions"
    positions.write_text(subprocess.check_output([binary, "solve"], input=moves, text=True))
    assert script("bench_solver.py", positions, f"{binary} solve --stats", "--rounds", 1).returncode == 0
    assert script("bench_solver.py", positions, f"{binary} solve --weak", "--rounds", 1).returncode == 1
