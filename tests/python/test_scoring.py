"""Scoring agents, and the knight courses' interfaces, on small stand-ins for the courses' boards."""

import copy
import pickle
from typing import NamedTuple

import crossdrop
import pytest
from crossdrop import Connect4, Error, Isola, Share, opponents

KNIGHTS = {"step": "knight", "cross": "trail", "start": "free"}


def test_scoring_an_agent():
    positions = [Connect4("121212"), Connect4("4453"), Connect4("777777121212"), Connect4("717171")]
    score = crossdrop.score_agent(lambda _: 7, positions)
    assert (score.kept, score.total, score.skipped) == (1, 3, 1)
    assert [(mistake.before, mistake.after) for mistake in score.mistakes] == [("win", "loss"), ("win", "illegal")]
    assert crossdrop.score_agent(lambda _: ((3, 1), (3, 3)), [Isola(size=4)]).accuracy == 1
    with pytest.raises(Error, match="nothing to score"):
        crossdrop.score_agent(lambda _: 1, [Connect4("4453")])


def test_the_default_positions_are_hard_and_of_every_stage():
    asked = []
    perfect = crossdrop.score_agent(
        lambda games: asked.extend(games) or [game.solve().best_move for game in games], count=6, batch=True
    )
    assert (perfect.accuracy, perfect.mistakes, len(asked)) == (1, [], 6)
    assert perfect.by_stage == dict.fromkeys(("opening", "middle", "end"), Share(2, 2))
    assert "win in 1" not in perfect.by_depth and sum(share.total for share in perfect.by_depth.values()) == 6
    for results in crossdrop.analyze_many(asked, weak=True):
        assert results.max() >= 0 and 2 * (results == results.max()).sum() <= (results != crossdrop.FULL).sum()


def test_the_report():
    positions = [
        Connect4("121212"),
        Connect4("767676"),
        Connect4("4455"),
        Connect4(size=4),
        Isola.from_fen("*p*/*1*/1P1 w"),
    ]
    score = crossdrop.score_agent(lambda game: game.legal_moves()[0], positions)
    assert score.by_depth == {"win in 1": (1, 3), "win in 2-3": (0, 1), "draw": (1, 1)}
    assert str(score).splitlines()[0] == "all           2 of 5     40%  (12% to 77%)"
    assert str(score.mistakes[0]).endswith("1 turns a win into a loss; 7 keeps the win")
    # Newcombe's examples for Wilson's interval, in Statistics in Medicine 17 (1998).
    assert Share(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Share(0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)
    with pytest.raises(Error, match="1 moves for 5 positions"):
        crossdrop.score_agent(lambda _: [1], positions, batch=True)


class Board:
    """Of the 7x7 course."""

    def __init__(self, first, second, width=7, height=7):
        self.active_player, self.inactive_player, self.width, self.height = first, second, width, height
        self.places, self.blank = {}, {(row, column) for row in range(height) for column in range(width)}

    def get_blank_spaces(self):
        return sorted(self.blank)

    def get_player_location(self, player):
        return self.places.get(player)

    def get_legal_moves(self):
        own = self.places.get(self.active_player)
        return [to for to in sorted(self.blank) if not own or abs((to[0] - own[0]) * (to[1] - own[1])) == 2]

    def apply_move(self, move):
        self.blank.remove(move)
        self.places[self.active_player] = move
        self.active_player, self.inactive_player = self.inactive_player, self.active_player


class State(NamedTuple):
    """Of the 11x9 course."""

    board: int = sum(0x7FF << 13 * row for row in range(9))
    ply_count: int = 0
    locs: tuple = (None, None)

    def actions(self):
        own = self.locs[self.ply_count % 2]
        offsets = range(117) if own is None else (-27, -25, -15, -11, 11, 15, 25, 27)
        return [by for by in offsets if by + (own or 0) >= 0 and self.board >> by + (own or 0) & 1]

    def result(self, action):
        seat, locs = self.ply_count % 2, list(self.locs)
        locs[seat] = (locs[seat] or 0) + action
        return State(self.board ^ 1 << locs[seat], self.ply_count + 1, tuple(locs))


class Answers(list):
    put = list.append


class First:
    def get_move(self, game, time_left):
        assert game.active_player is self and time_left() <= 150
        return game.get_legal_moves()[0]


class Endless:
    def __init__(self, player_id):
        self.player_id = player_id

    def get_action(self, state):
        while True:
            self.queue.put(state.actions()[0] if self.player_id == state.ply_count % 2 else None)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_courses_players_beat_the_first_legal_move(seat):
    ours = opponents.get_move_player(seed=1, nodes=1000, movetime=None)
    game = Board(*[ours, First()][:: 1 - 2 * seat], width=6, height=5)
    while legal := game.get_legal_moves():
        move = game.active_player.get_move(game, lambda: 150)
        assert move in legal
        game.apply_move(move)
    assert game.inactive_player is ours and ours.get_move(game, lambda: 150) == (-1, -1)

    new = pickle.loads(pickle.dumps(opponents.get_action_player(seed=1, nodes=1000, movetime=None)))
    ours, state = copy.deepcopy(new(player_id=seat)), State()
    while legal := state.actions():
        ours.queue = Answers(legal[:1])
        if state.ply_count % 2 == seat:
            ours.get_action(state)
        assert set(ours.queue) <= set(legal)
        state = state.result(ours.queue[-1])
    assert state.ply_count % 2 != seat


def test_a_courses_agent_is_told_which_moves_gave_away_a_win(monkeypatch):
    monkeypatch.setattr("crossdrop._samples.KNIGHT_NODES", 3000)
    for weak, strong, board in (
        (First(), opponents.get_move_player, Board),
        (Endless, opponents.get_action_player, State),
    ):
        score = crossdrop.score_agent(weak, count=5, board=board, nodes=30_000)
        assert score.mistakes and {(mistake.before, mistake.after) for mistake in score.mistakes} == {("win", "loss")}
        positions = [mistake.position for mistake in score.mistakes]
        player = strong(nodes=30_000, movetime=None)
        assert crossdrop.score_agent(player, positions, board=board, movetime=10**9).accuracy == 1


def test_a_courses_squares_are_its_own():
    # The step to (row 2, column 1) takes the other knight's last square.
    game = Isola.from_fen("P****/**1**/*1***/*****/**p** w", **KNIGHTS)
    [mistake] = crossdrop.score_agent(First, [game], board=Board).mistakes
    assert (mistake.answer, mistake.move, mistake.best) == ((1, 2), (3, 4), (2, 3))
    with pytest.raises(Error, match="isolation"):
        crossdrop.score_agent(First(), [game])
    with pytest.raises(Error, match="11x9"):
        crossdrop.score_agent(Endless, [game], board=State)
