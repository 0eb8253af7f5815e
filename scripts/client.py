#!/usr/bin/env python3
"""An example client: plays a whole game of Isola, at random against the engine.

Usage: client.py [COMMAND...]    (default: crossdrop)
"""

import random
import subprocess
import sys
from collections.abc import Sequence


class EngineError(Exception):
    """The engine answered `error CODE message`, and changed nothing."""


class Engine:
    def __init__(self, command: Sequence[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, command: str) -> list[str]:
        """Sends one command and returns the data lines of its reply."""
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        lines: list[str] = []
        for line in map(str.rstrip, self.process.stdout):
            if line == "ok":
                return lines
            if line.startswith("error "):
                raise EngineError(line)
            lines.append(line)
        raise EOFError("the engine has gone")

    def close(self) -> None:
        self.process.communicate("quit\n")


def field(reply: list[str], keyword: str) -> str | None:
    """The rest of the first line that starts with `keyword`."""
    return next((line.removeprefix(f"{keyword} ") for line in reply if line.startswith(f"{keyword} ")), None)


def main() -> None:
    engine, dice = Engine(sys.argv[1:] or ["crossdrop"]), random.Random(1)
    print(*engine.ask("newgame first=random seed=7"))
    reply = engine.ask("status")
    while player := field(reply, "turn"):
        if player == "h":
            move = dice.choice(engine.ask("moves"))
            reply = engine.ask(move)
        else:
            reply = engine.ask("go")
            move = f"move {field(reply, 'bestmove')}"
        print(f"{player}: {move}")
    print(*engine.ask("show"), sep="\n")
    print("winner", field(reply, "winner"))
    engine.close()


if __name__ == "__main__":
    main()
