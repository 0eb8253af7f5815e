//! Which positions a book needs solved, and how the rest follow from them.

use std::collections::HashSet;

use super::{Book, Scope};
use crate::connect4::board::Board;
use crate::connect4::exact::{ExactScore, win_with};
use crate::error::{Result, refuse};

const MAX_POSITIONS: usize = 4_000_000;

/// The deepest positions of a scope, in an order that keeps neighbours, and their subtrees, together.
pub struct Plan {
    empty: Board,
    leaves: Vec<Vec<u8>>,
}

impl Plan {
    pub fn new(scope: Scope) -> Result<Self> {
        let empty = Board::duel(scope.width as u64, scope.height as u64, scope.connect as u64)?;
        let mut plan = Self { empty: empty.clone(), leaves: Vec::new() };
        plan.list(scope, &mut empty.clone(), &mut Vec::new(), &mut HashSet::new())?;
        Ok(plan)
    }

    fn list(&mut self, scope: Scope, board: &mut Board, path: &mut Vec<u8>, seen: &mut HashSet<u128>) -> Result<()> {
        if board.is_over() || !scope.key(board).is_some_and(|key| seen.insert(key)) {
            return Ok(());
        }
        if seen.len() > MAX_POSITIONS {
            refuse!(Limit, "a book for {scope} would hold over {MAX_POSITIONS} positions");
        }
        if path.len() == scope.depth {
            self.leaves.push(path.clone());
            return Ok(());
        }
        for column in board.playable().collect::<Vec<_>>() {
            board.play(column);
            path.push(column as u8);
            self.list(scope, board, path, seen)?;
            path.pop();
            board.take_back(column);
        }
        Ok(())
    }

    /// The numbers of the leaves in share `index` of `shares`, counted from 0.
    pub fn shard(&self, index: usize, shares: usize) -> std::ops::Range<usize> {
        self.leaves.len() * index / shares..self.leaves.len() * (index + 1) / shares
    }

    pub fn leaf(&self, number: usize) -> Board {
        let mut board = self.empty.clone();
        self.leaves[number].iter().for_each(|&column| board.play(column.into()));
        board
    }

    /// Fills in the shallower positions once every leaf is known. Returns how many leaves are missing.
    pub fn finish(&self, book: &mut Book) -> usize {
        let missing = self.shard(0, 1).filter(|&number| book.score(&self.leaf(number)).is_none()).count();
        if missing == 0 {
            back_up(book, &self.empty);
        }
        missing
    }
}

fn back_up(book: &mut Book, board: &Board) -> ExactScore {
    if board.is_over() {
        return 0;
    }
    book.score(board).unwrap_or_else(|| {
        let score_of = |column| match board.wins_at(column, board.turn()) {
            true => win_with(board.fillable() as i32),
            false => -back_up(book, &board.after(column)),
        };
        let score = board.playable().map(score_of).max().unwrap_or(0);
        book.insert(board, score);
        score
    })
}
