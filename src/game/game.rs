//! What the two games share above their searches. Seats count from 0.

use serde::Serialize;

use super::choose::SearchContext;
use super::notation::{NamedMove, ParsedMove, PlayerName};
use super::reply::Position;
use super::request::{Edit, NewGame, Opening};
use crate::board::Point;
use crate::connect4::file::Settings;
use crate::error::Result;
use crate::platform::SeededRng;
use crate::search::{Budget, Level, ScoredLine};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum GameKind {
    #[serde(rename = "isola")]
    Isola,
    #[serde(rename = "c4")]
    Connect4,
}

impl GameKind {
    /// The game's word in replies and on the command line.
    pub fn word(self) -> &'static str {
        ["isola", "c4"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Isola", "Connect Four"][self as usize]
    }

    /// What its commands start with.
    pub fn prefix(self) -> &'static str {
        ["", "c4 "][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    ToMove(usize),
    WonBy(usize),
    Drawn,
}

/// A line, with each seat's chance of winning where the search estimates that.
pub type Candidate<M> = (ScoredLine<M>, Vec<f32>);

/// A game in progress.
pub trait Game: Clone + Send + Sync + 'static {
    /// A legal move.
    type Move: Copy + Ord + Send + Sync;
    /// What searches remember.
    type Tables: Default + Send;
    const KIND: GameKind;

    fn name(seat: usize) -> PlayerName;
    fn players(&self) -> usize;
    /// The lowest seat of a seat's team.
    fn team(&self, seat: usize) -> usize;
    /// Whether two players on opposite sides are left.
    fn is_duel(&self) -> bool;
    /// Whose turn it is, or would be if the game went on.
    fn mover(&self) -> usize;
    fn standing(&self) -> Standing;
    fn require_unfinished(&self) -> Result<()>;

    fn legal_moves(&self) -> Vec<Self::Move>;
    fn check(&self, parsed: &ParsedMove) -> Result<Self::Move>;
    /// Moves played one after another from here.
    fn spell(&self, moves: &[Self::Move]) -> Vec<NamedMove>;
    /// Returns the seats that the move puts out, in a game where that can happen.
    fn play(&mut self, legal: Self::Move) -> Option<Vec<usize>>;
    fn undo(&mut self, moves: u64) -> Result<()>;
    fn redo(&mut self, moves: u64) -> Result<()>;
    /// Each move so far, with its seat.
    fn played(&self) -> Vec<(usize, NamedMove)>;
    /// The moves that `redo` would play, in order.
    fn undone(&self) -> Vec<NamedMove>;

    /// The game must be unfinished, here and in `search`.
    fn random_move(&self, rng: &mut SeededRng) -> Self::Move;
    /// The best lines, best first: at least one.
    fn search(
        &self,
        tables: &mut Self::Tables,
        context: &SearchContext<Self::Move>,
    ) -> Result<Vec<Candidate<Self::Move>>>;
    /// How many sequences of `depth` moves there are, unless the budget ends first.
    fn perft(&self, depth: usize, budget: Budget) -> Option<u128>;
}

/// The ways in which a game is set up and written down.
pub trait SetUp: Game {
    fn standard() -> Self;
    /// A new game, and the generator for its random moves.
    fn started(&self, new: &NewGame, seed: u64) -> Result<(Self, SeededRng)>;
    /// `homes` are the fixed homes that a FEN need not name.
    fn opened(&self, opening: &Opening, homes: &[Point]) -> Result<Self>;
    fn read(&self, text: &str, settings: &Settings) -> Result<Self>;
    /// A position with exactly one winning move, and that move. `None` if none was found.
    fn puzzle(&self, difficulty: usize, rng: &mut SeededRng, budget: Budget) -> Result<Option<(Self, Self::Move)>>;
    /// Plays up to `count` of the drops that a file listed. Returns the places of those skipped, and how many were played.
    fn replay(&mut self, _count: u64) -> Result<(Vec<usize>, usize)> {
        Ok((Vec::new(), 0))
    }

    fn size(&self) -> Vec<usize>;
    fn fen(&self, homes: &[Point]) -> Result<String>;
    fn picture(&self) -> Vec<String>;
    /// The board as a file, in the game's usual format.
    fn write(&self) -> String;
    fn position(&self) -> Position;
    /// The edits that rebuild this game. Only a `New` among them holds the seed and level.
    fn history(&self, seed: Option<u64>, level: Option<Level>) -> Vec<Edit>;
    /// The keys of a plain new game.
    fn plain_start(seed: Option<u64>, level: Option<Level>) -> NewGame;
}
