//! A network that foresees whether a test will pass, and how many nodes it will take.
//!
//! Each column is a part of a two-layer network, with a row for its cells in each of [`Node::planes`]. All columns
//! share those rows, so one network serves a board of any size.

use std::sync::LazyLock;

use super::layout::Layout;
use super::node::Node;
use super::planes::PLANES;
use super::word::Word;
use crate::connect4::exact::ExactScore;
use crate::learn::{Active, LOGIT, Network, Part, Row, embedded};

pub const HIDDEN: usize = 64;
/// How many cells of a column are seen, from the playable one up.
const DEPTH: u32 = 5;
/// How many rows a feature has: for a plane, one for each pattern of those cells, with an odd or even count of all.
const VALUES: usize = 2 << DEPTH;
/// The features that every column has, and those of the second layer.
const COMMON: usize = 2;
const WHOLE: usize = 4;
const FIRST_POOLED: usize = (PLANES + COMMON + WHOLE) * VALUES;
pub const FIRST_HEAD: usize = FIRST_POOLED + HIDDEN;
/// Each kind of test has a head for its odds and one for its cost.
const KINDS: usize = 8;
pub const ROWS: usize = FIRST_HEAD + 2 * KINDS;
/// The cost for an output of 1.
pub const COST_SCALE: f32 = 2.0;

pub type Forecaster = Network<HIDDEN, ROWS>;

/// `crossdrop train` rebuilds the files. Four rows play so differently that they have their own.
pub fn forecaster<W: Word>() -> &'static Forecaster {
    static ANY: LazyLock<Forecaster> = LazyLock::new(|| embedded!("forecast.net"));
    static FOUR_ROWS: LazyLock<Forecaster> = LazyLock::new(|| embedded!("forecast-four-rows.net"));
    if W::FOUR_ROWS { &FOUR_ROWS } else { &ANY }
}

#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The logarithm of the odds that the test passes.
    pub odds: f32,
    /// Grows as the logarithm of the test's nodes. In practice 3 stands for about 100, and 5 for 1,000.
    pub cost: f32,
}

/// The test `score >= beta` of a settled node, as the network sees it.
pub struct Survey<W> {
    planes: [W; PLANES],
    empty: W,
    common: [u16; COMMON],
    whole: [u16; WHOLE],
    heads: [usize; 2],
}

impl<W: Word> Survey<W> {
    /// `outlook` is from [`Node::outlook`].
    #[inline(always)]
    pub fn new(layout: &Layout<W>, node: &Node<W>, beta: ExactScore, outlook: u64) -> Self {
        let left = node.left();
        let kind = ((beta.clamp(-1, 2) + 1) << 1 | (left & 1)) as usize;
        let aim = (beta.clamp(-15, 16) + 15) << 1 | (left & 1);
        // How many more drops the test looks at.
        let horizon = left - 2 * beta.max(1 - beta);
        let row = |feature: usize, value: i32| ((PLANES + feature) * VALUES + value.clamp(0, 63) as usize) as u16;
        Self {
            planes: node.planes(layout),
            empty: node.empty,
            common: [row(0, aim), row(1, horizon)],
            whole: [row(2, aim), row(3, horizon), row(4, left), row(5, outlook as i32)],
            heads: [FIRST_HEAD + kind, FIRST_HEAD + KINDS + kind],
        }
    }

    /// Calls `each` for every column that is not full. A plane with no cell there has no row, which halves the work.
    #[inline(always)]
    fn each_column(&self, layout: &Layout<W>, mut each: impl FnMut(&Part<PLANES>)) {
        let mut playable = layout.playable(self.empty).bits();
        while playable != 0 {
            let place = playable.trailing_zeros();
            let from = |set: W| if W::PARTS == 1 { set.bits() as u64 >> place } else { (set.bits() >> place) as u64 };
            let height = from(self.empty).trailing_ones();
            let (seen, parity) = ((1 << height.min(DEPTH)) - 1, (height as u16 & 1) << DEPTH);
            let mut part = Part { rows: [0; PLANES], count: 0 };
            for plane in 0..PLANES {
                let cells = (from(self.planes[plane]) & seen) as u16;
                part.rows[part.count] = (plane * VALUES) as u16 + (cells | parity);
                part.count += usize::from(cells != 0);
            }
            each(&part);
            playable &= playable - 1;
        }
    }

    #[inline(always)]
    pub fn forecast(&self, layout: &Layout<W>, network: &Forecaster) -> Forecast {
        let rows = &*network.rows;
        let (common, mut pool) = (Row::ZERO.plus(rows, &self.common), Row::ZERO);
        self.each_column(
            layout,
            #[inline(always)]
            |part| pool.pool(&common.plus(rows, part.active())),
        );
        let hidden = pool.spread(&rows[FIRST_POOLED..FIRST_HEAD]).plus(rows, &self.whole);
        let [odds, cost] = [hidden.output(&rows[self.heads[0]]), hidden.output(&rows[self.heads[1]])];
        Forecast { odds: odds as f32 / LOGIT as f32, cost: COST_SCALE * cost as f32 / LOGIT as f32 }
    }

    /// What training sees. `parts` is only room to work in.
    #[inline(always)]
    pub fn active<'a>(&'a self, layout: &Layout<W>, parts: &'a mut Vec<Part<PLANES>>) -> Active<'a, PLANES, 2> {
        parts.clear();
        self.each_column(layout, |part| parts.push(*part));
        Active { common: &self.common, parts, first_pooled: FIRST_POOLED, whole: &self.whole, heads: self.heads }
    }
}
