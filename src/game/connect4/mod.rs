//! Connect Four as a [`Position`].

mod public;
mod query;
mod reasons;
mod search;
mod set_up;

pub use public::{Connect4, Connect4Rules, FewestDrops};
pub use query::answer_query;

use std::ops::Range;

use super::context::{Call, SearchContext, Tables};
use super::distance;
use super::keys::NewGame;
use super::kind::GameKind;
use super::notation::{NamedMove, ParsedMove, PlayerName};
use super::reason::{Fact, Lines};
use super::reply::{Board, Reply, Threat};
use super::request::{Edit, Opening, Question};
use super::results::{Cell, Solution, Status};
use super::rules::{Candidate, Position, Puzzle};
use crate::board::Point;
use crate::connect4::file::{self, Settings};
use crate::connect4::{self, Teams, fen, puzzle, queries, threats};
use crate::error::{Result, refuse};
use crate::platform::SeededRng;
use crate::search::{Budget, Limits};

fn seat(player: u8) -> usize {
    usize::from(player - 1)
}

impl Position for connect4::Game {
    /// A column, from 0.
    type Move = usize;
    type Tables = search::Searchers;
    const KIND: GameKind = GameKind::Connect4;

    fn standard() -> Self {
        Self::standard()
    }

    fn started(&self, new: &NewGame, seed: u64) -> Result<(Self, SeededRng)> {
        set_up::started(new, seed)
    }

    /// The start keeps the walls and the rules.
    fn opened(&self, opening: &Opening, _: &[Point]) -> Result<Self> {
        match opening {
            Opening::Start => Ok(self.emptied()),
            Opening::Fen(text) => fen::read(text),
        }
    }

    fn read(&self, text: &str, settings: &Settings) -> Result<Self> {
        let mut game = file::read(text, settings)?;
        game.rules_without_comment = file::without_comment(text, settings).map(|bare| *bare.board().rules());
        Ok(game)
    }

    fn keys(&self) -> NewGame {
        set_up::keys(self)
    }

    fn as_edit(&self) -> Edit {
        set_up::as_edit(self)
    }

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

    fn standing(&self) -> Status {
        match self.board().status() {
            connect4::Status::Turn(player) => Status::Turn(seat(player)),
            connect4::Status::Winner(player) => Status::Winner(seat(player)),
            connect4::Status::Draw => Status::Draw,
        }
    }

    fn require_unfinished(&self) -> Result<()> {
        self.board().require_unfinished()
    }

    fn cells(&self) -> Vec<Cell> {
        let grid = self.board().grid();
        let cell = |number: usize| match grid[(number % grid.width(), number / grid.width())] {
            connect4::Cell::Empty => Cell::Empty,
            connect4::Cell::Wall => Cell::Blocked,
            connect4::Cell::Piece(player) => Cell::Piece(player.into()),
        };
        (0..grid.width() * grid.height()).map(cell).collect()
    }

    fn size(&self) -> Vec<usize> {
        vec![self.board().grid().width(), self.board().grid().height()]
    }

    fn fen(&self, _: &[Point]) -> Result<String> {
        fen::write(self)
    }

    fn picture(&self) -> Vec<String> {
        file::framed_rows(self.board().grid())
    }

    fn write(&self) -> String {
        file::write(self)
    }

    fn drawing(&self) -> Board {
        let (board, grid) = (self.board(), self.board().grid());
        let symbol = |spot| match grid[spot] {
            connect4::Cell::Empty => '-',
            connect4::Cell::Wall => 'x',
            connect4::Cell::Piece(player) => char::from(b'0' + player),
        };
        let wins = |spot| matches!(board.status(), connect4::Status::Winner(player) if board.belongs_to_team_of(spot, player) && board.makes_line(spot, player));
        Board::Connect4 {
            connect: board.rules().connect,
            teams: if let Teams::Groups(groups) = board.rules().teams() { groups } else { Vec::new() },
            rows: (0..grid.height())
                .rev()
                .map(|row| (0..grid.width()).map(|column| symbol((column, row))).collect())
                .collect(),
            columns: board.playable().map(|column| column + 1).collect(),
            landing: board.playable().map(|column| board.top(column) + 1).collect(),
            line: grid.spots().filter(|&spot| wins(spot)).map(|(column, row)| [column + 1, row + 1]).collect(),
            listed: self.listed().to_vec(),
        }
    }

    fn legal_moves(&self) -> Vec<usize> {
        self.board().playable().collect()
    }

    fn check(&self, parsed: &ParsedMove) -> Result<usize> {
        match *parsed {
            ParsedMove::Column(number) => self.board().legal_drop(number),
            ParsedMove::Drop(cell) => fen::legal_drop(self.board(), cell),
            ParsedMove::Turn(_) | ParsedMove::Step(_) => {
                refuse!(Illegal, "a step is no move in Connect Four; a drop looks like P@d1 or 4")
            }
        }
    }

    fn named(&self, column: usize) -> NamedMove {
        NamedMove::Drop { column: column + 1, row: self.board().top(column) + 1 }
    }

    fn play(&mut self, column: usize) -> Option<Vec<usize>> {
        self.play(column);
        None
    }

    fn listed_places(&self, count: u64) -> Result<Range<usize>> {
        self.listed_places(count)
    }

    fn take_listed(&mut self) -> Option<usize> {
        self.take_listed()
    }

    fn random_move(&self, rng: &mut SeededRng) -> usize {
        rng.pick(&self.legal_moves())
    }

    fn search(
        &self,
        tables: &mut Tables<Self::Tables>,
        context: &SearchContext<usize>,
    ) -> Result<Vec<Candidate<usize>>> {
        search::best_lines(self.board(), tables, context)
    }

    fn solve(
        &self,
        tables: &mut Tables<Self::Tables>,
        limits: &Limits,
        weak: bool,
        call: Call,
    ) -> Result<Solution<usize>> {
        search::solve(self.board(), tables, limits, weak, call)
    }

    fn facts(&self, column: usize, lines: Option<Lines<usize>>) -> Vec<Fact> {
        reasons::facts(self.board(), column, lines)
    }

    fn ends_within(
        &self,
        tables: &mut Tables<Self::Tables>,
        plies: usize,
        limits: &Limits,
        call: Call,
    ) -> Result<Option<bool>> {
        match connect4::solver::Solver::check(self.board()) {
            Ok(()) => search::ends_within(self.board(), tables, plies, limits, call),
            Err(_) => Ok(distance::ends_within(self, plies, |game| connect4::playout::has_win(game.board()))),
        }
    }

    fn perft(&self, depth: usize, budget: Budget) -> Option<u128> {
        queries::perft(&mut self.board().clone(), depth, &mut budget.meter())
    }

    fn puzzle(&self, difficulty: usize, rng: &mut SeededRng, budget: Budget) -> Result<Option<Puzzle<Self>>> {
        puzzle::find(self, difficulty, rng, budget)
    }

    fn ask(&self, tables: &mut Tables<Self::Tables>, question: &Question, call: Call) -> Result<Reply> {
        Ok(match question {
            Question::Columns(limits) => {
                Reply::Columns { column: search::column_scores(self.board(), tables, limits, call)? }
            }
            Question::Query(query) => Reply::Answer(answer_query(self, *query, call.signal, call.on_event)?),
            Question::Threats => {
                let of_player = |player: u8| {
                    let threat =
                        move |(column, row)| Threat { player: player.into(), column: column + 1, row: row + 1 };
                    threats::threats(self.board(), player).map(threat)
                };
                Reply::Threats { threats: (1..=self.board().rules().players).flat_map(of_player).collect() }
            }
            Question::Connect4File => Reply::Text { text: self.write() },
            _ => refuse!(Unknown, "that is no question for Connect Four"),
        })
    }
}
