//! Setting up a Connect Four game, and writing it down.

use crate::board::Point;
use crate::connect4::file::{self, Settings};
use crate::connect4::{Board, Cell, Game, Grid, Rules, Status, Step, Teams, fen, puzzle};
use crate::error::{Result, refuse};
use crate::game::game::SetUp;
use crate::game::notation::ParsedMove;
use crate::game::reply::Position;
use crate::game::request::{Edit, NewGame, Opening, Variation};
use crate::platform::SeededRng;
use crate::search::{Budget, Level};

impl SetUp for Game {
    fn standard() -> Self {
        Self::standard()
    }

    fn started(&self, new: &NewGame, seed: u64) -> Result<(Self, SeededRng)> {
        let Variation::Connect4 { size: [width, height], players, first, connect, ref teams } = new.variation else {
            refuse!(Illegal, "these are not the keys of a Connect Four game")
        };
        let (grid, rules) = (Grid::empty(width, height)?, Rules::new(players, connect, teams)?);
        let (first, mut rng) = (first.map(|first| rules.player(first)).transpose()?, SeededRng::new(seed));
        let first = first.unwrap_or_else(|| 1 + rng.below(rules.players.into()) as u8);
        Ok((Self::new(Board::new(grid, rules, first), first, Vec::new()), rng))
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

    fn puzzle(&self, difficulty: usize, rng: &mut SeededRng, budget: Budget) -> Result<Option<(Self, usize)>> {
        puzzle::find(self, difficulty, rng, budget)
    }

    fn replay(&mut self, count: u64) -> Result<(Vec<usize>, usize)> {
        self.replay(count).map(|replay| (replay.skipped, replay.played))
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

    fn position(&self) -> Position {
        let (board, grid) = (self.board(), self.board().grid());
        let symbol = |spot| match grid[spot] {
            Cell::Empty => '-',
            Cell::Wall => 'x',
            Cell::Piece(player) => char::from(b'0' + player),
        };
        let wins = |spot| matches!(board.status(), Status::Winner(player) if board.belongs_to_team_of(spot, player) && board.makes_line(spot, player));
        Position::Connect4 {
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

    /// A new game if that is how this one could have begun, else a FEN, else the whole file; then the drops.
    fn history(&self, seed: Option<u64>, level: Option<Level>) -> Vec<Edit> {
        let beginning = self.beginning();
        let (grid, rules, file) = (beginning.board().grid(), beginning.board().rules(), file::write(&beginning));
        let variation = Variation::Connect4 {
            size: [grid.width() as u64, grid.height() as u64],
            players: rules.players.into(),
            first: Some(self.first().into()),
            connect: rules.connect as u64,
            teams: rules.teams(),
        };
        let (new, fen) = (NewGame { variation, seed, level }, fen::write(&beginning).ok());
        let is_beginning = |game: &Self| file::write(game) == file && fen::write(game).ok() == fen;
        let start = match fen.clone() {
            _ if self.started(&new, 0).is_ok_and(|(game, _)| is_beginning(&game)) => Edit::New(Box::new(new)),
            Some(fen) if fen::read(&fen).is_ok_and(|game| is_beginning(&game)) => {
                Edit::Position(Opening::Fen(fen), Vec::new())
            }
            _ => Edit::Board(file.clone(), Box::default()),
        };
        let edit = |step| match step {
            Step::Drop(column) => Edit::Play(vec![ParsedMove::Column(column as u64 + 1)]),
            Step::Replay(count) => Edit::Replay(count as u64),
        };
        [start].into_iter().chain(self.steps().into_iter().map(edit)).collect()
    }

    fn plain_start(seed: Option<u64>, level: Option<Level>) -> NewGame {
        let variation =
            Variation::Connect4 { size: [7, 6], players: 2, first: Some(1), connect: 4, teams: Teams::None };
        NewGame { variation, seed, level }
    }
}
