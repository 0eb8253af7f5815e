//! Zeroed table memory that costs nothing until it is touched.

use std::sync::atomic::AtomicU64;

use memmap2::MmapMut;

use crate::error::{Result, error};

pub const MEGABYTE: usize = 1 << 20;
const HUGE_PAGE: usize = 2 * MEGABYTE;
/// Enough for a search thread's stack, a few smallest tables and ordinary allocations.
const HEADROOM: usize = 96 * MEGABYTE;

/// Words that threads share. Table reads are nearly all cache misses, so it asks for huge pages.
pub struct Memory {
    map: MmapMut,
    start: *const AtomicU64,
    words: usize,
}

// SAFETY: `start` points into `map`, which is owned, and is only ever read as atomics.
#[allow(unsafe_code)]
unsafe impl Send for Memory {}
// SAFETY: as above.
#[allow(unsafe_code)]
unsafe impl Sync for Memory {}

impl Memory {
    /// Exactly `bytes`, or a `limit` error.
    pub fn new(bytes: usize) -> Result<Self> {
        let mut map = MmapMut::map_anon(bytes.saturating_add(HUGE_PAGE))
            .map_err(|cause| error!(Limit, "cannot get {} MB for the hash table: {cause}", bytes / MEGABYTE))?;
        #[cfg(target_os = "linux")]
        if let Err(cause) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {cause}");
        }
        let skipped = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        let start = map[skipped..].as_mut_ptr().cast_const().cast();
        Ok(Self { map, start, words: bytes / size_of::<u64>() })
    }

    /// As [`Self::new`], but only if that leaves room for the rest of the program under a memory cap.
    pub fn if_plentiful(bytes: usize) -> Result<Self> {
        let _headroom = Self::new(HEADROOM)?;
        Self::new(bytes)
    }

    /// `bytes` (at least a megabyte), halved for as long as memory is short.
    pub fn at_most(bytes: usize) -> Result<Self> {
        if bytes < 2 * MEGABYTE {
            return Self::new(bytes.max(MEGABYTE));
        }
        Self::if_plentiful(bytes).or_else(|_| {
            log::warn!("memory is too short for a table of {} MB; trying half", bytes / MEGABYTE);
            Self::at_most(bytes / 2)
        })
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
        let index = ((u128::from(hash) * (self.words / size) as u128) >> 64) as usize;
        &self.words()[index * size..][..size]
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
    }
}

/// Spreads a key over all 64 bits. Both steps can be undone, so distinct keys stay distinct.
#[inline(always)]
pub fn mix(key: u64) -> u64 {
    (key ^ (key >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
