//! What the playing search, the prover and the search for long paths share.

use super::board::{Board, Node};
use super::table::Answers;
use crate::board::{Bits, Square};
use crate::platform::Cpu;
use crate::search::{Meter, Table};

/// Longer lines are given up, which bounds the stack.
pub const MAX_PLIES: usize = 250;
/// A flood counts as this many nodes, so that a node takes about the same time in every search.
pub const FLOOD_NODES: u64 = 3;

pub struct Search<'a, const N: usize> {
    pub board: &'a Board<'a, N>,
    pub answers: Answers<'a>,
    pub scores: Table<'a>,
    pub meter: Meter<'a>,
    pub cpu: Cpu,
    /// The untried children of every node on the current line.
    pub children: Vec<Node<N>>,
    /// The furthest ply that the playing search has looked at.
    pub deepest: usize,
}

impl<const N: usize> Search<'_, N> {
    /// Pushes the positions after `steps`.
    #[inline(always)]
    pub fn push_children(&mut self, node: &Node<N>, steps: Bits<N>) {
        for step in steps {
            self.children.push(self.board.survey(node.empty.without(step), node.foe, step));
        }
        self.meter.spend(FLOOD_NODES * steps.count() as u64 + 1);
    }

    /// Takes the child from `first` on that `favourite` leads to, or else the one that looks worst for its mover.
    #[inline(always)]
    pub fn next_child(&mut self, first: usize, favourite: Option<Square>) -> Option<Node<N>> {
        let mut least = i32::MAX;
        for (index, child) in self.children[first..].iter().enumerate() {
            let guess = if Some(child.foe) == favourite { i16::MIN } else { child.guess };
            least = least.min(i32::from(guess) << 16 | index as i32);
        }
        (least < i32::MAX).then(|| self.children.swap_remove(first + usize::from(least as u16)))
    }

    /// A step that leaves the foe stuck, or else the steps after which the foe cannot do that at once.
    #[inline(always)]
    pub fn safe_steps(&self, node: &Node<N>) -> Result<Bits<N>, Square> {
        let (board, mut safe) = (self.board, Bits::NONE);
        let their_exits = board.exits(node.foe, node.empty);
        for step in board.distinct_steps(node.empty, node.me, node.foe) {
            let rest = node.empty.without(step);
            let replies = if their_exits.contains(step) { board.exits(node.foe, rest) } else { their_exits };
            if !replies.any() {
                return Err(step);
            }
            let onward = board.exits(step, rest);
            if onward.count() > 1 || (onward & !replies).any() {
                safe = safe.with(step);
            }
        }
        Ok(safe)
    }
}
