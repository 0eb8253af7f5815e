//! Guesses which move has the cheapest proof. A guess changes only speed, never a score.

use std::sync::LazyLock;

use super::layout::Layout;
use super::node::Node;
use super::word::Word;
use crate::connect4::exact::ExactScore;
use crate::learn::{LOGIT, Network};

/// Counting lines pays for itself only where this many cells are empty.
pub const LINES_FROM: i32 = 14;
/// The network pays for itself only where this many cells are empty.
pub const GUIDED_FROM: i32 = 21;
/// The network's weight beside [`by_threats`], whose steadier order makes more transpositions.
const RANKS_A_LOGIT: i32 = 64;

pub const HIDDEN: usize = 32;
const COLUMNS: usize = 7;
/// A column's rows: 128 for its pieces, then 64 for each side's threats.
const COLUMN_ROWS: usize = 256;
const TARGET_ROWS: usize = 32;
pub const FEATURES: usize = 3 * COLUMNS + 1;
pub const FIRST_HEAD: usize = COLUMNS * COLUMN_ROWS + 2 * TARGET_ROWS;
pub const ROWS: usize = FIRST_HEAD + 8;

/// The ordering network for the standard board. `crossdrop train c4` rebuilds it.
pub type Guide = Network<HIDDEN, ROWS>;

pub static GUIDE: LazyLock<Guide> =
    LazyLock::new(|| Guide::from_bytes(include_bytes!("order.net")).expect("`crossdrop train c4` wrote order.net"));

/// The active rows and the head for a move that leads to `end`, where the test is `score >= beta`.
/// `sign` is 1 if forced replies have brought the turn back to the player who made the move.
#[inline(always)]
pub fn features<W: Word>(layout: &Layout<W>, end: &Node<W>, sign: i32, beta: ExactScore) -> ([u16; FEATURES], usize) {
    let pieces = (end.waiting | layout.playable(end.empty | layout.guards)).bits().to_le_bytes();
    let mover_threats = end.mover_threats.bits().to_le_bytes();
    let waiting_threats = end.waiting_threats.bits().to_le_bytes();
    let mut rows = [0; FEATURES];
    for column in 0..COLUMNS {
        let base = (column * COLUMN_ROWS) as u16;
        rows[3 * column] = base + u16::from(pieces[column] & 127);
        rows[3 * column + 1] = base + 128 + u16::from(mover_threats[column] & 63);
        rows[3 * column + 2] = base + 192 + u16::from(waiting_threats[column] & 63);
    }
    let odd = end.empty.count() as usize % 2;
    rows[FEATURES - 1] = (COLUMNS * COLUMN_ROWS + odd * TARGET_ROWS + (beta.clamp(-15, 16) + 15) as usize) as u16;
    (rows, FIRST_HEAD + 4 * odd + 2 * usize::from(sign > 0) + usize::from(beta > 0))
}

/// What the network adds to a move's rank.
#[inline(always)]
pub fn learned<W: Word>(guide: &Guide, layout: &Layout<W>, end: &Node<W>, sign: i32, beta: ExactScore) -> i32 {
    let (rows, head) = features(layout, end, sign, beta);
    guide.output(&rows, head) / (LOGIT / RANKS_A_LOGIT)
}

/// Threats that can be reached, most of all soon, then the centre.
#[inline(always)]
pub fn by_threats<W: Word>(layout: &Layout<W>, child: &Node<W>, column: u32) -> i32 {
    let playable = layout.playable(child.empty);
    let threats = child.waiting_threats & !(child.mover_threats.up(1) & !child.mover_threats);
    let centre = column.min(layout.width.wrapping_sub(column + 1)).min(32);
    let soon = 2 * (threats & playable.up(1)).count() + (threats & playable.up(2)).count();
    (40 * (threats.count() + soon) + centre) as i32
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

    /// What a drop into `cell` gains, given the mover's `threats` after it.
    #[inline(always)]
    pub fn rank(&self, layout: &Layout<W>, cell: W, threats: W) -> i32 {
        let [falling, level, rising] = self.lines;
        let stride = layout.stride();
        32 * (threats & self.favoured).count() as i32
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
