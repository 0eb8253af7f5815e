//! A network that corrects the order of moves. It sees only counts, so it serves a board of any size.

use std::hint::select_unpredictable as pick;
use std::sync::LazyLock;

use super::follow_up::Outlook;
use super::layout::Layout;
use super::node::Node;
use super::word::Word;
use crate::learn::{LOGIT, Network, output};

/// The network pays for itself only where this many cells are empty. On four rows a node is dearer, so it pays sooner.
pub const fn guided_from<W: Word>() -> i32 {
    if W::FOUR_ROWS { 12 } else { 20 }
}

/// The network's weight beside the fixed ranks, whose steadier order makes more transpositions.
const fn ranks_a_logit<W: Word>() -> i32 {
    if W::FOUR_ROWS { 96 } else { 48 }
}

pub const HIDDEN: usize = 32;
pub const WORDS: usize = 3;
const FEATURES: usize = 8 * WORDS;
/// How many values a feature can take. Each has a row.
const VALUES: usize = 64;
const HEADS: usize = 16;
pub const FIRST_HEAD: usize = FEATURES * VALUES;
pub const ROWS: usize = FIRST_HEAD + HEADS;

/// `crossdrop train c4` rebuilds the embedded one.
pub type Guide = Network<HIDDEN, ROWS>;

pub static GUIDE: LazyLock<Guide> =
    LazyLock::new(|| Guide::from_bytes(include_bytes!("order.net")).expect("`crossdrop train c4` wrote order.net"));

/// A move's features, a byte each. The first also picks the head.
#[derive(Clone, Copy)]
pub struct Survey(pub [u64; WORDS]);

/// A drop, followed through any forced replies.
pub struct Outcome<W> {
    pub cell: W,
    pub end: Node<W>,
    /// Whether the replies bring the turn back to the player who dropped.
    pub same_mover: bool,
    /// From [`digest`].
    pub outlook: u64,
}

/// What ordering keeps of an outlook: the leaks, up to 7, and then its flags.
#[inline(always)]
pub fn digest(outlook: Outlook) -> u64 {
    outlook.leaks.min(7) | u64::from(outlook.is_claimeven) << 3 | u64::from(outlook.strikes) << 4
}

impl Survey {
    /// For a move from `node`, where the test is `score >= beta`. "Ours" is the side of the end's mover.
    #[inline(always)]
    pub fn new<W: Word>(layout: &Layout<W>, node: &Node<W>, beta: i64, outcome: &Outcome<W>) -> Self {
        let &Outcome { cell, ref end, same_mover, outlook } = outcome;
        let (usable, playable, top) = (end.usable(layout), layout.playable(end.empty), layout.top_parity);
        let (ours, theirs) = (end.mover_threats & usable, end.waiting_threats & usable);
        let (lowest, safe) = (layout.up_to_lowest(ours | theirs), end.safe_moves(layout));
        let [our, their] =
            [Building::new(layout, end.mover, usable & !ours), Building::new(layout, end.waiting, usable & !theirs)];
        let (left, beta) = (i64::from(end.empty.count()), pick(same_mover, beta, 1 - beta));
        // How many more drops the test looks at.
        let horizon = left - 2 * beta.max(1 - beta);
        let column = u64::from(layout.column_number(cell));
        let from_edge = column.min(u64::from(layout.width - 1).wrapping_sub(column));
        let features: [u64; FEATURES] = [
            (left as u64 & 1) | u64::from(same_mover) << 1 | ((beta.clamp(-1, 2) + 1) as u64) << 2,
            counts(ours & !theirs & top, ours & !theirs & !top),
            counts(theirs & !ours & top, theirs & !ours & !top),
            counts(ours & theirs & top, ours & theirs & !top),
            counts(ours & lowest & top, ours & lowest & !top),
            counts(theirs & lowest & top, theirs & lowest & !top),
            counts(ours & playable.up(1), theirs & playable.up(1)),
            counts(safe, playable & top),
            counts(our.cells & safe, their.cells & playable),
            counts(our.cells & playable.up(1), their.cells & playable.up(1)),
            counts(our.cells & top, our.cells & !top),
            counts(their.cells & top, their.cells & !top),
            counts(our.cells & lowest, their.cells & lowest),
            outlook,
            single(32 + waiting_moves(layout, end.empty, ours) - horizon),
            single(32 + waiting_moves(layout, end.empty, theirs) - horizon),
            single(horizon),
            single(our.begun as i64),
            single(their.begun as i64),
            pair(our.halves, their.halves),
            pair((layout.column_of(cell) & node.empty).count().into(), from_edge),
            counts(
                playable & usable.down(1) & end.mover.up(1) & end.mover.up(2),
                playable & usable.down(1) & end.waiting.up(1) & end.waiting.up(2),
            ),
            single(usable.count().into()),
            counts(node.empty & !end.empty, end.empty & !usable),
        ];
        let mut words = [0; WORDS];
        for index in 0..FEATURES {
            words[index / 8] |= features[index] << (8 * (index % 8));
        }
        Self(words)
    }

    /// The active rows, and the head.
    #[inline(always)]
    pub fn rows(self) -> ([u16; FEATURES], usize) {
        let mut rows = [0; FEATURES];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = (VALUES * index + (self.0[index / 8] >> (8 * (index % 8))) as usize % VALUES) as u16;
        }
        (rows, FIRST_HEAD + self.0[0] as usize % HEADS)
    }

    /// What the network adds to the move's rank.
    #[inline(always)]
    pub fn rank<W: Word>(self, guide: &Guide) -> i32 {
        let (rows, head) = self.rows();
        output(&guide.rows[..], &rows, head) / (LOGIT / ranks_a_logit::<W>())
    }
}

/// One side's lines that are still open, other than upright ones.
struct Building<W> {
    /// How many hold a piece.
    begun: u64,
    /// How many hold two.
    halves: u64,
    /// The empty cells of those, where a piece makes a threat.
    cells: W,
}

impl<W: Word> Building<W> {
    #[inline(always)]
    fn new(layout: &Layout<W>, pieces: W, open: W) -> Self {
        let mut found = Self { begun: 0, halves: 0, cells: W::ZERO };
        for shift in [layout.stride() - 1, layout.stride(), layout.stride() + 1] {
            let lines = layout.line_starts(pieces | open, shift);
            let (both, either) = (pieces & pieces.down(shift), pieces | pieces.down(shift));
            let halves = lines & (both | both.down(2 * shift) | (either & either.down(2 * shift)));
            found.begun += u64::from((lines & (either | either.down(2 * shift))).count());
            found.halves += u64::from(halves.count());
            found.cells = found.cells | (layout.line_cells(halves, shift) & open);
        }
        found
    }
}

/// How many drops can be made before one must go right under a threat.
#[inline(always)]
fn waiting_moves<W: Word>(layout: &Layout<W>, empty: W, threats: W) -> i64 {
    (empty & layout.up_to_lowest(threats.down(1)) & !threats.down(1)).count().into()
}

#[inline(always)]
fn single(value: i64) -> u64 {
    value.clamp(0, VALUES as i64 - 1) as u64
}

#[inline(always)]
fn pair(first: u64, second: u64) -> u64 {
    first.min(7) | second.min(7) << 3
}

#[inline(always)]
fn counts<W: Word>(first: W, second: W) -> u64 {
    pair(first.count().into(), second.count().into())
}
