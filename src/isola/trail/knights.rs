//! The end of a proof for knights. They seldom fall apart or reach one position in two ways, so
//! floods and the table cost more than they save, and a bare search is quicker.

use super::board::Node;
use super::search::Search;
use crate::board::{Bits, Square, Step};
use crate::isola::eval::width::vectorised_if_narrow;
use crate::isola::rules::UNPLACED;

const FEW_SQUARES: usize = 38;
/// A knight on a flat board has no more exits.
const MAX_EXITS: usize = 8;

impl<const N: usize> Search<'_, N> {
    #[inline(always)]
    pub fn suits_bare_search(&self, node: &Node<N>) -> bool {
        let is_flat_knight = self.board.step == Step::Knight && self.board.rules.shape().depth == 1;
        is_flat_knight && node.me != UNPLACED && node.empty.count() <= FEW_SQUARES
    }

    /// Whether the mover wins. `None` if the meter expires.
    #[inline(always)]
    pub fn wins_bare(&mut self, node: &Node<N>) -> Option<bool> {
        let [exits, their_exits] = [node.me, node.foe].map(|piece| self.board.rules.moves.from(piece, node.empty));
        let wins = self.knight_wins(node.empty, exits, their_exits);
        (!self.meter.expired()).then_some(wins)
    }

    /// A knight's exits say all that matters about where it stands.
    fn knight_wins(&mut self, empty: Bits<N>, exits: Bits<N>, their_exits: Bits<N>) -> bool {
        vectorised_if_narrow::<N, _>(
            self.cpu,
            #[inline(always)]
            move || {
                if self.meter.spend(1) {
                    return false;
                }
                let (board, their_count) = (self.board, their_exits.count());
                let their_next = board.jumps(their_exits) & empty;
                let (mut ranked, mut count) = ([0; MAX_EXITS], 0);
                for step in exits {
                    let (rest, replies) = (empty.without(step), their_exits.without(step));
                    let onward = board.rules.moves.from(step, rest);
                    let next = board.jumps(onward) & rest;
                    // The foe is stuck at once, or after the next step of each.
                    let outlasts = !their_next.without(step).any() & (onward.count() > 1 || (onward & !replies).any());
                    if !replies.any() | outlasts {
                        return true;
                    }
                    let blocks = 4 * (their_count - replies.count()) + usize::from(their_next.contains(step));
                    let merit = blocks + next.count() + 4 * (onward & their_next).count();
                    ranked[count % MAX_EXITS] = (merit as u32) << 16 | u32::from(step);
                    // Or else the foe's next step can leave the mover stuck.
                    count += usize::from((onward.count() > 1) | (onward & !replies).any());
                }
                for last in (0..count.min(MAX_EXITS)).rev() {
                    for index in 0..last {
                        let (one, other) = (ranked[index], ranked[last]);
                        (ranked[index], ranked[last]) = (one.min(other), one.max(other));
                    }
                    let (step, rest) = (ranked[last] as Square, empty.without(ranked[last] as Square));
                    if !self.knight_wins(rest, their_exits.without(step), board.rules.moves.from(step, rest)) {
                        return true;
                    }
                }
                false
            },
        )
    }
}
