//! A network of one hidden layer, in integers so that every processor gets the same answer.
//!
//! The rows of the active features are summed, clamped to 0..=1, squared, and multiplied by a head
//! row. A file is the rows, features first and then heads, as little-endian `i16`.

/// A hidden value of 1.
pub(super) const HIDDEN_ONE: i16 = 255;
/// A head weight of 1. Weights stay below 2, so a weight times a hidden value fits an `i16`.
pub(super) const HEAD_ONE: i16 = 64;
/// An output of 1.
pub const LOGIT: i32 = HIDDEN_ONE as i32 * HIDDEN_ONE as i32 * HEAD_ONE as i32;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<const WIDTH: usize>(pub(super) [i16; WIDTH]);

impl<const WIDTH: usize> Row<WIDTH> {
    pub const ZERO: Self = Self([0; WIDTH]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
    }

    /// The output of `head` for this sum of feature rows and one more, without storing the new sum.
    #[inline(always)]
    pub fn output_with(&self, feature: &Self, head: &Self) -> i32 {
        let mut total = 0i32;
        for unit in 0..WIDTH {
            total = total.wrapping_add(weighted(self.0[unit].wrapping_add(feature.0[unit]), head.0[unit]));
        }
        total
    }
}

/// One hidden unit's share of the output.
#[inline(always)]
fn weighted(sum: i16, weight: i16) -> i32 {
    let hidden = sum.clamp(0, HIDDEN_ONE);
    i32::from(hidden.wrapping_mul(weight)) * i32::from(hidden)
}

pub struct Network<const WIDTH: usize, const ROWS: usize> {
    pub rows: Box<[Row<WIDTH>; ROWS]>,
}

impl<const WIDTH: usize, const ROWS: usize> Network<WIDTH, ROWS> {
    pub(super) fn from_fn(mut weight: impl FnMut(usize, usize) -> i16) -> Self {
        let rows: Box<[_]> = (0..ROWS).map(|row| Row(std::array::from_fn(|unit| weight(row, unit)))).collect();
        Self { rows: rows.try_into().unwrap_or_else(|_| unreachable!("there are ROWS rows")) }
    }

    /// Reads an embedded file, whose length the compiler checks.
    pub fn from_bytes<const BYTES: usize>(bytes: &[u8; BYTES]) -> Self {
        const { assert!(BYTES == 2 * WIDTH * ROWS, "the network file does not have this shape") };
        let (weights, _) = bytes.as_chunks::<2>();
        Self::from_fn(|row, unit| i16::from_le_bytes(weights[row * WIDTH + unit]))
    }

    /// The output of a head for a fixed number of features. With the units as the outer loop, the
    /// sum stays in vector registers.
    #[inline(always)]
    pub fn output<const FEATURES: usize>(&self, features: &[u16; FEATURES], head: usize) -> i32 {
        let mut rows = [&self.rows[0]; FEATURES];
        for (row, &feature) in rows.iter_mut().zip(features) {
            *row = &self.rows[usize::from(feature)];
        }
        let mut total = 0i32;
        for unit in 0..WIDTH {
            let mut sum = 0i16;
            for row in rows {
                sum = sum.wrapping_add(row.0[unit]);
            }
            total = total.wrapping_add(weighted(sum, self.rows[head].0[unit]));
        }
        total
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes).collect()
    }
}
