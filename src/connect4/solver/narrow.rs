//! Takes a column out of play, to refute the mover on a narrower board.
//!
//! In a column with an even count of empty cells, the waiting player can answer every drop on top of it. The *narrowed*
//! board gives the mover all its cells of that column at once, and makes walls of the waiting player's. The claim is:
//!
//! > If the mover loses the narrowed board, it loses the whole board at least as soon. With an even count of empty
//! > cells, a draw there bounds the whole board too.
//!
//! The waiting player follows up in the column, and elsewhere plays as on the narrowed board. The mover never has a
//! piece that it lacks there, the waiting player needs none in the column, and pairs of drops change nobody's turn.
//! With an even count the mover is the one who must open the column once the rest is full.
//!
//! Only the keys of [`super::parts`] can tell such walls from pieces.

use super::layout::Layout;
use super::node::Node;
use super::word::Word;
use crate::connect4::exact::ExactScore;

/// A test that fails only if the whole board's does.
#[derive(Clone, Copy)]
pub struct Narrowed<W> {
    pub node: Node<W>,
    pub beta: ExactScore,
    /// The most that the mover scores on the whole board, if this test fails.
    ceiling: ExactScore,
}

impl<W> Narrowed<W> {
    /// The whole board's upper bound, if this test failed with `score`.
    pub fn bound(&self, score: ExactScore) -> Option<ExactScore> {
        (score < self.beta).then_some(score.min(self.ceiling))
    }
}

impl<W: Word> Node<W> {
    /// The narrowed boards that could refute `score >= beta`. On none has the mover a line, or a win in one.
    pub fn narrowings(&self, layout: &Layout<W>, beta: ExactScore) -> impl Iterator<Item = Narrowed<W>> {
        let is_even = self.left() % 2 == 0;
        let starts = W::pick(beta <= is_even.into(), layout.playable(self.empty) & !layout.top_parity, W::ZERO);
        starts.cells().filter_map(move |start| {
            let column = layout.column_of(start) & self.empty;
            let (mover, empty) = (self.mover | (column & !layout.top_parity), self.empty & !column);
            let (mover_threats, waiting_threats) = (layout.threats(mover, empty), self.waiting_threats & empty);
            let node = Self { mover, waiting: self.waiting, empty, mover_threats, waiting_threats };
            // A threat that waits in the column turns a draw elsewhere into a win.
            let strikes = is_even && beta == 0 && (self.waiting_threats & column & layout.top_parity).any();
            let wins = layout.in_lines(mover) | (mover_threats & layout.playable(empty));
            (!wins.any()).then_some(Narrowed { node, beta: beta + i32::from(strikes), ceiling: beta - 1 })
        })
    }
}
