//! A game in progress: checked drops, the file's list of drops, and undo.

use super::board::{Board, Status};
use super::rules::Player;
use crate::error::{Result, refuse};

#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    /// Who moves first on the emptied board.
    first: Player,
    /// The file's drops, counted from 1, and how many of them `replay` has used.
    listed: Vec<u64>,
    listed_used: usize,
    history: Vec<Drop>,
    /// A FEN's round number at the start of the history.
    pub(super) first_round: u64,
}

/// A drop, with what undo must restore.
#[derive(Clone, Copy, Debug)]
struct Drop {
    player: Player,
    column: usize,
    listed_used: usize,
}

pub struct Replay {
    /// Places in the file's list, counted from 1.
    pub skipped: Vec<usize>,
    pub played: usize,
}

impl Game {
    pub fn new(board: Board, first: Player, listed: Vec<u64>) -> Self {
        Self { board, first, listed, listed_used: 0, history: Vec::new(), first_round: 1 }
    }

    pub fn standard() -> Self {
        Self::new(Board::standard(), 1, Vec::new())
    }

    /// The same walls and rules, with no pieces and no list of drops.
    pub fn emptied(&self) -> Self {
        Self::new(
            Board::new(self.board.grid().without_pieces(), *self.board.rules(), self.first),
            self.first,
            Vec::new(),
        )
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

    /// Each column played, with who played it.
    pub fn drops(&self) -> impl ExactSizeIterator<Item = (Player, usize)> {
        self.history.iter().map(|drop| (drop.player, drop.column))
    }

    /// Plays a legal column.
    pub fn play(&mut self, column: usize) {
        self.history.push(Drop { player: self.board.turn(), column, listed_used: self.listed_used });
        self.board.play(column);
    }

    /// Plays typed columns, all or none.
    pub fn drop_all(&mut self, numbers: &[u64]) -> Result<()> {
        for (played, &number) in numbers.iter().enumerate() {
            match self.board.legal_drop(number) {
                Ok(column) => self.play(column),
                Err(cause) => {
                    self.undo(played as u64)?;
                    return Err(if numbers.len() > 1 {
                        cause.within(format_args!("drop {}", played + 1))
                    } else {
                        cause
                    });
                }
            }
        }
        Ok(())
    }

    /// Plays the file's drops until one wins. A drop into a full column passes the turn.
    pub fn replay(&mut self) -> Result<Replay> {
        let column = |(place, &number)| {
            self.board.column(number).map_err(|cause| cause.within(format_args!("drop {place} of the file")))
        };
        let columns = (self.listed_used + 1..).zip(self.listed()).map(column).collect::<Result<Vec<_>>>()?;
        let mut replay = Replay { skipped: Vec::new(), played: 0 };
        for column in columns {
            if let Status::Winner(_) = self.board.status() {
                break;
            }
            if self.board.is_full(column) {
                self.board.pass();
                replay.skipped.push(self.listed_used + 1);
            } else {
                self.play(column);
                replay.played += 1;
            }
            self.listed_used += 1;
        }
        Ok(replay)
    }

    /// A replayed drop goes back on the file's list.
    pub fn undo(&mut self, drops: u64) -> Result<()> {
        let played = self.history.len();
        let Some(kept) = usize::try_from(drops).ok().and_then(|drops| played.checked_sub(drops)) else {
            refuse!(State, "cannot take back {drops} of the {played} drops played");
        };
        for drop in self.history.drain(kept..).rev() {
            self.board.take_back(drop.column);
            self.listed_used = drop.listed_used;
        }
        Ok(())
    }
}
