//! Guesses which move has the cheapest proof. A guess changes only speed, never a score.

use std::sync::LazyLock;

use super::layout::Layout;
use super::node::Node;
use super::word::Word;
use crate::connect4::exact::ExactScore;
use crate::learn::{LOGIT, Network};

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
    (40 * (threats.count() + soon) + 16 * centre) as i32
}
