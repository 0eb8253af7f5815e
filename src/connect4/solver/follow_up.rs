//! The follow-up bound: what the waiting player gets by answering each drop on top of it.
//!
//! Empty cells pair off within their columns. The waiting player, the follower, takes the upper
//! cell of a pair as soon as the mover takes the lower one. There are two plans.
//!
//! *Claimeven* pairs the whole board from the top, and claims:
//!
//! > If the mover completes no line in time against it, the mover's score is at most 0. If it also
//! > completes a line of the follower's, the mover loses.
//!
//! *Delay* is for when claimeven cannot work. It pairs each column upwards from the cell under the
//! mover's lowest threat, and leaves the other cells *free*. It claims:
//!
//! > If the mover completes no line in time even with all the free cells, the mover cannot win
//! > before the free cells are gone.
//!
//! Each rule below says why it keeps its claim. Pairing goes by empty cells alone, so height, walls
//! and history do not matter.

use std::hint::select_unpredictable as pick;

use super::layout::Layout;
use super::node::Node;
use super::word::Word;

/// How a plan fares. The numbers are as wide as the cells, which keeps a loop over lanes in one vector shape.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// The mover scores no more than this.
    pub high: i64,
    /// How many of the mover's lines beat the plan.
    pub leaks: u64,
    pub is_claimeven: bool,
    /// Whether the plan completes a line of the follower's.
    pub strikes: bool,
}

impl Outlook {
    /// What ordering keeps of it: the leaks, up to 7, and then the flags.
    #[inline(always)]
    pub fn digest(self) -> u64 {
        self.leaks.min(7) | u64::from(self.is_claimeven) << 3 | u64::from(self.strikes) << 4
    }
}

/// A loss that is worth proving, and the cells where a line of the follower's is early enough for it.
#[derive(Clone, Copy)]
pub struct Target<W> {
    pub loss: i64,
    pub early: W,
}

impl<W: Word> Target<W> {
    #[inline(always)]
    pub fn new(layout: &Layout<W>, loss: i32) -> Self {
        Self { loss: loss.max(1).into(), early: layout.below_top(2 * loss.max(1) as u32 - 2) }
    }
}

impl<W: Word> Node<W> {
    /// The node must be settled: neither side has a threat in a playable cell.
    #[inline(always)]
    pub fn follow_up(&self, layout: &Layout<W>, target: Target<W>) -> Outlook {
        debug_assert!(self.is_sound(layout));
        let (is_claimeven, claimed) = self.claimeven(layout);
        let (free, guarded) = self.delay(layout);
        let taken = W::pick(is_claimeven, claimed, guarded);

        // The follower wins on reaching a threat in a taken cell, so nobody plays above it. Giving
        // the mover all the other cells can only add to the mover's lines.
        let fatal = self.waiting_threats & taken;
        let reachable = layout.up_to_lowest(fatal);
        let theirs = self.waiting | (taken & reachable);
        let ours = self.mover | (self.empty & !taken & reachable);

        // The follower answers a free cell with the free cell above it. So the mover's run in a
        // column holds at most the free cell that is playable now, and then one that is not free.
        let mut our_lines = layout.line_starts(ours & !W::pick(is_claimeven, W::ZERO, free & self.empty.up(1)), 1);
        // A line of the mover's is too late if one of the follower's, with the same slope and
        // columns, lies under it: each of those cells is filled before the one above. The follower
        // never takes two cells in a row, so an upright line of the follower's is a threat already.
        let mut early_lines = W::ZERO;
        for shift in [layout.stride() - 1, layout.stride(), layout.stride() + 1] {
            let in_time = layout.up_to_lowest(layout.line_starts(theirs, shift));
            our_lines = our_lines | (layout.line_starts(ours, shift) & in_time);
            early_lines = early_lines | layout.line_starts(theirs & (self.waiting | target.early), shift);
        }

        // Claimeven ends at the first fatal cell. The pairs of the others, and all above them, are still empty then.
        let spared = count(self.empty & !reachable) + 2 * count(fatal & reachable);
        let loss = (spared >> 1).max(pick(early_lines.any(), target.loss, 0));
        // Delay fails only when the follower needs a free cell and none is left. The mover's next turn is the earliest win.
        let left = count(self.empty);
        let delayed = ((left - (count(free) | 1)) >> 1).max(0);
        Outlook {
            high: pick(our_lines.any(), (left - 1) >> 1, pick(is_claimeven, -loss, delayed)),
            leaks: our_lines.count().into(),
            is_claimeven,
            strikes: (fatal | early_lines).any(),
        }
    }

    /// The digest of follow-up play against the test `score >= beta`.
    #[inline(always)]
    pub fn outlook(&self, layout: &Layout<W>, beta: i32) -> u64 {
        self.follow_up(layout, Target::new(layout, 1 - beta)).digest()
    }

    /// Whether claimeven stands a chance, and the cells that it takes.
    #[inline(always)]
    fn claimeven(&self, layout: &Layout<W>) -> (bool, W) {
        // A column with an odd count leaves its playable cell over. With an even total these pair
        // off with each other, so the follower always has an answer. An odd total is made even by
        // ending one column at a threat of the follower's that has an odd count above it: the
        // follower gets that cell and the game stops, so the cells above it are never played.
        let even = self.empty.count().is_multiple_of(2);
        let ending = W::pick(even, W::ZERO, (self.waiting_threats & !layout.top_parity).lowest());
        // The follower is sure only of a cell whose partner is still empty.
        let taken = (layout.top_parity ^ layout.column_of(ending)) & self.empty & self.empty.up(1);
        let lost = self.mover_threats & !taken & layout.up_to_lowest(self.waiting_threats & taken);
        ((even | ending.any()) & !lost.any(), taken)
    }

    /// The free cells, and those that delay takes: each column's lowest threat and every second cell above it.
    /// A top cell that this leaves over is answered with a free cell, which only makes the game longer.
    #[inline(always)]
    fn delay(&self, layout: &Layout<W>) -> (W, W) {
        let low = layout.up_to_lowest(self.mover_threats);
        let lowest = self.mover_threats & low;
        let parity = layout.top_parity ^ layout.column_of(lowest & !layout.top_parity);
        (self.empty & low & !(lowest | lowest.down(1)), self.empty & parity & (lowest | !low))
    }

    /// What the rules above assume: no cell has two owners, each column's empty cells run unbroken
    /// to its top, and the follower's threats are up to date.
    fn is_sound(&self, layout: &Layout<W>) -> bool {
        let overlaps = (self.mover & self.waiting) | ((self.mover | self.waiting) & self.empty);
        let covered = self.empty.up(1) & !(self.empty | layout.guards);
        !(overlaps | covered).any() && self.waiting_threats == layout.threats(self.waiting, self.empty)
    }
}

#[inline(always)]
fn count<W: Word>(cells: W) -> i64 {
    cells.count().into()
}
