//! A game in progress: its drops, the file's list of drops, undo and redo.

use super::board::{Board, Status};
use super::rules::{Player, Rules};
use crate::error::{Result, refuse};

#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    /// Who moves first on the emptied board.
    first: Player,
    /// The file's drops, counted from 1, and how many of them `replay` has used.
    listed: Vec<u64>,
    listed_used: usize,
    /// Whose turn it was before the history. A skipped drop may have passed it on.
    opening_turn: Player,
    history: Vec<Drop>,
    /// What `undo` took back, the next drop last, each with the turn and `listed_used` that followed it.
    undone: Vec<(Drop, Player, usize)>,
    /// A FEN's round number at the start of the history.
    pub(super) first_round: u64,
    /// The rules that the file would have without its comment, if those differ.
    pub rules_without_comment: Option<Rules>,
}

/// A drop, with what undo must restore.
#[derive(Clone, Copy, Debug)]
struct Drop {
    player: Player,
    column: usize,
    listed_used: usize,
    is_listed: bool,
}

pub struct Replay {
    /// Places in the file's list, counted from 1.
    pub skipped: Vec<usize>,
    pub played: usize,
}

/// Part of a game's history.
pub enum Step {
    Drop(usize),
    /// This many of the file's drops, skipped ones included.
    Replay(usize),
}

impl Game {
    pub fn new(board: Board, first: Player, listed: Vec<u64>) -> Self {
        Self {
            opening_turn: board.turn(),
            board,
            first,
            listed,
            listed_used: 0,
            history: Vec::new(),
            undone: Vec::new(),
            first_round: 1,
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

    /// The game before its first drop.
    pub fn beginning(&self) -> Self {
        let mut board = self.board.clone();
        self.history.iter().rev().for_each(|drop| board.take_back(drop.column));
        board.give_turn(self.opening_turn);
        Self { first_round: self.first_round, ..Self::new(board, self.first, self.listed.clone()) }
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

    /// The columns that `redo` would play, in order.
    pub fn drops_ahead(&self) -> impl Iterator<Item = usize> {
        self.undone.iter().rev().map(|(drop, ..)| drop.column)
    }

    /// What leads from the beginning to this position.
    pub fn steps(&self) -> Vec<Step> {
        let (mut steps, mut used) = (Vec::new(), 0);
        let typed = self.history.iter().filter(|drop| !drop.is_listed);
        for (listed_used, column) in
            typed.map(|drop| (drop.listed_used, Some(drop.column))).chain([(self.listed_used, None)])
        {
            steps.extend((listed_used > used).then(|| Step::Replay(listed_used - used)));
            steps.extend(column.map(Step::Drop));
            used = listed_used;
        }
        steps
    }

    /// Plays a legal column.
    pub fn play(&mut self, column: usize) {
        self.drop_piece(column, false);
    }

    fn drop_piece(&mut self, column: usize, is_listed: bool) {
        self.history.push(Drop { player: self.board.turn(), column, listed_used: self.listed_used, is_listed });
        self.board.play(column);
        self.undone.clear();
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

    /// Plays up to `count` of the file's drops, until one wins. A drop into a full column passes the turn.
    pub fn replay(&mut self, count: u64) -> Result<Replay> {
        let column = |(place, &number)| {
            self.board.column(number).map_err(|cause| cause.within(format_args!("drop {place} of the file")))
        };
        let listed = self.listed().iter().take(count.try_into().unwrap_or(usize::MAX));
        let columns = (self.listed_used + 1..).zip(listed).map(column).collect::<Result<Vec<_>>>()?;
        let mut replay = Replay { skipped: Vec::new(), played: 0 };
        for column in columns {
            if let Status::Winner(_) = self.board.status() {
                break;
            }
            if self.board.is_full(column) {
                self.board.pass();
                self.undone.clear();
                replay.skipped.push(self.listed_used + 1);
            } else {
                self.drop_piece(column, true);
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
            self.undone.push((drop, self.board.turn(), self.listed_used));
            self.board.take_back(drop.column);
            self.listed_used = drop.listed_used;
        }
        Ok(())
    }

    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    pub fn redo(&mut self, drops: u64) -> Result<()> {
        let undone = self.undone.len();
        let Some(kept) = usize::try_from(drops).ok().and_then(|drops| undone.checked_sub(drops)) else {
            refuse!(State, "cannot redo {drops} of the {undone} drops taken back");
        };
        for (drop, turn, listed_used) in self.undone.drain(kept..).rev() {
            self.history.push(drop);
            self.board.play(drop.column);
            self.board.give_turn(turn);
            self.listed_used = listed_used;
        }
        Ok(())
    }
}
