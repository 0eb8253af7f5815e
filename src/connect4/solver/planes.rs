//! What the solver's network sees of a position: sets of empty cells, each with a meaning that holds on any board.

use super::layout::Layout;
use super::node::Node;
use super::word::Word;

const OF_A_SIDE: usize = 10;
pub const PLANES: usize = 2 * OF_A_SIDE + 3;

impl<W: Word> Node<W> {
    /// The mover's planes, the other player's, and then the usable cells and those of untouched lines.
    #[inline(always)]
    pub fn planes(&self, layout: &Layout<W>) -> [W; PLANES] {
        let (usable, stride) = (self.usable(layout), layout.stride());
        let untouched = |shift| layout.line_cells(layout.line_starts(usable, shift), shift);
        let mut planes = [usable; PLANES];
        planes[..OF_A_SIDE].copy_from_slice(&of_a_side(layout, self.mover, self.mover_threats, usable));
        planes[OF_A_SIDE..][..OF_A_SIDE].copy_from_slice(&of_a_side(
            layout,
            self.waiting,
            self.waiting_threats,
            usable,
        ));
        (planes[PLANES - 2], planes[PLANES - 1]) = (untouched(stride), untouched(stride - 1) | untouched(stride + 1));
        planes
    }
}

/// A line is *begun* with one piece, and *half* done with two. One through a threat comes too late to count.
/// This takes every line to be four cells long.
#[inline(always)]
fn of_a_side<W: Word>(layout: &Layout<W>, pieces: W, threats: W, usable: W) -> [W; OF_A_SIDE] {
    let (open, playable, stride) = (usable & !threats, layout.playable(usable), layout.stride());
    let [mut begun, mut half] = [[W::ZERO; 3]; 2];
    // The cells of half lines with a playable cell, of lines with only such, and of slopes with one parity of row.
    let [mut imminent, mut exposed, mut same_parity] = [W::ZERO; 3];
    for (slope, shift) in [stride, stride - 1, stride + 1].into_iter().enumerate() {
        let lines = layout.line_starts(pieces | open, shift);
        let (both, either) = (pieces & pieces.down(shift), pieces | pieces.down(shift));
        let started = lines & (either | either.down(2 * shift));
        let halves = lines & (both | both.down(2 * shift) | (either & either.down(2 * shift)));
        begun[slope] = layout.line_cells(started & !halves, shift) & open;
        half[slope] = layout.line_cells(halves, shift) & open;
        imminent = imminent | layout.line_cells(halves & !layout.line_starts(!playable, shift), shift);
        exposed = exposed | layout.line_cells(started & layout.line_starts(pieces | playable, shift), shift);
        if slope > 0 {
            let within = |rows: W| layout.line_starts(pieces | rows, shift);
            let alike = halves & (within(layout.top_parity) | within(!layout.top_parity));
            same_parity = same_parity | layout.line_cells(alike, shift);
        }
    }
    let upright = layout.line_cells(layout.line_starts(pieces | open, 1) & pieces, 1) & open;
    let forks = (half[0] & (half[1] | half[2])) | (half[1] & half[2]) | (upright & (half[0] | half[1] | half[2]));
    [
        threats & usable,
        half[0],
        half[1] | half[2],
        begun[0],
        begun[1] | begun[2],
        upright,
        forks,
        imminent & open,
        exposed & open,
        same_parity & open,
    ]
}
