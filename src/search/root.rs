//! What a playing search is asked, what it reports, and its pass over the root's moves.

use super::budget::Budget;
use super::score::{DECIDED, Score, Verdict, WIN};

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

#[derive(Clone, Copy, Debug)]
pub struct RootMove<M> {
    pub play: M,
    /// The evaluation before any search.
    pub guess: Score,
    /// The latest score. Only the leading moves' scores are more than upper bounds.
    pub score: Score,
}

/// Scores each move in turn, keeping the best `lines` at the front in order. `score_of` gets the
/// move's rank and the score it must beat, and returns `None` when time is up.
/// Returns whether every move was scored.
pub fn rank_moves<M: Copy>(
    moves: &mut [RootMove<M>],
    lines: usize,
    mut score_of: impl FnMut(usize, RootMove<M>, Score) -> Option<Score>,
) -> bool {
    for rank in 0..moves.len() {
        let alpha = if rank < lines { -WIN } else { moves[lines - 1].score };
        let Some(score) = score_of(rank, moves[rank], alpha) else {
            // Better an unsearched move than one that is known to lose.
            if moves[0].score < -DECIDED && moves[rank].score > -DECIDED {
                moves[..=rank].rotate_right(1);
            }
            return false;
        };
        moves[rank].score = score;
        if score > alpha {
            let place = moves[..rank.min(lines)].partition_point(|better| better.score >= score);
            moves[place..=rank].rotate_right(1);
        }
    }
    true
}
