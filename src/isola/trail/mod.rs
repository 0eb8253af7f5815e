//! Plays and proves duels in which each piece leaves a trail. `docs/isolation.md` explains the methods.

mod board;
mod knights;
mod paths;
#[cfg(test)]
mod plain;
mod play;
mod prover;
mod search;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use board::Board;
use search::Search;
use table::Answers;

use super::rules::{Position, Rules, Turn};
use crate::platform::{Cpu, Memory};
use crate::search::{Budget, Table};

pub struct Trail<'a, const N: usize> {
    board: Board<'a, N>,
    answers: Answers<'a>,
    scores: Table<'a>,
}

impl<'a, const N: usize> Trail<'a, N> {
    /// The tables must hold nothing from other rules.
    pub fn new(rules: &'a Rules<N>, proofs: &'a Memory, scores: Table<'a>) -> Self {
        Self { board: Board::new(rules), answers: Answers(proofs), scores }
    }

    /// A turn that wins a duel, if there is one. `None` if the budget ran out.
    pub fn solve(&self, position: &Position<N>, budget: Budget) -> Option<Option<Turn>> {
        Some(self.search(budget).winning_step(&self.board.root(position))?.map(Turn::to))
    }

    fn search<'b>(&'b self, budget: Budget<'b>) -> Search<'b, N> {
        let Self { ref board, answers, scores } = *self;
        Search { board, answers, scores, meter: budget.meter(), cpu: Cpu::best(), children: Vec::new(), deepest: 0 }
    }
}
