//! Setting up an Isola game, and writing it down.

use crate::board::{Point, Shape};
use crate::connect4::file::Settings;
use crate::error::{Result, refuse};
use crate::game::game::{Game as _, SetUp};
use crate::game::notation::ByPlayer;
use crate::game::reply::Position;
use crate::game::request::{Edit, NewGame, Opening, Variation};
use crate::isola::{Game, Player, Status, Turn, fen, file, picture, puzzle};
use crate::platform::SeededRng;
use crate::search::{Budget, Level};

impl SetUp for Game {
    fn standard() -> Self {
        Self::standard()
    }

    fn started(&self, new: &NewGame, seed: u64) -> Result<(Self, SeededRng)> {
        let Variation::Isola { size: [width, height, depth], players, first, fixed_homes } = new.variation else {
            refuse!(Illegal, "these are not the keys of an Isola game")
        };
        // The toss has a generator of its own, so that `history` replays a game whose first player it names.
        let toss = || Player(SeededRng::new(seed.rotate_left(32) ^ 1).below(players.clamp(1, 8) as usize) as u8);
        let game =
            self.restarted(Shape::new(width, height, depth)?, players, first.unwrap_or_else(toss), fixed_homes)?;
        Ok((game, SeededRng::new(seed)))
    }

    /// The start keeps the size, the players and the homes rule.
    fn opened(&self, opening: &Opening, homes: &[Point]) -> Result<Self> {
        match opening {
            Opening::Start => {
                self.restarted(self.shape(), self.players() as u64, Player(0), self.rules().fixed().any())
            }
            Opening::Fen(text) => fen::read(self, text, homes),
        }
    }

    fn read(&self, text: &str, _: &Settings) -> Result<Self> {
        file::read(self, text)
    }

    fn puzzle(&self, difficulty: usize, rng: &mut SeededRng, budget: Budget) -> Result<Option<(Self, Turn)>> {
        puzzle::find(self, difficulty, rng, budget)
    }

    fn size(&self) -> Vec<usize> {
        let Shape { width, height, depth } = self.shape();
        if depth > 1 { vec![width, height, depth] } else { vec![width, height] }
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

    fn position(&self) -> Position {
        let (rules, position) = (self.rules(), self.position());
        let last_loser = matches!(self.status(), Status::Winner(_)).then_some(position.mover);
        let piece = |player: Player| (Self::name(player.index()), self.shape().point(position.piece(player)));
        Position::Isola {
            pieces: ByPlayer(rules.seats().map(piece).collect()),
            crossed: self.points(rules.crossed(position)),
            fixed: self.points(rules.fixed()),
            out: self.out().chain(last_loser).map(|player| Self::name(player.index())).collect(),
            steps: self.points(rules.steps(position)),
        }
    }

    /// A new game if that is how this one could have begun, else a position; then each turn.
    fn history(&self, seed: Option<u64>, level: Option<Level>) -> Vec<Edit> {
        let (beginning, shape, players) = (self.beginning(), self.shape(), self.players() as u64);
        let (first, fixed_homes, fen) =
            (beginning.position().mover, self.has_fixed_homes(), fen::write(&beginning, true));
        let start =
            if self.restarted(shape, players, first, fixed_homes).is_ok_and(|start| fen::write(&start, true) == fen) {
                let size = [shape.width, shape.height, shape.depth].map(|side| side as u64);
                let variation = Variation::Isola { size, players, first: Some(first), fixed_homes };
                Edit::New(Box::new(NewGame { variation, seed, level }))
            } else {
                Edit::Position(Opening::Fen(fen), Vec::new())
            };
        [start].into_iter().chain(self.played().into_iter().map(|(_, turn)| Edit::Play(vec![turn.into()]))).collect()
    }

    fn plain_start(seed: Option<u64>, level: Option<Level>) -> NewGame {
        let variation = Variation::Isola { size: [7, 7, 1], players: 2, first: Some(Player(0)), fixed_homes: false };
        NewGame { variation, seed, level }
    }
}
