//! Opening books: exact scores for the first few drops on an empty board.

mod build;
mod format;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

pub use build::Plan;

use super::board::Board;
use super::exact::{ExactScore, check_solvable};
use super::grid::Cell;
use crate::error::{Result, in_range, refuse};
use crate::platform::EMBEDS_BOOK;

/// A key has a base-3 digit for each piece and each column, and 3^80 fits a `u128`.
const MAX_KEY_DIGITS: usize = 80;
const MAX_DEPTH: usize = 16;

/// Which positions a book is for: those of up to `depth` pieces on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    width: usize,
    height: usize,
    connect: usize,
    depth: usize,
}

impl Scope {
    pub fn new(empty: &Board, depth: u64) -> Result<Self> {
        check_solvable(empty)?;
        let (width, height) = (empty.grid().width(), empty.grid().height());
        let depth = in_range("the depth", depth, 0..=MAX_DEPTH.min(MAX_KEY_DIGITS - width))?;
        Ok(Self { width, height, connect: empty.rules().connect, depth })
    }

    /// The same number for a position and its mirror image, from the mover's side.
    fn key(&self, board: &Board) -> Option<u128> {
        let grid = board.grid();
        let fits = (grid.width(), grid.height(), board.rules().connect) == (self.width, self.height, self.connect);
        if !fits || !board.rules().is_duel() || self.width * self.height - board.fillable() > self.depth {
            return None;
        }
        let append = |key: u128, column| {
            let digit = |key: u128, row| match grid[(column, row)] {
                Cell::Piece(player) => Some(3 * key + 1 + u128::from(player == board.turn())),
                Cell::Empty | Cell::Wall => None,
            };
            (0..board.top(column)).try_fold(3 * key, digit)
        };
        Some((0..self.width).try_fold(0, append)?.min((0..self.width).rev().try_fold(0, append)?))
    }
}

impl std::fmt::Display for Scope {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}x{}, connect {}, depth {}", self.width, self.height, self.connect, self.depth)
    }
}

/// Any subset of a scope's positions. A shard or an interrupted build is a book too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book {
    scope: Scope,
    scores: BTreeMap<u128, i8>,
}

impl Book {
    pub fn empty(scope: Scope) -> Self {
        Self { scope, scores: BTreeMap::new() }
    }

    /// The built-in 7x6 book, on a host that carries it. `docs/books.md` has the command that rebuilds it.
    pub fn embedded() -> Option<Arc<Self>> {
        const BYTES: &[u8] = if EMBEDS_BOOK { include_bytes!("7x6.book") } else { &[] };
        static BOOK: LazyLock<Option<Arc<Book>>> = LazyLock::new(|| Book::from_bytes(BYTES).ok().map(Arc::new));
        BOOK.clone()
    }

    pub fn scope(&self) -> Scope {
        self.scope
    }

    pub fn len(&self) -> usize {
        self.scores.len()
    }

    pub fn score(&self, board: &Board) -> Option<ExactScore> {
        self.scores.get(&self.scope.key(board)?).map(|&score| ExactScore::from(score))
    }

    /// Records a position of this book's scope.
    pub fn insert(&mut self, board: &Board, score: ExactScore) {
        if let Some(key) = self.scope.key(board) {
            self.scores.insert(key, score as i8);
        }
    }

    /// Adds the entries of another book of the same scope.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if other.scope != self.scope {
            refuse!(File, "this book is for {}, not {}", other.scope, self.scope);
        }
        if other.scores.iter().any(|(key, score)| self.scores.get(key).is_some_and(|known| known != score)) {
            refuse!(File, "the books give one position two different scores");
        }
        self.scores.extend(&other.scores);
        Ok(())
    }
}
