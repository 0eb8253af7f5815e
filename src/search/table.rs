//! The playing searches' hash table. Threads share it without locks.
//!
//! An entry is two words: its data, and the position's 64-bit hash XOR that data.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::{DECIDED, Score};
use crate::platform::Memory;

const BUCKET_WORDS: usize = 4;

#[derive(Clone, Copy)]
pub struct Entry {
    pub score: Score,
    pub depth: i32,
    pub best: u16,
    pub is_lower: bool,
    pub is_upper: bool,
}

impl Entry {
    /// Whether this entry settles a search of `depth` in the window.
    #[inline(always)]
    pub fn settles(&self, depth: i32, alpha: Score, beta: Score) -> bool {
        let proved = (self.is_lower && self.score > DECIDED) || (self.is_upper && self.score < -DECIDED);
        (self.depth >= depth || proved)
            && ((self.is_lower && self.score >= beta) || (self.is_upper && self.score <= alpha))
    }
}

/// Moves a decided score `plies` nearer its end: the table counts from the node, not the root.
#[inline(always)]
fn shift_decided(score: Score, plies: i32) -> Score {
    if score.abs() > DECIDED { score + score.signum() * plies } else { score }
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub memory: &'a Memory,
    /// Tells this search's entries from older ones, which make way first.
    pub age: u8,
}

impl Table<'_> {
    #[inline(always)]
    pub fn prefetch(self, hash: u64) {
        self.memory.prefetch(hash, BUCKET_WORDS);
    }

    #[inline(always)]
    pub fn get(self, hash: u64, ply: i32) -> Option<Entry> {
        for entry in self.memory.bucket(hash, BUCKET_WORDS).chunks_exact(2) {
            let data = entry[0].load(Relaxed);
            if data != 0 && data ^ entry[1].load(Relaxed) == hash {
                return Some(Entry {
                    score: shift_decided(Score::from(data as i16), -ply),
                    depth: i32::from((data >> 16) as u16),
                    best: (data >> 32) as u16,
                    is_lower: data >> 56 & 1 != 0,
                    is_upper: data >> 57 & 1 != 0,
                });
            }
        }
        None
    }

    #[inline(always)]
    pub fn put(self, hash: u64, ply: i32, entry: Entry) {
        let (first, second) = self.memory.bucket(hash, BUCKET_WORDS).split_at(2);
        let worth = |slot: &[AtomicU64]| match slot[0].load(Relaxed) {
            data if data ^ slot[1].load(Relaxed) == hash => -1,
            data if (data >> 48) as u8 != self.age => 0,
            data => i32::from((data >> 16) as u16),
        };
        let slot = if worth(first) <= worth(second) { first } else { second };
        let data = u64::from(shift_decided(entry.score, ply) as u16)
            | u64::from(entry.depth as u16) << 16
            | u64::from(entry.best) << 32
            | u64::from(self.age) << 48
            | u64::from(entry.is_lower) << 56
            | u64::from(entry.is_upper) << 57;
        slot[0].store(data, Relaxed);
        slot[1].store(data ^ hash, Relaxed);
    }
}
