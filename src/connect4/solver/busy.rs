//! Which positions are being searched, so that threads on one proof can avoid each other.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

const SLOT_BITS: u32 = 12;

pub struct Busy {
    /// Hashes of positions. A stale one costs only time.
    slots: [AtomicU64; 1 << SLOT_BITS],
    sharers: AtomicUsize,
}

/// A thread's notice that it works on the same proof as another.
pub struct Sharing<'a>(&'a Busy);

impl Busy {
    pub fn new() -> Self {
        Self { slots: std::array::from_fn(|_| AtomicU64::new(0)), sharers: AtomicUsize::new(0) }
    }

    pub fn share(&self) -> Sharing<'_> {
        self.sharers.fetch_add(1, Relaxed);
        Sharing(self)
    }

    /// While each thread has a proof of its own, marking positions would only slow them all.
    #[inline(always)]
    pub fn is_needed(&self) -> bool {
        self.sharers.load(Relaxed) > 0
    }

    #[inline(always)]
    pub fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.slots[(hash >> (64 - SLOT_BITS)) as usize]
    }
}

impl Drop for Sharing<'_> {
    fn drop(&mut self) {
        self.0.sharers.fetch_sub(1, Relaxed);
    }
}
