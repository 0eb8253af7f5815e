//! The nodes of the tree, which threads share without locks, and which outlive a search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU32, AtomicU64, AtomicUsize};

use super::proof::Proof;
use super::walk::Choice;

/// Memory is taken this many nodes at a time. A node's children lie together in one chunk.
const CHUNK: usize = 1 << 12;
/// A chance of 1 in a node's total.
const CERTAIN: f32 = 65536.0;

/// A choice, and what is known of the position after it.
#[derive(Default)]
pub(super) struct Node {
    /// The sum of the chances that playouts gave the side that chose it.
    total: AtomicU64,
    visits: AtomicU32,
    prior: AtomicU32,
    proof: AtomicU32,
    first_child: AtomicU32,
    children: AtomicU16,
    choice: AtomicU16,
    /// Whether the children are all the legal choices.
    is_complete: AtomicBool,
    /// Whether a thread has taken on listing the children.
    is_claimed: AtomicBool,
}

impl Node {
    #[inline]
    pub fn choice(&self) -> Choice {
        self.choice.load(Relaxed)
    }

    /// Its share of the exploration.
    #[inline]
    pub fn prior(&self) -> f32 {
        f32::from_bits(self.prior.load(Relaxed))
    }

    #[inline]
    pub fn visits(&self) -> u32 {
        self.visits.load(Relaxed)
    }

    #[inline]
    pub fn total(&self) -> f32 {
        self.total.load(Relaxed) as i64 as f32 / CERTAIN
    }

    #[inline]
    pub fn proof(&self) -> Option<Proof> {
        Proof::from_bits(self.proof.load(Relaxed))
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete.load(Relaxed)
    }

    /// Returns the earlier visits. Until [`Self::credit`] this one counts as a loss, which sends other threads elsewhere.
    #[inline]
    pub fn visit(&self) -> u32 {
        self.visits.fetch_add(1, Relaxed)
    }

    #[inline]
    pub fn credit(&self, chance: f32) {
        self.total.fetch_add(u64::from((chance * CERTAIN) as u32), Relaxed);
    }

    pub fn prove(&self, proof: Proof) {
        self.proof.store(proof.to_bits(), Relaxed);
    }

    /// True for only one caller.
    pub fn claim(&self) -> bool {
        !self.is_claimed.swap(true, Relaxed)
    }

    #[inline]
    fn copy(&self, other: &Self) {
        macro_rules! fields {
            ($($field:ident),+) => { $(self.$field.store(other.$field.load(Relaxed), Relaxed);)+ };
        }
        fields!(total, visits, prior, proof, first_child, children, choice, is_complete);
        self.is_claimed.store(other.children.load(Relaxed) > 0, Relaxed);
    }
}

#[derive(Default)]
pub struct Tree {
    pub(super) root: Node,
    chunks: Vec<OnceLock<Box<[Node]>>>,
    /// The end of the nodes in use. Children always come after their parent.
    used: AtomicUsize,
}

impl Tree {
    fn clear(&mut self) {
        (self.root, self.used) = Default::default();
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.chunks.iter().filter_map(OnceLock::get).count() * CHUNK * size_of::<Node>()
    }

    /// Sets the most memory that it may hold. If it uses more already, it is cleared.
    pub(super) fn limit(&mut self, bytes: usize) {
        let chunks = (bytes / size_of::<Node>()).min(u32::MAX as usize) / CHUNK;
        if *self.used.get_mut() > chunks * CHUNK {
            self.clear();
        }
        self.chunks.resize_with(chunks, OnceLock::new);
    }

    /// Makes sure of room for this many more nodes, if need be past the limit.
    pub(super) fn reserve(&mut self, nodes: usize) {
        let chunks = (*self.used.get_mut() + 2 * nodes).div_ceil(CHUNK);
        self.chunks.resize_with(chunks.max(self.chunks.len()), OnceLock::new);
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.used.load(Relaxed) + CHUNK > self.chunks.len() * CHUNK
    }

    /// From the highest prior down.
    #[inline]
    pub(super) fn children(&self, node: &Node) -> &[Node] {
        match node.children.load(Acquire) {
            0 => &[],
            count => self.block(node.first_child.load(Relaxed) as usize, count.into()),
        }
    }

    #[inline]
    fn block(&self, first: usize, count: usize) -> &[Node] {
        let chunk = self.chunks[first / CHUNK].get_or_init(|| (0..CHUNK).map(|_| Node::default()).collect());
        &chunk[first % CHUNK..][..count]
    }

    /// Where `count` nodes start, unless memory is full.
    fn allocate(&self, count: usize) -> Option<usize> {
        let start = |used: usize| if used % CHUNK + count > CHUNK { used.next_multiple_of(CHUNK) } else { used };
        let end = |used| Some(start(used) + count).filter(|&end| end <= self.chunks.len() * CHUNK);
        self.used.fetch_update(Relaxed, Relaxed, end).ok().map(start)
    }

    /// Gives a node new children, with priors in proportion to their odds, if there is room.
    pub(super) fn expand(&self, node: &Node, choices: &[(Choice, f32)], is_complete: bool) {
        let Some(first) = self.allocate(choices.len()) else { return };
        let total: f32 = choices.iter().map(|(_, odds)| odds).sum();
        for (child, &(choice, odds)) in self.block(first, choices.len()).iter().zip(choices) {
            child.copy(&Node { choice: choice.into(), prior: (odds / total).to_bits().into(), ..Node::default() });
        }
        node.is_complete.store(is_complete, Relaxed);
        node.first_child.store(first as u32, Relaxed);
        node.children.store(choices.len() as u16, Release);
    }

    /// Keeps only what lies under the position `to`, which is nothing unless play has moved on from the root's
    /// position `from`. `towards` makes a choice if that may lead there. More than `max_visits` take too long to move.
    pub fn advance<P: PartialEq>(
        &mut self,
        (from, to): (P, &P),
        max_visits: u64,
        towards: impl Fn(&P, Choice) -> Option<P>,
    ) {
        let (kept, mut open) = (Node::default(), vec![(&self.root, from)]);
        while let Some((node, position)) = open.pop() {
            for child in self.children(node) {
                match towards(&position, child.choice()) {
                    Some(next) if next != *to => open.push((child, next)),
                    Some(_) if child.visits() > kept.visits() => kept.copy(child),
                    _ => {}
                }
            }
        }
        self.clear();
        // Half the range of a count is left for the next search.
        if u64::from(kept.visits()) <= max_visits.min(i32::MAX as u64) {
            self.root = kept;
            self.compact();
        }
    }

    /// Slides the root's descendants to the front. They move in the order that they lie in, so none is overwritten.
    fn compact(&self) {
        let entry = |node: &Node, place| {
            (node.children.load(Relaxed) > 0).then(|| (Reverse(node.first_child.load(Relaxed)), place))
        };
        let mut parents: BinaryHeap<(_, Option<u32>)> = entry(&self.root, None).into_iter().collect();
        while let Some((_, place)) = parents.pop() {
            let parent = place.map_or(&self.root, |place| &self.block(place as usize, 1)[0]);
            let children = self.children(parent);
            let first = self.allocate(children.len()).expect("they fitted further on");
            parent.first_child.store(first as u32, Relaxed);
            for ((moved, child), place) in self.children(parent).iter().zip(children).zip(first as u32..) {
                moved.copy(child);
                parents.extend(entry(moved, Some(place)));
            }
        }
    }
}
