//! How a game ended, as `--json` prints it and the journal keeps it. Games and entrants count from 1.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::one_line;
use crate::harness::process::Failure;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename = "game")]
pub struct Outcome {
    pub game: usize,
    /// The opening's seed. It can be too large for a JSON number.
    pub seed: String,
    pub entrants: [usize; 2],
    /// The entrant in each seat.
    pub seats: Vec<usize>,
    /// None for a draw.
    pub winner: Option<usize>,
    /// The loser's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Forfeit>,
    /// The longest move of each of `entrants`.
    pub slowest_ms: [u64; 2],
    /// From the opening on, spelt as in a `pv`.
    pub moves: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Crash,
    Late,
    Illegal,
    Flood,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forfeit {
    pub reason: Reason,
    /// One line: the rest of a sentence about the entrant.
    pub message: String,
}

impl Forfeit {
    pub fn new(reason: Reason, message: &str) -> Self {
        Self { reason, message: one_line(message) }
    }

    /// A program's failure, with the last line of its stderr, which is where most languages name the fault.
    pub fn of(failure: Failure, when: &str, errors: &str) -> Self {
        let reason = match failure {
            Failure::Late => Reason::Late,
            Failure::Flood => Reason::Flood,
            Failure::Ended(_) => Reason::Crash,
        };
        Self::new(reason, &format!("{failure}{when}")).citing(errors)
    }

    /// As [`Self::of`], for a move that had `allowed`.
    pub fn on_move(failure: Failure, allowed: Duration, errors: &str) -> Self {
        let when = (failure == Failure::Late).then(|| format!(" after {} ms", allowed.as_millis()));
        Self::of(failure, &when.unwrap_or_default(), errors)
    }

    pub fn citing(self, errors: &str) -> Self {
        const SHOWN: usize = 200;
        let Some(line) = errors.lines().last() else { return self };
        let line: String = line.trim().chars().take(SHOWN).collect();
        Self::new(self.reason, &format!("{}; it said: {line}", self.message))
    }
}

impl Outcome {
    /// A sentence without its full stop, given each entrant's name.
    pub fn describe(&self, names: &[String]) -> String {
        let [mut first, mut second] = self.entrants.map(|entrant| &names[entrant - 1]);
        if self.winner == Some(self.entrants[1]) {
            (first, second) = (second, first);
        }
        let moves = self.moves.len();
        match (&self.forfeit, self.winner) {
            (Some(forfeit), _) => {
                format!("{first} wins by forfeit at move {}: {second} {}", moves + 1, forfeit.message)
            }
            (None, Some(_)) => format!("{first} beats {second} in {moves} moves"),
            (None, None) => format!("{first} draws with {second} in {moves} moves"),
        }
    }
}
