//! How a game ended, as `--json` prints it and the journal keeps it. Games and entrants count from 1.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::{Error, one_line};
use crate::harness::process::{Failure, Program};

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
    /// The illegal answers of each, with those that it was allowed to correct.
    #[serde(default)]
    pub illegal: [usize; 2],
    /// The moves of each that the solver judged, and the blunders among them.
    #[serde(default)]
    pub judged: [usize; 2],
    #[serde(default)]
    pub blunders: [usize; 2],
    /// The start, if a file of openings gave a FEN.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// From the opening on, spelt as in a `pv`.
    pub moves: Vec<String>,
    /// The record's file, if another file had its usual name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<String>,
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
    /// The last lines exchanged with it.
    #[serde(default)]
    pub traffic: Vec<String>,
}

/// Why an entrant gave no move.
pub enum Fault {
    /// It loses this game.
    Forfeit(Forfeit),
    /// The match is set up wrongly, and cannot go on.
    Fatal(Error),
}

impl From<Error> for Fault {
    fn from(cause: Error) -> Self {
        Self::Fatal(cause)
    }
}

impl From<Forfeit> for Fault {
    fn from(forfeit: Forfeit) -> Self {
        Self::Forfeit(forfeit)
    }
}

impl Fault {
    /// A file that will not run is its author's failure. A name that finds no file is the user's slip.
    pub fn unstarted(program: &Program, cause: Error) -> Self {
        if program.exists() {
            Forfeit::new(Reason::Crash, &format!("did not run: {cause}")).into()
        } else {
            cause.into()
        }
    }
}

impl Forfeit {
    pub fn new(reason: Reason, message: &str) -> Self {
        Self { reason, message: one_line(message), traffic: Vec::new() }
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

    /// The `when` of [`Self::of`], for a move that had `allowed`.
    pub fn deadline(failure: Failure, allowed: Duration) -> String {
        if failure == Failure::Late { format!(" after {} ms", allowed.as_millis()) } else { String::new() }
    }

    pub fn citing(self, errors: &str) -> Self {
        const SHOWN: usize = 200;
        let Some(line) = errors.lines().last() else { return self };
        let line: String = line.trim().chars().take(SHOWN).collect();
        Self::new(self.reason, &format!("{}; it said: {line}", self.message))
    }
}

impl Outcome {
    /// The last lines exchanged with an entrant that forfeited, indented to follow [`Self::describe`].
    pub fn traffic(&self) -> String {
        self.forfeit
            .iter()
            .flat_map(|forfeit| &forfeit.traffic)
            .map(|line| format!("\n    {}", one_line(line)))
            .collect()
    }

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
