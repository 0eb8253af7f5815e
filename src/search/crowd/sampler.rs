//! One thread's playouts: down the tree, on from its edge, and back up with the result.

use std::collections::BTreeMap;

use super::proof::{Proof, Sides};
use super::tree::{Node, Tree};
use super::walk::{Chances, Choice, MAX_SIDES, Noise, Walk};
use super::{Crowd, NODES_PER_SECOND};

/// The most children of a node: every column of the widest board.
pub const BREADTH: usize = 64;
/// Nanoseconds of work for a step down the tree, and for listing a child.
const STEP_WORK: u64 = 50;
const CHILD_WORK: u64 = 15;

/// A turn at the root, as its places among the children of the root and, if it has a second half, of that child.
pub type Branch = (usize, Option<usize>);

/// The sum of some playouts' chances, their number, and how many were drawn.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub sums: [f64; MAX_SIDES],
    pub count: f64,
    pub draws: f64,
}

impl Tally {
    pub fn of(chances: Chances, sides: Sides) -> Self {
        Self { sums: chances.map(f64::from), count: 1.0, draws: f64::from(chances == sides.drawn()) }
    }

    pub fn plus(self, other: Self, weight: f64) -> Self {
        let sums = std::array::from_fn(|side| self.sums[side] + weight * other.sums[side]);
        Self { sums, count: self.count + weight * other.count, draws: self.draws + weight * other.draws }
    }
}

/// A step down the tree.
struct Edge<'a> {
    parent: &'a Node,
    child: &'a Node,
    side: usize,
    ends_turn: bool,
}

pub struct Sampler<'a> {
    tree: &'a Tree,
    crowd: &'a Crowd<'a>,
    pub walk: Box<dyn Walk + 'a>,
    noise: Noise,
    path: Vec<Edge<'a>>,
    choices: Vec<(Choice, f32)>,
    pub tallies: BTreeMap<Branch, Tally>,
}

impl<'a> Sampler<'a> {
    pub fn new(tree: &'a Tree, crowd: &'a Crowd<'a>, seed: u64) -> Self {
        let (walk, noise) = (crowd.root.fork(), Noise(seed << 40));
        Self { tree, crowd, walk, noise, path: Vec::new(), choices: Vec::new(), tallies: BTreeMap::new() }
    }

    /// Gives the node where the walk stands its likeliest choices: `at_least` so many, and only the `allowed` if any.
    pub fn expand(&mut self, node: &Node, at_least: usize, allowed: &[Choice]) {
        self.choices.clear();
        let lists_all = self.walk.list(if allowed.is_empty() { at_least } else { usize::MAX }, &mut self.choices);
        let listed = self.choices.len();
        self.choices.retain(|(choice, _)| allowed.is_empty() || allowed.binary_search(choice).is_ok());
        self.choices.sort_unstable_by_key(|&(choice, odds)| (!odds.to_bits(), choice));
        self.choices.truncate(BREADTH.max(at_least));
        self.tree.expand(node, &self.choices, lists_all && self.choices.len() == listed);
    }

    /// Runs a playout, through `branch` if one is given, and returns its cost in nodes.
    pub fn sample(&mut self, branch: Option<Branch>) -> u64 {
        let (tree, mut node, mut work) = (self.tree, &self.tree.root, 0);
        let (mut places, forced) = ([None; 2], branch.map_or([None; 2], |(first, second)| [Some(first), second]));
        self.walk.restart();
        self.path.clear();
        let chances = loop {
            let (parent, side, depth) = (node, self.walk.side(), self.path.len());
            let children = tree.children(parent);
            let given = forced.get(depth).copied().flatten().or_else(|| self.slip(children, side));
            let place = given.unwrap_or_else(|| self.select(children, side));
            if depth == 0 || (depth == 1 && !self.path[0].ends_turn) {
                places[depth] = Some(place);
            }
            node = &children[place];
            let is_ripe = node.visit() >= self.crowd.ripe;
            self.walk.play(node.choice());
            let ends_turn = !self.walk.is_mid_turn();
            self.path.push(Edge { parent, child: node, side, ends_turn });
            work += STEP_WORK;
            let is_leaf = || tree.children(node).is_empty();
            if let Some(proof) = (is_leaf() && node.proof().is_none()).then(|| self.walk.proof()).flatten() {
                node.prove(proof);
                self.back_up_proofs();
            }
            match node.proof().and_then(|proof| proof.certain(self.crowd.sides)) {
                Some(chances) if ends_turn => break chances,
                _ => {}
            }
            if is_ripe && is_leaf() && !tree.is_full() && node.claim() {
                self.expand(node, 0, &[]);
                work += CHILD_WORK * self.choices.len() as u64;
            }
            if is_leaf() {
                break self.walk.play_out(&mut self.noise);
            }
        };
        self.path.iter().for_each(|edge| edge.child.credit(chances[edge.side]));
        let tally = self.tallies.entry((places[0].unwrap_or(0), places[1])).or_default();
        *tally = tally.plus(Tally::of(chances, self.crowd.sides), 1.0);
        (work + self.walk.take_work()).div_ceil(1_000_000_000 / NODES_PER_SECOND)
    }

    fn slip(&mut self, children: &[Node], side: usize) -> Option<usize> {
        let choice = (self.path.first()?.side != side).then(|| self.walk.slip(&mut self.noise))??;
        children.iter().position(|child| child.choice() == choice)
    }

    fn back_up_proofs(&self) {
        for &Edge { parent, side, ends_turn, .. } in self.path.iter().rev() {
            let listed = self.tree.children(parent).iter().map(Node::proof);
            let options = listed.chain((!parent.is_complete()).then_some(None));
            let Some(proof) = Proof::of_choice(side, self.crowd.sides, ends_turn.into(), options) else { return };
            parent.prove(proof);
        }
    }

    /// The child whose mean, plus a bonus for being likely and little tried, is the highest.
    #[inline]
    fn select(&self, children: &[Node], side: usize) -> usize {
        let (sides, mut visits, mut total): (Sides, _, _) = (self.crowd.sides, 0, 0.0);
        for child in children.iter().take_while(|child| child.visits() > 0) {
            (visits, total) = (visits + child.visits(), total + child.total());
        }
        let mean = (total + sides.draw_share()) / (visits as f32 + 1.0);
        // Results vary less when they are nearly all wins or all losses, so smaller gaps mean something.
        let variance = (mean * (1.0 - mean)).max(0.02);
        let bonus = self.crowd.exploration * (variance * (visits as f32 + 1.0)).sqrt();
        let mut best = (f32::MIN, 0);
        for (place, child) in children.iter().enumerate() {
            let (visits, lift) = (child.visits() as f32 + 1.0, bonus * child.prior());
            let merit = match child.proof() {
                Some(proof) if proof.is_won_by(side) => return place,
                // If all are lost, it is anyone's guess whom the side hands the game to.
                Some(proof) if proof.is_lost_by(side) => child.prior() / visits - 2.0,
                Some(proof) if proof.is_drawn() => sides.draw_share(),
                // One made-up visit at the siblings' mean steadies a child that has had few.
                _ => (child.total() + mean + lift) / visits,
            };
            if merit > best.0 {
                best = (merit, place);
            }
            if child.visits() == 0 {
                break;
            }
        }
        best.1
    }
}
