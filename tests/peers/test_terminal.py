"""The program at a real terminal: no line is lost, `stop` is heard, and Tab gives names that load."""

import os
import pty
import select
import subprocess
import termios
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

# Only a hang takes this long.
PATIENCE = 60
ENDLESS = "hint movetime 9999999\r"


class Terminal:
    def __init__(self, command: list[str], folder: Path) -> None:
        self.near, self.far = pty.openpty()
        self.unread = b""
        environment = {**os.environ, "TERM": "xterm", "HOME": str(folder / "home")}
        self.process = subprocess.Popen(
            command, stdin=self.far, stdout=self.far, stderr=self.far, cwd=folder, env=environment
        )

    def type(self, keys: str) -> None:
        os.write(self.near, keys.encode())

    def until(self, *texts: str) -> str:
        """Waits for each text in turn, and returns what was printed up to the last."""
        seen = b""
        for text in texts:
            while text.encode() not in self.unread:
                assert select.select([self.near], [], [], PATIENCE)[0], f"no {text!r} in {self.unread!r}"
                self.unread += os.read(self.near, 1 << 16)
            before, found, self.unread = self.unread.partition(text.encode())
            seen += before + found
        return seen.decode()

    def is_editing(self) -> bool:
        return not termios.tcgetattr(self.far)[3] & termios.ICANON

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.near)
        os.close(self.far)


Start = Callable[..., Terminal]


@pytest.fixture
def start(binary: str, tmp_path: Path) -> Iterator[Start]:
    opened: list[Terminal] = []

    def open_terminal(*arguments: str, prompt: str = "> ") -> Terminal:
        opened.append(Terminal([binary, *arguments], tmp_path))
        opened[-1].until(prompt)
        return opened[-1]

    yield open_terminal
    for terminal in opened:
        terminal.close()


def test_lines_typed_together_are_all_answered(start: Start) -> None:
    terminal = start()
    terminal.type("isready\rc4 drop 4\rgo depth 2\r" * 5 + "quit\r")
    terminal.until(*["readyok", "turn", "bestmove"] * 5)
    assert terminal.process.wait(PATIENCE) == 0
    assert not terminal.is_editing()


def test_a_stop_typed_with_the_search_ends_it(start: Start) -> None:
    terminal = start()
    terminal.type(ENDLESS + "c4 status\rstop\r")
    terminal.until("bestmove", "turn 1")


@pytest.mark.parametrize("keys", ["stop\r", "\x03"])
def test_lines_typed_during_a_search_wait_for_its_end(start: Start, keys: str) -> None:
    terminal = start()
    terminal.type(ENDLESS)
    terminal.until("info depth")
    terminal.type("c4 status\r")
    # The editor turns bracketed paste on each time that it starts to read.
    terminal.until("c4 status", "\x1b[?2004l", "\x1b[?2004h")
    terminal.type(keys)
    terminal.until("bestmove", "turn 1", "> ")


def test_a_line_that_is_half_typed_when_a_search_ends_survives(start: Start) -> None:
    terminal = start()
    terminal.type("hint movetime 600\rc4 sta")
    terminal.until("bestmove", "ok", "> ", "c4 sta")
    terminal.type("tus\r")
    terminal.until("turn 1")


def test_an_error_under_strict_leaves_the_terminal_as_it_was(start: Start) -> None:
    terminal = start("--strict")
    terminal.type("hint movetime 600\rnonsense\r")
    terminal.until("error unknown")
    terminal.type("\r")
    assert terminal.process.wait(PATIENCE) == 1
    assert not terminal.is_editing()


def test_play_takes_answers_typed_together(start: Start) -> None:
    terminal = start("play", "c4", "--humans", "all", prompt="\x1b[?2004h")
    terminal.type("1\r2\r1\r2\r1\r2\r1\r")
    terminal.until("wins")


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("game (1).pl", "load gam\t"),
        ("game (1).pl", "LOAD game (\t"),
        ("bob's.pl", "load bo\t"),
        ("bob's.pl", 'load "bo\t'),
        ("home/z.pl", "load ~/\t"),
        ("my games/a & b.pl", "load my\t\t"),
        ("'quoted' ", "load \"'q\t"),
        ("turn=2 .pl", "c4 load players=2 tu\t"),
    ],
)
def test_a_completed_name_loads(binary: str, start: Start, tmp_path: Path, name: str, keys: str) -> None:
    (tmp_path / name).parent.mkdir(exist_ok=True)
    save = "c4 save" if keys.startswith("c4") else "save"
    subprocess.run([binary, "--strict"], input=f'{save} "{name}"\n', text=True, cwd=tmp_path, check=True)
    terminal = start()
    terminal.type(keys + "\risready\r")
    assert "error" not in terminal.until("readyok")
