//! The solver's hash table: exact keys, one cache line a probe, and no locks.
//!
//! An entry is `hash << 14 | work << 9 | kind << 7 | score + 64`. A hash is a permutation of its key,
//! and with at least 2^14 buckets those that share a bucket differ in their low 50 bits, so no two
//! positions are ever confused. A 128-bit key adds a word: its high half XOR the first word, which
//! also exposes a torn write.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::node::UNBOUNDED;
use super::word::Word;
use crate::connect4::exact::ExactScore;
use crate::platform::Memory;

const DATA_BITS: u32 = 14;
const WORK_SHIFT: u32 = 9;
const AT_LEAST: u64 = 1 << 7;
const AT_MOST: u64 = 1 << 8;
const WAYS: usize = 2;
/// From this many empty cells a proof is long, and comes back to endings that the small table has lost.
const LONG_PROOF_CELLS: i32 = 32;

/// What is known of a score, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: ExactScore,
    pub high: ExactScore,
}

impl Bounds {
    pub fn exact(score: ExactScore) -> Self {
        Self { low: score, high: score }
    }

    pub fn score(self) -> Option<ExactScore> {
        (self.low == self.high).then_some(self.low)
    }

    /// Whether the score is exact, or at or beyond an end of `window`.
    pub fn settles(self, window: Self) -> bool {
        self.low == self.high || self.low >= window.high || self.high <= window.low
    }

    /// The score clamped to `window`, once that much is known.
    pub fn within(self, window: Self) -> Option<ExactScore> {
        self.settles(window).then(|| self.low.clamp(window.low, window.high))
    }

    /// The bound that answers the test `score >= beta`, if one does.
    #[inline(always)]
    pub fn answer(self, beta: ExactScore) -> Option<ExactScore> {
        if self.low >= beta { Some(self.low) } else { (self.high < beta).then_some(self.high) }
    }

    /// The same knowledge from the other side.
    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}

/// Endings are most of the nodes and cheap to prove again, so they get a table that stays in cache.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    main: &'a Memory,
    endings: &'a Memory,
    /// An ending has at most this many empty cells.
    ending_cells: u32,
}

impl<'a> Tables<'a> {
    /// For a proof of a position with `left` empty cells.
    pub fn new(main: &'a Memory, endings: &'a Memory, left: i32) -> Self {
        Self { main, endings, ending_cells: if left < LONG_PROOF_CELLS { 18 } else { 12 } }
    }

    pub fn single(memory: &'a Memory) -> Self {
        Self::new(memory, memory, 0)
    }

    /// The table for a position with these empty cells.
    #[inline(always)]
    pub fn holding<W: Word>(self, empty: W) -> Table<'a> {
        Table(std::hint::select_unpredictable(empty.count() <= self.ending_cells, self.endings, self.main))
    }
}

#[derive(Clone, Copy)]
pub struct Table<'a>(pub &'a Memory);

impl<'a> Table<'a> {
    /// An entry's first word if it is this key's, else 0.
    #[inline(always)]
    fn matching(entry: &[AtomicU64], (hash, rest): (u64, u64)) -> u64 {
        let word = entry[0].load(Relaxed);
        let whole = entry.get(1).is_none_or(|check| check.load(Relaxed) ^ word == rest);
        std::hint::select_unpredictable(whole & ((word ^ (hash << DATA_BITS)) >> DATA_BITS == 0), word, 0)
    }

    #[inline(always)]
    fn entries<W: Word>(self, hash: u64) -> (&'a [AtomicU64], &'a [AtomicU64]) {
        self.0.bucket(hash, WAYS * W::PARTS).split_at(W::PARTS)
    }

    #[inline(always)]
    pub fn prefetch<W: Word>(self, key: W) {
        self.0.prefetch(key.hash().0, WAYS * W::PARTS);
    }

    #[inline(always)]
    pub fn get<W: Word>(self, key: W) -> Bounds {
        let hash = key.hash();
        let (first, second) = self.entries::<W>(hash.0);
        let word = Self::matching(first, hash).max(Self::matching(second, hash));
        let score = (word & 127) as ExactScore - UNBOUNDED;
        Bounds {
            low: if word & AT_LEAST != 0 { score } else { -UNBOUNDED },
            high: if word & AT_MOST != 0 { score } else { UNBOUNDED },
        }
    }

    /// Records a bound that took `nodes` to prove, over this key's entry or else the cheaper one.
    #[inline(always)]
    pub fn put<W: Word>(self, key: W, score: ExactScore, is_lower: bool, nodes: u64) {
        let hash = key.hash();
        let (first, second) = self.entries::<W>(hash.0);
        let work_of = |word: u64| (word >> WORK_SHIFT) & 31;
        let (in_first, in_second) = (Self::matching(first, hash), Self::matching(second, hash));
        let cheaper_first = work_of(first[0].load(Relaxed)) < work_of(second[0].load(Relaxed));
        let use_first = (in_first != 0) | ((in_second == 0) & cheaper_first);
        let entry = std::hint::select_unpredictable(use_first, first, second);

        let (old, stored) = (in_first.max(in_second), (score + UNBOUNDED) as u64);
        let kept = if old & 127 == stored { old & (AT_LEAST | AT_MOST) } else { 0 };
        let work = u64::from((2 * nodes + 2).ilog2().min(31)).max(work_of(old));
        let word =
            (hash.0 << DATA_BITS) | (work << WORK_SHIFT) | kept | if is_lower { AT_LEAST } else { AT_MOST } | stored;
        entry[0].store(word, Relaxed);
        if let Some(check) = entry.get(1) {
            check.store(hash.1 ^ word, Relaxed);
        }
    }
}
