//! Monte Carlo tree search, in which every player picks what is best for itself.
//!
//! The step and the cross are separate plies. Only arithmetic that IEEE 754 fixes to the last bit is
//! used, so a search repeats on every platform.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::playout::{Chances, Playout};
use crate::board::{Bits, Square};
use crate::isola::eval::{Candidate, Evaluator, Mobility, Viewpoint};
use crate::isola::rules::{MAX_PLAYERS, Player, Position, Rules, Turn};
use crate::platform::Cpu;
use crate::search::{Meter, Score};

pub const ROOT: usize = 0;
/// With no more exits than this among the rivals, the squares beyond them are worth crossing too.
const FEW_EXITS: usize = 12;
/// A guess this far behind the best gets an eighth of its prior.
const PRIOR_SCALE: f32 = 30.0;
const EXPLORATION: f32 = 0.5;
/// A node gets children after this many playouts.
const RIPE: u32 = 4;

/// A step or a cross.
#[derive(Clone, Default)]
pub struct Node {
    pub square: Square,
    pub visits: u32,
    /// Its share of the exploration, by the evaluation.
    prior: f32,
    /// The sum of the chances that playouts gave the player who chose it.
    total: f64,
    children: Range<u32>,
}

impl Node {
    /// Orders nodes by falling visits, and then by falling prior.
    fn rank(&self) -> Reverse<(u32, u32)> {
        Reverse((self.visits, self.prior.to_bits()))
    }
}

/// The nodes of one of the root's turns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Branch {
    pub step: usize,
    pub cross: usize,
}

pub struct Tree<'a, const N: usize> {
    rules: &'a Rules<N>,
    root: Position<N>,
    /// The root's turns; empty for all.
    only: &'a [Turn],
    /// Whether the root lists even the unlikely crosses.
    lists_all: bool,
    pub nodes: Vec<Node>,
    max_nodes: usize,
    /// By the node of a root turn's cross: the sum of every seat's chances.
    totals: BTreeMap<usize, [f64; MAX_PLAYERS]>,
    /// The nodes of the current descent, each with who chose it.
    path: Vec<(usize, Player)>,
    candidates: Vec<Candidate>,
    evaluator: Mobility<'a, N>,
    playout: Playout<'a, N>,
    pub meter: Meter<'a>,
    cpu: Cpu,
}

impl<'a, const N: usize> Tree<'a, N> {
    /// The game must be unfinished. Past `bytes` the tree stops growing, and playouts go on.
    pub fn new(
        rules: &'a Rules<N>,
        root: Position<N>,
        only: &'a [Turn],
        lists_all: bool,
        bytes: usize,
        meter: Meter<'a>,
    ) -> Self {
        let mut tree = Self {
            rules,
            root,
            only,
            lists_all,
            nodes: vec![Node::default()],
            max_nodes: (bytes / size_of::<Node>()).min(i32::MAX as usize),
            totals: BTreeMap::new(),
            path: Vec::new(),
            candidates: Vec::new(),
            evaluator: Mobility::new(rules),
            playout: Playout::new(rules),
            meter,
            cpu: Cpu::best(),
        };
        let steps = if only.is_empty() { rules.steps(&root) } else { only.iter().map(|turn| turn.step).collect() };
        tree.expand(ROOT, &root, false, steps);
        tree
    }

    pub fn children(&self, node: usize) -> Range<usize> {
        let children = &self.nodes[node].children;
        children.start as usize..children.end as usize
    }

    /// The crosses after one of the root's steps, which are listed when first wanted.
    pub fn root_crosses(&mut self, step: usize) -> Range<usize> {
        if self.children(step).is_empty() {
            let square = self.nodes[step].square;
            let stepped = self.root.stepped(square);
            let crosses = match self.only {
                [] if self.lists_all => self.rules.crosses(&stepped),
                [] => self.likely_crosses(&stepped),
                only => only.iter().filter(|turn| turn.step == square).map(|turn| turn.cross).collect(),
            };
            self.expand(step, &stepped, true, crosses);
        }
        self.children(step)
    }

    /// The rivals' exits, and a square far from the mover, which nearly passes.
    fn likely_crosses(&self, stepped: &Position<N>) -> Bits<N> {
        let (geometry, legal) = (&self.rules.geometry, self.rules.crosses(stepped));
        let rivals = stepped.active_players().filter(|&player| player != stepped.mover);
        let mut near = rivals.fold(Bits::NONE, |near, rival| near | self.rules.exits(stepped, rival));
        if near.count() <= FEW_EXITS {
            near = geometry.spread(near);
        }
        match (legal & !near & !geometry.spread(self.rules.exits(stepped, stepped.mover))).first() {
            Some(aside) => (legal & near).with(aside),
            None => legal,
        }
    }

    #[inline(never)]
    fn expand(&mut self, node: usize, position: &Position<N>, has_stepped: bool, squares: Bits<N>) {
        let at = Viewpoint { position, state: &(), hero: position.mover };
        self.candidates.clear();
        self.evaluator.push_guesses((self.cpu, &()), at, has_stepped, (squares, Score::MAX), &mut self.candidates);
        self.meter.spend(self.candidates.len() as u64);
        let best = self.candidates.iter().map(|candidate| candidate.guess).max().unwrap_or(0);
        let weight = |candidate: &Candidate| {
            let nearness = PRIOR_SCALE / (PRIOR_SCALE + (best - candidate.guess) as f32);
            nearness * nearness * nearness
        };
        let (total, first) = (self.candidates.iter().map(weight).sum::<f32>(), self.nodes.len());
        let child = |candidate: &Candidate| Node {
            square: candidate.square,
            prior: weight(candidate) / total,
            ..Node::default()
        };
        self.nodes.extend(self.candidates.iter().map(child));
        self.nodes[node].children = first as u32..self.nodes.len() as u32;
    }

    /// The child whose mean plus a bonus for being likely and little tried is the highest.
    #[inline(always)]
    fn select(&self, node: usize) -> usize {
        let children = &self.nodes[self.children(node)];
        let (mut visits, mut total) = (0, 0.0);
        for child in children {
            (visits, total) = (visits + child.visits, total + child.total);
        }
        let (mean, bonus) = (total as f32 / visits.max(1) as f32, EXPLORATION * (visits as f32 + 1.0).sqrt());
        let mut best = (f32::MIN, 0);
        for (index, child) in children.iter().enumerate() {
            // One made-up visit at the siblings' mean steadies a child that has had few.
            let merit = (child.total as f32 + mean + bonus * child.prior) / (child.visits + 1) as f32;
            if merit > best.0 {
                best = (merit, index);
            }
        }
        self.children(node).start + best.1
    }

    /// Runs one playout, through `branch` if one is given, and tells the nodes above it.
    pub fn sample(&mut self, branch: Option<Branch>) {
        let Branch { step, cross } = branch.unwrap_or_else(|| {
            let step = self.select(ROOT);
            self.root_crosses(step);
            Branch { step, cross: self.select(step) }
        });
        self.path.clear();
        self.path.extend([(step, self.root.mover), (cross, self.root.mover)]);
        let chances = self.cpu.run(
            #[inline(always)]
            || {
                let leaf = self.descend(cross, self.rules.play(&self.root, self.turn(Branch { step, cross })));
                self.playout.run(leaf, &mut self.meter)
            },
        );
        for &(node, player) in &self.path {
            self.nodes[node].visits += 1;
            self.nodes[node].total += f64::from(chances[player.index()]);
        }
        for (total, chance) in self.totals.entry(cross).or_default().iter_mut().zip(chances) {
            *total += f64::from(chance);
        }
    }

    /// Follows the tree from a node that ends a turn, and returns the position where it runs out.
    #[inline(always)]
    fn descend(&mut self, mut node: usize, mut position: Position<N>) -> Position<N> {
        let mut has_stepped = false;
        loop {
            if self.children(node).is_empty() {
                if self.nodes[node].visits < RIPE || self.nodes.len() >= self.max_nodes {
                    break;
                }
                let squares = if has_stepped { self.likely_crosses(&position) } else { self.rules.steps(&position) };
                if !squares.any() {
                    break;
                }
                self.expand(node, &position, has_stepped, squares);
            }
            node = self.select(node);
            self.meter.spend(1);
            self.path.push((node, position.mover));
            let square = self.nodes[node].square;
            position = if has_stepped { self.rules.cross(position, square) } else { position.stepped(square) };
            has_stepped = !has_stepped;
        }
        if has_stepped { self.rules.cross(position, self.playout.cross(&position)) } else { position }
    }

    #[inline(always)]
    pub fn turn(&self, branch: Branch) -> Turn {
        Turn { step: self.nodes[branch.step].square, cross: self.nodes[branch.cross].square }
    }

    /// The mean of a branch's playouts, or a guess if it has had none.
    pub fn chances(&self, branch: Branch) -> Chances {
        match self.totals.get(&branch.cross) {
            Some(totals) => totals.map(|total| (total / f64::from(self.nodes[branch.cross].visits)) as f32),
            None => self.playout.judge(&self.rules.play(&self.root, self.turn(branch))),
        }
    }

    /// A branch's turn, and the most visited turns after it.
    pub fn expected_play(&self, first: Branch) -> Vec<Turn> {
        let favourite = |node| self.children(node).max_by_key(|&child| self.nodes[child].visits);
        let next = |last: &Branch| {
            let step = favourite(last.cross)?;
            Some(Branch { step, cross: favourite(step)? })
        };
        let mut turns: Vec<_> = std::iter::successors(Some(first), next).map(|branch| self.turn(branch)).collect();
        if let [turn] = turns[..] {
            turns.extend(Playout::new(self.rules).turn(&self.rules.play(&self.root, turn)));
        }
        turns
    }
}

// A sort within generic code would be compiled again for each width.
pub fn sort_by_visits(indices: &mut [usize], nodes: &[Node]) {
    indices.sort_by_key(|&index| nodes[index].rank());
}

pub fn sort_branches(branches: &mut [Branch], nodes: &[Node]) {
    branches.sort_by_key(|branch| nodes[branch.cross].rank());
}
