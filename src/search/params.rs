//! What a playing search is asked, and what it reports.

use super::budget::Budget;
use super::score::Verdict;

/// A request for a move.
pub struct SearchParams<'a, M> {
    pub budget: Budget<'a>,
    /// No new depth starts once this is spent.
    pub soft_budget: Budget<'a>,
    /// In turns.
    pub depth: u32,
    /// How many of the best moves get a score of their own.
    pub lines: usize,
    /// The legal moves to choose from; empty for all.
    pub only: &'a [M],
    pub threads: usize,
    /// Whether the exact solver may help.
    pub proofs: bool,
    pub report: &'a dyn Fn(Report<M>),
}

/// A move, the play expected after it, and its worth.
#[derive(Clone, Debug)]
pub struct ScoredLine<M> {
    pub verdict: Verdict,
    /// Never empty.
    pub moves: Vec<M>,
}

#[derive(Clone, Debug)]
pub struct Report<M> {
    pub depth: u32,
    /// The most moves that the search or the line looks ahead.
    pub seldepth: u32,
    /// From 1.
    pub rank: usize,
    pub nodes: u64,
    pub line: ScoredLine<M>,
}

impl<M: Clone> SearchParams<'_, M> {
    pub fn announce(&self, depth: u32, seldepth: u32, lines: &[ScoredLine<M>]) {
        for (line, rank) in lines.iter().zip(1..) {
            let seldepth = seldepth.max(depth).max(line.moves.len() as u32);
            (self.report)(Report { depth, seldepth, rank, nodes: self.budget.nodes(), line: line.clone() });
        }
    }
}
