//! Which positions a book needs solved, and how the rest follow from them.

use super::scope::{MAX_DEPTH, Numbering};
use super::{Book, Scope};
use crate::connect4::board::Board;
use crate::connect4::exact::{ExactScore, win_with};
use crate::error::{Result, refuse};

/// Only a scope with lines of three can have more.
const MAX_LEAVES: usize = 1 << 25;

/// The deepest positions of a scope, in an order that keeps neighbours, and their subtrees, together.
pub struct Plan {
    empty: Board,
    numbering: Numbering,
    /// The columns that lead to each leaf.
    leaves: Vec<[u8; MAX_DEPTH]>,
}

impl Plan {
    pub fn new(scope: Scope) -> Result<Self> {
        let mut empty = Board::duel(scope.width as u64, scope.height as u64, scope.connect as u64)?;
        let mut plan = Self { empty: empty.clone(), numbering: Numbering::new(scope), leaves: Vec::new() };
        let mut seen = vec![false; plan.numbering.slots() as usize];
        plan.list(&mut empty, [0; MAX_DEPTH], 0, &mut seen)?;
        Ok(plan)
    }

    fn list(&mut self, board: &mut Board, mut path: [u8; MAX_DEPTH], pieces: usize, seen: &mut [bool]) -> Result<()> {
        let scope = self.numbering.scope;
        if board.is_over() || self.numbering.slot(board).is_none_or(|slot| std::mem::replace(&mut seen[slot], true)) {
            return Ok(());
        }
        if self.leaves.len() > MAX_LEAVES {
            refuse!(Limit, "a book for {scope} would hold too many positions; ask for a smaller depth");
        }
        if pieces == scope.depth {
            self.leaves.push(path);
            return Ok(());
        }
        for column in board.playable().collect::<Vec<_>>() {
            path[pieces] = column as u8;
            board.play(column);
            self.list(board, path, pieces + 1, seen)?;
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
        self.leaves[number][..self.numbering.scope.depth].iter().for_each(|&column| board.play(column.into()));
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
