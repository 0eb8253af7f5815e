//! Once the pieces are apart, each walks its longest path, and the mover wins only with a longer one.

use super::board::Node;
use super::search::{FLOOD_NODES, MAX_PLIES, Search};
use super::table::Key;
use crate::board::{Bits, Square, Step};
use crate::isola::eval::width::vectorised_if_narrow;

/// A path of up to this many steps is quicker to look for than to bound or look up.
const SHORT: usize = 3;

/// The end of a game whose pieces are apart.
pub struct Race {
    pub mover_wins: bool,
    /// The most steps that the loser makes.
    pub steps: usize,
}

impl<const N: usize> Search<'_, N> {
    /// `None` if the meter expires, or if both may have more than `most` steps.
    #[inline(always)]
    pub fn race(&mut self, node: &Node<N>, most: usize) -> Option<Race> {
        let mine = self.board.region(node.me, node.empty);
        let theirs = node.empty & !mine;
        let (my_bound, their_bound) = (self.bound(node.me, mine), self.bound(node.foe, theirs));
        if my_bound.min(their_bound) > most.min(MAX_PLIES) {
            return None;
        }
        // The side that looks shorter has its bound lowered until the other outlasts it, or it is exact.
        let is_mine_shorter = my_bound <= their_bound;
        let sides = [(node.me, mine), (node.foe, theirs)];
        let (short, long) = (sides[usize::from(!is_mine_shorter)], sides[usize::from(is_mine_shorter)]);
        let mut steps = my_bound.min(their_bound);
        loop {
            let to_outlast = steps + usize::from(!is_mine_shorter);
            if self.can_walk(long.0, long.1, to_outlast)? {
                return Some(Race { mover_wins: !is_mine_shorter, steps });
            }
            if self.can_walk(short.0, short.1, steps)? {
                return Some(Race { mover_wins: is_mine_shorter, steps: to_outlast - 1 });
            }
            steps -= 1;
        }
    }

    /// No path from a square through its region has more steps.
    ///
    /// A square with one neighbour can only end a path, unless a queen slides over that neighbour
    /// and comes back to it. A knight's path takes the two colours in turn.
    #[inline(always)]
    fn bound(&self, from: Square, region: Bits<N>) -> usize {
        let board = self.board;
        if board.step == Step::Queen {
            return region.count();
        }
        let (mut once, mut twice) = (board.exits(from, region), Bits::NONE);
        for square in region {
            let exits = board.exits(square, region);
            (once, twice) = (once | exits, twice | (once & exits));
        }
        let ends = region & !twice;
        if board.step == Step::King {
            return twice.count() + usize::from(ends.any());
        }
        let own = if board.dark.contains(from) { board.dark } else { !board.dark };
        let (same, other) = ((twice & own).count(), (twice & !own).count());
        let ending_on_same = 2 * other.min(same + usize::from((ends & own).any()));
        let ending_on_other = (2 * (same + 1).min(other + usize::from((ends & !own).any()))).saturating_sub(1);
        ending_on_same.max(ending_on_other)
    }

    /// Whether a lone piece can make this many steps. `None` if the meter expires.
    fn can_walk(&mut self, from: Square, empty: Bits<N>, steps: usize) -> Option<bool> {
        vectorised_if_narrow::<N, _>(
            self.cpu,
            #[inline(always)]
            || {
                let (board, started) = (self.board, self.meter.counted());
                let mut exits = board.exits(from, empty);
                if steps <= 1 || !exits.any() {
                    return Some(steps == 0 || exits.any());
                }
                if self.meter.spend(FLOOD_NODES) {
                    return None;
                }
                let is_long = steps > SHORT && exits.count() > 1;
                let empty = if is_long { board.region(from, empty) } else { empty };
                let key = Key::path(empty, from, steps);
                if is_long {
                    if empty.count() < steps || self.bound(from, empty) < steps {
                        return Some(false);
                    }
                    if let Some(answer) = self.answers.get(key) {
                        return Some(answer);
                    }
                }
                let mut found = false;
                while exits.any() && !found {
                    // Warnsdorff's rule: the square with the fewest ways on is the likeliest to be left out.
                    let mut fewest = usize::MAX;
                    for exit in exits {
                        fewest = fewest.min(board.exits(exit, empty).count() << 16 | usize::from(exit));
                    }
                    let step = fewest as Square;
                    exits = exits.without(step);
                    found = self.can_walk(step, empty.without(step), steps - 1)?;
                }
                if is_long {
                    self.answers.put(key, found, self.meter.counted() - started);
                }
                Some(found)
            },
        )
    }
}
