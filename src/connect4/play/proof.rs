//! Asks the exact solver about the root's drops, and keeps every bound that it gives.

use super::careful_drops;
use crate::connect4::board::Board;
use crate::connect4::solver::{Bounds, ExactScore, STRONG, Solver, win_with};
use crate::search::{Budget, Proved, RootMove, Score, WIN};

/// Uncounted nodes for finding the drop behind a result that was proved just as the budget ended.
const GRACE_NODES: u64 = 2000;

pub struct Proofs<'a> {
    pub board: &'a Board,
    pub solver: &'a Solver,
    /// How many of the best drops need a score.
    pub lines: usize,
    /// Whether the best of the root's drops is the best on the board.
    pub has_best_drop: bool,
}

impl Proofs<'_> {
    /// Narrows the bounds on `drops`. Returns whether the best ones and their exact scores are now known.
    pub fn advance(&self, drops: &mut Vec<RootMove<usize>>, budget: Budget) -> bool {
        if self.has_best_drop && !is_settled(drops, 1) {
            self.prove_best(drops, budget.share(if self.lines == 1 { 100 } else { 50 }));
        }
        if self.lines > 1 || !self.has_best_drop {
            self.prove_each(drops, budget);
        }
        is_settled(drops, self.lines)
    }

    /// Solves the position itself, which costs far less than solving each drop, and then finds the drop.
    fn prove_best(&self, drops: &mut Vec<RootMove<usize>>, budget: Budget) {
        let best = self.solver.solve(self.board, STRONG, budget.share(85));
        let proved = self.proved(best);
        drops.iter_mut().for_each(|drop| drop.proved.narrow(Proved::at_most(proved.high)));
        if best.low >= 0 || best.low == best.high {
            // Any win is worth more than the quickest, and is easier to find.
            for target in [best.low.min(1), best.low] {
                if !self.find_drop(drops, target, budget) {
                    budget.aside(GRACE_NODES, |grace| self.find_drop(drops, target, grace));
                }
            }
        }
        if self.lines == 1 && drops.iter().any(|drop| drop.proved.high >= proved.low) {
            drops.retain(|drop| drop.proved.high >= proved.low);
        }
    }

    /// Looks for a drop that scores `target`, given that one does. Each gets a growing allowance, so a
    /// proof that is already in the table is found before a hard refutation is attempted.
    fn find_drop(&self, drops: &mut [RootMove<usize>], target: ExactScore, budget: Budget) -> bool {
        let (window, needed) = (Bounds { low: target - 1, high: target }, self.score(target));
        let mut allowance = 64u64;
        loop {
            for index in 0..drops.len() {
                let mut open = drops.iter_mut().filter(|drop| drop.proved.high >= needed);
                if let (Some(last), None) = (open.next(), open.next()) {
                    last.proved.narrow(Proved::at_least(needed));
                }
                if drops.iter().any(|drop| drop.proved.low >= needed) {
                    return true;
                }
                if drops[index].proved.high >= needed {
                    self.solve(&mut drops[index], window, budget.with_nodes(allowance));
                }
            }
            if budget.is_spent() || drops.iter().all(|drop| drop.proved.high < needed) {
                return drops.iter().any(|drop| drop.proved.low >= needed);
            }
            allowance = allowance.saturating_mul(8);
        }
    }

    /// Shares the budget among the drops that could still be among the best, so that a hard one holds up no other.
    fn prove_each(&self, drops: &mut [RootMove<usize>], budget: Budget) {
        loop {
            let open: Vec<_> = (0..drops.len()).filter(|&at| open_above(drops, at, self.lines).is_some()).collect();
            for (done, &index) in open.iter().enumerate() {
                if let Some(floor) = open_above(drops, index, self.lines) {
                    let window = Bounds { low: self.exact(floor), ..STRONG };
                    self.solve(&mut drops[index], window, budget.share(100 / (open.len() - done) as u32));
                }
            }
            if open.is_empty() || budget.is_spent() {
                return;
            }
        }
    }

    fn solve(&self, drop: &mut RootMove<usize>, window: Bounds, budget: Budget) {
        drop.proved.narrow(self.proved(self.solver.solve_column(self.board, drop.play, window, budget)));
    }

    /// Continues `play`, whose first drop is proved to be `worth` that much, towards the end of the game.
    pub fn finish(&self, play: &mut Vec<usize>, worth: Score, budget: Budget) {
        let (mut board, mut target) = (self.board.clone(), self.exact(worth));
        for &column in play.iter() {
            board.play(column);
            target = -target;
        }
        while !board.is_over() {
            let careful = careful_drops(&board, &board.playable().collect::<Vec<_>>());
            let column = match careful[..] {
                [only] => Some(only),
                // Whatever the loser plays, the proof holds. Its longest defence only makes the better line.
                _ if target < 0 => self
                    .solver
                    .column_reaching(&board, &careful, target, budget.share(50))
                    .or(careful.get(careful.len() / 2).copied()),
                _ => self.solver.column_reaching(&board, &careful, target, budget),
            };
            let Some(column) = column else { return };
            play.push(column);
            board.play(column);
            target = -target;
        }
    }

    fn proved(&self, bounds: Bounds) -> Proved {
        Proved { low: self.score(bounds.low), high: self.score(bounds.high) }
    }

    /// The solver counts from the full board, and the search counts plies from the root.
    fn score(&self, exact: ExactScore) -> Score {
        let left = self.board.fillable() as i32;
        match exact {
            0 => 0,
            1.. => WIN - (2 * (win_with(left) - exact) + 1).max(0),
            _ => (2 * (win_with(left - 1) + exact) + 2).max(0) - WIN,
        }
    }

    fn exact(&self, score: Score) -> ExactScore {
        score.signum() * win_with(self.board.fillable() as i32 + 1 - (WIN - score.abs()))
    }
}

fn is_settled(drops: &[RootMove<usize>], lines: usize) -> bool {
    (0..drops.len()).all(|index| open_above(drops, index, lines).is_none())
}

/// The score that a drop must beat to be among the best `lines`, unless its place or score is known.
fn open_above(drops: &[RootMove<usize>], index: usize, lines: usize) -> Option<Score> {
    let mut lows: Vec<Score> = (0..drops.len()).filter(|&at| at != index).map(|at| drops[at].proved.low).collect();
    lows.sort_unstable();
    let (floor, proved) = (lows.into_iter().nth_back(lines - 1).unwrap_or(-WIN), drops[index].proved);
    (!proved.is_exact() && proved.high > floor).then_some(floor)
}
