//! Sets of cells as the bytes of an array: a byte for each cell and plane, with the planes on the last axis.

use wide::u8x16;

use crate::board::Bits;

/// The most planes that one store holds.
pub const MAX_PLANES: usize = 10;
const STORE: usize = size_of::<u8x16>();

/// A set or none, without a branch: across a batch, no branch on a game's state can be predicted.
#[inline(always)]
pub fn only_if<const N: usize>(holds: bool, set: Bits<N>) -> Bits<N> {
    std::hint::select_unpredictable(holds, set, Bits::NONE)
}

pub struct Planes {
    cells: usize,
    /// For each plane and each pattern of a run of cells, the bytes that it sets.
    patterns: Vec<[u8x16; 256]>,
}

/// How many cells one store covers. A power of two never straddles the words of a set.
#[inline(always)]
fn run(planes: usize) -> usize {
    (STORE / planes.next_power_of_two()).min(8)
}

impl Planes {
    pub fn new(cells: usize, planes: usize) -> Self {
        let bytes = |plane, pattern: usize| {
            u8x16::from_array(std::array::from_fn(|byte| {
                u8::from(byte % planes == plane && pattern >> (byte / planes) & 1 != 0)
            }))
        };
        Self {
            cells,
            patterns: (0..planes).map(|plane| std::array::from_fn(|pattern| bytes(plane, pattern))).collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.patterns.len()
    }

    /// Writes a set for each plane. To keep its stores whole it may also clear the next few bytes of `out`, so an
    /// array must be filled from its start.
    #[inline(always)]
    pub fn write<const N: usize>(&self, sets: &[Bits<N>], out: &mut [u8]) {
        let (run, patterns) = (run(sets.len()), &self.patterns[..sets.len()]);
        let (mut cell, mut rest) = (0, out);
        loop {
            let mut bytes = u8x16::ZERO;
            for (set, patterns) in sets.iter().zip(patterns) {
                bytes |= patterns[(set.0[cell / 64 % N] >> (cell % 64)) as usize & ((1 << run) - 1) & 255];
            }
            match rest.first_chunk_mut() {
                Some(store) => *store = bytes.to_array(),
                None => write_last(bytes, rest),
            }
            cell += run;
            if cell >= self.cells {
                return;
            }
            rest = &mut rest[run * sets.len()..];
        }
    }
}

#[cold]
fn write_last(bytes: u8x16, rest: &mut [u8]) {
    rest.copy_from_slice(&bytes.to_array()[..rest.len()]);
}
