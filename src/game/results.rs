//! What games and searches give back, to every front end. Players count from 1, so Isola's `c` is 1 and `h` is 2.
//! JSON replies name them, from fields that are not public.

use std::fmt;

use serde::{Serialize, Serializer};

use super::notation::{ByName, PlayerName, json_types};
use super::reason::Reason;
pub use crate::search::Verdict as Score;

fn yes<S: Serializer>(out: S) -> Result<S::Ok, S::Error> {
    out.serialize_bool(true)
}

json_types! {
    /// How a game stands.
    #[derive(Copy, Eq, Hash)]
    #[serde(rename_all = "lowercase")]
    pub enum Status<P = usize> {
        /// This player is to move.
        Turn(P),
        /// This player has won. In a team game it is the one who made the winning drop.
        Winner(P),
        /// The board is full.
        #[serde(serialize_with = "yes")]
        #[cfg_attr(test, schemars(with = "bool"))]
        Draw,
    }

    /// What stands on a square.
    #[derive(Copy, Eq, Hash)]
    #[non_exhaustive]
    pub enum Cell {
        /// Nothing.
        Empty,
        /// A cross or a wall.
        Blocked,
        /// This player's piece.
        Piece(usize),
    }

    /// A proved result for the mover.
    #[derive(Copy, Eq, Hash, strum::Display)]
    #[serde(rename_all = "lowercase")]
    #[strum(serialize_all = "lowercase")]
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

    /// The answer of `solve`.
    #[derive(Copy, Eq)]
    #[non_exhaustive]
    pub struct Solution<M> {
        /// For the mover.
        #[serde(rename = "result")]
        pub outcome: Outcome,
        /// Connect Four's exact score: 0 for a draw, and further from 0 the sooner the game is won or lost.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub score: Option<i32>,
        /// A move that keeps the result. Isola has one only for a win.
        #[serde(rename = "bestmove", skip_serializing_if = "Option::is_none")]
        pub best_move: Option<M>,
    }

    /// One of the lines of `analyze`.
    #[non_exhaustive]
    pub struct Line<M> {
        #[serde(rename = "move")]
        pub(crate) first: M,
        /// Of the first move.
        pub score: Score,
        /// A move, and the play expected after it. Never empty.
        #[serde(rename = "pv")]
        pub moves: Vec<M>,
        /// With three or more sides, each player's chance of winning, from 0 to 1. Otherwise empty.
        #[serde(skip)]
        pub chances: Vec<f64>,
        /// With three or more sides: each player's chance of winning, from 0 to 1.
        #[serde(rename = "chances", skip_serializing_if = "ByName::is_empty")]
        pub(crate) named_chances: ByName<PlayerName, f64>,
    }

    /// How good a move was, from best to worst.
    #[derive(Copy, Eq, PartialOrd, Ord, Hash, strum::Display)]
    #[serde(rename_all = "lowercase")]
    #[strum(serialize_all = "lowercase")]
    #[non_exhaustive]
    pub enum Grade {
        /// No move is known to be better.
        Best,
        /// It keeps a proved result, or loses little.
        Good,
        /// It loses 7 to 15 points in 100 of the expected result, misses a very short win, or lets in a very short loss.
        Inaccuracy,
        /// It loses 15 to 25.
        Mistake,
        /// It makes a proved result worse, or loses 25 or more.
        Blunder,
    }

    /// A move of a review. Scores and chances are for the player who made it.
    #[derive(Eq)]
    #[non_exhaustive]
    pub struct GradedMove<M> {
        /// The move's number, from 1.
        pub ply: usize,
        /// Who made it.
        #[serde(skip)]
        pub player: usize,
        #[serde(rename = "player")]
        pub(crate) name: PlayerName,
        /// The move made.
        #[serde(rename = "move")]
        pub played: M,
        pub(crate) best: M,
        /// The score of the best move.
        pub before: Score,
        /// The score of the move made.
        pub after: Score,
        /// It is proved unless a score is a guess.
        pub grade: Grade,
        /// Whether both scores are proved.
        pub(crate) proved: bool,
        /// The expected result of `before` and of `after`.
        pub(crate) chances: [Chance; 2],
        /// The best move, and the play expected after it. Never empty.
        #[serde(rename = "pv")]
        pub best_line: Vec<M>,
        /// Checked facts about the move, the most telling first.
        pub reasons: Vec<Reason>,
        /// The play expected after an inaccuracy or worse. Otherwise empty.
        pub refutation: Vec<M>,
        /// A plain sentence on the move, which does not give the best one away.
        pub text: String,
        /// Whether it is one of its player's worst kind of mistakes, in a position that was not lost.
        pub retry: bool,
        /// Whether it is good enough to end a retry: no mistake, no proved loss, and proved if the best move is.
        pub holds: bool,
        /// Each player's expected result after it.
        pub(crate) shares: ByName<PlayerName, Chance>,
    }

    /// The answer of `review`.
    #[derive(Eq)]
    #[non_exhaustive]
    pub struct Review<M> {
        /// In order. A review that was stopped has only the last ones.
        pub moves: Vec<GradedMove<M>>,
        /// By player, from 0 to 100. `None` for a player who had no move in a position with any hope.
        #[serde(skip)]
        pub accuracy: Vec<Option<u32>>,
        /// From 0 to 100, for each player who had a move in a position with any hope.
        #[serde(rename = "accuracy")]
        pub(crate) named_accuracy: ByName<PlayerName, u32>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        pub(crate) stopped: bool,
    }

    /// A game with its side lines. The start is node 0.
    #[derive(Eq)]
    #[non_exhaustive]
    pub struct Tree<M> {
        /// Every position but the start, a main line before its side lines.
        pub nodes: Vec<Node<M>>,
        /// Who made the move of each node.
        pub(crate) movers: Vec<PlayerName>,
        /// In the order of the nodes.
        pub comments: Vec<Comment>,
        /// The current node.
        pub at: usize,
    }

    /// A position of a tree.
    #[derive(Copy, Eq)]
    #[non_exhaustive]
    pub struct Node<M> {
        /// It stays the same for as long as the game is open.
        pub id: usize,
        /// The node before it.
        pub parent: usize,
        /// The move from there to here.
        #[serde(rename = "move")]
        pub played: M,
    }

    /// A remark on a position.
    #[derive(Eq)]
    #[non_exhaustive]
    pub struct Comment {
        /// Its node.
        pub id: usize,
        /// Never empty.
        pub text: String,
    }

    /// From 0 to 1.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    #[serde(into = "f64")]
    pub struct Chance(u16);

    /// What a search says of a move, for the player who makes it.
    #[serde(rename = "Score", rename_all = "lowercase")]
    pub enum ToldScore {
        /// A guess. Only a proved draw is 0.
        Cp(i32),
        /// Proved: the mover wins within this many of its own moves, or loses if it is negative.
        Mate(i32),
    }
}

impl<P> Status<P> {
    pub(crate) fn map<Q>(self, rename: impl FnOnce(P) -> Q) -> Status<Q> {
        match self {
            Self::Turn(player) => Status::Turn(rename(player)),
            Self::Winner(player) => Status::Winner(rename(player)),
            Self::Draw => Status::Draw,
        }
    }
}

/// A guessed chance as people read it. It is never 0% or 100%, since only a proof is certain.
pub fn guessed_percent(chance: f64) -> String {
    format!("{}%", (100.0 * chance).clamp(1.0, 99.0).round())
}

impl<M> Solution<M> {
    pub(super) fn bare(outcome: Outcome) -> Self {
        Self { outcome, score: None, best_move: None }
    }
}

impl Chance {
    /// Kept in thousandths, so that no platform's last digits show.
    pub fn new(fraction: f64) -> Self {
        Self((1000.0 * fraction).round() as u16)
    }
}

impl From<Chance> for f64 {
    fn from(Chance(thousandths): Chance) -> Self {
        Self::from(thousandths) / 1000.0
    }
}

impl Score {
    /// Match runners take a score of 0 for a draw, so a guess that users see never says it.
    pub(super) fn told(score: Self) -> Self {
        if score == Self::Guess(0) { Self::Guess(1) } else { score }
    }

    pub(crate) fn outcome(self) -> Outcome {
        match self {
            Self::Mate(1..) => Outcome::Win,
            Self::Mate(_) => Outcome::Loss,
            Self::Draw => Outcome::Draw,
            Self::Guess(_) => Outcome::Unknown,
        }
    }

    pub(crate) fn is_proved(self) -> bool {
        !matches!(self, Self::Guess(_))
    }

    /// The expected result, from 0 to 1.
    pub(crate) fn chance(self) -> f64 {
        match self {
            Self::Guess(score) => Chance::new(1.0 / (1.0 + (f64::from(-score) / 100.0).exp())).into(),
            Self::Mate(turns) => f64::from(turns > 0),
            Self::Draw => 0.5,
        }
    }

    fn spelling(self) -> ToldScore {
        match self {
            Self::Guess(score) => ToldScore::Cp(score),
            Self::Draw => ToldScore::Cp(0),
            Self::Mate(turns) => ToldScore::Mate(turns),
        }
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.spelling().serialize(out)
    }
}

/// `cp 12` or `mate -3`.
impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.spelling() {
            ToldScore::Cp(score) => write!(out, "cp {score}"),
            ToldScore::Mate(turns) => write!(out, "mate {turns}"),
        }
    }
}
