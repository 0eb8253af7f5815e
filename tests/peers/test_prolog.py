"""SWI-Prolog reads every file that we save, and we read what it writes."""

import subprocess

import pytest

SETUPS = ["", "size=6x8 homes=fixed first=h", "size=4x3x2 players=3", "size=5 players=8"]
WRITERS = ["writeq(T), write('.'), nl", "portray_clause(T)", "write_canonical(T), write('.'), nl"]


def swipl(goal):
    command = ["swipl", "-q", "--on-error=status", "--on-warning=status", "-g", goal, "-t", "halt"]
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def rewritten(path, writer):
    copy = path.with_name("rewritten.pl")
    copy.write_text(swipl(f"read_file_to_terms('{path}', Ts, []), forall(member(T, Ts), ({writer}))"))
    return copy


@pytest.mark.parametrize("form", ["tuples", "flat", "rows", "facts"])
@pytest.mark.parametrize("setup", SETUPS)
def test_isola(engine, tmp_path, setup, form):
    engine.ask(f"newgame seed=2 {setup}")
    for _ in range(11 if "players=8" in setup else 4):
        engine.ask("go random")
    position, path = engine.ask("fen")[0].split()[:5], tmp_path / "game.pl"
    engine.ask(f"save format={form} {path}")
    assert swipl(f"consult('{path}'), turn(P), write(P)") == engine.ask("status")[0].split()[1]
    listing = tmp_path / "listing.pl"
    listing.write_text(swipl(f"consult('{path}'), forall(source_file(H, '{path}'), (functor(H, N, A), listing(N/A)))"))
    for writer in [*WRITERS, None]:
        engine.ask("newgame size=3")
        engine.ask(f"load {rewritten(path, writer) if writer else listing}")
        assert engine.ask("fen")[0].split()[:5] == position


@pytest.mark.parametrize("writer", WRITERS)
def test_connect_four(engine, tmp_path, writer):
    engine.ask("c4 new size=30x5 players=3")
    engine.ask("c4 drop 1 30 2 2 7")
    rows, path = engine.ask("c4 show"), tmp_path / "board.txt"
    engine.ask(f"c4 save {path}")
    assert swipl(f"read_file_to_terms('{path}', Ts, []), length(Ts, N), write(N)") == "7"
    engine.ask("c4 new")
    assert engine.ask(f"c4 load {rewritten(path, writer)}") == ["game c4 size 30x5 players 3", "turn 3"]
    assert engine.ask("c4 show") == rows


def test_facts_can_be_retracted(engine, tmp_path):
    path = tmp_path / "game.pl"
    engine.ask(f"save format=facts {path}")
    assert swipl(f"consult('{path}'), retract(board(Square, c)), retract(turn(_)), write(Square)") == "4,1"
