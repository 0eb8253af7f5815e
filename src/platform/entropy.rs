//! Seeded randomness whose stream never changes: users keep it in golden files.

use rand::rngs::{ChaCha8Rng, SysRng};
use rand::{Rng, SeedableRng, TryRng};

/// ChaCha8 with our own range reduction, because `rand` may change its distributions.
#[derive(Debug)]
pub struct SeededRng(ChaCha8Rng);

impl Clone for SeededRng {
    fn clone(&self) -> Self {
        let mut copy = ChaCha8Rng::from_seed(self.0.get_seed());
        copy.set_word_pos(self.0.get_word_pos());
        Self(copy)
    }
}

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A seed short enough to type.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64() >> 32
    }

    /// Uniform in `0..bound`, which must not be empty.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        let fair = u64::MAX - u64::MAX % bound;
        loop {
            let roll = self.0.next_u64();
            if roll < fair {
                return (roll % bound) as usize;
            }
        }
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A seed for a run that was given none.
pub fn fresh_seed() -> u64 {
    SysRng.try_next_u32().unwrap_or_default().into()
}

/// A number that nobody can guess.
#[cfg(feature = "cli")]
pub fn secret() -> crate::error::Result<u128> {
    let mut bytes = [0; 16];
    SysRng.try_fill_bytes(&mut bytes).map_err(|cause| crate::error::error!(State, "no random numbers: {cause}"))?;
    Ok(u128::from_le_bytes(bytes))
}
