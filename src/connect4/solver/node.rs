//! A position inside the solver, and its forced moves.

use super::layout::Layout;
use super::word::Word;
use crate::connect4::exact::{ExactScore, win_with};

/// Above every score.
pub const UNBOUNDED: ExactScore = 64;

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
        let moves = W::pick(blocks.any(), blocks, playable);
        W::pick(blocks.without_lowest().any(), W::ZERO, moves & !self.waiting_threats.down(1))
    }

    /// The empty cells that good play can reach. A column ends at a threat of both sides, which wins
    /// for whoever fills it, and at the second of two threats in a row, which cannot both be blocked.
    #[inline(always)]
    pub fn usable(&self, layout: &Layout<W>) -> W {
        let (ours, theirs) = (self.mover_threats, self.waiting_threats);
        self.empty & layout.up_to_lowest((ours & (theirs | ours.up(1))) | (theirs & theirs.up(1)))
    }

    /// A key that two positions share only if they are the same game, up to reflection.
    ///
    /// One bit above each column's pieces marks its height, and the bits under it are `waiting`'s
    /// pieces, so the key is exact. A piece of `waiting` is left out (it turns into one of the
    /// mover's) when that changes no line that can still be completed: it is in none of its
    /// owner's, and the mover would gain none even if all such pieces turned.
    #[inline(always)]
    pub fn key(&self, layout: &Layout<W>) -> W::Key {
        if W::FOUR_ROWS {
            return W::Key::from_bits(self.key_of_parts(layout).bits());
        }
        let usable = self.usable(layout);
        let live = layout.in_lines(self.waiting | usable);
        let gained = layout.in_unfinished_lines(self.mover | (self.waiting & !live), usable);
        let key = (self.waiting & (live | gained)) | layout.playable(self.empty | layout.guards);
        layout.least_image(key).into_key()
    }

    #[inline(always)]
    pub fn waiting_has_line(&self, layout: &Layout<W>) -> bool {
        layout.in_lines(self.waiting | self.usable(layout)).any()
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
}
