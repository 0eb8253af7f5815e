"""Fairy-Stockfish referees seeded games: legal moves, FENs and endings must agree."""

import random
import re

import pyffish
import pytest

TRAILS = ["joust", "snailtrail"]

# pyffish has the Isola variants built in, but not this one.
pyffish.load_variant_config(
    "\n".join(
        [
            "[cfour]",
            f"startFen = 7/7/7/7/7/7[{'P' * 21}{'p' * 21}] w - - 0 1",
            "maxFile = 7",
            "maxRank = 6",
            "connectN = 4",
            "pieceDrops = true",
            "enclosingDrop = top",
            "immobile = p",
            "immobilityIllegal = false",
            "stalemateValue = draw",
            "nMoveRule = 0",
        ]
    )
)


def converse(engine, commands, last_word):
    print(commands, file=engine.process.stdin, flush=True)
    lines = []
    while not lines or not lines[-1].startswith(last_word):
        lines.append(engine.process.stdout.readline().strip())
        assert lines[-1], "the engine has gone"
    return lines


def accepts(engine, fen, move):
    return converse(engine, f"position fen {fen} moves {move}\nisready", "readyok") == ["readyok"]


def legal_moves(engine, variant, fen):
    if variant == "cfour":
        cells = [f"P@{column}{row}" for column in "abcdefg" for row in range(1, 7)]
        return {cell for cell in cells if accepts(engine, fen, cell)}
    turns = [re.findall(r"\d+", line) for line in engine.ask("moves")]
    return {"".join(f"{chr(96 + int(x))}{y}" for x, y in zip(turn[::2], turn[1::2], strict=True)) for turn in turns}


def chosen(variant, move):
    """The squares of a move that its player chooses. A trail's cross is not one."""
    return move.split(",")[-1][: 2 if variant in TRAILS else None]


def perft(variant, fen, depth):
    moves = pyffish.legal_moves(variant, fen, [])
    if depth == 1:
        return len(moves)
    return sum(perft(variant, pyffish.get_fen(variant, fen, [move]), depth - 1) for move in moves)


@pytest.mark.parametrize("variant", TRAILS)
def test_perft_agrees(engine, variant):
    engine.ask(f"setoption name UCI_Variant value {variant}")
    for depth in range(1, 5):
        assert engine.ask(f"perft {depth}")[-1] == f"nodes {perft(variant, pyffish.start_fen(variant), depth)}"


@pytest.mark.parametrize("variant", ["isolation7x7", "isolation", "cfour", *TRAILS])
@pytest.mark.parametrize("seed", range(12))
def test_a_seeded_game_agrees(engine, variant, seed):
    converse(engine, f"ugi\nsetoption name UCI_Variant value {variant}\nuginewgame\nisready", "readyok")
    dice, start, moves = random.Random(seed), pyffish.start_fen(variant), []
    fen_command = "c4 fen" if variant == "cfour" else "fen"
    while True:
        fen = pyffish.get_fen(variant, start, moves)
        ended, _ = pyffish.is_immediate_game_end(variant, start, moves)
        legal = [] if ended else pyffish.legal_moves(variant, start, moves)
        for position in (f"fen {fen}", f"startpos moves {' '.join(moves)}"):
            assert converse(engine, f"position {position}\nquery gameover", "response") == [
                f"response {str(not legal).lower()}"
            ]
            assert engine.ask(fen_command) == [f"fen {fen}"]
        if not legal:
            break
        # Some moves are the engine's, so that games run long and its own spelling is checked.
        best = converse(engine, "go nodes 2000", "bestmove")[-1].split()[1]
        assert best in legal
        assert legal_moves(engine, variant, fen) == {chosen(variant, move) for move in legal}
        moves.append(dice.choice(sorted(legal)) if dice.random() < (0.1 if seed % 2 else 0.9) else best)
    value = pyffish.game_result(variant, start, moves)
    winner = "draw" if value == 0 else f"p{1 + (len(moves) + (value < 0)) % 2}win"
    assert converse(engine, "query result", "response") == [f"response {winner}"]
