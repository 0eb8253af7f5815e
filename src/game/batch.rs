//! Proofs in bulk: of many positions, and of every move of one.

use super::game::Game;
use super::notation::NamedMove;
use super::options::Options;
use super::results::{Outcome, Solution, Status};
use super::rules::Position;
use super::search::Search;
use crate::connect4::Board;
use crate::connect4::solver::{Question, STRONG, Solver, WEAK};
use crate::error::{Result, refuse};
use crate::platform::Memory;
use crate::search::Budget;

/// A move with its proved result for the mover, and in Connect Four its exact score.
#[derive(Clone, Copy, serde::Serialize)]
pub struct MoveValue {
    #[serde(rename = "move")]
    pub played: NamedMove,
    pub result: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
}

impl MoveValue {
    /// The score, or where there is none 1 for a win and -1 for a loss.
    pub fn number(&self) -> i32 {
        self.score.unwrap_or(i32::from(self.result == Outcome::Win) - i32::from(self.result == Outcome::Loss))
    }

    /// Every move that ties for the best value.
    pub fn best(values: &[Self]) -> Vec<NamedMove> {
        let best = values.iter().map(Self::number).max();
        values.iter().filter(|value| Some(value.number()) == best).map(|value| value.played).collect()
    }
}

impl<P: Position> Game<P> {
    /// The value of each legal move, in their order. `None` if the limits, which are for each proof, cut one short.
    pub(crate) fn move_values(&mut self, search: &Search) -> Result<Option<Vec<MoveValue>>> {
        self.position().require_unfinished()?;
        if !self.position().is_duel() {
            refuse!(State, "a move has an exact value only between two players on opposite sides");
        }
        search.prove(|limits, call| {
            let (history, tables) = self.for_analysis(call);
            let (position, mut values) = (history.position(), Vec::new());
            let mut prove = |position: &P| {
                let Solution { outcome, score, .. } = position.solve(tables, limits, false, call)?;
                Ok((outcome != Outcome::Unknown).then_some((outcome, score)))
            };
            let Some(own) = prove(position)? else { return Ok(None) };
            for legal in position.legal_moves() {
                let next = position.after(legal);
                let value = match next.standing() {
                    // Where a loss has no score, every move has that one value.
                    _ if own == (Outcome::Loss, None) => Some(own),
                    Status::Turn(_) => {
                        prove(&next)?.map(|(outcome, score)| (reversed(outcome), score.map(|score| -score)))
                    }
                    // No move is better than a win at once, and a draw at once is the only move.
                    _ => Some(own),
                };
                let Some((result, score)) = value else { return Ok(None) };
                values.push(MoveValue { played: position.named(legal), result, score });
            }
            Ok(Some(values))
        })
    }
}

fn reversed(outcome: Outcome) -> Outcome {
    match outcome {
        Outcome::Win => Outcome::Loss,
        Outcome::Loss => Outcome::Win,
        other => other,
    }
}

/// Solves Connect Four positions of one board with one table. Threads take a position each.
pub struct Batch {
    pub solver: Solver,
    empty: Board,
}

impl Batch {
    pub fn new(empty: Board, options: &Options) -> Result<Self> {
        Memory::new(options.hash_bytes)?;
        let mut solver = Solver::new(&empty, options.hash_bytes)?;
        solver.set_threads(options.threads);
        solver.book = options.book();
        Ok(Self { solver, empty })
    }

    /// An unfinished position under the batch's rules. The table's entries hold for one shape of board.
    pub fn admit(&self, board: &Board) -> Result<Board> {
        let (grid, empty) = (board.grid(), self.empty.grid());
        if (grid.width(), grid.height()) != (empty.width(), empty.height()) {
            refuse!(Illegal, "this board is {0}x{1}; add size={0}x{1}", grid.width(), grid.height());
        }
        if board.rules() != self.empty.rules() {
            refuse!(Illegal, "this board has other rules than the rest; use c4 load and c4 solve");
        }
        if grid.pieces().count() + board.fillable() != self.empty.fillable() {
            refuse!(Limit, "this board has walls or floating pieces; use c4 load and c4 solve");
        }
        board.require_unfinished().map(|()| board.clone())
    }

    /// Hands back each item in order, with its board's score, or `by_column` with a score for each column that has room.
    pub fn solve_in_order<T: Send>(
        &self,
        items: impl Iterator<Item = (T, Option<Board>)> + Send,
        [weak, by_column]: [bool; 2],
        budget: Budget,
        mut deliver: impl FnMut(T, Vec<Option<i32>>),
    ) {
        let asked = items.map(|(item, board)| {
            let (mut has_room, mut questions) = (Vec::new(), Vec::new());
            for board in board.iter() {
                for column in 0..if by_column { board.grid().width() } else { 1 } {
                    has_room.push(!by_column || !board.is_full(column));
                    let question = || Question { board: board.clone(), column: by_column.then_some(column) };
                    questions.extend(has_room[column].then(question));
                }
            }
            ((item, has_room), questions)
        });
        self.solver.solve_in_order(asked, if weak { WEAK } else { STRONG }, budget, |(item, has_room), scores| {
            let mut scores = scores.into_iter();
            deliver(item, has_room.into_iter().map(|has_room| has_room.then(|| scores.next()).flatten()).collect());
        });
    }
}
