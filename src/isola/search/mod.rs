//! Chooses a turn: iterative deepening, with the prover called in when the game looks decided.

pub mod tree;

use std::sync::atomic::AtomicBool;

use tree::{Node, PLY, Tree};

use super::eval::{Candidate, Evaluator};
use super::proof::{Induction, ProofTable, Prover};
use super::rules::{Position, Rules, Turn};
use crate::platform::{Cpu, RaiseOnDrop, with_helpers};
use crate::search::{Budget, DECIDED, RootMove, Score, ScoredLine, SearchParams, Table, Verdict, WIN, rank_moves};

const TURN: i32 = 2 * PLY;
/// Up to this many turns are all listed at the root, whatever the budget. A flat 8x8 has fewer.
const SMALL_ROOT: usize = 512;
/// A proof is attempted when the score is this far from even, or when this few squares are empty.
const LOPSIDED: Score = 250;
const FEW_EMPTY: usize = 22;
/// Induction starts once the search has failed to decide the game in this fraction of its nodes.
const INDUCTION_WAIT: u64 = 16;

pub struct Deepening<'a, const N: usize, E> {
    pub rules: &'a Rules<N>,
    pub evaluator: &'a E,
    pub table: Table<'a>,
    pub proofs: &'a ProofTable,
    /// The memory that induction may take.
    pub spare_bytes: usize,
    /// About how many nodes the search will be allowed.
    pub reach: u64,
}

impl<const N: usize, E: Evaluator<N>> Deepening<'_, N, E> {
    /// The best line of an unfinished game, however small the budget.
    pub fn choose(&self, position: &Position<N>, params: &SearchParams<Turn>) -> Vec<ScoredLine<Turn>> {
        let finished = AtomicBool::new(false);
        let (budget, only, max_depth) =
            (params.budget.until(&finished), params.only, max_depth(position, params) as i32);
        // Helpers run ahead at other depths, and matter only through the table.
        let help = |id: usize| {
            let mut root = Root::new(self, position, only, budget);
            let _ = (2..=max_depth).all(|depth| root.search(depth * TURN + PLY * (1 + (id as i32 - 1) % 3), 1));
        };
        with_helpers(if budget.is_spent() { 1 } else { params.threads }, help, || {
            let _end_the_helpers = RaiseOnDrop(&finished);
            self.deepen(position, params)
        })
    }

    fn deepen(&self, position: &Position<N>, params: &SearchParams<Turn>) -> Vec<ScoredLine<Turn>> {
        let mut root = Root::new(self, position, params.only, params.budget);
        let may_prove = params.proofs && position.is_duel() && params.only.is_empty() && params.lines == 1;
        let mut induction = may_prove.then(|| Induction::within(self.rules, position, self.spare_bytes)).flatten();
        let mut proved: Option<ScoredLine<Turn>> = None;
        // After a proof, a little more search may find a quicker win or a longer defence.
        let mut enough_nodes = u64::MAX;
        for depth in 1.. {
            let started = root.tree.meter.counted();
            let complete = depth == 1 || root.search(depth as i32 * TURN, params.lines);
            root.tree.meter.poll();
            let (score, spent) = (root.moves[0].score, root.tree.meter.counted() - started);
            let mut lines = root.lines(params.lines);
            let looks_decided = score.abs() >= LOPSIDED || position.empty.count() <= FEW_EMPTY;
            if may_prove && proved.is_none() && score.abs() < DECIDED {
                let nodes = params.budget.nodes();
                let plan = induction
                    .take_if(|plan| nodes >= plan.nodes() / INDUCTION_WAIT && nodes + plan.nodes() <= self.reach);
                let proof = match plan {
                    Some(plan) => {
                        plan.solve(&mut params.budget.meter(), Cpu::best()).map(|win| (win, plan.max_turns()))
                    }
                    None if looks_decided => self.prove(position, params.budget.with_nodes(spent)),
                    None => None,
                };
                proved = proof.map(|(win, turns)| proved_line(win, turns, &lines[0]));
                enough_nodes = if proved.is_some() { 2 * params.budget.nodes() + 50_000 } else { u64::MAX };
            }
            if let Some(proof) = &proved {
                merge_proof(&mut lines[0], proof);
            }
            params.announce(depth, depth, &lines);
            let decided = root.moves.iter().take(params.lines).all(|best| best.score.abs() > DECIDED);
            if !complete
                || decided
                || depth >= max_depth(position, params)
                || params.soft_budget.is_spent()
                || params.budget.nodes() > enough_nodes
            {
                return lines;
            }
        }
        unreachable!("the depth is bounded")
    }

    /// The winning turn if there is one, and the most turns that the winner needs.
    fn prove(&self, position: &Position<N>, budget: Budget) -> Option<(Option<Turn>, u16)> {
        let (proof, win) = Prover::new(self.rules, self.evaluator, self.proofs, budget.meter()).solve(position)?;
        Some((win, proof.turns))
    }
}

fn proved_line(win: Option<Turn>, turns: u16, best: &ScoredLine<Turn>) -> ScoredLine<Turn> {
    match win {
        Some(turn) => ScoredLine { verdict: Verdict::Mate(turns.into()), moves: vec![turn] },
        None => ScoredLine { verdict: Verdict::Mate(-i32::from(turns)), moves: best.moves.clone() },
    }
}

/// With three or more players the search looks one round ahead. Any further, and rivals who all
/// gang up would seem to win whatever the mover does, which makes for worse play.
fn max_depth<const N: usize>(position: &Position<N>, params: &SearchParams<Turn>) -> u32 {
    if position.is_duel() { params.depth } else { params.depth.min(position.active.count_ones()) }
}

/// A proved win replaces the search's line unless that is as quick. A proved loss only labels it.
fn merge_proof(line: &mut ScoredLine<Turn>, proof: &ScoredLine<Turn>) {
    match (line.verdict, proof.verdict) {
        (Verdict::Mate(found), Verdict::Mate(proved)) if found.abs() <= proved.abs() => {}
        (_, Verdict::Mate(1..)) => *line = proof.clone(),
        _ => line.verdict = proof.verdict,
    }
}

// A sort within generic code would be compiled again for each width.
fn sort_by_guess(steps: &mut [Candidate]) {
    steps.sort_by_key(|step| -step.guess);
}

fn sort_by_score(moves: &mut [RootMove<Turn>]) {
    moves.sort_by_key(|turn| -turn.score);
}

/// One thread's list of the root's turns, best first.
struct Root<'a, const N: usize, E: Evaluator<N>> {
    tree: Tree<'a, N, E>,
    node: Node<N, E::State>,
    moves: Vec<RootMove<Turn>>,
    /// Whether a large board's unlikely crosses are still unlisted.
    partial: bool,
}

impl<'a, const N: usize, E: Evaluator<N>> Root<'a, N, E> {
    fn new(searcher: &Deepening<'a, N, E>, position: &Position<N>, only: &[Turn], budget: Budget<'a>) -> Self {
        let tree = Tree::new(searcher.rules, searcher.evaluator, searcher.table, position.mover, budget.meter());
        let partial = only.is_empty() && tree.rules.steps(position).count() * position.empty.count() > SMALL_ROOT;
        let mut root = Self { node: tree.root(*position), tree, moves: Vec::new(), partial };
        root.list_turns(only);
        root
    }

    /// Lists turns with their guesses, best step first, so that a short budget still finds a good one.
    fn list_turns(&mut self, only: &[Turn]) {
        let (tree, position) = (&mut self.tree, &self.node.position);
        let mut steps = tree.guesses(&self.node, tree.legal(&self.node));
        sort_by_guess(&mut steps);
        self.moves.clear();
        for Candidate { square: step, .. } in steps {
            let stepped = tree.child(&self.node, step);
            let crosses = match (only, self.partial) {
                ([], true) => tree.likely_crosses(&stepped.position, position.piece(position.mover), 2 * TURN),
                ([], false) => tree.legal(&stepped),
                _ => only.iter().filter(|turn| turn.step == step).map(|turn| turn.cross).collect(),
            };
            for Candidate { square: cross, guess } in tree.guesses(&stepped, crosses) {
                let score = tree.ending(&tree.rules.cross(stepped.position, cross), position.mover, 2).unwrap_or(guess);
                self.moves.push(RootMove { play: Turn { step, cross }, guess, score });
            }
            if N > 2 && tree.meter.expired() && !self.moves.is_empty() {
                self.partial = true;
                break;
            }
        }
        sort_by_score(&mut self.moves);
    }

    /// One pass at `depth`. Returns whether it finished.
    fn search(&mut self, depth: i32, lines: usize) -> bool {
        let best_guess = self.moves.iter().map(|turn| turn.guess).max().unwrap_or(0);
        let (tree, node) = (&mut self.tree, &self.node);
        let complete = rank_moves(&mut self.moves, lines, |rank, turn, alpha| {
            if turn.score.abs() > DECIDED && (turn.score > 0 || turn.score <= alpha) {
                return Some(turn.score);
            }
            let leads = rank < lines;
            let reduction = if leads { 0 } else { tree::reduction(rank, best_guess - turn.guess) };
            let cross = Candidate { square: turn.play.cross, guess: turn.guess };
            if reduction >= depth - TURN && turn.guess <= alpha {
                return Some(turn.guess);
            }
            let stepped = tree.child(node, turn.play.step);
            let score = tree.search_move(&stepped, cross, depth - TURN, reduction, (alpha, WIN), leads);
            (!tree.meter.expired()).then_some(score)
        });
        if complete && self.partial && self.moves[0].score < -DECIDED {
            let longest_defence = self.moves[0];
            self.partial = false;
            self.list_turns(&[]);
            self.moves.retain(|turn| turn.play != longest_defence.play);
            self.moves.insert(0, longest_defence);
            return self.search(depth, lines);
        }
        complete
    }

    fn lines(&self, count: usize) -> Vec<ScoredLine<Turn>> {
        let players = self.node.position.active.count_ones() as i32;
        let line = |turn: &RootMove<Turn>| {
            let score = if self.partial { turn.score.max(-DECIDED) } else { turn.score };
            ScoredLine { verdict: Verdict::of(score, 2, players), moves: self.expected_play(turn.play) }
        };
        self.moves.iter().take(count).map(line).collect()
    }

    fn expected_play(&self, first: Turn) -> Vec<Turn> {
        let (tree, mut node) = (&self.tree, self.node);
        let next = |turn: &Turn| {
            node = tree.child(&tree.child(&node, turn.step), turn.cross);
            let step = tree.remembered(&node)?;
            Some(Turn { step, cross: tree.remembered(&tree.child(&node, step))? })
        };
        std::iter::successors(Some(first), next).take(12).collect()
    }
}
