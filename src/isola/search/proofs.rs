//! Calls the prover and induction during a duel's search, and writes what they prove into the root.

use super::Deepening;
use super::root::Root;
use crate::isola::proof::Induction;
use crate::isola::rules::{Position, Turn};
use crate::platform::Cpu;
use crate::search::{Budget, Proved, RootMove, Score, SearchParams, WIN};

/// A proof is attempted when the score is this far from even, or when this few squares are empty.
const LOPSIDED: Score = 250;
const FEW_EMPTY: usize = 22;
/// Induction starts once the search has failed to decide the game in this fraction of its nodes.
const INDUCTION_WAIT: u64 = 16;

pub struct Proofs<'a, const N: usize> {
    searcher: &'a Deepening<'a, N>,
    position: &'a Position<N>,
    params: &'a SearchParams<'a, Turn>,
    /// Until it has been tried.
    induction: Option<Induction>,
}

impl<'a, const N: usize> Proofs<'a, N> {
    pub fn new(searcher: &'a Deepening<'a, N>, position: &'a Position<N>, params: &'a SearchParams<Turn>) -> Self {
        Self {
            searcher,
            position,
            params,
            induction: Induction::within(searcher.rules, position, searcher.spare_bytes),
        }
    }

    /// Tries to decide the leading turns. The prover gets as many nodes as the last pass `spent`.
    pub fn advance(&mut self, root: &mut Root<N>, spent: u64) {
        let (budget, best) = (self.params.budget, root.moves[0]);
        if root.moves.iter().take(self.params.lines).all(|turn| turn.proved.is_decided()) {
            return;
        }
        let (nodes, reach) = (budget.nodes(), self.searcher.reach);
        let is_due = |plan: &mut Induction| nodes >= plan.nodes() / INDUCTION_WAIT && nodes + plan.nodes() <= reach;
        if let Some(plan) = self.induction.take_if(is_due) {
            if let Some(wins) = plan.winning_turns(&mut budget.meter(), Cpu::best()) {
                self.record_every_turn(&mut root.moves, &wins, plan.max_turns());
                root.partial = false;
            }
        } else if !self.params.only.is_empty() || best.proved.is_decided() {
            self.prove_leaders(&mut root.moves, budget.with_nodes(spent));
        } else if self.looks_decided(&best) {
            self.prove_position(root, budget.with_nodes(spent));
        }
    }

    fn looks_decided(&self, turn: &RootMove<Turn>) -> bool {
        turn.score.abs() >= LOPSIDED || self.position.empty.count() <= FEW_EMPTY
    }

    /// `wins` is in the order of the rules: by step, then by cross.
    fn record_every_turn(&self, moves: &mut Vec<RootMove<Turn>>, wins: &[Turn], turns: u16) {
        for root in moves.iter_mut() {
            let found = wins.binary_search_by_key(&(root.play.step, root.play.cross), |win| (win.step, win.cross));
            root.proved.narrow(if found.is_ok() { win_within(turns) } else { loss_within(turns) });
        }
        if self.params.only.is_empty() {
            wins.iter().take(self.params.lines).for_each(|&win| record_win(moves, win, turns));
        }
    }

    /// One proof of the position costs far less than one for each turn.
    fn prove_position(&self, root: &mut Root<N>, budget: Budget) {
        match self.searcher.prover(budget).solve(self.position) {
            Some((proof, Some(win))) => record_win(&mut root.moves, win, proof.turns),
            Some((proof, None)) => {
                root.moves.iter_mut().for_each(|turn| turn.proved.narrow(loss_within(proof.turns)));
                root.partial = false;
            }
            None => {}
        }
    }

    /// Proves turns one by one, best first. Each that loses makes way for another.
    fn prove_leaders(&self, moves: &mut [RootMove<Turn>], budget: Budget) {
        let (mut prover, mut wanted) = (self.searcher.prover(budget), self.params.lines);
        for turn in moves {
            if !turn.proved.is_decided() && self.looks_decided(turn) {
                let Some((reply, _)) = prover.solve(&self.searcher.rules.play(self.position, turn.play)) else {
                    return;
                };
                turn.proved.narrow(if reply.mover_wins {
                    loss_within(reply.turns)
                } else {
                    win_within(reply.turns + 1)
                });
            }
            wanted -= usize::from(!turn.proved.loses());
            if wanted == 0 {
                return;
            }
        }
    }
}

/// Lists the turn first if a large board's root had left it out.
fn record_win(moves: &mut Vec<RootMove<Turn>>, win: Turn, turns: u16) {
    match moves.iter_mut().find(|turn| turn.play == win) {
        Some(listed) => listed.proved.narrow(win_within(turns)),
        None => moves.push(RootMove { proved: win_within(turns), ..RootMove::new(win, 0, None) }),
    }
}

/// The mover wins by the cross of its own last turn. A round is four plies.
fn win_within(turns: u16) -> Proved {
    Proved::at_least(WIN - (4 * Score::from(turns) - 2))
}

fn loss_within(turns: u16) -> Proved {
    Proved::at_most(4 * Score::from(turns) - WIN)
}
