//! Scores of the playing searches.

/// A guess in hundredths of a logit (100 is about a 73% chance of winning), or a decided game.
pub type Score = i32;

/// The score of a win right now. Each ply until the win takes one off.
pub const WIN: Score = 30_000;
/// Scores further from 0 than this are proved.
pub const DECIDED: Score = 25_000;
/// No guess is further from 0.
pub const MAX_GUESS: Score = 9000;

/// What a search says of a move, for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// A guess. Positive is good, and 100 stands for about a 73% chance of winning.
    Guess(Score),
    /// Proved: the game ends within this many of the mover's turns. Negative when the mover loses.
    Mate(i32),
    /// Proved.
    Draw,
}

impl Verdict {
    /// Reads a score of a duel's search, in which a turn takes `plies`.
    pub(crate) fn of(score: Score, plies: i32) -> Self {
        match score.abs() > DECIDED {
            true => Self::Mate(score.signum() * (((WIN - score.abs()) / plies + 1) / 2)),
            false => Self::Guess(score.clamp(-MAX_GUESS, MAX_GUESS)),
        }
    }
}

/// Proved bounds on a score, ends included. Each is a decided game, or 0 for a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proved {
    pub low: Score,
    pub high: Score,
}

impl Proved {
    pub const NOTHING: Self = Self { low: -WIN, high: WIN };

    pub fn exactly(score: Score) -> Self {
        Self { low: score, high: score }
    }

    pub fn at_least(low: Score) -> Self {
        Self { low, ..Self::NOTHING }
    }

    pub fn at_most(high: Score) -> Self {
        Self { high, ..Self::NOTHING }
    }

    /// Adds another proof about the same move.
    pub fn narrow(&mut self, other: Self) {
        *self = Self { low: self.low.max(other.low), high: self.high.min(other.high) };
        debug_assert!(self.low <= self.high, "proofs disagree: {self:?}");
    }

    pub fn is_exact(self) -> bool {
        self.low >= self.high
    }

    pub fn wins(self) -> bool {
        self.low > DECIDED
    }

    pub fn loses(self) -> bool {
        self.high < -DECIDED
    }

    /// Whether the result is known, if not yet how soon it comes.
    pub fn is_decided(self) -> bool {
        self.wins() || self.loses() || self.is_exact()
    }
}
