//! `info` lines: a search's figures.

use std::time::Instant;

use super::command::Dialect;
use super::{Out, say};
use crate::engine::Options;
use crate::search::{Report, Verdict};

#[derive(Clone, Copy)]
pub struct Info<'a> {
    out: Out<'a>,
    enabled: bool,
    numbers_lines: bool,
    /// When the search began, if times are wanted.
    started: Option<Instant>,
}

impl<'a> Info<'a> {
    pub fn new(out: Out<'a>, options: &Options, dialect: Dialect) -> Self {
        let started = (options.info_time || dialect != Dialect::Native).then(Instant::now);
        Self { out, enabled: options.info, numbers_lines: options.multi_pv > 1, started }
    }

    fn work(&self, nodes: u64) -> String {
        match self.started.map(|started| started.elapsed()) {
            Some(time) => format!(
                "nodes {nodes} time {} nps {}",
                time.as_millis(),
                u128::from(nodes) * 1_000_000 / time.as_micros().max(1)
            ),
            None => format!("nodes {nodes}"),
        }
    }

    /// The heartbeat of a long proof.
    pub fn progress(&self, nodes: u64) {
        if self.enabled {
            say!(self.out, "info {}", self.work(nodes));
        }
    }

    /// `moves` are the line's moves in UCI's spelling.
    pub fn line<M>(&self, report: &Report<M>, moves: &[String]) {
        if !self.enabled {
            return;
        }
        let score = match report.line.verdict {
            Verdict::Mate(turns) => format!("mate {turns}"),
            Verdict::Draw => "cp 0".into(),
            // Match runners take a score of 0 for a draw, so a guess never says it.
            Verdict::Guess(0) => "cp 1".into(),
            Verdict::Guess(score) => format!("cp {score}"),
        };
        let rank = if self.numbers_lines { format!(" multipv {}", report.rank) } else { String::new() };
        let pv = if moves.is_empty() { String::new() } else { format!(" pv {}", moves.join(" ")) };
        say!(self.out, "info depth {}{rank} score {score} {}{pv}", report.depth, self.work(report.nodes));
    }
}
