//! Proves who wins a duel, by depth-first search. [`claim`] has the argument for its shortcuts.

mod claim;
mod induction;
mod table;

use std::ops::ControlFlow::{self, Break, Continue};

pub use claim::Proof;
pub use induction::Induction;
pub use table::ProofTable;

use super::eval::width::{inlined_if_narrow, vectorised_if_narrow};
use super::eval::{AnyEvaluator, Candidate, Memo, State, Viewpoint};
use super::rules::{Position, Rules, Turn};
use crate::board::{Bits, Square};
use crate::platform::Cpu;
use crate::search::{Meter, Score};

/// Deeper lines are given up, which bounds the stack.
const MAX_TURNS: usize = 400;
/// A cross gains this much in the order of trial if every refutation so far has needed its square.
const SPOILER_BONUS: i32 = 150;

pub struct Prover<'a, const N: usize> {
    rules: &'a Rules<N>,
    evaluator: &'a AnyEvaluator<'a, N>,
    memo: Memo<N>,
    table: &'a ProofTable,
    meter: Meter<'a>,
    /// The candidates of every node on the current path.
    candidates: Vec<Candidate>,
    turns_played: usize,
    cpu: Cpu,
}

impl<'a, const N: usize> Prover<'a, N> {
    pub fn new(
        rules: &'a Rules<N>,
        evaluator: &'a AnyEvaluator<'a, N>,
        table: &'a ProofTable,
        meter: Meter<'a>,
    ) -> Self {
        Self {
            rules,
            evaluator,
            memo: Memo::default(),
            table,
            meter,
            candidates: Vec::new(),
            turns_played: 0,
            cpu: Cpu::best(),
        }
    }

    /// The proof of a duel, with the winning turn if it is the mover's. `None` if the budget ran out.
    pub fn solve(&mut self, position: &Position<N>) -> Option<(Proof<N>, Option<Turn>)> {
        let state = self.evaluator.state(position);
        let (proof, cross) = self.prove_turn(position, || state, true)?;
        Some((proof, proof.mover_wins.then_some(Turn { step: proof.square, cross })))
    }

    /// Also returns the cross that goes with a winning step. Most calls end in the table, before
    /// `state` is needed. `may_pass` is false after a pass, since two in a row could go on for ever.
    #[inline(always)]
    fn prove_turn(
        &mut self,
        position: &Position<N>,
        state: impl FnOnce() -> State,
        may_pass: bool,
    ) -> Option<(Proof<N>, Square)> {
        let (open, loss) = match inlined_if_narrow::<N, _>(
            #[inline(always)]
            || self.look_up(position),
        ) {
            Break(settled) => return Some(settled),
            Continue(unsettled) => unsettled,
        };
        if self.meter.expired() || self.turns_played == MAX_TURNS {
            return None;
        }
        let first = self.candidates.len();
        self.turns_played += 1;
        let result = self.search_steps(position, &state(), open, loss, may_pass);
        self.turns_played -= 1;
        self.candidates.truncate(first);
        result
    }

    /// The proof if the table or a finishing cross gives it. Else the open steps, and the others' refutation.
    #[inline(always)]
    fn look_up(&mut self, position: &Position<N>) -> ControlFlow<(Proof<N>, Square), (Bits<N>, Proof<N>)> {
        let from = position.piece(position.mover);
        let mut open = self.rules.steps(position);
        let mut loss = Proof::before_steps(self.rules, position, open);
        self.meter.spend(1);
        for step in open {
            let stepped = position.stepped(step);
            if let Some(cross) = Proof::finishing_cross(self.rules, &stepped) {
                return Break(self.win_by_step(position, step, &cross));
            }
            self.table.prefetch(&stepped);
        }
        for step in open {
            match self.table.get(self.rules, &position.stepped(step), from) {
                Some(cross) if cross.mover_wins => return Break(self.win_by_step(position, step, &cross)),
                Some(refutation) => {
                    loss.add_losing(step, &refutation);
                    open = open.without(step);
                }
                None => {}
            }
        }
        if !open.any() {
            return Break((Proof { needed: loss.needed.without(from), ..loss }, 0));
        }
        Continue((open, loss))
    }

    #[inline(always)]
    fn search_steps(
        &mut self,
        position: &Position<N>,
        state: &State,
        mut open: Bits<N>,
        mut loss: Proof<N>,
        may_pass: bool,
    ) -> Option<(Proof<N>, Square)> {
        vectorised_if_narrow::<N, _>(
            self.cpu,
            #[inline(always)]
            || {
                let first = self.guess(position, state, open, false);
                while let Some(Candidate { square: step, guess }) = self.best_candidate(first, open, open) {
                    open = open.without(step);
                    let (stepped, started) = (position.stepped(step), self.meter.counted());
                    let proof = self.search_crosses(
                        &stepped,
                        &self.evaluator.after_step(&self.memo, state, &stepped),
                        may_pass,
                        guess < 0,
                    )?;
                    self.table.put(self.rules, &stepped, &proof, self.meter.counted() - started);
                    if proof.mover_wins {
                        return Some(self.win_by_step(position, step, &proof));
                    }
                    loss.add_losing(step, &proof);
                }
                // The square left is empty after any step, so it is not needed before.
                Some((Proof { needed: loss.needed.without(position.piece(position.mover)), ..loss }, 0))
            },
        )
    }

    #[inline(always)]
    fn win_by_step(&self, position: &Position<N>, step: Square, cross: &Proof<N>) -> (Proof<N>, Square) {
        let from = position.piece(position.mover);
        let crossed = if position.empty.contains(cross.square) { cross.square } else { from };
        (Proof::winning_step(self.rules, from, step, cross), crossed)
    }

    /// Tries the best guess, then the pass, then the crosses that the pass leaves in doubt.
    /// In a position that looks lost, the pass comes first.
    #[inline(always)]
    fn search_crosses(
        &mut self,
        stepped: &Position<N>,
        state: &State,
        may_pass: bool,
        looks_lost: bool,
    ) -> Option<Proof<N>> {
        let first = self.candidates.len();
        let (evaluator, mut open) = (self.evaluator, self.rules.crosses(stepped));
        let mut loss = Proof::loss(!Bits::NONE);
        // A cross that saves the game probably spoils every refutation found so far.
        let mut always_needed = open;
        let (mut pass_untried, mut pass_loses, mut guessed) = (may_pass, false, false);
        let result = loop {
            let passes = pass_untried && (looks_lost || guessed);
            if !passes && !std::mem::replace(&mut guessed, true) {
                self.guess(stepped, state, open, true);
            }
            let cross =
                if passes { None } else { self.best_candidate(first, open, always_needed).map(|best| best.square) };
            if !passes && cross.is_none() {
                // Without the pass, nothing is known of crossing squares that are not here now.
                break if pass_loses { loss } else { Proof { allowed: stepped.empty, ..loss } };
            }
            let next = Position {
                mover: stepped.next_player(),
                empty: cross.map_or(stepped.empty, |square| stepped.empty.without(square)),
                ..*stepped
            };
            let next_state = || cross.map_or(*state, |square| evaluator.after_cross(state, stepped, square));
            let (reply, _) = self.prove_turn(&next, next_state, !passes)?;
            pass_untried &= !passes;
            if !reply.mover_wins {
                match cross.or((open & !reply.needed).first()) {
                    Some(square) => break Proof::winning_cross(square, &reply),
                    None => continue,
                }
            }
            if let Some(square) = cross {
                loss.add_losing(square, &reply);
                (open, always_needed) = (open.without(square), always_needed & reply.needed);
            }
            if !pass_loses && reply.covers(stepped.empty) {
                loss.add_losing_pass(&reply);
                (open, pass_untried, pass_loses) = (open & reply.needed, false, true);
            }
        };
        self.candidates.truncate(first);
        Some(result)
    }

    /// Pushes a candidate for each of `squares`, and returns where they start. One alone needs no guess.
    #[inline(always)]
    fn guess(&mut self, position: &Position<N>, state: &State, squares: Bits<N>, has_stepped: bool) -> usize {
        let first = self.candidates.len();
        if has_stepped && squares.count() <= 1 {
            self.candidates.extend(squares.first().map(|square| Candidate { square, guess: 0 }));
        } else {
            let at = Viewpoint { position, state };
            self.evaluator.push_guesses(
                (self.cpu, &self.memo),
                at,
                has_stepped,
                (squares, Score::MAX),
                &mut self.candidates,
            );
        }
        self.meter.spend((self.candidates.len() - first) as u64);
        first
    }

    /// The best of this node's candidates that is in `open`, leaning towards `preferred`.
    #[inline(always)]
    fn best_candidate(&self, first: usize, open: Bits<N>, preferred: Bits<N>) -> Option<Candidate> {
        let merit = |candidate: &Candidate| {
            candidate.guess + if preferred.contains(candidate.square) { SPOILER_BONUS } else { 0 }
        };
        self.candidates[first..].iter().copied().filter(|candidate| open.contains(candidate.square)).max_by_key(merit)
    }
}
