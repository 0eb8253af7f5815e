//! Opening books: exact scores for the first few drops on an empty board.

mod block;
mod build;
mod format;
mod scope;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use block::Block;
pub use build::Plan;
use scope::Numbering;
pub use scope::Scope;

use super::board::Board;
use super::exact::{ExactScore, win_with};
use crate::error::{Result, refuse};
use crate::platform::EMBEDS_BOOK;

/// Any subset of a scope's positions. A shard or an interrupted build is a book too.
#[derive(Clone, Debug)]
pub struct Book {
    numbering: Numbering,
    /// The blocks that hold a score, by number.
    blocks: BTreeMap<usize, Block>,
}

impl Book {
    pub fn empty(scope: Scope) -> Self {
        Self { numbering: Numbering::new(scope), blocks: BTreeMap::new() }
    }

    /// The built-in 7x6 book, on a host that carries it. `docs/books.md` has the command that rebuilds it.
    pub fn embedded() -> Option<Arc<Self>> {
        const BYTES: &[u8] = if EMBEDS_BOOK { include_bytes!("7x6.book") } else { &[] };
        static BOOK: LazyLock<Option<Arc<Book>>> = LazyLock::new(|| Book::from_bytes(BYTES).ok().map(Arc::new));
        BOOK.clone()
    }

    pub fn scope(&self) -> Scope {
        self.numbering.scope
    }

    /// How many positions have a score. This unpacks the whole book.
    pub fn len(&self) -> usize {
        self.entries().count()
    }

    pub fn score(&self, board: &Board) -> Option<ExactScore> {
        self.get(self.numbering.slot(board)?).filter(|score| score.abs() <= win_with(board.fillable() as i32))
    }

    /// How many more drops the scope covers, if it covers this position.
    pub fn drops_covered(&self, board: &Board) -> Option<usize> {
        let Scope { width, height, depth, .. } = self.scope();
        self.numbering.slot(board).map(|_| depth + board.fillable() - width * height)
    }

    /// Records a position of this book's scope.
    pub fn insert(&mut self, board: &Board, score: ExactScore) {
        if let Some(slot) = self.numbering.slot(board) {
            self.set(slot, score);
        }
    }

    /// Adds the entries of another book of the same scope.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if other.scope() != self.scope() {
            refuse!(File, "this book is for {}, not {}", other.scope(), self.scope());
        }
        if other.entries().any(|(slot, score)| self.get(slot).is_some_and(|known| known != score)) {
            refuse!(File, "the books give one position two different scores");
        }
        other.entries().for_each(|(slot, score)| self.set(slot, score));
        Ok(())
    }

    /// The book without the positions that the winner ends within three drops, which a few nodes settle.
    pub fn without_quick_wins(&self) -> Self {
        let (scope, mut kept) = (self.scope(), Self::empty(self.scope()));
        let firsts: Vec<u64> = (1..=scope.depth).map(|pieces| self.numbering.first_with(pieces)).collect();
        for (slot, score) in self.entries() {
            let left = (scope.width * scope.height - firsts.partition_point(|&first| first <= slot as u64)) as i32;
            if (1 - win_with(left - 5)..win_with(left - 4)).contains(&score) {
                kept.set(slot, score);
            }
        }
        kept
    }

    fn get(&self, slot: usize) -> Option<ExactScore> {
        self.blocks.get(&(slot / block::SLOTS))?.get(slot % block::SLOTS)
    }

    fn set(&mut self, slot: usize, score: ExactScore) {
        self.blocks.entry(slot / block::SLOTS).or_default().set(slot % block::SLOTS, score);
    }

    /// Each slot that has a score, in order.
    fn entries(&self) -> impl Iterator<Item = (usize, ExactScore)> {
        self.blocks.iter().flat_map(|(number, block)| {
            (0..block::SLOTS).filter_map(move |place| Some((number * block::SLOTS + place, block.get(place)?)))
        })
    }
}

/// Books are equal if their scores are, however those are packed.
impl PartialEq for Book {
    fn eq(&self, other: &Self) -> bool {
        self.scope() == other.scope() && self.entries().eq(other.entries())
    }
}

impl Eq for Book {}
