//! What a game must supply. Seats count from 0.

use std::fmt;

use super::context::{Call, SearchContext, Tables};
use super::keys::NewGame;
use super::kind::GameKind;
use super::notation::{ByName, NamedMove, ParsedMove, PlayerName};
use super::reason::{Fact, Lines};
use super::reply::{Board, Reply};
use super::request::{Edit, Opening, Question};
use super::results::{Cell, Solution, Status};
use crate::board::Point;
use crate::connect4::file::Settings;
use crate::error::Result;
use crate::platform::SeededRng;
use crate::search::{Budget, Limits, ScoredLine};

/// A line, with each seat's chance of winning where the search estimates that.
pub type Candidate<M> = (ScoredLine<M>, Vec<f32>);

/// A start, the moves from there to a position with exactly one winning move, and that move.
pub type Puzzle<P> = (P, Vec<<P as Position>::Move>, <P as Position>::Move);

/// A position with its rules, and no history.
pub trait Position: Clone + Send + Sync + 'static {
    /// A legal move.
    type Move: Copy + Ord + Send + Sync;
    /// What searches remember.
    type Tables: Send;
    const KIND: GameKind;

    fn standard() -> Self;
    /// A new game, and the generator for its random moves.
    fn started(&self, new: &NewGame, seed: u64) -> Result<(Self, SeededRng)>;
    /// `homes` are the fixed homes that a FEN need not name.
    fn opened(&self, opening: &Opening, homes: &[Point]) -> Result<Self>;
    fn read(&self, text: &str, settings: &Settings) -> Result<Self>;
    /// A new game under the same rules.
    fn keys(&self) -> NewGame;
    /// The edit that sets this position up: a new game if that is how one could begin.
    fn as_edit(&self) -> Edit;

    fn name(seat: usize) -> PlayerName;
    fn size(&self) -> Vec<usize>;
    fn players(&self) -> usize;
    /// The lowest seat of a seat's team.
    fn team(&self, seat: usize) -> usize;
    /// Whether two players on opposite sides are left.
    fn is_duel(&self) -> bool;
    /// Whose turn it is, or would be if the game went on.
    fn mover(&self) -> usize;
    fn standing(&self) -> Status;
    fn require_unfinished(&self) -> Result<()>;
    fn cells(&self) -> Vec<Cell>;
    fn drawing(&self) -> Board;
    fn fen(&self, homes: &[Point]) -> Result<String>;
    fn picture(&self) -> Vec<String>;
    /// The board as a file, in the game's usual format.
    fn write(&self) -> String;

    fn legal_moves(&self) -> Vec<Self::Move>;
    /// A list's moves. Without the game, the parser takes each bare number for a column.
    fn regrouped(&self, list: &[ParsedMove]) -> Vec<ParsedMove> {
        list.to_vec()
    }
    fn check(&self, parsed: &ParsedMove) -> Result<Self::Move>;
    fn named(&self, legal: Self::Move) -> NamedMove;
    /// Returns the seats that the move puts out, in a game where that can happen.
    fn play(&mut self, legal: Self::Move) -> Option<Vec<usize>>;

    /// Checks the next `count` of the moves that a file listed, and returns their places in its list, from 1.
    fn listed_places(&self, _count: u64) -> Result<std::ops::Range<usize>> {
        Ok(0..0)
    }

    /// Takes the next move off that list. If it cannot be played, the turn passes.
    fn take_listed(&mut self) -> Option<Self::Move> {
        None
    }

    /// The game must be unfinished, here and in `search` and `solve`.
    fn random_move(&self, rng: &mut SeededRng) -> Self::Move;
    /// The best lines, best first: at least one.
    fn search(
        &self,
        tables: &mut Tables<Self::Tables>,
        context: &SearchContext<Self::Move>,
    ) -> Result<Vec<Candidate<Self::Move>>>;
    /// A `weak` proof need not say how soon the result comes.
    fn solve(
        &self,
        tables: &mut Tables<Self::Tables>,
        limits: &Limits,
        weak: bool,
        call: Call,
    ) -> Result<Solution<Self::Move>>;
    /// What can be checked about a move. `lines` come only with a mistake.
    fn facts(&self, legal: Self::Move, lines: Option<Lines<Self::Move>>) -> Vec<Fact>;
    /// In a duel, whether the side that makes the last of `plies` moves can force a win by then. `None` if that takes
    /// too long to find out.
    fn ends_within(
        &self,
        tables: &mut Tables<Self::Tables>,
        plies: usize,
        limits: &Limits,
        call: Call,
    ) -> Result<Option<bool>>;
    /// How many sequences of `depth` moves there are, unless the budget ends first.
    fn perft(&self, depth: usize, budget: Budget) -> Option<u128>;
    /// `None` if none was found.
    fn puzzle(&self, difficulty: usize, rng: &mut SeededRng, budget: Budget) -> Result<Option<Puzzle<Self>>>;
    /// Answers a question that only this game can be asked, and refuses the other game's.
    fn ask(&self, tables: &mut Tables<Self::Tables>, question: &Question, call: Call) -> Result<Reply>;

    fn after(&self, legal: Self::Move) -> Self {
        let mut next = self.clone();
        next.play(legal);
        next
    }

    /// Moves played one after another from here.
    fn spell(&self, moves: &[Self::Move]) -> Vec<NamedMove> {
        let mut position = self.clone();
        let name = |&legal: &Self::Move| {
            let named = position.named(legal);
            position.play(legal);
            named
        };
        moves.iter().map(name).collect()
    }

    /// A value for each seat, under the players' names.
    fn by_player<T>(values: impl IntoIterator<Item = (usize, T)>) -> ByName<PlayerName, T> {
        values.into_iter().map(|(seat, value)| (Self::name(seat), value)).collect()
    }
}

/// [`IsolaRules`](crate::IsolaRules) or [`Connect4Rules`](crate::Connect4Rules). Nothing else can implement it.
///
/// ```
/// use crossdrop::{Connect4, Game, Isola, Rules};
///
/// fn choices<R: Rules>(game: &Game<R>) -> usize {
///     game.legal_moves().len()
/// }
/// assert_eq!((choices(&Isola::default()), choices(&Connect4::default())), (235, 7));
/// ```
pub trait Rules: Sealed<Self::Move> {
    /// A [`Turn`](crate::Turn), or a column counted from 1.
    type Move: Copy + Eq + fmt::Debug + fmt::Display + Send;
}

/// A legal move of a game's position.
pub type Legal<R> = <<R as Sealed<<R as Rules>::Move>>::Position as Position>::Move;

/// Which game it is, and how its caller spells a move.
pub trait Sealed<M> {
    type Position: Position;

    fn new_game(&self) -> Result<NewGame>;
    fn parsed(chosen: M) -> ParsedMove;
    fn spelt(named: NamedMove) -> M;
}

/// The other front ends name a game by its position's type, and get moves that they can print in any spelling.
#[doc(hidden)]
impl<P: Position> Rules for P {
    type Move = NamedMove;
}

impl<P: Position> Sealed<NamedMove> for P {
    type Position = P;

    fn new_game(&self) -> Result<NewGame> {
        Ok(self.keys())
    }

    fn parsed(chosen: NamedMove) -> ParsedMove {
        chosen.into()
    }

    fn spelt(named: NamedMove) -> NamedMove {
        named
    }
}
