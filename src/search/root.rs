//! The root's moves: what is guessed and proved of each, and their order.

use std::cmp::Reverse;

use super::score::{DECIDED, MAX_GUESS, Proved, Score, WIN};

#[derive(Clone, Copy, Debug)]
pub struct RootMove<M> {
    pub play: M,
    /// The evaluation before any search.
    pub guess: Score,
    /// The latest pass's score. Only the leading moves' scores are more than upper bounds.
    pub score: Score,
    /// All that any pass or solver has proved. It only ever narrows.
    pub proved: Proved,
}

impl<M> RootMove<M> {
    /// `ending` is the move's score if it ends the game.
    pub fn new(play: M, guess: Score, ending: Option<Score>) -> Self {
        Self { play, guess, score: ending.unwrap_or(guess), proved: ending.map_or(Proved::NOTHING, Proved::exactly) }
    }

    /// The score to report. It is past [`DECIDED`] only if that is proved.
    fn worth(&self) -> Score {
        match self.proved {
            Proved { low, .. } if self.proved.wins() => low,
            Proved { high, .. } if self.proved.loses() => high,
            Proved { low, high } => self.score.clamp(-MAX_GUESS, MAX_GUESS).min(high).max(low),
        }
    }

    /// The least and most that a pass may make of this move. A `ceiling` that holds for every move
    /// is left out, so that in a lost position the guesses still pick the hardest defence.
    fn range(&self, ceiling: Score) -> (Score, Score) {
        let Proved { low, high } = self.proved;
        (low, if high == ceiling && low < high { WIN } else { high })
    }
}

/// Scores each move in turn, keeping the best `lines` at the front in order. `score_of` gets the
/// move's rank and the score it must beat, and returns `None` when time is up.
/// Returns whether every move was scored.
pub fn rank_moves<M: Copy>(
    moves: &mut [RootMove<M>],
    lines: usize,
    mut score_of: impl FnMut(usize, RootMove<M>, Score) -> Option<Score>,
) -> bool {
    let ceiling = moves.iter().map(|root| root.proved.high).max().unwrap_or(WIN);
    let value = |root: &RootMove<M>| {
        let (low, high) = root.range(ceiling);
        root.score.min(high).max(low)
    };
    for rank in 0..moves.len() {
        let alpha = if rank < lines { -WIN } else { value(&moves[lines - 1]) };
        let (low, high) = moves[rank].range(ceiling);
        if low < high && high > alpha {
            let Some(score) = score_of(rank, moves[rank], alpha) else { return false };
            moves[rank].score = score;
            // A score that does not beat alpha is only an upper bound, so it can prove a loss but no win.
            if score < -DECIDED {
                moves[rank].proved.narrow(Proved::at_most(score));
            } else if score > DECIDED.max(alpha) {
                moves[rank].proved.narrow(Proved::at_least(score));
            }
        }
        let score = value(&moves[rank]);
        if score > alpha {
            let place = moves[..rank.min(lines)].partition_point(|better| value(better) >= score);
            moves[place..=rank].rotate_right(1);
        }
    }
    true
}

/// Lets proofs overrule guesses among the first `lines` moves: wins come first, then moves that cannot
/// lose, then open ones, then losses. Moves that the proofs do not tell apart keep their order.
pub fn promote_proved<M: Copy>(moves: &mut [RootMove<M>], lines: usize) {
    let merit = |proved: Proved| match proved {
        _ if proved.wins() => (3, proved.low, proved.is_exact()),
        Proved { low: 0.., high } => (2, high.signum(), false),
        _ if proved.loses() => (0, proved.high, proved.is_exact()),
        _ => (1, 0, false),
    };
    let mut order: Vec<usize> = (0..moves.len()).collect();
    order.sort_by_key(|&rank| Reverse(merit(moves[rank].proved)));
    order[lines.min(moves.len())..].sort_unstable();
    let promoted: Vec<_> = order.into_iter().map(|rank| moves[rank]).collect();
    moves.copy_from_slice(&promoted);
}

/// The first `lines` moves with the scores to report. A guess never reads as better than the line above it.
pub fn leaders<M>(moves: &[RootMove<M>], lines: usize) -> impl Iterator<Item = (&RootMove<M>, Score)> {
    moves.iter().take(lines).scan(WIN, |above, root| {
        let worth = if root.proved.is_decided() { root.worth() } else { root.worth().min(*above) };
        // A guess of 0 is shown as 1, which would be above a draw.
        let worth = if worth == 0 && root.proved.low < 0 && root.proved.high.min(*above) <= 0 { -1 } else { worth };
        *above = worth;
        Some((root, worth))
    })
}
