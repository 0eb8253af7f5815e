"""The examples of the manual's Python pages, and the scripts that they point to."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/python*.md")), ids=lambda page: page.name)
def test_the_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried > 0 and failed == 0


def test_labelling_on_a_local_dask_cluster(tmp_path):
    (tmp_path / "in").write_text("121212\n4453\n\n1212123\n" * 3)
    script = [sys.executable, ROOT / "scripts/python/label_with_dask.py", tmp_path / "in", "--chunk", "2"]
    labels = subprocess.run(script, stdout=subprocess.PIPE, text=True, check=True).stdout
    assert labels == "121212 18\n4453 -2\n1212123 18\n" * 3


def test_the_trained_agent_learns_to_win_in_one(tmp_path):
    def run(*arguments, given=""):
        script = [sys.executable, ROOT / "scripts/python/train_agent.py", *arguments]
        return subprocess.run(script, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout

    run("train", tmp_path / "weights.npy", "--steps", "150")
    commands = "uci\nposition startpos moves P@f1 P@b1 P@f2 P@c1 P@f3 P@b2\ngo\n"
    assert run("play", tmp_path / "weights.npy", given=commands) == "uciok\nbestmove P@f4\n"
