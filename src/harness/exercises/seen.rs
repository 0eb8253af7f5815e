//! Telling new positions from repeats in bounded memory.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::platform::MEGABYTE;

const BYTES_AN_ITEM: usize = 4;
const BITS_SET: u64 = 8;

/// A Bloom filter. It may take a new item for a repeat, which only skips it, but never the reverse.
pub struct Seen(Vec<u8>);

impl Seen {
    pub fn for_about(items: usize) -> Self {
        Self(vec![0; items.saturating_mul(BYTES_AN_ITEM).clamp(MEGABYTE, 128 * MEGABYTE)])
    }

    /// Returns whether the item is new.
    pub fn insert(&mut self, item: impl Hash) -> bool {
        let mut hasher = DefaultHasher::new();
        item.hash(&mut hasher);
        let mut is_new = false;
        for round in 0..BITS_SET {
            hasher.write_u64(round);
            let bit = (hasher.finish() % (8 * self.0.len() as u64)) as usize;
            is_new |= self.0[bit / 8] & (1 << (bit % 8)) == 0;
            self.0[bit / 8] |= 1 << (bit % 8);
        }
        is_new
    }
}
