//! Alpha-beta to a given depth. It chooses steps in play, and tells the prover what to try first.
//!
//! > A win above alpha, and a loss below beta, are proofs.
//!
//! Guesses stop short of [`DECIDED`]. Late steps are searched less deeply, but only those that are
//! proved to lose, or are copies of others, are left out.

use super::board::Node;
use super::search::{MAX_PLIES, Search};
use super::table::Key;
use crate::board::Square;
use crate::isola::eval::width::vectorised_if_narrow;
use crate::search::{DECIDED, Entry, Score, WIN};

/// The depth that the best guess costs.
pub const PLY: i32 = 16;
/// A race is run to its end if one side has at most this many steps.
const SHORT_RACE: usize = 16;

impl<const N: usize> Search<'_, N> {
    /// The score for the mover, and the best step if one was searched. Neither means anything once the meter has expired.
    pub fn score(&mut self, node: &Node<N>, ply: usize, depth: i32, window: (Score, Score)) -> (Score, Option<Square>) {
        vectorised_if_narrow::<N, _>(
            self.cpu,
            #[inline(always)]
            || {
                let win = WIN - ply as Score;
                if let Some(race) = if node.is_apart { self.race(node, SHORT_RACE) } else { None } {
                    let end = win - 2 * race.steps as Score;
                    return (if race.mover_wins { end - 1 } else { -end }, None);
                }
                if depth <= 0 || ply >= MAX_PLIES {
                    return (node.guess.into(), None);
                }
                let first = self.children.len();
                let best = self.score_steps(node, ply, depth, window);
                self.children.truncate(first);
                best
            },
        )
    }

    #[inline(always)]
    fn score_steps(
        &mut self,
        node: &Node<N>,
        ply: usize,
        depth: i32,
        (mut alpha, beta): (Score, Score),
    ) -> (Score, Option<Square>) {
        let (hash, win) = (Key::duel(node).hash(), WIN - ply as Score);
        self.deepest = self.deepest.max(ply + 1);
        if depth > PLY {
            self.scores.prefetch(hash);
        }
        let steps = match self.safe_steps(node) {
            Err(step) => return (win - 1, Some(step)),
            Ok(steps) if !steps.any() => {
                let plies = if self.board.exits(node.me, node.empty).any() { 2 } else { 0 };
                return (plies - win, None);
            }
            Ok(steps) => steps,
        };
        let entry = if depth > PLY { self.scores.get(hash, ply as i32) } else { None };
        let entry = entry.filter(|entry| steps.contains(entry.best));
        if let Some(entry) = entry.filter(|entry| entry.settles(depth, alpha, beta)) {
            return (entry.score, Some(entry.best));
        }
        let first = self.children.len();
        self.push_children(node, steps);
        let least = self.children[first..].iter().map(|child| child.guess).min().unwrap_or(0);
        let cost = if steps.count() == 1 { PLY / 2 } else { PLY };
        let (first_alpha, mut best, mut is_first) = (alpha, (-WIN, 0), true);
        while let Some(child) = self.next_child(first, entry.map(|entry| entry.best)) {
            let reduction = (!is_first).then_some(reduction(Score::from(child.guess - least)));
            let score = self.score_child(&child, ply + 1, depth - cost, reduction, (alpha, beta));
            if self.meter.expired() {
                return (0, None);
            }
            if score > best.0 {
                (best, alpha) = ((score, child.foe), alpha.max(score));
            }
            if alpha >= beta {
                break;
            }
            is_first = false;
        }
        if depth > PLY {
            let (score, is_lower, is_upper) = (best.0, best.0 > first_alpha, best.0 < beta);
            self.scores.put(hash, ply as i32, Entry { score, depth, best: best.1, is_lower, is_upper });
        }
        (best.0, Some(best.1))
    }

    /// The step that the table holds for a node. It may not be legal.
    pub fn remembered(&self, node: &Node<N>) -> Option<Square> {
        self.scores.get(Key::duel(node).hash(), 0).map(|entry| entry.best)
    }

    /// The score for whoever stepped into `child`. With a reduction it must first beat alpha in a cheaper search.
    #[inline(always)]
    pub fn score_child(
        &mut self,
        child: &Node<N>,
        ply: usize,
        depth: i32,
        reduction: Option<i32>,
        (alpha, beta): (Score, Score),
    ) -> Score {
        if depth <= 0 && !child.is_apart {
            return -Score::from(child.guess);
        }
        if let Some(reduction) = reduction {
            let mut score = -self.score(child, ply, depth - reduction, (-alpha - 1, -alpha)).0;
            if score > alpha && score < DECIDED && reduction > 0 {
                score = -self.score(child, ply, depth, (-alpha - 1, -alpha)).0;
            }
            if score <= alpha || score >= beta {
                return score;
            }
        }
        -self.score(child, ply, depth, (-beta, -alpha)).0
    }
}

/// The depth that a step pays for not being the first, and for how far its guess is behind the best.
#[inline(always)]
pub fn reduction(behind: Score) -> i32 {
    PLY + behind * 5 / 16
}
