//! A board with what its file or FEN adds: who starts, the list of drops, and the round.

use std::ops::Range;
use std::sync::Arc;

use super::board::Board;
use super::rules::{Player, Rules};
use crate::error::Result;

#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    /// Who moves first on the emptied board.
    first: Player,
    /// The file's drops, counted from 1, and how many of them are used.
    listed: Arc<[u64]>,
    listed_used: usize,
    /// A FEN's round number at the set-up, and the drops since.
    pub(super) first_round: u64,
    pub(super) drops: u64,
    /// The rules that the file would have without its comment, if those differ.
    pub rules_without_comment: Option<Rules>,
}

impl Game {
    pub fn new(board: Board, first: Player, listed: Vec<u64>) -> Self {
        Self {
            board,
            first,
            listed: listed.into(),
            listed_used: 0,
            first_round: 1,
            drops: 0,
            rules_without_comment: None,
        }
    }

    pub fn standard() -> Self {
        Self::new(Board::standard(), 1, Vec::new())
    }

    /// The same walls and rules, with no pieces and no list of drops.
    pub fn emptied(&self) -> Self {
        let board = Board::new(self.board.grid().without_pieces(), *self.board.rules(), self.first);
        Self::new(board, self.first, Vec::new())
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn first(&self) -> Player {
        self.first
    }

    /// The file's drops that are still to play.
    pub fn listed(&self) -> &[u64] {
        &self.listed[self.listed_used..]
    }

    /// Plays a legal column.
    pub fn play(&mut self, column: usize) {
        self.board.play(column);
        self.drops += 1;
    }

    /// Plays typed columns, up to the first that is refused.
    pub fn drop_all(&mut self, numbers: &[u64]) -> Result<()> {
        for (&number, place) in numbers.iter().zip(1..) {
            match self.board.legal_drop(number) {
                Ok(column) => self.play(column),
                Err(cause) if numbers.len() > 1 => return Err(cause.within(format_args!("drop {place}"))),
                Err(cause) => return Err(cause),
            }
        }
        Ok(())
    }

    /// Checks the next `count` of the file's drops, and returns their places in its list, from 1.
    pub fn listed_places(&self, count: u64) -> Result<Range<usize>> {
        let first = self.listed_used + 1;
        let places = first..first + self.listed().len().min(count.try_into().unwrap_or(usize::MAX));
        for (place, &number) in places.clone().zip(self.listed()) {
            self.board.column(number).map_err(|cause| cause.within(format_args!("drop {place} of the file")))?;
        }
        Ok(places)
    }

    /// Takes a checked drop off the list. One into a full column passes the turn.
    pub fn take_listed(&mut self) -> Option<usize> {
        let column = self.listed()[0] as usize - 1;
        self.listed_used += 1;
        if self.board.is_full(column) {
            self.board.pass();
            return None;
        }
        Some(column)
    }
}
