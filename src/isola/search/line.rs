//! The play expected after each leading turn. A proved line is played out to the end of the game.

use super::root::Root;
use super::tree::{Node, PLY};
use super::{Deepening, TURN};
use crate::isola::eval::Candidate;
use crate::isola::proof::Induction;
use crate::isola::rules::Turn;
use crate::platform::Cpu;
use crate::search::{Budget, DECIDED, MAX_GUESS, Score, ScoredLine, Verdict, WIN, leaders};

/// The most turns of a line that is not proved.
const GUESSED_TURNS: usize = 12;
/// Uncounted nodes for finishing the proved lines of a pass, and of the last pass.
const GRACE_NODES: (u64, u64) = (10_000, 100_000);

pub struct Lines<'a, const N: usize> {
    pub searcher: &'a Deepening<'a, N>,
    pub root: &'a Root<'a, N>,
    /// The last pass's lines, which need not be played out again.
    pub earlier: &'a [ScoredLine<Turn>],
}

impl<const N: usize> Lines<'_, N> {
    pub fn best(&self, count: usize, budget: Budget, is_last: bool) -> Vec<ScoredLine<Turn>> {
        budget.aside(if is_last { GRACE_NODES.1 } else { GRACE_NODES.0 }, |grace| {
            let mut lines = Vec::new();
            for (turn, worth) in leaders(&self.root.moves, count) {
                let worth = if self.root.loss_is_in_doubt() { -MAX_GUESS } else { worth };
                let (verdict, mut moves) = (Verdict::of(worth, 2), vec![turn.play]);
                if worth.abs() > DECIDED {
                    let earlier =
                        self.earlier.iter().find(|line| line.moves[0] == turn.play && line.verdict == verdict);
                    moves = earlier.map_or(moves, |line| line.moves.clone());
                    [budget, grace].into_iter().for_each(|budget| self.finish(&mut moves, worth, budget));
                }
                if moves.len() == 1 {
                    self.guess_on(&mut moves, grace);
                }
                lines.push(ScoredLine { verdict, moves });
            }
            lines
        })
    }

    fn after(&self, node: &Node<N>, turn: Turn) -> Node<N> {
        self.root.tree.child(&self.root.tree.child(node, turn.step), turn.cross)
    }

    fn is_over(&self, node: &Node<N>) -> bool {
        !self.root.tree.legal(node).any()
    }

    /// Adds the turns that the table remembers, and a reply even if it has none.
    fn guess_on(&self, moves: &mut Vec<Turn>, grace: Budget) {
        let mut node = self.after(&self.root.node, moves[0]);
        while !self.is_over(&node) && moves.len() < GUESSED_TURNS {
            let Some(turn) =
                self.remembered(&node).or_else(|| (moves.len() == 1).then(|| self.guessed(&node, grace))?)
            else {
                return;
            };
            moves.push(turn);
            node = self.after(&node, turn);
        }
    }

    fn remembered(&self, node: &Node<N>) -> Option<Turn> {
        let tree = &self.root.tree;
        let step = tree.remembered(node)?;
        Some(Turn { step, cross: tree.remembered(&tree.child(node, step))? })
    }

    /// The turn that looks best without a search, whatever the budget.
    fn guessed(&self, node: &Node<N>, budget: Budget) -> Option<Turn> {
        let best = |guesses: Vec<Candidate>| guesses.into_iter().max_by_key(|candidate| candidate.guess);
        let (mover, mut tree) = (node.position.mover, self.searcher.tree(budget));
        let step = best(tree.guesses(node, tree.legal(node)))?.square;
        let stepped = tree.child(node, step);
        let crosses = tree.likely_crosses(&stepped.position, node.position.piece(mover), 0);
        Some(Turn { step, cross: best(tree.guesses(&stepped, crosses))?.square })
    }

    /// Continues a line that is proved to be `worth` that much. Whatever the loser plays, the proof holds.
    fn finish(&self, moves: &mut Vec<Turn>, worth: Score, budget: Budget) {
        let mut node = moves.iter().fold(self.root.node, |node, &turn| self.after(&node, turn));
        while !self.is_over(&node) {
            let turn = match moves.len().is_multiple_of(2) == (worth > 0) {
                true => self.winning(&node, worth.abs(), budget),
                false => self.remembered(&node).or_else(|| budget.aside(0, |free| self.guessed(&node, free))),
            };
            let Some(turn) = turn else { return };
            moves.push(turn);
            node = self.after(&node, turn);
        }
    }

    /// A turn that is proved to reach `score`. Whichever of the search, the prover and induction
    /// proved the line can do so again, and the first two from their tables.
    fn winning(&self, node: &Node<N>, score: Score, budget: Budget) -> Option<Turn> {
        let (rules, position) = (self.searcher.rules, &node.position);
        let finishing = |step| Some(Turn { step, cross: rules.finishing_cross(&position.stepped(step))? });
        let turns_left = ((WIN - score - node.ply + 2) / 4) as u16;
        // Each turn crosses a square, so with few left even the slowest win is in time.
        // The pieces' own squares can be crossed too, if they have fixed homes to move to.
        let slowest = (rules.crosses(position).count() + rules.fixed().count().min(2)).div_ceil(2) as u16;
        let by_prover = || {
            let (proof, win) = self.searcher.prover(budget.share(25)).solve(position)?;
            win.filter(|_| proof.turns.min(slowest) <= turns_left)
        };
        let by_induction = || {
            let plan = Induction::within(rules, position, self.searcher.spare_bytes)?;
            let is_useful = plan.max_turns().min(slowest) <= turns_left && plan.nodes() <= budget.nodes_left();
            is_useful.then(|| plan.solve(&mut budget.meter(), Cpu::best())?)?
        };
        let mut deeper = (2..=2 * i32::from(turns_left) + 2).take_while(|_| !budget.is_spent());
        (rules.steps(position).into_iter().find_map(finishing))
            .or_else(|| self.by_search(node, TURN + PLY, score, budget))
            .or_else(by_prover)
            .or_else(by_induction)
            .or_else(|| deeper.find_map(|turns| self.by_search(node, 2 * turns * TURN, score, budget)))
    }

    fn by_search(&self, node: &Node<N>, depth: i32, score: Score, budget: Budget) -> Option<Turn> {
        let mut tree = self.searcher.tree(budget);
        let mut reaching = |node: &Node<N>| {
            let (found, square) = tree.search(node, depth, score - 1, score);
            (found >= score && !tree.meter.expired()).then_some(square)
        };
        let step = reaching(node)?;
        Some(Turn { step, cross: reaching(&self.root.tree.child(node, step))? })
    }
}
