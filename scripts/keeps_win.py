#!/usr/bin/env python3
"""Counts how often a timed search keeps the win, in positions whose winning turns are known."""

import argparse
import json
import shlex
from pathlib import Path

from client import Engine, field


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", metavar="COMMAND")
    parser.add_argument("cases", type=Path, help="lines such as those of tests/data/isola_values.jsonl")
    parser.add_argument("--go", default="movetime 100", metavar="LIMITS")
    arguments = parser.parse_args()
    engine = Engine(shlex.split(arguments.engine))
    won = [case for case in map(json.loads, arguments.cases.read_text().splitlines()) if case.get("winning")]
    kept = 0
    for case in won:
        engine.ask("newgame")
        engine.ask(f"position fen {case['fen']}")
        kept += field(engine.ask(f"hint {arguments.go}"), "bestmove") in case["winning"]
    engine.close()
    print(f"kept {kept} of {len(won)} wins: {kept / len(won):.1%}")


if __name__ == "__main__":
    main()
