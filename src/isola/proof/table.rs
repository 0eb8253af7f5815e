//! Proofs of positions where the mover has stepped and has yet to cross.
//!
//! An entry holds both pieces and the whole claim, and is used only for a position that it covers,
//! so a hash decides where to look but never what is true. Each proof is filed twice: under its
//! exact position, and, in a small table of recent proofs, under just the loser's exits. The second
//! finds it again after an irrelevant cross, which is most of the search.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::claim::Proof;
use crate::board::{Bits, Square};
use crate::error::Result;
use crate::isola::rules::{Position, Rules};
use crate::platform::{MEGABYTE, Memory};

const EXACT_WAYS: usize = 2;
const RECENT_WAYS: usize = 8;
const MAX_RECENT_BYTES: usize = 16 * MEGABYTE;
const PIECE_BITS: u32 = 23;

/// For one set of rules, and one prover at a time.
pub struct ProofTable {
    exact: Memory,
    recent: Memory,
}

#[inline(always)]
const fn entry_words(n: usize) -> usize {
    1 + 2 * n
}

/// The two pieces, mover first, and a bit that marks a used entry.
#[inline(always)]
fn pieces<const N: usize>(position: &Position<N>) -> u64 {
    1 << (PIECE_BITS - 1)
        | u64::from(position.piece(position.mover)) << 11
        | u64::from(position.piece(position.next_player()))
}

#[inline(always)]
fn recent_hash<const N: usize>(rules: &Rules<N>, position: &Position<N>, mover_wins: bool) -> u64 {
    let loser = if mover_wins { position.next_player() } else { position.mover };
    rules.exits(position, loser).hash_with(2 * pieces(position) + u64::from(mover_wins))
}

#[inline(always)]
fn find<const N: usize>(
    bucket: &[AtomicU64],
    position: &Position<N>,
    usable: impl Fn(&Proof<N>) -> bool,
) -> Option<Proof<N>> {
    for entry in bucket.chunks_exact(entry_words(N)) {
        let bits = |start: usize| Bits(std::array::from_fn(|word| entry[start + word].load(Relaxed)));
        let head = entry[0].load(Relaxed);
        let (mover_wins, square, turns) = (head >> PIECE_BITS & 1 != 0, (head >> 24) as Square, (head >> 40) as u16);
        let proof = Proof { mover_wins, square, turns, needed: bits(1), allowed: bits(1 + N) };
        if (head % (1 << PIECE_BITS) == pieces(position)) & proof.covers(position.empty) && usable(&proof) {
            return Some(proof);
        }
    }
    None
}

#[inline(always)]
fn write<const N: usize>(entry: &[AtomicU64], position: &Position<N>, proof: &Proof<N>, work: u32) {
    let result = u64::from(proof.mover_wins) | u64::from(proof.square) << 1 | u64::from(proof.turns) << 17;
    entry[0].store(pieces(position) | result << PIECE_BITS | u64::from(work) << 56, Relaxed);
    for word in 0..N {
        entry[1 + word].store(proof.needed.0[word], Relaxed);
        entry[1 + N + word].store(proof.allowed.0[word], Relaxed);
    }
}

impl ProofTable {
    pub fn new(bytes: usize) -> Result<Self> {
        let recent = (bytes / 4).min(MAX_RECENT_BYTES);
        Ok(Self { exact: Memory::at_most(bytes - recent)?, recent: Memory::at_most(recent)? })
    }

    #[inline(always)]
    pub fn prefetch<const N: usize>(&self, position: &Position<N>) {
        self.exact.prefetch(position.empty.hash_with(pieces(position)), EXACT_WAYS * entry_words(N));
    }

    /// A proof that covers the position. `left` is the square that the mover has just left.
    #[inline(always)]
    pub fn get<const N: usize>(&self, rules: &Rules<N>, position: &Position<N>, left: Square) -> Option<Proof<N>> {
        let usable = |proof: &Proof<N>| {
            !proof.mover_wins || position.empty.contains(proof.square) || proof.can_cross_instead(rules, left)
        };
        for mover_wins in [true, false] {
            let bucket = self.recent.bucket(recent_hash(rules, position, mover_wins), RECENT_WAYS * entry_words(N));
            if let Some(proof) = find(bucket, position, usable) {
                return Some(proof);
            }
        }
        find(
            self.exact.bucket(position.empty.hash_with(pieces(position)), EXACT_WAYS * entry_words(N)),
            position,
            usable,
        )
    }

    /// Replaces the exact entry that took less work, and the oldest recent one.
    #[inline(always)]
    pub fn put<const N: usize>(&self, rules: &Rules<N>, position: &Position<N>, proof: &Proof<N>, nodes: u64) {
        let (words, work) = (entry_words(N), (2 * nodes + 2).ilog2());
        let (first, second) =
            self.exact.bucket(position.empty.hash_with(pieces(position)), EXACT_WAYS * words).split_at(words);
        write(if first[0].load(Relaxed) < second[0].load(Relaxed) { first } else { second }, position, proof, work);

        let bucket = self.recent.bucket(recent_hash(rules, position, proof.mover_wins), RECENT_WAYS * words);
        for word in (words..bucket.len()).rev() {
            bucket[word].store(bucket[word - words].load(Relaxed), Relaxed);
        }
        write(bucket, position, proof, work);
    }
}
