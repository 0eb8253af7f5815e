//! Guesses which move has the cheapest proof. A guess changes only speed, never a score.

use super::layout::Layout;
use super::moves::Outcome;
use super::node::Node;
use super::word::Word;

/// Threats that can be reached, most of all soon, then the centre. A strong pull to the centre also
/// keeps the order steady from node to node, so that more lines meet in the table.
#[inline(always)]
pub fn by_threats<W: Word>(layout: &Layout<W>, child: &Node<W>, column: u32) -> i32 {
    let playable = layout.playable(child.empty);
    let threats = child.waiting_threats & !(child.mover_threats.up(1) & !child.mover_threats);
    let centre = column.min(layout.width.wrapping_sub(column + 1)).min(32);
    let soon = 2 * (threats & playable.up(1)).count() + (threats & playable.up(2)).count();
    (40 * (threats.count() + soon) + 20 * centre) as i32
}

/// The lines that each side can still complete at a node, for ranking its moves on a board of any size.
/// The weights gave the fewest nodes on random positions of five sizes.
pub struct Prospects<W> {
    /// For each slope but the upright, the starts of the mover's lines and of the other player's.
    lines: [(W, W); 3],
    /// The cells that the mover gets if both sides fill the columns in pairs from here.
    favoured: W,
}

impl<W: Word> Prospects<W> {
    #[inline(always)]
    pub fn new(layout: &Layout<W>, node: &Node<W>) -> Self {
        let (ours, theirs) = (node.mover | node.empty, node.waiting | node.empty);
        let mut lines = [(W::ZERO, W::ZERO); 3];
        for (shift, lines) in (layout.stride() - 1..).zip(&mut lines) {
            *lines = (layout.line_starts(ours, shift), layout.line_starts(theirs, shift));
        }
        Self { lines, favoured: W::pick(node.left() % 2 == 1, layout.top_parity, !layout.top_parity) }
    }

    /// A move also gains by each line that it takes from those that beat follow-up play.
    #[inline(always)]
    pub fn rank(&self, layout: &Layout<W>, outcome: &Outcome<W>) -> i32 {
        let &Outcome { cell, ref end, same_mover, outlook } = outcome;
        let ([falling, level, rising], stride) = (self.lines, layout.stride());
        let threats = W::pick(same_mover, end.mover_threats, end.waiting_threats);
        let leaks = (outlook & 7) as i32;
        32 * (threats & self.favoured).count() as i32
            + 10 * i32::from((cell & self.favoured).any())
            + 8 * if same_mover { leaks } else { -leaks }
            + by_lines(cell, falling, stride - 1)
            + by_lines(cell, level, stride)
            + by_lines(cell, rising, stride + 1)
    }
}

/// Building on a begun line, or blocking one, counts double. A drop right under a line of the mover's
/// lets the other player block it. This takes every line to be four cells long.
#[inline(always)]
fn by_lines<W: Word>(cell: W, (ours, theirs): (W, W), shift: u32) -> i32 {
    let pair = cell | cell.down(shift);
    let through = pair | pair.down(2 * shift);
    let (untouched, begun, exposed) =
        (through & ours & theirs, through & (ours ^ theirs), through.up(1) & ours & !theirs);
    4 * untouched.count() as i32 + 8 * begun.count() as i32 - 3 * exposed.count() as i32
}

/// For each side and cell, how often a drop there has lately passed its test, from `-SURE` to `SURE`.
pub struct History([[i32; 128]; 2]);

impl History {
    const SURE: i32 = 960;

    pub fn new() -> Self {
        Self([[0; 128]; 2])
    }

    #[inline(always)]
    fn place<W: Word>(node: &Node<W>, cell: W) -> (usize, usize) {
        (node.left() as usize % 2, cell.minus(W::ONE).count() as usize % 128)
    }

    #[inline(always)]
    pub fn rank<W: Word>(&self, node: &Node<W>, cell: W) -> i32 {
        let (side, cell) = Self::place(node, cell);
        self.0[side][cell] >> 5
    }

    /// Failures are noted only where another move then passed, so they are rarer and weigh more.
    #[inline(always)]
    pub fn note<W: Word>(&mut self, node: &Node<W>, cell: W, passed: bool) {
        let (side, cell) = Self::place(node, cell);
        let rate = &mut self.0[side][cell];
        *rate += if passed { (Self::SURE - *rate) >> 4 } else { (-Self::SURE - *rate) >> 3 };
    }
}
