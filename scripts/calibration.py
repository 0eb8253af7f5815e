#!/usr/bin/env python3
"""Lets the engine play itself among three or more sides, and compares the chances that it gave with the results.

Usage: calibration.py 'c4 new size=8x7 players=3' GAMES NODES [COMMAND...]    (default: crossdrop)
"""

import json
import subprocess
import sys
from collections import defaultdict
from statistics import fmean
from typing import Any


def main() -> None:
    new_game, games, nodes, *command = sys.argv[1:]
    prefix, opening = ("c4 ", 4) if new_game.startswith("c4") else ("", 2)
    with subprocess.Popen(
        [*(command or ["crossdrop"]), "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:

        def ask(line: str) -> Any:
            assert engine.stdin and engine.stdout
            print(line, file=engine.stdin, flush=True)
            reply = next(reply for reply in map(json.loads, engine.stdout) if "ok" in reply)
            return reply if reply["ok"] else sys.exit(f"{line}: {reply}")

        tenths: dict[int, list[tuple[float, float]]] = defaultdict(list)
        for seed in range(int(games)):
            status, said = ask(f"{new_game} seed={seed}"), []
            for _ in range(opening):
                status = ask(f"{prefix}go random")
            while "turn" in status:
                line = ask(f"{prefix}analyze nodes {nodes} lines 1")["lines"][0]
                said += [line["chances"]] if "cp" in line["score"] and line.get("chances") else []
                status = ask(f"{prefix}go nodes {nodes}")
            for chances in said:
                for player, chance in chances.items():
                    result = float(str(status["winner"]) == player) if "winner" in status else 1 / len(chances)
                    tenths[min(int(10 * chance), 9)] += [(chance, result)] if chance else []
    print("called happened count")
    for _, pairs in sorted(tenths.items()):
        if pairs:
            print(f"{fmean(p[0] for p in pairs):6.0%} {fmean(p[1] for p in pairs):8.0%} {len(pairs):5}")


if __name__ == "__main__":
    main()
