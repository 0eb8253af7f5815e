//! What games and searches give back. Players count from 1, so Isola's `c` is 1 and `h` is 2.

use crate::game::reply;

/// How a game stands. [`Game::status`](crate::Game::status) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// This player is to move.
    Turn(usize),
    /// This player has won. In a team game it is the one who made the winning drop.
    Winner(usize),
    /// The board is full.
    Draw,
}

/// What stands on a square. [`Game::cells`](crate::Game::cells) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Nothing.
    Empty,
    /// A cross or a wall.
    Blocked,
    /// This player's piece.
    Piece(usize),
}

/// What a search says of a move, for the player who makes it. [`Game::analyze`](crate::Game::analyze) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// A guess. Positive is good, and 100 stands for about a 73% chance of winning.
    Guess(i32),
    /// Proved: a win within this many of the player's own moves, or a loss if it is negative.
    Mate(i32),
    /// Proved.
    Draw,
}

impl Score {
    pub(super) fn of(score: reply::Score) -> Self {
        match score {
            reply::Score::Cp(0) => Self::Draw,
            reply::Score::Cp(guess) => Self::Guess(guess),
            reply::Score::Mate(moves) => Self::Mate(moves),
        }
    }
}

/// A proved result for the mover. [`Game::solve`](crate::Game::solve) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Against any play.
    Win,
    /// With best play on both sides.
    Draw,
    /// Whatever the mover does.
    Loss,
    /// The search ended before a proof.
    Unknown,
}

/// The answer of [`Game::solve`](crate::Game::solve).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<M> {
    /// For the mover.
    pub outcome: Outcome,
    /// Connect Four's exact score: 0 for a draw, and further from 0 the sooner the game is won or lost.
    pub score: Option<i32>,
    /// A move that keeps the result. Isola has one only for a win.
    pub best_move: Option<M>,
}

/// One of the lines of [`Game::analyze`](crate::Game::analyze).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<M> {
    /// Of the first move.
    pub score: Score,
    /// A move, and the play expected after it. Never empty.
    pub moves: Vec<M>,
    /// With three or more in Isola, each player's chance of winning. Otherwise empty.
    pub chances: Vec<f64>,
}

/// How good a move was, from best to worst. [`Game::review`](crate::Game::review) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// It has the best score.
    Best,
    /// It keeps a proved result, or loses little.
    Good,
    /// It loses 7 to 15 points in 100 of the expected result.
    Inaccuracy,
    /// It loses 15 to 25.
    Mistake,
    /// It makes a proved result worse, or loses 25 or more.
    Blunder,
}

/// A move of a [`Review`]. Scores are for the player who made it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GradedMove<M> {
    /// The move's number, from 1.
    pub ply: usize,
    /// Who made it.
    pub player: usize,
    /// The move made.
    pub played: M,
    /// The best move, and the play expected after it. Never empty.
    pub best_line: Vec<M>,
    /// The score of the best move.
    pub before: Score,
    /// The score of the move made.
    pub after: Score,
    /// It is proved unless a score is a guess.
    pub grade: Grade,
}

/// The answer of [`Game::review`](crate::Game::review).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review<M> {
    /// In order. A review that was stopped has only the last ones.
    pub moves: Vec<GradedMove<M>>,
    /// By player, from 0 to 100. `None` for a player with no graded move.
    pub accuracy: Vec<Option<u32>>,
}
