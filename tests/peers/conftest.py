"""Tests against other programs. CROSSDROP names the binary."""

import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))


@pytest.fixture
def binary():
    return os.environ.get("CROSSDROP", str(ROOT / "target/debug/crossdrop"))


@pytest.fixture
def engine(binary):
    from client import Engine

    engine = Engine([binary])
    yield engine
    engine.close()
