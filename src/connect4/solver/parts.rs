//! Keys for four rows, where a board soon falls into parts that cannot affect each other.
//!
//! A line is *open* if a player can still complete it, and none of its cells is a threat of that player's: whoever
//! fills the threat has won already. A *part* is a run of columns that open lines tie together. The claim is:
//!
//! > A score depends only on the parts, in any order and each either way round, and on how many other cells are empty.
//!
//! A game ends on a threat or on an open line, and neither reaches outside its part. A drop needs only its own column.
//! So a part needs just its heights, its threats and the pieces of its open lines. A column with no threat and no open
//! line gives moves that change nothing, wherever they are.

use super::layout::Layout;
use super::node::Node;
use super::word::{Double, Word};

const STRIDE: u32 = 5;
/// The most columns. The last one's guard would be bit 64, and is never needed.
pub const MAX_COLUMNS: usize = 13;

/// What one player can still win by.
struct Chances<W> {
    /// The threats, and the pieces of open lines.
    marks: W,
    /// The empty cells of both.
    cells: W,
    /// The first cells of the open lines that are not upright.
    starts: W,
}

impl<W: Word> Chances<W> {
    #[inline(always)]
    fn new(layout: &Layout<W>, pieces: W, threats: W, usable: W) -> Self {
        let (threats, room) = (threats & usable, pieces | (usable & !threats));
        let (mut lines, mut starts) = (layout.line_cells(layout.line_starts(room, 1), 1), W::ZERO);
        for shift in [STRIDE - 1, STRIDE, STRIDE + 1] {
            let found = layout.line_starts(room, shift);
            (lines, starts) = (lines | layout.line_cells(found, shift), starts | found);
        }
        Self { marks: (lines & pieces) | threats, cells: (lines & usable) | threats, starts }
    }
}

impl<W: Word> Node<W> {
    /// A key that two settled positions share only if they have the same parts and as many other empty cells.
    ///
    /// Each half holds one player's marks, part after part. A column's playable cell is set in both, which no piece
    /// under it is, so the bits below it are pieces and those above it threats. The first half's guards tie a part's
    /// columns together, and the second's count the other cells.
    #[inline(always)]
    pub fn key_of_parts(&self, layout: &Layout<W>) -> Double {
        let (usable, playable) = (self.usable(layout), layout.playable(self.empty));
        let ours = Chances::new(layout, self.mover, self.mover_threats, usable);
        let theirs = Chances::new(layout, self.waiting, self.waiting_threats, usable);
        let bits = |set: W| set.bits() as u64;
        let (floor, cells) = (bits(layout.floor), bits(layout.cells));
        let floors_of = |set: u64| {
            let pairs = set | set >> 1;
            (pairs | pairs >> 2) & floor
        };
        let starts = floors_of(bits(ours.starts | theirs.starts));
        let tied_to_next = starts | starts << STRIDE | starts << (2 * STRIDE);
        let kept = floors_of(bits(ours.cells | theirs.cells)) | tied_to_next | tied_to_next << STRIDE;
        let spare = (bits(self.empty) & !(kept * 15)).count_ones();

        let halves = [ours.marks | playable, theirs.marks | playable];
        let images = [bits(layout.mirror(halves[0])), bits(layout.mirror(halves[1]))];
        let (mut firsts, mut lasts) = (kept & !(tied_to_next << STRIDE), kept & !tied_to_next);
        let (mut parts, mut count) = ([0; MAX_COLUMNS], 0);
        while firsts != 0 {
            let (first, last) = (firsts.trailing_zeros(), lasts.trailing_zeros());
            let inside = u64::MAX >> (64 - (last - first + STRIDE - 1));
            let cut = |[low, high]: [u64; 2], from: u32| {
                u128::from(low >> from & inside | inside & !cells) << 64 | u128::from(high >> from & inside)
            };
            let part =
                cut([bits(halves[0]), bits(halves[1])], first).min(cut(images, STRIDE * (layout.width - 1) - last));
            let mut place = count;
            while place > 0 && parts[place - 1] < part {
                parts[place] = parts[place - 1];
                place -= 1;
            }
            (parts[place], count) = (part, count + 1);
            (firsts, lasts) = (firsts & (firsts - 1), lasts & (lasts - 1));
        }
        let mut key = 0;
        for part in &parts[..count] {
            key = key << (STRIDE * (((part >> 64) as u64 & !cells).count_ones() + 1)) | part;
        }
        Double::from_bits(key | u128::from(in_guards(spare)))
    }
}

/// A number below 64, with a bit in each of the first six guards.
#[inline(always)]
fn in_guards(number: u32) -> u64 {
    (0..6).fold(0, |guards, bit| guards | u64::from(number >> bit & 1) << (STRIDE * bit + STRIDE - 1))
}
