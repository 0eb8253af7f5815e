//! Zeroed memory for tables, within what the machine or its container allows.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::host::{self, ALIGNMENT, Block, HEADROOM};
use crate::error::{Result, error, refuse};

pub const MEGABYTE: usize = 1 << 20;

/// The size of all the process's tables, touched or not, and the limit that they share.
struct Ledger {
    taken: AtomicUsize,
    limit: fn() -> usize,
}

static LEDGER: Ledger = Ledger { taken: AtomicUsize::new(0), limit: host::memory_limit };

impl Ledger {
    fn room(&self) -> usize {
        (self.limit)().saturating_sub(HEADROOM + self.taken.load(Relaxed))
    }

    fn exactly(&'static self, bytes: usize) -> Result<Memory> {
        let (mut map, words) = (block(bytes)?, bytes / size_of::<u64>());
        let skipped = map.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        let start = map[skipped..].as_mut_ptr().cast_const().cast();
        self.taken.fetch_add(words * size_of::<u64>(), Relaxed);
        Ok(Memory { map, start, words, ledger: self })
    }

    fn if_plentiful(&'static self, bytes: usize) -> Result<Memory> {
        if bytes > self.room() {
            refuse!(Limit, "{} MB for the hash table would pass the container's limit", bytes / MEGABYTE);
        }
        let _headroom = block(HEADROOM)?;
        self.exactly(bytes)
    }

    fn at_most(&'static self, bytes: usize) -> Result<Memory> {
        if bytes < 2 * MEGABYTE {
            return self.exactly(bytes.max(MEGABYTE));
        }
        self.if_plentiful(bytes).or_else(|_| {
            log::warn!("memory is too short for a table of {} MB; trying half", bytes / MEGABYTE);
            self.at_most(bytes / 2)
        })
    }
}

/// Words that threads share.
pub struct Memory {
    map: Block,
    start: *const AtomicU64,
    words: usize,
    ledger: &'static Ledger,
}

// SAFETY: `start` points into `map`, which is owned, and is only ever read as atomics.
#[allow(unsafe_code)]
unsafe impl Send for Memory {}
// SAFETY: as above.
#[allow(unsafe_code)]
unsafe impl Sync for Memory {}

impl Drop for Memory {
    fn drop(&mut self) {
        self.ledger.taken.fetch_sub(self.words * size_of::<u64>(), Relaxed);
    }
}

fn block(bytes: usize) -> Result<Block> {
    host::zeroed(bytes.saturating_add(ALIGNMENT))
        .map_err(|cause| error!(Limit, "cannot get {} MB for the hash table: {cause}", bytes / MEGABYTE))
}

impl Memory {
    /// Exactly `bytes`, or a `limit` error.
    pub fn new(bytes: usize) -> Result<Self> {
        LEDGER.exactly(bytes)
    }

    /// As [`Self::new`], but only if that leaves room for the rest of the program under a memory cap.
    pub fn if_plentiful(bytes: usize) -> Result<Self> {
        LEDGER.if_plentiful(bytes)
    }

    /// `bytes` (at least a megabyte), halved for as long as memory is short.
    pub fn at_most(bytes: usize) -> Result<Self> {
        LEDGER.at_most(bytes)
    }

    /// Refuses a size that the system would never give, where asking is free.
    pub fn check(bytes: usize) -> Result<()> {
        if cfg!(target_family = "wasm") { Ok(()) } else { block(bytes).map(drop) }
    }

    /// What a container's limit leaves for further tables.
    pub fn room() -> usize {
        LEDGER.room()
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the range is aligned, lies inside `map`, which lives as long as `self`, and is
        // written only through these atomics or through `&mut self`.
        unsafe { std::slice::from_raw_parts(self.start, self.words) }
    }

    /// Zeroes the words in place, which beats mapping again only for small tables.
    pub fn clear(&mut self) {
        let skipped = self.start.addr() - self.map.as_ptr().addr();
        let bytes = &mut self.map[skipped..skipped + self.words * size_of::<u64>()];
        bytes.fill(0);
        self.start = bytes.as_mut_ptr().cast_const().cast();
    }

    /// The bucket of `size` words for a well-mixed hash. Nearby hashes share a bucket.
    #[inline(always)]
    pub fn bucket(&self, hash: u64, size: usize) -> &[AtomicU64] {
        &self.words()[scale(hash, self.words / size) * size..][..size]
    }

    /// Starts loading a bucket into the cache.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn prefetch(&self, hash: u64, size: usize) {
        let _bucket = self.bucket(hash, size);
        // SAFETY: SSE is part of x86-64, and a prefetch neither reads nor writes.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_bucket.as_ptr().cast());
        }
        // SAFETY: every 64-bit Arm has this instruction, which changes no memory or register and cannot fault.
        #[cfg(target_arch = "aarch64")]
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _bucket.as_ptr(), options(nostack, readonly, preserves_flags));
        }
    }
}

/// `hash * count / 2^64`.
#[inline(always)]
fn scale(hash: u64, count: usize) -> usize {
    match usize::BITS {
        64 => ((u128::from(hash) * count as u128) >> 64) as usize,
        _ => scale_by_halves(hash, count as u32) as usize,
    }
}

/// WebAssembly has no 128-bit product.
#[inline(always)]
fn scale_by_halves(hash: u64, count: u32) -> u64 {
    let (high, low) = ((hash >> 32) * u64::from(count), u64::from(hash as u32) * u64::from(count));
    (high + (low >> 32)) >> 32
}

/// Spreads a key over all 64 bits. Both steps can be undone, so distinct keys stay distinct.
#[inline(always)]
pub fn mix(key: u64) -> u64 {
    (key ^ (key >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::SeededRng;

    #[test]
    fn every_host_picks_the_same_bucket() {
        let mut rng = SeededRng::new(1);
        let random = std::iter::repeat_with(|| (rng.seed() << 32 | rng.seed(), rng.seed() as u32));
        for (hash, count) in random.take(10_000).chain([(u64::MAX, u32::MAX), (u64::MAX, 1), (0, 1)]) {
            assert_eq!(u128::from(scale_by_halves(hash, count)), (u128::from(hash) * u128::from(count)) >> 64);
        }
    }

    #[test]
    fn tables_together_stay_under_a_limit_and_give_their_room_back() {
        static SMALL: Ledger = Ledger { taken: AtomicUsize::new(0), limit: || HEADROOM + 100 * MEGABYTE };
        for _ in 0..2 {
            let tables = [256, 64, 3, 64].map(|megabytes| SMALL.at_most(megabytes * MEGABYTE).unwrap());
            assert_eq!(tables.each_ref().map(|table| size_of_val(table.words()) / MEGABYTE), [64, 32, 3, 1]);
            assert!(SMALL.room() == 0 && SMALL.if_plentiful(MEGABYTE).is_err());
        }
    }
}
