//! A position inside the solver, and what can be proved about it without search.

use std::hint::select_unpredictable;

use super::layout::Layout;
use super::word::Word;

/// 0 for a draw, else half the empty cells before the winning drop, rounded up; negative for a loss.
pub type ExactScore = i32;

/// Above every score.
pub const UNBOUNDED: ExactScore = 64;

/// The score of a win made when `left` cells are empty.
#[inline(always)]
pub fn win_with(left: i32) -> ExactScore {
    (left + 1).max(0) / 2
}

#[derive(Clone, Copy, Debug)]
pub struct Node<W> {
    pub mover: W,
    pub waiting: W,
    pub empty: W,
    /// Empty cells that would complete a line, for each side.
    pub mover_threats: W,
    pub waiting_threats: W,
}

impl<W: Word> Node<W> {
    pub fn new(layout: &Layout<W>, mover: W, waiting: W) -> Self {
        let empty = layout.cells & !(mover | waiting | layout.blocked);
        let (mover_threats, waiting_threats) = (layout.threats(mover, empty), layout.threats(waiting, empty));
        Self { mover, waiting, empty, mover_threats, waiting_threats }
    }

    #[inline(always)]
    pub fn left(&self) -> i32 {
        self.empty.count() as i32
    }

    #[inline(always)]
    pub fn after(&self, layout: &Layout<W>, cell: W) -> Self {
        let (waiting, empty) = (self.mover | cell, self.empty & !cell);
        Self {
            mover: self.waiting,
            waiting,
            empty,
            mover_threats: self.waiting_threats & empty,
            waiting_threats: layout.threats(waiting, empty),
        }
    }

    /// The drops that do not let the opponent win at once.
    #[inline(always)]
    pub fn safe_moves(&self, layout: &Layout<W>) -> W {
        let playable = layout.playable(self.empty);
        let blocks = playable & self.waiting_threats;
        let moves = if blocks.any() { blocks } else { playable };
        if blocks.without_lowest().any() { W::ZERO } else { moves & !self.waiting_threats.down(1) }
    }

    /// Plays forced moves until there is a choice or the game is decided. The mover must have no
    /// win in one. Returns the sign that turns the end's score into this node's, and the end.
    #[inline(always)]
    pub fn settle(mut self, layout: &Layout<W>) -> (i32, Result<Self, ExactScore>) {
        let mut sign = 1;
        loop {
            let moves = self.safe_moves(layout);
            if moves.without_lowest().any() {
                return (sign, Ok(self));
            }
            if !moves.any() {
                return (sign, Err(-win_with(self.left() - 1)));
            }
            self = self.after(layout, moves);
            sign = -sign;
        }
    }

    /// What the waiting player gets by always answering in the same column (claimeven).
    /// Returns whether the mover then never wins, and whether the waiting player completes a line
    /// whose empty cells all lie in `early`.
    ///
    /// Cells pair off from the top of each column, and the follower takes the upper one of each
    /// pair. A column with an odd count leaves its playable cell over. With an even total these pair
    /// off with each other, and we suppose that the mover gets them all. An odd total is made even
    /// by ending one column at a threat of the follower's that has an odd count above it: the game
    /// stops there. As pairing goes by empty cells alone, height, walls and history do not matter.
    #[inline(always)]
    pub fn follow_up(&self, layout: &Layout<W>, early: W) -> (bool, bool) {
        let even = self.empty.count().is_multiple_of(2);
        let ending = select_unpredictable(even, W::ZERO, (self.waiting_threats & !layout.top_parity).lowest());
        let upper = (layout.top_parity ^ layout.column_of(ending)) & self.empty;
        let taken = upper & self.empty.up(1);
        let reachable = layout.up_to_lowest(self.waiting_threats & taken);
        let theirs = self.waiting | (taken & reachable);
        let ours = self.mover | (self.empty & !taken & reachable);
        let theirs_early = theirs & (self.waiting | early);

        // A line of the mover's is too late if one of the follower's lies right under it.
        // Upright lines need no test for the follower, who never gets two cells in a row.
        let mut our_lines = layout.line_starts(ours, 1);
        let mut their_lines = self.waiting_threats & taken & early;
        for shift in [layout.stride() - 1, layout.stride(), layout.stride() + 1] {
            let in_time = layout.up_to_lowest(layout.line_starts(theirs, shift));
            our_lines = our_lines | (layout.line_starts(ours, shift) & in_time);
            their_lines = their_lines | layout.line_starts(theirs_early, shift);
        }
        ((even | ending.any()) & !our_lines.any(), their_lines.any())
    }
}
