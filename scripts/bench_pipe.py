#!/usr/bin/env python3
"""Measures simple commands a second through a pipe, peak memory, and a live client's round trip.

The arguments are the engine's command, such as `crossdrop --json`.
"""

import os
import subprocess
import sys
import threading
import time

from client import Engine

COMMANDS = b"move 5 2 cross 4 6\nstatus\noptions\nundo\nisready\nc4 drop 4\nc4 status\nc4 undo\n"
REPEATS_A_WRITE = 125
ROUND_TRIPS = 5000


def pipe(command: list[str], count: int) -> None:
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def feed() -> None:
        assert process.stdin
        for _ in range(count // (COMMANDS.count(b"\n") * REPEATS_A_WRITE)):
            process.stdin.write(COMMANDS * REPEATS_A_WRITE)
        process.stdin.flush()

    assert process.stdin and process.stdout
    began, replies = time.perf_counter(), 0
    threading.Thread(target=feed).start()
    # In text, only `ok` and `readyok` hold a k. In JSON a reply is a line.
    mark = b"\n" if "--json" in command else b"k"
    while replies < count and (chunk := os.read(process.stdout.fileno(), 1 << 16)):
        replies += chunk.count(mark)
    seconds = time.perf_counter() - began
    with open(f"/proc/{process.pid}/status") as status:
        peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    process.communicate()
    print(f"{replies} commands: {replies / seconds:,.0f} a second, peak {peak / 1024:.1f} MB")


def main() -> None:
    command = sys.argv[1:] or ["crossdrop"]
    for count in (200_000, 2_000_000):
        pipe(command, count)
    if "--json" in command:
        return
    engine, began = Engine(command), time.perf_counter()
    for _ in range(ROUND_TRIPS):
        engine.ask("status")
    print(f"a live round trip: {(time.perf_counter() - began) / ROUND_TRIPS * 1e6:.0f} microseconds")
    engine.close()


if __name__ == "__main__":
    main()
