//! Fits a [`Network`] in floating point, by Adam.

use super::network::{HEAD_ONE, HIDDEN_ONE, Network, Row};
use crate::platform::SeededRng;

const MAX_WEIGHT: f32 = 1.98;
/// The square of a gradient that is too faint to follow at full speed.
const FAINT: f32 = 0.01;

pub struct Trainer<const WIDTH: usize> {
    first_head: usize,
    pub(super) weights: Vec<[f32; WIDTH]>,
    pub(super) gradients: Vec<[f32; WIDTH]>,
    means: Vec<[f32; WIDTH]>,
    variances: Vec<[f32; WIDTH]>,
}

/// What [`Trainer::backward`] needs of a forward pass.
pub struct Pass<const WIDTH: usize> {
    pub(super) hidden: [f32; WIDTH],
    /// In logits.
    pub output: f32,
}

impl<const WIDTH: usize> Trainer<WIDTH> {
    /// Rows from `first_head` on are heads.
    pub fn new(rows: usize, first_head: usize, rng: &mut SeededRng) -> Self {
        let mut noise = || rng.below(2001) as f32 / 1000.0 - 1.0;
        let mut weight = |row| if row < first_head { 0.015 + 0.05 * noise() } else { 0.3 * noise() };
        let weights = (0..rows).map(|row| std::array::from_fn(|_| weight(row))).collect();
        let zeros = vec![[0.0; WIDTH]; rows];
        Self { first_head, weights, gradients: zeros.clone(), means: zeros.clone(), variances: zeros }
    }

    /// Sets a row to one of a trained network.
    pub fn set_row(&mut self, index: usize, row: &Row<WIDTH>) {
        let one = self.one(index);
        self.weights[index] = row.0.map(|weight| f32::from(weight) / one);
    }

    /// A weight of 1 in a network's row.
    fn one(&self, row: usize) -> f32 {
        f32::from(if row < self.first_head { HIDDEN_ONE } else { HEAD_ONE })
    }

    #[inline(always)]
    pub fn forward(&self, features: &[u16], head: usize) -> Pass<WIDTH> {
        let mut hidden = self.sum([0.0; WIDTH], features);
        Pass { output: self.read(&mut hidden, head).iter().sum(), hidden }
    }

    /// Adds the gradient of a loss whose derivative by the output is `slope`.
    #[inline(always)]
    pub fn backward(&mut self, features: &[u16], head: usize, pass: &Pass<WIDTH>, slope: f32) {
        let mut inner = [0.0; WIDTH];
        self.blame_head(&pass.hidden, head, slope, &mut inner);
        self.blame_rows(features, &inner);
    }

    #[inline(always)]
    pub(super) fn sum(&self, mut sums: [f32; WIDTH], rows: &[u16]) -> [f32; WIDTH] {
        for &row in rows {
            for (sum, weight) in sums.iter_mut().zip(&self.weights[usize::from(row)]) {
                *sum += weight;
            }
        }
        sums
    }

    /// Clamps `hidden`, and returns the sums that make up a head's output for it.
    #[inline(always)]
    pub(super) fn read(&self, hidden: &mut [f32; WIDTH], head: usize) -> [f32; 16] {
        let mut squares = [0.0; WIDTH];
        for unit in 0..WIDTH {
            hidden[unit] = hidden[unit].clamp(0.0, 1.0);
            squares[unit] = hidden[unit] * hidden[unit];
        }
        dot_in_parts(&squares, &self.weights[head])
    }

    /// Adds to a head's gradient, and to `inner`, which is the derivative by the sums that it read.
    #[inline(always)]
    pub(super) fn blame_head(&mut self, hidden: &[f32; WIDTH], head: usize, slope: f32, inner: &mut [f32; WIDTH]) {
        let (weights, gradients) = (&self.weights[head], &mut self.gradients[head]);
        for unit in 0..WIDTH {
            gradients[unit] += slope * hidden[unit] * hidden[unit];
            inner[unit] += if hidden[unit] < 1.0 { 2.0 * slope * hidden[unit] * weights[unit] } else { 0.0 };
        }
    }

    #[inline(always)]
    pub(super) fn blame_rows(&mut self, rows: &[u16], inner: &[f32; WIDTH]) {
        for &row in rows {
            for (gradient, change) in self.gradients[usize::from(row)].iter_mut().zip(inner) {
                *gradient += change;
            }
        }
    }

    /// Applies and clears the gradients gathered so far. `decay` pulls weights towards zero.
    #[inline(always)]
    pub fn step(&mut self, rate: f32, decay: f32) {
        for row in 0..self.weights.len() {
            self.step_row(row, rate, decay, 0.0);
        }
    }

    /// As [`Self::step`], for a network with many rare rows. A row waits until it is used, and a faint gradient
    /// moves it little.
    #[inline(always)]
    pub fn step_used_rows(&mut self, rate: f32, decay: f32) {
        for row in 0..self.weights.len() {
            if self.gradients[row].iter().any(|&gradient| gradient != 0.0) {
                self.step_row(row, rate, decay, FAINT);
            }
        }
    }

    #[inline(always)]
    fn step_row(&mut self, row: usize, rate: f32, decay: f32, least_variance: f32) {
        let moments = self.means[row].iter_mut().zip(&mut self.variances[row]);
        let weights = self.weights[row].iter_mut().zip(&mut self.gradients[row]);
        for ((weight, gradient), (mean, variance)) in weights.zip(moments) {
            // The tiny terms keep unused weights out of slow subnormal numbers.
            *mean = 0.9 * *mean + 0.1 * *gradient + 1e-20;
            *variance = 0.995 * *variance + 0.005 * *gradient * *gradient + 1e-12;
            let change = *mean / (*variance + least_variance).sqrt() + decay * *weight;
            *weight = (*weight - rate * change).clamp(-MAX_WEIGHT, MAX_WEIGHT);
            *gradient = 0.0;
        }
    }

    pub fn network<const ROWS: usize>(&self) -> Network<WIDTH, ROWS> {
        Network::from_fn(|row, unit| (self.weights[row][unit] * self.one(row)).round() as i16)
    }
}

/// Sixteen running sums vectorise, and add up in the same order on every processor. A trained file's bytes depend on
/// the order in which its caller adds those.
#[inline(always)]
pub(super) fn dot_in_parts<const WIDTH: usize>(one: &[f32; WIDTH], other: &[f32; WIDTH]) -> [f32; 16] {
    let mut sums = [0.0; 16];
    for (one, other) in one.as_chunks::<16>().0.iter().zip(other.as_chunks::<16>().0) {
        for lane in 0..16 {
            sums[lane] += one[lane] * other[lane];
        }
    }
    sums
}

/// Adding by halves vectorises, which matters where a sample takes many totals.
#[inline(always)]
pub(super) fn total(mut sums: [f32; 16]) -> f32 {
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            sums[lane] += sums[lane + half];
        }
    }
    sums[0]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::LOGIT;

    #[test]
    fn learns_exclusive_or_and_survives_rounding() {
        let cases: [([u16; 2], f32); 4] = [([0, 2], -1.0), ([0, 3], 1.0), ([1, 2], 1.0), ([1, 3], -1.0)];
        let mut trainer = Trainer::<32>::new(5, 4, &mut SeededRng::new(1));
        for _ in 0..2000 {
            for (features, target) in cases {
                let pass = trainer.forward(&features, 4);
                trainer.backward(&features, 4, &pass, pass.output - target);
            }
            trainer.step(0.002, 0.0);
        }
        let network = Network::<32, 5>::from_bytes(&trainer.network::<5>().to_bytes()).unwrap();
        for (features, target) in cases {
            let output = crate::learn::output(&network.rows[..], &features, 4);
            assert!((output as f32 / LOGIT as f32 - target).abs() < 0.1);
            let [first, second] = features.map(|feature| &network.rows[usize::from(feature)]);
            assert_eq!(first.output_with(second, &network.rows[4]), output);
        }
    }
}
