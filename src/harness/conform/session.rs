//! The questions that checks are made of, put to one run of the engine.

use std::time::Duration;

use super::Terms;
use super::cases::{Case, Cases};
use crate::error::quoted;
use crate::harness::process::{Allowance, Failure};
use crate::harness::tournament::{Fault, Forfeit, MAX_OUTPUT_BYTES, Reason, Remote};

/// For a check that is about something other than time.
pub const QUICK: &str = "movetime 10";

pub type Checked<T = ()> = Result<T, Fault>;

/// The lines before a reply, and the words after its keyword.
pub struct Reply {
    pub before: Vec<String>,
    pub words: Vec<String>,
}

impl Reply {
    pub fn first_word(&self) -> &str {
        self.words.first().map_or("", String::as_str)
    }
}

pub struct Session<'a> {
    pub engine: Remote,
    pub cases: &'a Cases,
    pub terms: &'a Terms,
}

pub fn starts_with(line: &str, keyword: &str) -> bool {
    line.split_whitespace().next() == Some(keyword)
}

impl Session<'_> {
    /// `fault` is the rest of a sentence about the engine.
    pub fn require(&self, holds: bool, fault: &str) -> Checked {
        if holds {
            return Ok(());
        }
        Err(Forfeit { traffic: self.engine.traffic(), ..Forfeit::new(Reason::Illegal, fault) }.into())
    }

    fn read_until(&mut self, keyword: &str, mut allowance: Allowance) -> Result<Reply, Failure> {
        let mut before = Vec::new();
        loop {
            let line = self.engine.read(&mut allowance)?;
            if starts_with(&line, keyword) {
                return Ok(Reply { before, words: line.split_whitespace().skip(1).map(String::from).collect() });
            }
            before.push(line);
        }
    }

    pub fn expect(&mut self, keyword: &str, time: Duration) -> Checked<Reply> {
        self.read_until(keyword, Allowance::patient(time, MAX_OUTPUT_BYTES)).map_err(|failure| {
            self.engine.failed(failure, &format!("{} with no {keyword}", Forfeit::deadline(failure, time)))
        })
    }

    /// Whether a `bestmove` comes within so many milliseconds.
    pub fn moves_within(&mut self, ms: u64) -> Checked<bool> {
        match self.read_until("bestmove", Allowance::new(Duration::from_millis(ms), MAX_OUTPUT_BYTES)) {
            Err(failure) if failure != Failure::Late => Err(self.engine.failed(failure, " during a search")),
            heard => Ok(heard.is_ok()),
        }
    }

    pub fn expect_end(&mut self) -> Checked {
        let mut allowance = Allowance::patient(self.terms.patience, MAX_OUTPUT_BYTES);
        loop {
            match self.engine.read(&mut allowance) {
                Ok(_) => {}
                Err(Failure::Ended(_)) => return Ok(()),
                Err(_) => return self.require(false, "kept running"),
            }
        }
    }

    /// Whether a `bestmove` comes before `readyok`.
    pub fn moves_before_ready(&mut self) -> Checked<bool> {
        self.engine.send("isready");
        Ok(self.expect("readyok", self.terms.startup)?.before.iter().any(|line| starts_with(line, "bestmove")))
    }

    pub fn require_idle(&mut self) -> Checked {
        let has_moved = self.moves_before_ready()?;
        self.require(!has_moved, "sent a bestmove that no go was waiting for")
    }

    pub fn new_game(&mut self) -> Checked {
        self.engine.send(&format!("{}newgame", self.engine.identity.protocol.word()));
        self.require_idle()
    }

    pub fn go(&self, case: &Case, limits: &str) {
        self.engine.send(&format!("position {}\ngo {limits}", case.words));
    }

    /// Waits for a legal move, and for no second one.
    pub fn expect_move(&mut self, case: &Case, time: Duration) -> Checked<Reply> {
        let reply = self.expect("bestmove", time)?;
        let (best, shown) = (reply.first_word(), case.legal[..case.legal.len().min(7)].join(" "));
        let more = if case.legal.len() > 7 { " ..." } else { "" };
        let fault = format!("played {}, and the legal moves are {shown}{more}", quoted(best));
        self.require(case.legal.iter().any(|legal| legal == best), &fault)?;
        self.require_idle().map(|()| reply)
    }

    pub fn ask(&mut self, case: &Case, limits: &str) -> Checked<Reply> {
        self.go(case, limits);
        self.expect_move(case, self.terms.patience)
    }

    /// Asks for a move in each position, as a game of its own.
    pub fn ask_each(&mut self, cases: &[Case]) -> Checked {
        cases.iter().try_for_each(|case| self.new_game().and_then(|()| self.ask(case, QUICK)).map(drop))
    }

    /// As [`Self::ask`], for limits that give the engine so many milliseconds.
    pub fn ask_in_time(&mut self, case: &Case, limits: &str, ms: u64) -> Checked {
        self.new_game()?;
        self.go(case, limits);
        self.expect_move(case, Duration::from_millis(ms) + self.terms.margin).map(drop)
    }
}
