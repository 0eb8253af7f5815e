//! A network of two layers, for a board that is a row of like parts.
//!
//! The first layer sums each part's rows and clamps them to 0..=1. The parts are then added up, and each unit of that
//! *pool* scales a row of its own. Those rows and the whole board's make the second layer, which heads read as usual.

use super::network::{HIDDEN_ONE, Row};
use super::trainer::{Trainer, dot_in_parts, total};

/// The pool of more would overflow. That spoils only the output.
const MAX_PARTS: usize = 16;
/// A pool of this size scales its row by 1.
const POOL_ONE: i32 = 1024;
/// The same, for a part's unit of 1.
const POOL_SCALE: f32 = HIDDEN_ONE as f32 / POOL_ONE as f32;

impl<const WIDTH: usize> Row<WIDTH> {
    /// This row and those of `active`.
    #[inline(always)]
    pub fn plus(self, rows: &[Self], active: &[u16]) -> Self {
        let mut sum = self.0;
        for &row in active {
            let row = rows[usize::from(row)].0;
            sum = std::array::from_fn(
                #[inline(always)]
                |unit| sum[unit].wrapping_add(row[unit]),
            );
        }
        Self(sum)
    }

    /// Adds a part's sum to a pool.
    #[inline(always)]
    pub fn pool(&mut self, part: &Self) {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_add(part.0[unit].clamp(0, HIDDEN_ONE));
        }
    }

    /// What this pool gives the second layer. `rows` has one for each unit.
    #[inline(always)]
    pub fn spread(&self, rows: &[Self]) -> Self {
        // The high half of a 16-bit product is one instruction. The shifts divide by `POOL_ONE` in all, and keep three
        // bits after the point on the way. Each product rounds down, which the start makes up for.
        let mut sums = Self([WIDTH as i16 / 4; WIDTH]);
        for (&scale, row) in self.0.iter().zip(rows) {
            for unit in 0..WIDTH {
                let product = i32::from(scale << 3) * i32::from(row.0[unit] << 6);
                sums.0[unit] = sums.0[unit].wrapping_add((product >> 16) as i16);
            }
        }
        for unit in 0..WIDTH {
            sums.0[unit] >>= 3;
        }
        sums
    }
}

/// One part's active rows: the first `count` of `rows`.
#[derive(Clone, Copy)]
pub struct Part<const MOST: usize> {
    pub rows: [u16; MOST],
    pub count: usize,
}

impl<const MOST: usize> Part<MOST> {
    #[inline(always)]
    pub fn active(&self) -> &[u16] {
        &self.rows[..self.count]
    }
}

/// The rows that one position makes active.
pub struct Active<'a, const PART: usize, const HEADS: usize> {
    /// Those that every part has.
    pub common: &'a [u16],
    /// At most [`MAX_PARTS`].
    pub parts: &'a [Part<PART>],
    /// The first of those that the pool scales.
    pub first_pooled: usize,
    pub whole: &'a [u16],
    pub heads: [usize; HEADS],
}

impl<const WIDTH: usize> Trainer<WIDTH> {
    /// Adds the gradient of a loss. `slopes` gets the heads' outputs, and gives the loss's derivative by each.
    #[inline(always)]
    pub fn teach_pooled<const PART: usize, const HEADS: usize>(
        &mut self,
        active: Active<PART, HEADS>,
        slopes: impl FnOnce([f32; HEADS]) -> [f32; HEADS],
    ) {
        let (common, mut pool) = (self.sum([0.0; WIDTH], active.common), [0.0; WIDTH]);
        let mut parts = [[0.0; WIDTH]; MAX_PARTS];
        for (sum, part) in parts.iter_mut().zip(active.parts) {
            *sum = self.sum(common, part.active());
            for unit in 0..WIDTH {
                pool[unit] += POOL_SCALE * sum[unit].clamp(0.0, 1.0);
            }
        }
        let mut hidden = self.sum([0.0; WIDTH], active.whole);
        for (scale, row) in pool.iter().zip(&self.weights[active.first_pooled..]) {
            for unit in 0..WIDTH {
                hidden[unit] += scale * row[unit];
            }
        }
        let mut outputs = [0.0; HEADS];
        for (output, head) in outputs.iter_mut().zip(active.heads) {
            *output = total(self.read(&mut hidden, head));
        }

        let mut outer = [0.0; WIDTH];
        for (slope, head) in slopes(outputs).into_iter().zip(active.heads) {
            self.blame_head(&hidden, head, slope, &mut outer);
        }
        self.blame_rows(active.whole, &outer);
        let mut by_pool = [0.0; WIDTH];
        for (index, (slope, scale)) in by_pool.iter_mut().zip(pool).enumerate() {
            *slope = POOL_SCALE * total(dot_in_parts(&self.weights[active.first_pooled + index], &outer));
            let gradients = &mut self.gradients[active.first_pooled + index];
            for unit in 0..WIDTH {
                gradients[unit] += scale * outer[unit];
            }
        }
        let mut by_common = [0.0; WIDTH];
        for (sum, part) in parts.iter().zip(active.parts) {
            let mut inner = [0.0; WIDTH];
            for unit in 0..WIDTH {
                inner[unit] = if (sum[unit] > 0.0) & (sum[unit] < 1.0) { by_pool[unit] } else { 0.0 };
                by_common[unit] += inner[unit];
            }
            self.blame_rows(part.active(), &inner);
        }
        self.blame_rows(active.common, &by_common);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::LOGIT;
    use crate::platform::SeededRng;

    /// Rows 0 to 3 are features, 4 is common, 5 is the whole board's, 6 starts the pooled ones, and 38 is the head.
    #[test]
    fn learns_which_part_has_both_features_and_survives_rounding() {
        let part = |rows| Part { rows, count: 2 };
        // One layer could not tell these apart, since they have the same rows in all.
        let cases = [([part([0, 1]), part([2, 3])], 1.0), ([part([0, 3]), part([2, 1])], -1.0)];
        let mut trainer = Trainer::<32>::new(39, 38, &mut SeededRng::new(1));
        for _ in 0..3000 {
            for (parts, target) in &cases {
                let active = Active { common: &[4], parts, first_pooled: 6, whole: &[5], heads: [38] };
                trainer.teach_pooled(active, |[output]| [output - target]);
            }
            trainer.step(0.002, 0.0);
        }
        let rows = &trainer.network::<39>().rows[..];
        for (parts, target) in cases {
            let mut pool = Row::ZERO;
            parts.iter().for_each(|part| pool.pool(&rows[4].plus(rows, part.active())));
            let output = pool.spread(&rows[6..38]).plus(rows, &[5]).output(&rows[38]);
            assert!((output as f32 / LOGIT as f32 - target).abs() < 0.15, "{output}");
        }
    }
}
