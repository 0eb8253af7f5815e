//! Isola as the engine sees it.

mod search;
mod set_up;

use super::choose::{Call, SearchContext};
use super::game::{Candidate, Game, GameKind, Standing};
use super::notation::{NamedMove, ParsedMove, PlayerName};
use super::reply::Reply;
use super::request::IsolaQuestion;
use super::state::GameState;
use crate::error::{Result, refuse};
use crate::isola::{self, Player, Searcher, Status, Turn, file};
use crate::platform::SeededRng;
use crate::search::Budget;

impl Game for isola::Game {
    type Move = Turn;
    type Tables = Option<Searcher>;
    const KIND: GameKind = GameKind::Isola;

    fn name(seat: usize) -> PlayerName {
        PlayerName::Letter(Player(seat as u8).symbol())
    }

    fn players(&self) -> usize {
        self.rules().players
    }

    fn team(&self, seat: usize) -> usize {
        seat
    }

    fn is_duel(&self) -> bool {
        self.position().is_duel()
    }

    fn mover(&self) -> usize {
        self.position().mover.index()
    }

    fn standing(&self) -> Standing {
        match self.status() {
            Status::Turn(player) => Standing::ToMove(player.index()),
            Status::Winner(player) => Standing::WonBy(player.index()),
        }
    }

    fn require_unfinished(&self) -> Result<()> {
        self.require_unfinished()
    }

    fn legal_moves(&self) -> Vec<Turn> {
        self.rules().turns(self.position()).collect()
    }

    fn check(&self, parsed: &ParsedMove) -> Result<Turn> {
        match parsed {
            ParsedMove::Turn(turn) => self.legal_turn(*turn),
            _ => refuse!(Illegal, "a drop is no move in Isola; a turn looks like d1d2,d2d6 or 4 2 cross 4 6"),
        }
    }

    fn spell(&self, turns: &[Turn]) -> Vec<NamedMove> {
        let mut position = *self.position();
        let name = |&turn: &Turn| {
            let [from, step, cross] =
                [position.piece(position.mover), turn.step, turn.cross].map(|square| self.shape().point(square));
            position = self.rules().play(&position, turn);
            NamedMove::Turn { from, step, cross }
        };
        turns.iter().map(name).collect()
    }

    fn play(&mut self, turn: Turn) -> Option<Vec<usize>> {
        Some(self.play(turn).into_iter().map(Player::index).collect())
    }

    fn undo(&mut self, turns: u64) -> Result<()> {
        self.undo(turns)
    }

    fn redo(&mut self, turns: u64) -> Result<()> {
        self.redo(turns)
    }

    fn played(&self) -> Vec<(usize, NamedMove)> {
        let (seats, turns): (Vec<_>, Vec<_>) = self.turns().map(|(player, turn)| (player.index(), turn)).unzip();
        seats.into_iter().zip(self.beginning().spell(&turns)).collect()
    }

    fn undone(&self) -> Vec<NamedMove> {
        self.spell(&self.turns_ahead().collect::<Vec<_>>())
    }

    fn random_move(&self, rng: &mut SeededRng) -> Turn {
        self.random_turn(rng)
    }

    fn search(&self, tables: &mut Self::Tables, context: &SearchContext<Turn>) -> Result<Vec<Candidate<Turn>>> {
        search::best_lines(self, tables, context)
    }

    fn perft(&self, depth: usize, budget: Budget) -> Option<u128> {
        isola::perft(self, depth, budget)
    }
}

impl GameState<isola::Game> {
    pub(super) fn ask(&mut self, question: &IsolaQuestion, call: Call) -> Result<Reply> {
        let game = self.game();
        Ok(match *question {
            IsolaQuestion::Solve(ref limits) => Reply::Solution(self.solve(limits, call)?),
            IsolaQuestion::Options { around, nth } => {
                let squares = game.points(game.options(around)?);
                let Some(nth) = nth else { return Ok(Reply::Squares { squares }) };
                match squares.iter().zip(1..).find(|&(_, place)| place == nth) {
                    Some((&square, _)) => Reply::Squares { squares: vec![square] },
                    None => refuse!(Illegal, "there is no option {nth}: the list has {}", squares.len()),
                }
            }
            IsolaQuestion::Crosses(step) => {
                Reply::Squares { squares: game.points(game.crosses_after(game.legal_step(step)?)) }
            }
            IsolaQuestion::File(format) => Reply::Text { text: file::write(game, format) },
        })
    }
}
