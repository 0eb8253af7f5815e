//! Monte Carlo tree search for any number of sides, each of which plays for itself.
//!
//! It uses only arithmetic that IEEE 754 fixes to the last bit, so on one thread it repeats on every platform.

mod lines;
mod proof;
mod sampler;
#[cfg(test)]
pub mod tests;
mod tree;
mod walk;

use std::collections::BTreeMap;

use lines::{Line, Lines};
use parking_lot::Mutex;
pub use proof::{Proof, Sides, won_by};
use sampler::{BREADTH, Branch, Sampler, Tally};
pub use tree::Tree;
pub use walk::{Chances, Choice, Choices, MAX_SIDES, Noise, Walk};

use super::{Budget, ScoredLine, SearchParams};
use crate::platform::{Memory, with_helpers};

/// A node is a fixed amount of work, so that a number of them takes about as long on any board.
pub const NODES_PER_SECOND: u64 = 10_000_000;
/// The tree has no even depth, so depth `d` stands for this many nodes times `d` cubed.
const FIRST_NODES: u64 = 1000;
/// Below this depth, starting threads would cost more than they gain.
const SHARED_DEPTH: u32 = 4;
/// What the playouts so far count for in the chances, at each new depth. Later ones come from a better tree.
const FADING: f64 = 0.7;

/// What a line's chances rest on.
pub struct Evidence {
    pub playouts: f32,
    /// The part of them that were drawn, and the part that went to the leading side.
    pub drawn: f32,
    pub lead: f32,
}

/// An unfinished game, as the search sees it.
pub struct Crowd<'a> {
    pub root: &'a dyn Walk,
    pub sides: Sides,
    /// The fewest turns from one of the mover's to its next.
    pub round: u16,
    /// How much playouts favour choices that have had few.
    pub exploration: f32,
    /// A node gets children after this many playouts.
    pub ripe: u32,
    /// How far to go from even chances towards the mean of some playouts, from 0 to 1.
    pub trust: &'a (dyn Fn(Evidence) -> f32 + Sync),
}

impl Crowd<'_> {
    /// The best lines, however small the budget, each with the chances after its first move. The tree must be
    /// clear or advanced to this position. It stops growing at `bytes`, and playouts go on.
    pub fn choose<M: Choices>(
        &self,
        tree: &mut Tree,
        bytes: usize,
        params: &SearchParams<M>,
    ) -> Vec<(ScoredLine<M>, Chances)> {
        let scored = |line: &Line| ScoredLine {
            verdict: line.verdict,
            moves: line.turns.iter().map(|&(first, second)| M::join(first, second)).collect(),
        };
        let only: Vec<_> = params.only.iter().map(|turn| turn.split()).collect();
        tree.limit(bytes.min(Memory::room().saturating_add(tree.bytes())));
        let mut search = Search::new(self, tree, only, params.lines, params.budget);
        for depth in 1.. {
            search.deepen(depth, if depth < SHARED_DEPTH { 1 } else { params.threads });
            let lines = search.lines();
            params.announce(depth, depth, &lines.iter().map(scored).collect::<Vec<_>>());
            if depth >= params.depth || search.is_settled() || params.soft_budget.is_spent() {
                return lines.iter().map(|line| (scored(line), line.chances)).collect();
            }
        }
        unreachable!("the depth is bounded")
    }
}

/// The most visits under a position that are worth keeping for a search: moving more would take much of its time.
pub fn visits_worth_keeping<M>(params: &SearchParams<M>) -> u64 {
    // A lower level and a restricted search start afresh.
    if params.proofs && params.only.is_empty() { params.budget.reach(NODES_PER_SECOND) / 4 } else { 0 }
}

struct Search<'a> {
    reader: Lines<'a>,
    /// The first thread's.
    sampler: Sampler<'a>,
    budget: Budget<'a>,
    side: usize,
    wanted: usize,
    /// The root's turns, best first.
    branches: Vec<Branch>,
    tallies: BTreeMap<Branch, Tally>,
}

impl<'a> Search<'a> {
    /// Lists enough of the root's turns for `wanted` lines, from those in `only` if there are any.
    fn new(
        crowd: &'a Crowd<'a>,
        tree: &'a mut Tree,
        mut only: Vec<(Choice, Option<Choice>)>,
        wanted: usize,
        budget: Budget<'a>,
    ) -> Self {
        only.sort_unstable();
        tree.reserve((BREADTH + 1) * BREADTH + 4 * wanted + only.len());
        let (tree, mut branches) = (&*tree, Vec::new());
        let mut sampler = Sampler::new(tree, crowd, 0);
        let list = |sampler: &mut Sampler, node, at_least: usize, allowed: Vec<Choice>| {
            let listed = tree.children(node).len();
            if listed == 0 || (listed < at_least && !node.is_complete()) {
                sampler.expand(node, at_least, &allowed);
            }
            tree.children(node)
        };
        let side = sampler.walk.side();
        let firsts = list(&mut sampler, &tree.root, wanted, only.iter().map(|turn| turn.0).collect());
        // Either all of a position's turns have two halves, or none has.
        sampler.walk.play(firsts[0].choice());
        let has_halves = sampler.walk.is_mid_turn();
        for (place, first) in firsts.iter().enumerate() {
            if has_halves {
                sampler.walk.restart();
                sampler.walk.play(first.choice());
                let allowed: Vec<_> =
                    only.iter().filter(|turn| turn.0 == first.choice()).filter_map(|turn| turn.1).collect();
                // First halves differ by at most one in how many second halves they allow.
                let at_least = if only.is_empty() { wanted / firsts.len() + 2 } else { wanted };
                let seconds = list(&mut sampler, first, at_least, allowed);
                branches.extend((0..seconds.len()).map(|second| (place, Some(second))));
            } else {
                branches.push((place, None));
            }
        }
        let reader = Lines { tree, crowd };
        reader.rank(&mut branches, side);
        Self { reader, sampler, budget, side, wanted, branches, tallies: BTreeMap::new() }
    }

    /// Runs the playouts that lead from the depth before to this one.
    fn deepen(&mut self, depth: u32, threads: usize) {
        let Lines { tree, crowd } = self.reader;
        let budget = self.budget.with_nodes(FIRST_NODES * u64::from(depth.pow(3) - (depth - 1).pow(3)));
        // With several lines, every other playout goes to a contender in turn, so that their means can be compared.
        let is_open = |&branch: &Branch| self.reader.proof(branch).and_then(|p| p.certain(crowd.sides)).is_none();
        let contenders: Vec<_> = self.branches.iter().copied().take(2 * self.wanted - 1).filter(is_open).collect();
        let run = |sampler: &mut Sampler| {
            let mut meter = budget.meter();
            let shared = contenders.iter().filter(|_| self.wanted > 1).flat_map(|&branch| [Some(branch), None]);
            for branch in shared.chain([None]).cycle() {
                if meter.expired() || meter.spend(sampler.sample(branch)) {
                    break;
                }
            }
            std::mem::take(&mut sampler.tallies)
        };
        let helped = Mutex::new(Vec::new());
        let help = |id: usize| {
            let tallies = run(&mut Sampler::new(tree, crowd, u64::from(depth) << 8 | id as u64));
            helped.lock().push(tallies);
        };
        let own = with_helpers(threads, help, || run(&mut self.sampler));
        self.tallies.values_mut().for_each(|tally| *tally = Tally::default().plus(*tally, FADING));
        for (branch, fresh) in helped.into_inner().into_iter().chain([own]).flatten() {
            let tally = self.tallies.entry(branch).or_default();
            *tally = tally.plus(fresh, 1.0);
        }
    }

    fn lines(&mut self) -> Vec<Line> {
        // Every line needs a playout for its chances, whatever the budget. That may prove it lost, and bring up another.
        loop {
            self.reader.rank(&mut self.branches, self.side);
            let unsampled = self.branches.iter().take(self.wanted).filter(|branch| !self.tallies.contains_key(branch));
            unsampled.for_each(|&branch| _ = self.sampler.sample(Some(branch)));
            if self.sampler.tallies.is_empty() {
                break;
            }
            self.tallies.append(&mut self.sampler.tallies);
        }
        let leaders = self.branches.iter().take(self.wanted).map(|branch| (*branch, self.tallies[branch]));
        let lines = self.reader.spell(leaders, &mut *self.sampler.walk);
        self.sampler.walk.take_work();
        lines
    }

    /// Whether all the lines are wins, or every turn has a verdict.
    fn is_settled(&self) -> bool {
        let proofs = self.branches.iter().map(|&branch| self.reader.proof(branch));
        proofs.clone().take(self.wanted).all(|proof| proof.is_some_and(|proof| proof.is_won_by(self.side)))
            || proofs.into_iter().all(|proof| proof.and_then(|proof| proof.verdict(self.side, 1)).is_some())
    }
}
