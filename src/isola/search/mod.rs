//! Chooses a turn in a duel: iterative deepening, with the prover called in when the game looks decided.

mod blend;
mod line;
mod proofs;
mod root;
#[cfg(test)]
mod tests;
pub mod tree;

use std::sync::atomic::AtomicBool;

use line::Lines;
use proofs::Proofs;
use root::Root;
use tree::{PLY, Tree};

use super::eval::AnyEvaluator;
use super::proof::{ProofTable, Prover};
use super::rules::{Position, Rules, Turn};
use crate::platform::{RaiseOnDrop, with_helpers};
use crate::search::{Budget, DECIDED, ScoredLine, SearchParams, Table, promote_proved};

const TURN: i32 = 2 * PLY;
/// Once the prover has decided the best turns, the search gets as many nodes again and this many more.
/// It may find a quicker win or a longer defence.
const NODES_AFTER_PROOF: u64 = 50_000;

pub struct Deepening<'a, const N: usize> {
    pub rules: &'a Rules<N>,
    pub evaluator: &'a AnyEvaluator<'a, N>,
    pub table: Table<'a>,
    pub proofs: &'a ProofTable,
    /// The memory that induction may take.
    pub spare_bytes: usize,
    /// About how many nodes the search will be allowed.
    pub reach: u64,
}

impl<const N: usize> Deepening<'_, N> {
    /// The best lines of an unfinished game, however small the budget.
    pub fn choose(&self, position: &Position<N>, params: &SearchParams<Turn>) -> Vec<ScoredLine<Turn>> {
        let finished = AtomicBool::new(false);
        let (budget, only, max_depth) = (params.budget.until(&finished), params.only, params.depth as i32);
        // Helpers run ahead at other depths, and matter only through the table.
        let help = |id: usize| {
            let mut root = Root::new(self.tree(budget), position, only);
            let _ = (2..=max_depth).all(|depth| root.search(depth * TURN + PLY * (1 + (id as i32 - 1) % 3), 1));
        };
        with_helpers(if budget.is_spent() { 1 } else { params.threads }, help, || {
            let _end_the_helpers = RaiseOnDrop(&finished);
            self.deepen(position, params)
        })
    }

    fn deepen(&self, position: &Position<N>, params: &SearchParams<Turn>) -> Vec<ScoredLine<Turn>> {
        let mut root = Root::new(self.tree(params.budget), position, params.only);
        let mut proofs = params.proofs.then(|| Proofs::new(self, position, params));
        let (mut lines, mut enough_nodes) = (Vec::new(), u64::MAX);
        for depth in 1.. {
            let (started, job_started) = (root.tree.meter.counted(), params.budget.nodes());
            let complete = depth == 1 || root.search(depth as i32 * TURN, params.lines);
            root.tree.meter.poll();
            promote_proved(&mut root.moves, params.lines);
            if let Some(proofs) = &mut proofs {
                let spent = root.tree.meter.counted() - started;
                proofs.advance(&mut root, spent);
                promote_proved(&mut root.moves, params.lines);
            }
            let leaders = || root.moves.iter().take(params.lines);
            if leaders().all(|turn| turn.proved.is_decided()) && !root.loss_is_in_doubt() {
                enough_nodes = enough_nodes.min(2 * params.budget.nodes() + NODES_AFTER_PROOF);
            }
            let is_last = !complete
                || leaders().all(|turn| turn.score.abs() > DECIDED)
                || depth >= params.depth
                || params.soft_budget.is_spent()
                || params.budget.nodes() > enough_nodes;
            let allowance = params.soft_budget.with_nodes(2 * (params.budget.nodes() - job_started));
            lines = Lines { searcher: self, root: &root, earlier: &lines }.best(params.lines, allowance, is_last);
            params.announce(depth, root.tree.deepest_turn(), &lines);
            if is_last {
                break;
            }
        }
        lines
    }

    fn tree<'b>(&'b self, budget: Budget<'b>) -> Tree<'b, N> {
        Tree::new(self.rules, self.evaluator, self.table, budget.meter())
    }

    fn prover<'b>(&'b self, budget: Budget<'b>) -> Prover<'b, N> {
        Prover::new(self.rules, self.evaluator, self.proofs, budget.meter())
    }
}
