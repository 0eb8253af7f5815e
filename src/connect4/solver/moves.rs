//! A node's moves, laid out for vector instructions.

use super::node::{Node, UNBOUNDED};
use super::word::{Lanes, Word};
use crate::connect4::exact::ExactScore;

/// A drop, followed through any forced replies.
pub struct Outcome<W> {
    pub cell: W,
    pub end: Node<W>,
    /// Whether the replies bring the turn back to the player who dropped.
    pub same_mover: bool,
    /// The digest of follow-up play at the end.
    pub outlook: u64,
}

/// The moves of one node, a lane each, each followed through any forced replies.
/// Fields are arrays so that loops over lanes become vector instructions.
pub struct Moves<W: Word, const LANES: usize> {
    mover: W::Lanes<LANES>,
    waiting: W::Lanes<LANES>,
    empty: W::Lanes<LANES>,
    mover_threats: W::Lanes<LANES>,
    waiting_threats: W::Lanes<LANES>,
    /// Where each move's own piece lands.
    pub cells: W::Lanes<LANES>,
    pub keys: <W::Key as Word>::Lanes<LANES>,
    /// How follow-up play fares at each end, in brief.
    pub outlooks: [u64; LANES],
    /// Higher is tried first.
    pub ranks: [i32; LANES],
    /// How many lanes hold a move, or a column where columns are bytes.
    pub used: usize,
    /// Lanes that still need a search.
    pub open: u64,
    /// Lanes whose forced replies bring the turn back to the node's mover.
    pub same_mover: u64,
    /// No closed lane scores above this.
    pub ceiling: ExactScore,
}

impl<W: Word, const LANES: usize> Moves<W, LANES> {
    #[inline(always)]
    pub fn new() -> Self {
        let none = W::Lanes::ZERO;
        Self {
            mover: none,
            waiting: none,
            empty: none,
            mover_threats: none,
            waiting_threats: none,
            cells: none,
            keys: Lanes::ZERO,
            outlooks: [0; LANES],
            ranks: [0; LANES],
            used: 0,
            open: 0,
            same_mover: 0,
            ceiling: -UNBOUNDED,
        }
    }

    #[inline(always)]
    pub fn end(&self, lane: usize) -> Node<W> {
        Node {
            mover: self.mover.get(lane),
            waiting: self.waiting.get(lane),
            empty: self.empty.get(lane),
            mover_threats: self.mover_threats.get(lane),
            waiting_threats: self.waiting_threats.get(lane),
        }
    }

    #[inline(always)]
    pub fn outcome(&self, lane: usize) -> Outcome<W> {
        let same_mover = self.same_mover & (1 << lane) != 0;
        Outcome { cell: self.cells.get(lane), end: self.end(lane), same_mover, outlook: self.outlooks[lane] }
    }

    #[inline(always)]
    pub fn set_end(&mut self, lane: usize, end: &Node<W>) {
        self.mover.set(lane, end.mover);
        self.waiting.set(lane, end.waiting);
        self.empty.set(lane, end.empty);
        self.mover_threats.set(lane, end.mover_threats);
        self.waiting_threats.set(lane, end.waiting_threats);
    }

    /// The factor that turns a score of a lane's end into the node's.
    #[inline(always)]
    pub fn sign(&self, lane: usize) -> i32 {
        2 * ((self.same_mover >> lane) & 1) as i32 - 1
    }

    #[inline(always)]
    pub fn close(&mut self, lane: usize, at_most: ExactScore) {
        self.open &= !(1 << lane);
        self.ceiling = self.ceiling.max(at_most);
    }

    /// The best-ranked of `lanes`. A rank's low bits are its lane.
    #[inline(always)]
    pub fn best_of(&self, lanes: u64) -> usize {
        let mut best = i32::MIN;
        for lane in 0..LANES {
            best = best.max(if lanes & (1 << lane) != 0 { self.ranks[lane] } else { i32::MIN });
        }
        best as usize % LANES
    }
}

/// The test `score >= beta`, asked of the player that `sign` stands for.
#[inline(always)]
pub fn beta_for(sign: i32, beta: ExactScore) -> ExactScore {
    if sign > 0 { beta } else { 1 - beta }
}

/// The set bits of a mask of lanes.
#[inline(always)]
pub fn lanes_of<const LANES: usize>(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % LANES);
            mask &= mask.wrapping_sub(1);
            lane
        },
    )
}

/// Runs a body for each of the first `used` lanes, and for those that fill up the last vector of `size`.
/// The inner loop has a fixed length, so that it compiles to one round of vector instructions.
/// A body that wrote both words and ranks into [`Moves`] would not: the compiler fears that they overlap.
macro_rules! each_lane {
    ($used:expr, $size:expr, |$lane:ident| $body:block) => {
        let size = if W::BYTE_COLUMNS { LANES } else { $size };
        for group in 0..if W::BYTE_COLUMNS { 1 } else { $used.div_ceil(size).min(LANES / size) } {
            for member in 0..size {
                let $lane = group * size + member;
                $body
            }
        }
    };
}
pub(super) use each_lane;
