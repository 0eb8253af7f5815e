//! The follow-up bound (claimeven): what the waiting player gets by answering each drop on top of it.
//!
//! Empty cells pair off from the top of each column. The waiting player, the follower, takes the
//! upper cell of a pair as soon as the mover takes the lower one. The bound claims:
//!
//! > If the mover completes no line in time against that plan, the mover's score is at most 0.
//! > If the plan also completes a line of the follower's, the mover loses.
//!
//! Each rule below says why it keeps the claim. Pairing goes by empty cells alone, so height, walls
//! and history do not matter.

use super::layout::Layout;
use super::node::Node;
use super::word::Word;

impl<W: Word> Node<W> {
    /// Returns whether the mover never wins against the plan, and whether the follower then
    /// completes a line whose empty cells all lie in `early`.
    #[inline(always)]
    pub fn follow_up(&self, layout: &Layout<W>, early: W) -> (bool, bool) {
        debug_assert!(self.is_sound(layout));

        // A column with an odd count leaves its playable cell over. With an even total these pair
        // off with each other, so the follower always has an answer. An odd total is made even by
        // ending one column at a threat of the follower's that has an odd count above it: the
        // follower gets that cell and the game stops, so the cells above it are never played.
        let even = self.empty.count().is_multiple_of(2);
        let ending = W::pick(even, W::ZERO, (self.waiting_threats & !layout.top_parity).lowest());
        let upper = (layout.top_parity ^ layout.column_of(ending)) & self.empty;

        // The follower is sure only of a cell whose partner is still empty. Giving the mover all
        // the others, left-over cells included, can only add to the mover's lines.
        let taken = upper & self.empty.up(1);
        // The follower wins on reaching a threat in a taken cell, so nobody plays above it.
        let reachable = layout.up_to_lowest(self.waiting_threats & taken);
        let theirs = self.waiting | (taken & reachable);
        let ours = self.mover | (self.empty & !taken & reachable);
        let theirs_early = theirs & (self.waiting | early);

        // A line of the mover's is too late if one of the follower's, with the same slope and
        // columns, lies under it: each of those cells is filled before the one above. That says
        // nothing of upright lines, so all the mover's count. The follower never takes two cells in
        // a row, so an upright line of the follower's is a threat already.
        let mut our_lines = layout.line_starts(ours, 1);
        let mut their_lines = self.waiting_threats & taken & early;
        for shift in [layout.stride() - 1, layout.stride(), layout.stride() + 1] {
            let in_time = layout.up_to_lowest(layout.line_starts(theirs, shift));
            our_lines = our_lines | (layout.line_starts(ours, shift) & in_time);
            their_lines = their_lines | layout.line_starts(theirs_early, shift);
        }
        ((even | ending.any()) & !our_lines.any(), their_lines.any())
    }

    /// What the rules above assume: no cell has two owners, each column's empty cells run unbroken
    /// to its top, and the follower's threats are up to date.
    fn is_sound(&self, layout: &Layout<W>) -> bool {
        let overlaps = (self.mover & self.waiting) | ((self.mover | self.waiting) & self.empty);
        let covered = self.empty.up(1) & !(self.empty | layout.guards);
        !(overlaps | covered).any() && self.waiting_threats == layout.threats(self.waiting, self.empty)
    }
}
