//! The limits of a move, and the clocks that the referee keeps.

use std::time::Duration;

use serde::Serialize;

use super::remote::Protocol;
use crate::error::{Result, quoted, refuse};
use crate::text::suggestion;

/// The words after `go` that UCI and UGI define to take a number. The first eight end a search.
const NUMBERED: [&str; 13] = [
    "nodes",
    "movetime",
    "depth",
    "mate",
    "wtime",
    "btime",
    "p1time",
    "p2time",
    "winc",
    "binc",
    "p1inc",
    "p2inc",
    "movestogo",
];

#[derive(Clone, Copy, Debug, Serialize)]
pub struct TimeControl {
    pub base_ms: u64,
    pub increment_ms: u64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Limits {
    pub movetime_ms: Option<u64>,
    pub clock: Option<TimeControl>,
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    /// How far a move may run over its time, or a whole game over its clock.
    #[serde(skip)]
    pub margin_ms: u64,
    /// The time for a move that has neither a movetime nor a clock.
    #[serde(skip)]
    pub timeout_ms: u64,
    /// The time for an engine to start, and again to get ready.
    #[serde(skip)]
    pub startup_ms: u64,
}

/// What an entrant has for one move.
pub struct Turn {
    /// The words after `go`.
    pub words: String,
    /// Whether they are the entrant's own, and not the tournament's.
    pub is_own: bool,
    /// Whether the time is for the rest of the game.
    pub is_on_clock: bool,
    /// The time that it is told of.
    pub stated_ms: u64,
    /// The time after which it forfeits.
    pub allowed: Duration,
}

/// The number after `name` among the words of a `go`.
pub fn limit_in(words: &str, name: &str) -> Option<u64> {
    words.split_whitespace().skip_while(|word| *word != name).nth(1)?.parse().ok()
}

/// Whether any engine that follows the standards answers a `go` with these words.
pub fn ends_a_search(words: &str) -> bool {
    NUMBERED[..8].iter().any(|name| limit_in(words, name).is_some())
}

/// Refuses the slips that an engine would pass over in silence. An engine may have words of its own.
pub fn check_go(words: &str) -> Result<()> {
    let mut words = words.split_whitespace();
    while let Some(word) = words.next() {
        let near = suggestion(word, NUMBERED);
        match word {
            "go" => refuse!(Syntax, "give only the words after 'go', such as 'depth 4'"),
            "infinite" | "ponder" => refuse!(Syntax, "a search with {word} never ends by itself"),
            _ if NUMBERED.contains(&word) => {
                let number = words.next().unwrap_or_default();
                if number.parse::<u64>().is_err() {
                    refuse!(Syntax, "{word} needs a whole number after it");
                }
            }
            _ if !near.is_empty() => refuse!(Syntax, "{} is no limit{near}", quoted(word)),
            _ => {}
        }
    }
    Ok(())
}

/// Each seat's time in microseconds. It goes below zero while a seat lives on the margin.
pub struct Clocks<'a> {
    limits: &'a Limits,
    left: Vec<i64>,
}

fn microseconds(ms: u64) -> i64 {
    1000 * ms.min(1 << 40) as i64
}

impl<'a> Clocks<'a> {
    pub fn new(limits: &'a Limits, seats: usize) -> Self {
        Self { limits, left: vec![limits.clock.map_or(0, |clock| microseconds(clock.base_ms)); seats] }
    }

    /// `own_words` replace the tournament's limits for an entrant that has them.
    pub fn turn(&self, seat: usize, own_words: Option<&str>, protocol: Protocol) -> Turn {
        let limits = self.limits;
        let (words, time) = match (own_words, limits.clock) {
            (Some(words), _) => (words.to_owned(), limit_in(words, "movetime").map(microseconds)),
            (None, None) => (self.words(Vec::new()), limits.movetime_ms.map(microseconds)),
            (None, Some(TimeControl { increment_ms, .. })) => {
                // The second clock stands for every seat but the first.
                let [first, other] = [0, seat.max(1)].map(|seat| self.left[seat].max(0) as u64 / 1000);
                let clocks =
                    protocol.clock_words().into_iter().zip([first, other, increment_ms, increment_ms].map(Some));
                (self.words(clocks.collect()), Some(self.left[seat]))
            }
        };
        let time = time.unwrap_or(microseconds(limits.timeout_ms));
        let allowed = Duration::from_micros((time + microseconds(limits.margin_ms)).max(0) as u64);
        let (is_own, is_on_clock) = (own_words.is_some(), own_words.is_none() && limits.clock.is_some());
        Turn { words, is_own, is_on_clock, stated_ms: time.max(0) as u64 / 1000, allowed }
    }

    fn words(&self, mut words: Vec<(&str, Option<u64>)>) -> String {
        words.extend([
            ("movetime", self.limits.movetime_ms),
            ("nodes", self.limits.nodes),
            ("depth", self.limits.depth),
        ]);
        words.iter().filter_map(|&(name, value)| Some(format!("{name} {}", value?))).collect::<Vec<_>>().join(" ")
    }

    pub fn charge(&mut self, seat: usize, spent: Duration) {
        self.left[seat] -= spent.as_micros() as i64;
    }

    pub fn add_increment(&mut self, seat: usize) {
        self.left[seat] += self.limits.clock.map_or(0, |clock| microseconds(clock.increment_ms));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_runs_down_into_the_margin_and_no_further() {
        let clock = Some(TimeControl { base_ms: 1000, increment_ms: 10 });
        let limits = Limits {
            movetime_ms: None,
            clock,
            nodes: Some(5),
            depth: None,
            margin_ms: 200,
            timeout_ms: 60_000,
            startup_ms: 0,
        };
        let mut clocks = Clocks::new(&limits, 3);
        clocks.charge(0, Duration::from_millis(300));
        clocks.charge(2, Duration::from_millis(1100));
        [0, 2].into_iter().for_each(|seat| clocks.add_increment(seat));
        let told = |seat, own, is_ugi| {
            let turn = clocks.turn(seat, own, if is_ugi { Protocol::Ugi } else { Protocol::Uci });
            (turn.words, turn.allowed.as_millis())
        };
        assert_eq!(told(0, None, false), ("wtime 710 btime 1000 winc 10 binc 10 nodes 5".into(), 910));
        assert_eq!(told(2, None, true), ("p1time 710 p2time 0 p1inc 10 p2inc 10 nodes 5".into(), 110));
        assert_eq!(told(2, Some("depth 2 movetime 50"), false), ("depth 2 movetime 50".into(), 250));
        assert_eq!(told(2, Some("depth 2"), false).1, 60_200);
    }
}
