//! Turns the limits that a user states into a budget.

use std::time::Duration;

use super::budget::{Budget, Signal};
use crate::error::{Result, in_range};

/// No playing search goes deeper, in turns.
pub const MAX_DEPTH: u32 = 100;

/// Limits as typed. The first one reached ends the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    /// The first player's and the second's.
    pub clocks: [Clock; 2],
    pub moves_to_go: Option<u64>,
    /// Only `stop` ends the search.
    pub infinite: bool,
    /// As `infinite` until `ponderhit`, when the clock starts.
    pub ponder: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub left: Option<Duration>,
    pub increment: Duration,
}

impl Limits {
    pub fn is_open_ended(&self) -> bool {
        self.infinite || self.ponder
    }

    /// Sleeps until an open-ended search may answer.
    pub fn wait_for_release(&self, signal: &Signal) {
        signal.wait_until(|signal| {
            signal.is_stopped() || !(self.infinite || (self.ponder && !signal.clock_is_running()))
        });
    }

    /// Applies `nodes` and `movetime`, or `default_nodes` when nothing bounds the search.
    /// `overhead` is the time that the reply may need to reach the client.
    pub fn bound<'a>(&self, budget: Budget<'a>, default_nodes: u64, overhead: Duration) -> Budget<'a> {
        let is_bounded = self.infinite || self.depth.is_some() || self.movetime.is_some();
        let budget = budget.with_nodes(self.nodes.unwrap_or(if is_bounded { u64::MAX } else { default_nodes }));
        self.movetime.map_or(budget, |time| budget.with_time(time - overhead.min(time / 16)))
    }

    /// The hard and soft budgets of a player in `seat` who expects `turns_left` more turns.
    pub fn for_move<'a>(
        &self,
        budget: Budget<'a>,
        default_nodes: u64,
        overhead: Duration,
        seat: usize,
        turns_left: u32,
    ) -> (Budget<'a>, Budget<'a>) {
        let Clock { left: Some(left), increment } = self.clocks[seat.min(1)] else {
            let budget = self.bound(budget, default_nodes, overhead);
            return (budget, budget);
        };
        let usable = left.saturating_sub(overhead);
        let turns =
            self.moves_to_go.filter(|&turns| turns > 0).map_or(turns_left, |turns| turns.min(turns_left.into()) as u32);
        let target = (usable / turns.max(1)).saturating_add(increment / 4 * 3);
        let hard = self.bound(budget, u64::MAX, overhead).with_time(target.saturating_mul(2).min(usable / 3 * 2));
        (hard, hard.with_time(target / 3 * 2))
    }
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Random,
    /// 1 to 10.
    Graded(usize),
}

impl Level {
    pub const BEST: Self = Self::Graded(10);

    pub fn graded(number: u64) -> Result<Self> {
        in_range("the level", number, 1..=10).map(Self::Graded)
    }
}

impl std::fmt::Display for Level {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Random => out.write_str("random"),
            Self::Graded(level) => level.fmt(out),
        }
    }
}
