//! One set's share of induction, in vectors.

use std::cmp::Ordering;

use wide::u32x4;

use super::region::{MAX_SQUARES, Row};

/// A row for each member of a set, in vectors of four lanes. Lanes past the last member mean nothing.
#[derive(Clone, Copy)]
pub struct Lanes<const VECTORS: usize>([u32x4; VECTORS]);

impl<const VECTORS: usize> Lanes<VECTORS> {
    pub const NONE: Self = Self([u32x4::ZERO; VECTORS]);

    #[inline(always)]
    fn read(rows: &[Row]) -> Self {
        let (mut lanes, vectors) = (Self::NONE, &rows[..4 * VECTORS].as_chunks().0);
        for at in 0..VECTORS {
            lanes.0[at] = u32x4::from_array(vectors[at]);
        }
        lanes
    }

    #[inline(always)]
    pub fn write(&self, rows: &mut [Row]) {
        for (rows, vector) in rows[..4 * VECTORS].as_chunks_mut().0.iter_mut().zip(self.0) {
            *rows = vector.to_array();
        }
    }
}

/// By the rival's lane: the steps after which some cross leaves it lost.
pub struct WinningSteps<const VECTORS: usize> {
    kept: Lanes<VECTORS>,
    /// These belong one lane further on.
    moved: Lanes<VECTORS>,
}

impl<const VECTORS: usize> WinningSteps<VECTORS> {
    #[inline(always)]
    pub fn new(known: Lanes<VECTORS>) -> Self {
        Self { kept: known, moved: Lanes::NONE }
    }

    /// Adds the rows of the set without each member, which `without` gives if that can be crossed.
    #[inline(always)]
    pub fn add_smaller<'a>(&mut self, members: usize, without: impl Fn(usize) -> Option<&'a [Row]>) {
        // Spelt out so that every mask and choice is a constant: the compiler will not unroll a loop.
        macro_rules! each_lane {
            ($($lane:literal)+) => {$(
                if $lane >= members.min(4 * VECTORS) {
                    return;
                }
                if let Some(rows) = without($lane) {
                    self.add_lacking($lane, Lanes::read(rows));
                }
            )+};
        }
        each_lane!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
    }

    #[inline(always)]
    fn add_lacking(&mut self, lane: usize, rows: Lanes<VECTORS>) {
        const ALL: Row = Row::MAX;
        let before = u32x4::from_array([[0, 0, 0, 0], [ALL, 0, 0, 0], [ALL, ALL, 0, 0], [ALL, ALL, ALL, 0]][lane % 4]);
        for at in 0..VECTORS {
            match at.cmp(&(lane / 4)) {
                Ordering::Less => self.kept.0[at] |= rows.0[at],
                Ordering::Equal => {
                    self.kept.0[at] |= rows.0[at] & before;
                    self.moved.0[at] |= rows.0[at] & !before;
                }
                Ordering::Greater => self.moved.0[at] |= rows.0[at],
            }
        }
    }

    /// The set's rows, given each member's bit and neighbours. A mover loses where no winning step is
    /// beside it. A row's bit for its own square means nothing, and is ignored.
    #[inline(always)]
    pub fn losses(&self, members: usize, bits: &[Row], around: &[Row]) -> Lanes<VECTORS> {
        let (mut kept, mut moved) = ([0; MAX_SQUARES], [0; MAX_SQUARES + 1]);
        self.kept.write(&mut kept);
        self.moved.write(&mut moved[1..]);
        let (mut losses, around) = (Lanes::NONE, Lanes::<VECTORS>::read(around));
        for lane in 0..members.min(4 * VECTORS) {
            let (steps, rival) = (u32x4::splat((kept[lane] | moved[lane]) & !bits[lane]), u32x4::splat(bits[lane]));
            for at in 0..VECTORS {
                losses.0[at] |= (around.0[at] & steps).simd_eq(u32x4::ZERO) & rival;
            }
        }
        losses
    }
}
