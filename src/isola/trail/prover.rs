//! Proves who wins, by depth-first search. Guesses only decide the order in which steps are tried.

use super::board::Node;
use super::search::{MAX_PLIES, Search};
use super::table::Key;
use crate::board::{Bits, Square};
use crate::isola::eval::width::vectorised_if_narrow;

impl<const N: usize> Search<'_, N> {
    /// Whether the mover wins. `None` if the budget ran out.
    pub fn wins(&mut self, node: &Node<N>) -> Option<bool> {
        if self.board.is_mirrored(node.empty, node.me, node.foe) {
            return Some(false);
        }
        self.answers.get(Key::duel(node)).or_else(|| self.prove(node, 0))
    }

    /// A step that wins, if there is one. `None` if the budget ran out.
    pub fn winning_step(&mut self, node: &Node<N>) -> Option<Option<Square>> {
        if self.board.is_mirrored(node.empty, node.me, node.foe) { Some(None) } else { self.try_steps(node, 0) }
    }

    #[inline(always)]
    fn prove(&mut self, node: &Node<N>, ply: usize) -> Option<bool> {
        let started = self.meter.counted();
        let wins = match node.is_apart {
            true => self.race(node, usize::MAX)?.mover_wins,
            false if self.suits_bare_search(node) => self.wins_bare(node)?,
            false => self.try_steps(node, ply)?.is_some(),
        };
        self.answers.put(Key::duel(node), wins, self.meter.counted() - started);
        Some(wins)
    }

    fn try_steps(&mut self, node: &Node<N>, ply: usize) -> Option<Option<Square>> {
        vectorised_if_narrow::<N, _>(
            self.cpu,
            #[inline(always)]
            || {
                let first = self.children.len();
                let found = match self.safe_steps(node) {
                    Err(step) => Some(Some(step)),
                    Ok(_) if self.meter.expired() || ply == MAX_PLIES => None,
                    Ok(steps) => self.try_children(node, steps, ply),
                };
                self.children.truncate(first);
                found
            },
        )
    }

    #[inline(always)]
    fn try_children(&mut self, node: &Node<N>, steps: Bits<N>, ply: usize) -> Option<Option<Square>> {
        let first = self.children.len();
        self.push_children(node, steps);
        for child in &mut self.children[first..] {
            self.answers.prefetch(Key::duel(child));
            if self.board.is_mirrored(child.empty, child.me, child.foe) {
                return Some(Some(child.foe));
            }
            // A step that leaves few replies has a smaller proof.
            child.guess += (self.board.log(self.board.exits(child.me, child.empty)) / 2) as i16;
        }
        for index in (first..self.children.len()).rev() {
            match self.answers.get(Key::duel(&self.children[index])) {
                Some(false) => return Some(Some(self.children[index].foe)),
                Some(true) => drop(self.children.swap_remove(index)),
                None => {}
            }
        }
        while let Some(child) = self.next_child(first, None) {
            if !self.prove(&child, ply + 1)? {
                return Some(Some(child.foe));
            }
        }
        Some(None)
    }
}
