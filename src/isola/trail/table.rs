//! Answers that are proved. An entry holds its whole question, so a hash decides where to look but never what is true.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::board::Node;
use crate::board::{Bits, Square};
use crate::platform::Memory;

const WAYS: usize = 4;
/// An entry's first word has the question in its low bits, then the answer, then the work that it took.
const QUESTION_BITS: u32 = 34;

/// A question about some empty squares.
#[derive(Clone, Copy)]
pub struct Key<const N: usize> {
    empty: Bits<N>,
    question: u64,
}

impl<const N: usize> Key<N> {
    /// Does the mover win?
    #[inline(always)]
    pub fn duel(node: &Node<N>) -> Self {
        Self { empty: node.empty, question: 1 << 32 | u64::from(node.me) << 16 | u64::from(node.foe) }
    }

    /// Can a lone piece make this many steps?
    #[inline(always)]
    pub fn path(empty: Bits<N>, from: Square, steps: usize) -> Self {
        Self { empty, question: 2 << 32 | u64::from(from) << 16 | steps as u64 }
    }

    #[inline(always)]
    pub fn hash(self) -> u64 {
        self.empty.hash_with(self.question)
    }
}

/// For one set of rules, and one thread at a time.
#[derive(Clone, Copy)]
pub struct Answers<'a>(pub &'a Memory);

impl Answers<'_> {
    #[inline(always)]
    fn bucket<const N: usize>(&self, key: Key<N>) -> &[AtomicU64] {
        self.0.bucket(key.hash(), WAYS * (N + 1))
    }

    #[inline(always)]
    pub fn prefetch<const N: usize>(self, key: Key<N>) {
        self.0.prefetch(key.hash(), WAYS * (N + 1));
    }

    #[inline(always)]
    pub fn get<const N: usize>(self, key: Key<N>) -> Option<bool> {
        for entry in self.bucket(key).chunks_exact(N + 1) {
            let (head, empty) =
                (entry[0].load(Relaxed), Bits(std::array::from_fn(|word| entry[1 + word].load(Relaxed))));
            if (head % (1 << QUESTION_BITS) == key.question) & (empty == key.empty) {
                return Some(head >> QUESTION_BITS & 1 == 1);
            }
        }
        None
    }

    /// Replaces the entry that took the fewest nodes.
    #[inline(always)]
    pub fn put<const N: usize>(self, key: Key<N>, answer: bool, nodes: u64) {
        let bucket = self.bucket(key);
        let mut cheapest = &bucket[..N + 1];
        for entry in bucket.chunks_exact(N + 1) {
            cheapest = if entry[0].load(Relaxed) < cheapest[0].load(Relaxed) { entry } else { cheapest };
        }
        cheapest[0].store(key.question | (nodes.min(1 << 28) << 1 | u64::from(answer)) << QUESTION_BITS, Relaxed);
        for word in 0..N {
            cheapest[1 + word].store(key.empty.0[word], Relaxed);
        }
    }
}
