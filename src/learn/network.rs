//! A network of one hidden layer, in integers so that every processor gets the same answer.
//!
//! The rows of the active features are summed, clamped to 0..=1, squared, and multiplied by a head
//! row. Inside its envelope, a file is little-endian 16-bit numbers: the width, the number of rows,
//! and then the rows, features before heads.

use crate::error::{Result, refuse};
use crate::platform::Cpu;
use crate::text::files::Envelope;

const ENVELOPE: Envelope = Envelope { magic: b"XDROPNN\n", version: 1, noun: "network" };

/// A hidden value of 1.
pub(super) const HIDDEN_ONE: i16 = 255;
/// A head weight of 1. Weights stay below 2, so a weight times a hidden value fits an `i16`.
pub(super) const HEAD_ONE: i16 = 64;
/// An output of 1.
pub const LOGIT: i32 = HIDDEN_ONE as i32 * HIDDEN_ONE as i32 * HEAD_ONE as i32;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<const WIDTH: usize>(pub [i16; WIDTH]);

impl<const WIDTH: usize> Row<WIDTH> {
    pub const ZERO: Self = Self([0; WIDTH]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
    }

    #[inline(always)]
    pub fn subtract(&mut self, other: &Self) {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_sub(other.0[unit]);
        }
    }

    /// The output of `head` for this sum of feature rows.
    #[inline(always)]
    pub fn output(&self, head: &Self) -> i32 {
        let mut total = 0i32;
        for unit in 0..WIDTH {
            total = total.wrapping_add(weighted(self.0[unit], head.0[unit]));
        }
        total
    }

    /// The output of `head` for this sum of feature rows and one more, without storing the new sum.
    #[inline(never)]
    pub fn output_with(&self, feature: &Self, head: &Self) -> i32 {
        let mut total = 0i32;
        for unit in 0..WIDTH {
            total = total.wrapping_add(weighted(self.0[unit].wrapping_add(feature.0[unit]), head.0[unit]));
        }
        total
    }

    /// As [`Self::output_with`], and quicker.
    #[inline(always)]
    pub fn output_on(&self, cpu: Cpu, feature: &Self, head: &Self) -> i32 {
        match cpu.weighted_squares([&self.0, &feature.0, &head.0], HIDDEN_ONE) {
            Some(total) => total,
            None => self.output_with(feature, head),
        }
    }
}

/// The output of a head for a fixed number of features. With the units as the outer loop, the sum
/// stays in vector registers.
#[inline(always)]
pub fn output<const WIDTH: usize, const FEATURES: usize>(
    weights: &[Row<WIDTH>],
    features: &[u16; FEATURES],
    head: usize,
) -> i32 {
    let mut rows = [&weights[head]; FEATURES];
    for (row, &feature) in rows.iter_mut().zip(features) {
        *row = &weights[usize::from(feature)];
    }
    let mut total = 0i32;
    for unit in 0..WIDTH {
        let mut sum = 0i16;
        for row in rows {
            sum = sum.wrapping_add(row.0[unit]);
        }
        total = total.wrapping_add(weighted(sum, weights[head].0[unit]));
    }
    total
}

/// One hidden unit's share of the output.
#[inline(always)]
fn weighted(sum: i16, weight: i16) -> i32 {
    let hidden = sum.clamp(0, HIDDEN_ONE);
    i32::from(hidden.wrapping_mul(weight)) * i32::from(hidden)
}

/// Opens a network's file in the caller's folder, which a page fetches and every other build embeds.
macro_rules! embedded {
    ($name:literal) => {{
        use $crate::platform::{FETCHES_FILES, fetch};
        const EMBEDDED: &[u8] = if FETCHES_FILES { &[] } else { include_bytes!($name) };
        let file = if FETCHES_FILES { &fetch($name)[..] } else { EMBEDDED };
        $crate::learn::Network::from_bytes(file).expect(concat!($name, " is as `crossdrop train` wrote it"))
    }};
}
pub(crate) use embedded;

pub struct Network<const WIDTH: usize, const ROWS: usize> {
    pub rows: Box<[Row<WIDTH>; ROWS]>,
}

impl<const WIDTH: usize, const ROWS: usize> Network<WIDTH, ROWS> {
    const SHAPE: [[u8; 2]; 2] = [(WIDTH as u16).to_le_bytes(), (ROWS as u16).to_le_bytes()];

    pub fn from_fn(mut weight: impl FnMut(usize, usize) -> i16) -> Self {
        let rows: Box<[_]> = (0..ROWS).map(|row| Row(std::array::from_fn(|unit| weight(row, unit)))).collect();
        Self { rows: rows.try_into().unwrap_or_else(|_| unreachable!("there are ROWS rows")) }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (numbers, spare) = ENVELOPE.open(bytes)?.as_chunks();
        match numbers.strip_prefix(&Self::SHAPE) {
            Some(weights) if weights.len() == WIDTH * ROWS && spare.is_empty() => {
                Ok(Self::from_fn(|row, unit| i16::from_le_bytes(weights[row * WIDTH + unit])))
            }
            _ => refuse!(File, "the network does not have {ROWS} rows of {WIDTH} weights"),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.rows.iter().flat_map(|row| row.0).map(i16::to_le_bytes);
        ENVELOPE.seal(&Self::SHAPE.into_iter().chain(weights).flatten().collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVED: &[u8] = include_bytes!("../../tests/data/formats/network-1.net");

    #[test]
    fn a_saved_network_opens_whole() {
        let network = Network::<4, 3>::from_bytes(SAVED).unwrap();
        assert_eq!(network.rows.map(|row| row.0), [[1, 2, 3, 4], [-1, -2, -3, -4], [300, -300, 0, 127]]);
        assert_eq!(Network::<4, 3>::from_bytes(SAVED).unwrap().to_bytes(), SAVED);
    }

    #[test]
    fn every_processor_gives_the_plain_output() {
        let mut rng = crate::platform::SeededRng::new(1);
        for _ in 0..100 {
            let network = Network::<64, 3>::from_fn(|row, _| (rng.below(255) as i16 - 127) * [3, 2, 1][row]);
            let [sum, feature, head] = &*network.rows;
            for cpu in Cpu::available() {
                assert_eq!(sum.output_on(cpu, feature, head), sum.output_with(feature, head));
            }
        }
    }

    #[test]
    fn damage_and_another_shape_are_refused() {
        assert!(Network::<3, 4>::from_bytes(SAVED).is_err());
        for place in 0..SAVED.len() {
            let mut damaged = SAVED.to_vec();
            damaged[place] ^= 1;
            assert!(Network::<4, 3>::from_bytes(&damaged).is_err());
            assert!(Network::<4, 3>::from_bytes(&SAVED[..place]).is_err());
        }
    }
}
