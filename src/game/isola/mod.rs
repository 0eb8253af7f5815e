//! Isola as a [`Position`].

mod public;
mod reasons;
mod search;
mod set_up;

pub use public::{Isola, IsolaRules, Square, Turn};
pub(super) use set_up::variant_start;

use super::context::{Call, SearchContext, Tables};
use super::distance;
use super::keys::NewGame;
use super::kind::GameKind;
use super::notation::{NamedMove, ParsedMove, PlayerName};
use super::reason::{Fact, Lines};
use super::reply::{Board, Reply, Room};
use super::request::{Edit, Opening, Question};
use super::results::{Cell, Solution, Status};
use super::rules::{Candidate, Position, Puzzle};
use crate::board::{Point, Shape};
use crate::connect4::file::Settings;
use crate::error::{Result, refuse};
use crate::isola::{self, Cross, Player, Searcher, Start, fen, file, picture, puzzle};
use crate::platform::SeededRng;
use crate::search::{Budget, Limits};

impl Position for isola::Game {
    type Move = isola::Turn;
    type Tables = Searcher;
    const KIND: GameKind = GameKind::Isola;

    fn standard() -> Self {
        Self::standard()
    }

    fn started(&self, new: &NewGame, seed: u64) -> Result<(Self, SeededRng)> {
        Ok((set_up::started(self, new, seed)?, SeededRng::new(seed)))
    }

    /// The start keeps the size, the players and the rules.
    fn opened(&self, opening: &Opening, homes: &[Point]) -> Result<Self> {
        match opening {
            Opening::Start => {
                self.restarted(self.shape(), self.players() as u64, Player(0), self.rules().fixed().any())
            }
            Opening::Fen(text) => fen::read(self, text, homes),
        }
    }

    fn read(&self, text: &str, settings: &Settings) -> Result<Self> {
        file::read_with(self, text, &settings.facts)
    }

    fn keys(&self) -> NewGame {
        set_up::keys(self)
    }

    fn as_edit(&self) -> Edit {
        let (new, fen) = (self.keys(), fen::write(self, true));
        let is_start = set_up::started(self, &new, 0).is_ok_and(|start| fen::write(&start, true) == fen);
        if is_start { Edit::New(new) } else { Edit::Position(Opening::Fen(fen), Vec::new()) }
    }

    fn name(seat: usize) -> PlayerName {
        PlayerName::Letter(Player(seat as u8).symbol())
    }

    fn size(&self) -> Vec<usize> {
        let Shape { width, height, depth } = self.shape();
        if depth > 1 { vec![width, height, depth] } else { vec![width, height] }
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

    fn standing(&self) -> Status {
        match self.status() {
            isola::Status::Turn(player) => Status::Turn(player.index()),
            isola::Status::Winner(player) => Status::Winner(player.index()),
        }
    }

    fn require_unfinished(&self) -> Result<()> {
        self.require_unfinished()
    }

    fn cells(&self) -> Vec<Cell> {
        let cell = |square| match self.cell(square) {
            isola::Cell::Empty => Cell::Empty,
            isola::Cell::Crossed => Cell::Blocked,
            isola::Cell::Piece(player) => Cell::Piece(player.index() + 1),
        };
        self.shape().all().map(cell).collect()
    }

    fn drawing(&self) -> Board {
        let (rules, position) = (self.rules(), self.position());
        let last_loser = self.require_unfinished().is_err().then_some(position.mover);
        let placed = rules.seats().filter(|&player| position.is_placed(player));
        Board::Isola {
            pieces: Self::by_player(placed.map(|player| (player.index(), self.shape().point(position.piece(player))))),
            crossed: self.points(rules.crossed(position)),
            fixed: self.points(rules.fixed()),
            out: self.out().chain(last_loser).map(|player| Self::name(player.index())).collect(),
            steps: self.points(rules.steps(position)),
        }
    }

    fn fen(&self, homes: &[Point]) -> Result<String> {
        Ok(fen::write(self, self.points(self.rules().fixed()) != homes))
    }

    fn picture(&self) -> Vec<String> {
        picture::draw(self, |square| self.cell(square).symbol().into())
    }

    fn write(&self) -> String {
        file::write(self, file::Format::default())
    }

    fn legal_moves(&self) -> Vec<Self::Move> {
        self.rules().turns(self.position()).collect()
    }

    /// Where a square alone can be a turn, each two numbers are one, or each three in 3-D.
    fn regrouped(&self, mut list: &[ParsedMove]) -> Vec<ParsedMove> {
        use ParsedMove::{Column, Step};
        let style = self.rules().style;
        let (has_steps, mut moves) = (style.cross == Cross::Trail || style.start == Start::Free, Vec::new());
        loop {
            let (next, used) = match *list {
                [] => return moves,
                [Column(x), Column(y), ..] if has_steps && self.shape().depth == 1 => {
                    (Step(Point { x, y, z: None }), 2)
                }
                [Column(x), Column(y), Column(z), ..] if has_steps => (Step(Point { x, y, z: Some(z) }), 3),
                [other, ..] => (other, 1),
            };
            moves.push(next);
            list = &list[used..];
        }
    }

    fn check(&self, parsed: &ParsedMove) -> Result<Self::Move> {
        let (position, chooses_cross) = (self.position(), self.rules().chooses_cross(self.position()));
        match *parsed {
            ParsedMove::Turn(turn) => self.legal_turn(turn),
            ParsedMove::Step(step) => self.legal_bare_step(step),
            ParsedMove::Drop(square) if !position.is_placed(position.mover) => self.legal_bare_step(square),
            ParsedMove::Drop(_) if !chooses_cross => {
                refuse!(Illegal, "{} has placed its piece already", position.mover)
            }
            _ if !chooses_cross => refuse!(Illegal, "a number is left over: a square has {}", self.size().len()),
            _ => refuse!(Illegal, "a drop is no move in Isola; a turn looks like d1d2,d2d6 or 4 2 cross 4 6"),
        }
    }

    fn named(&self, turn: Self::Move) -> NamedMove {
        let from = Some(self.position().mover).filter(|&mover| self.position().is_placed(mover));
        let from = from.map_or(turn.step, |mover| self.position().piece(mover));
        let [from, step, cross] = [from, turn.step, turn.cross].map(|square| self.shape().point(square));
        NamedMove::Turn { from, step, cross }
    }

    fn play(&mut self, turn: Self::Move) -> Option<Vec<usize>> {
        Some(self.play(turn).into_iter().map(Player::index).collect())
    }

    fn random_move(&self, rng: &mut SeededRng) -> Self::Move {
        self.random_turn(rng)
    }

    fn search(
        &self,
        tables: &mut Tables<Searcher>,
        context: &SearchContext<Self::Move>,
    ) -> Result<Vec<Candidate<Self::Move>>> {
        search::best_lines(self, tables, context)
    }

    fn solve(
        &self,
        tables: &mut Tables<Searcher>,
        limits: &Limits,
        _: bool,
        call: Call,
    ) -> Result<Solution<Self::Move>> {
        search::solve(self, tables, limits, call)
    }

    fn facts(&self, turn: Self::Move, lines: Option<Lines<Self::Move>>) -> Vec<Fact> {
        reasons::facts(self, turn, lines)
    }

    fn ends_within(&self, _: &mut Tables<Self::Tables>, plies: usize, _: &Limits, _: Call) -> Result<Option<bool>> {
        Ok(distance::ends_within(self, plies, |game| isola::room::finishing_turn(game).is_some()))
    }

    fn perft(&self, depth: usize, budget: Budget) -> Option<u128> {
        isola::perft(self, depth, budget)
    }

    fn puzzle(&self, difficulty: usize, rng: &mut SeededRng, budget: Budget) -> Result<Option<Puzzle<Self>>> {
        Ok(puzzle::find(self, difficulty, rng, budget)?.map(|(start, answer)| (start, Vec::new(), answer)))
    }

    fn ask(&self, _: &mut Tables<Searcher>, question: &Question, _: Call) -> Result<Reply> {
        Ok(match *question {
            Question::Options { around, nth } => {
                let squares = self.points(self.options(around)?);
                let Some(nth) = nth else { return Ok(Reply::Squares { squares }) };
                match squares.iter().zip(1..).find(|&(_, place)| place == nth) {
                    Some((&square, _)) => Reply::Squares { squares: vec![square] },
                    None => refuse!(Illegal, "there is no option {nth}: the list has {}", squares.len()),
                }
            }
            Question::Crosses(step) => {
                Reply::Squares { squares: self.points(self.crosses_after(self.legal_step(step)?)) }
            }
            Question::Room => {
                let room = |player: Player| {
                    let squares = self.points(isola::room::room(self, player));
                    Room { player: Self::name(player.index()), count: squares.len(), squares }
                };
                let is_in = |&player: &Player| self.require_unfinished().is_ok() || player != self.position().mover;
                Reply::Rooms { rooms: self.position().active_players().filter(is_in).map(room).collect() }
            }
            Question::IsolaFile(format) => Reply::Text { text: file::write(self, format) },
            _ => refuse!(Unknown, "that is no question for Isola"),
        })
    }
}
