//! A node's moves, laid out for vector instructions.

use super::node::{Node, UNBOUNDED};
use super::word::Word;
use crate::connect4::exact::ExactScore;

/// The moves of one node, a lane a column, each followed through any forced replies.
/// Fields are arrays so that loops over lanes become vector instructions.
pub struct Moves<W, const LANES: usize> {
    mover: [W; LANES],
    waiting: [W; LANES],
    empty: [W; LANES],
    mover_threats: [W; LANES],
    waiting_threats: [W; LANES],
    pub keys: [W; LANES],
    /// Higher is tried first.
    pub ranks: [i32; LANES],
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
        let none = [W::ZERO; LANES];
        Self {
            mover: none,
            waiting: none,
            empty: none,
            mover_threats: none,
            waiting_threats: none,
            keys: none,
            ranks: [0; LANES],
            open: 0,
            same_mover: 0,
            ceiling: -UNBOUNDED,
        }
    }

    #[inline(always)]
    pub fn end(&self, lane: usize) -> Node<W> {
        Node {
            mover: self.mover[lane],
            waiting: self.waiting[lane],
            empty: self.empty[lane],
            mover_threats: self.mover_threats[lane],
            waiting_threats: self.waiting_threats[lane],
        }
    }

    #[inline(always)]
    pub fn set_end(&mut self, lane: usize, end: &Node<W>) {
        self.mover[lane] = end.mover;
        self.waiting[lane] = end.waiting;
        self.empty[lane] = end.empty;
        self.mover_threats[lane] = end.mover_threats;
        self.waiting_threats[lane] = end.waiting_threats;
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
