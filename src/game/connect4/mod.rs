//! Connect Four as the engine sees it.

mod query;
mod search;
mod set_up;

pub use query::answer_query;

use super::choose::{Call, SearchContext};
use super::game::{Candidate, Game, GameKind, SetUp, Standing};
use super::notation::{NamedMove, ParsedMove, PlayerName};
use super::reply::Reply;
use super::request::Connect4Question;
use super::state::GameState;
use crate::connect4::{self, Board, Status, fen, queries};
use crate::error::{Result, refuse};
use crate::platform::SeededRng;
use crate::search::Budget;

fn seat(player: u8) -> usize {
    usize::from(player - 1)
}

fn spell(board: &Board, columns: impl Iterator<Item = usize>) -> Vec<NamedMove> {
    let mut tops: Vec<usize> = (0..board.grid().width()).map(|column| board.top(column)).collect();
    let name = |column: usize| {
        tops[column] += 1;
        NamedMove::Drop { column: column + 1, row: tops[column] }
    };
    columns.map(name).collect()
}

impl Game for connect4::Game {
    /// A column, from 0.
    type Move = usize;
    type Tables = search::Tables;
    const KIND: GameKind = GameKind::Connect4;

    fn name(seat: usize) -> PlayerName {
        PlayerName::Number(seat as u8 + 1)
    }

    fn players(&self) -> usize {
        self.board().rules().players.into()
    }

    fn team(&self, member: usize) -> usize {
        seat(self.board().rules().team(member as u8 + 1))
    }

    fn is_duel(&self) -> bool {
        self.board().rules().is_duel()
    }

    fn mover(&self) -> usize {
        seat(self.board().turn())
    }

    fn standing(&self) -> Standing {
        match self.board().status() {
            Status::Turn(player) => Standing::ToMove(seat(player)),
            Status::Winner(player) => Standing::WonBy(seat(player)),
            Status::Draw => Standing::Drawn,
        }
    }

    fn require_unfinished(&self) -> Result<()> {
        self.board().require_unfinished()
    }

    fn legal_moves(&self) -> Vec<usize> {
        self.board().playable().collect()
    }

    fn check(&self, parsed: &ParsedMove) -> Result<usize> {
        match *parsed {
            ParsedMove::Column(number) => self.board().legal_drop(number),
            ParsedMove::Drop(cell) => fen::legal_drop(self.board(), cell),
            ParsedMove::Turn(_) => refuse!(Illegal, "a step is no move in Connect Four; a drop looks like P@d1 or 4"),
        }
    }

    fn spell(&self, columns: &[usize]) -> Vec<NamedMove> {
        spell(self.board(), columns.iter().copied())
    }

    fn play(&mut self, column: usize) -> Option<Vec<usize>> {
        self.play(column);
        None
    }

    fn undo(&mut self, drops: u64) -> Result<()> {
        self.undo(drops)
    }

    fn redo(&mut self, drops: u64) -> Result<()> {
        self.redo(drops)
    }

    fn played(&self) -> Vec<(usize, NamedMove)> {
        let names = spell(self.beginning().board(), self.drops().map(|(_, column)| column));
        self.drops().map(|(player, _)| seat(player)).zip(names).collect()
    }

    fn undone(&self) -> Vec<NamedMove> {
        spell(self.board(), self.drops_ahead())
    }

    fn random_move(&self, rng: &mut SeededRng) -> usize {
        rng.pick(&self.legal_moves())
    }

    fn search(&self, tables: &mut Self::Tables, context: &SearchContext<usize>) -> Result<Vec<Candidate<usize>>> {
        search::best_lines(self.board(), tables, context)
    }

    fn perft(&self, depth: usize, budget: Budget) -> Option<u128> {
        queries::perft(&mut self.board().clone(), depth, &mut budget.meter())
    }
}

impl GameState<connect4::Game> {
    pub(super) fn ask(&mut self, question: &Connect4Question, call: Call) -> Result<Reply> {
        Ok(match question {
            Connect4Question::Solve { limits, weak } => Reply::Solution(self.solve(limits, *weak, call)?),
            Connect4Question::Columns(limits) => Reply::Columns { column: self.column_scores(limits, call)? },
            Connect4Question::Query(query) => {
                Reply::Answer(answer_query(self.game(), *query, call.signal, call.on_event)?)
            }
            Connect4Question::File => Reply::Text { text: self.game().write() },
        })
    }
}
