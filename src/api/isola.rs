//! Isola's own types.

use std::fmt;

use super::game::{Game, Rules, Sealed};
use super::results::Cell;
use crate::board::Point;
use crate::error::{Error, in_range};
use crate::game::{Call, GameState, NamedMove, ParsedMove, Variation, reply};
use crate::isola::{self, ParsedTurn, Player, file};
use crate::search::Limits;

/// A game of Isola: step to an empty neighbour, cross out a square, and be the last who can move.
///
/// ```
/// use crossdrop::{Isola, Search, Status};
///
/// let mut game = Isola::default();
/// while let Status::Turn(_) = game.status() {
///     let turn = game.best_move(&Search::new().nodes(1000))?;
///     game.play(turn)?;
/// }
/// assert!(game.legal_moves().is_empty());
/// # Ok::<(), crossdrop::Error>(())
/// ```
pub type Isola = Game<IsolaRules>;

/// A variation of Isola. The default is 7×7 for two. [`Game::new`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IsolaRules {
    /// Width, height and depth, each 1 to 26, with at most 2,048 squares.
    pub size: [usize; 3],
    /// 2 to 8.
    pub players: usize,
    /// Who starts. `None` tosses for it.
    pub first: Option<usize>,
    /// Whether the start squares cannot be crossed.
    pub fixed_homes: bool,
}

impl Default for IsolaRules {
    fn default() -> Self {
        Self { size: [7, 7, 1], players: 2, first: Some(1), fixed_homes: false }
    }
}

/// A square, counted from 1 at the bottom left.
///
/// ```
/// assert_eq!(crossdrop::Square::from((5, 2)).z, None);
/// assert_eq!(crossdrop::Square::from((5, 2, 3)).z, Some(3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
    /// The layer, in 3-D only.
    pub z: Option<usize>,
}

impl From<(usize, usize)> for Square {
    fn from((x, y): (usize, usize)) -> Self {
        Self { x, y, z: None }
    }
}

impl From<(usize, usize, usize)> for Square {
    fn from((x, y, z): (usize, usize, usize)) -> Self {
        Self { x, y, z: Some(z) }
    }
}

impl Square {
    fn point(self) -> Point {
        Point { x: self.x as u64, y: self.y as u64, z: self.z.map(|z| z as u64) }
    }

    fn at(Point { x, y, z }: Point) -> Self {
        Self { x: x as usize, y: y as usize, z: z.map(|z| z as usize) }
    }
}

/// A move in Isola. It prints as the protocol spells it.
///
/// ```
/// assert_eq!(crossdrop::Turn::new((5, 2), (4, 6)).to_string(), "5 2 cross 4 6");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// Where the piece goes.
    pub step: Square,
    /// The square that is then crossed out.
    pub cross: Square,
}

impl Turn {
    /// A turn from two squares or tuples of coordinates.
    pub fn new(step: impl Into<Square>, cross: impl Into<Square>) -> Self {
        Self { step: step.into(), cross: cross.into() }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} cross {}", self.step.point().joined(' '), self.cross.point().joined(' '))
    }
}

/// The ways to write an Isola board as Prolog facts. [`Isola::to_text_as`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One list of `(x,y,cell)`.
    Tuples,
    /// One list of cells.
    Flat,
    /// A list of rows.
    Rows,
    /// A fact a square.
    Facts,
}

impl Isola {
    /// As [`Self::to_text`], in any format.
    ///
    /// ```
    /// assert!(crossdrop::Isola::default().to_text_as(crossdrop::Format::Facts).contains("board((4,1),c)."));
    /// ```
    pub fn to_text_as(&self, format: Format) -> String {
        use file::Format::{Facts, Flat, Rows, Tuples};
        file::write(self.inner(), [Tuples, Flat, Rows, Facts][format as usize])
    }
}

impl Rules for IsolaRules {
    type Move = Turn;
}

impl Sealed<Turn> for IsolaRules {
    type Inner = isola::Game;

    fn variation(&self) -> Result<Variation, Error> {
        let seat = |first| in_range("the first player", first as u64, 1..=8).map(|first| Player(first as u8 - 1));
        let (size, first) = (self.size.map(|side| side as u64), self.first.map(seat).transpose()?);
        Ok(Variation::Isola { size, players: self.players as u64, first, fixed_homes: self.fixed_homes })
    }

    fn parsed(turn: Turn) -> ParsedMove {
        ParsedMove::Turn(ParsedTurn { from: None, step: turn.step.point(), cross: turn.cross.point() })
    }

    fn public(named: NamedMove) -> Turn {
        let NamedMove::Turn { step, cross, .. } = named else { unreachable!("Isola has no drops") };
        Turn { step: Square::at(step), cross: Square::at(cross) }
    }

    fn cells(game: &isola::Game) -> Vec<Cell> {
        let cell = |square| match game.cell(square) {
            isola::Cell::Empty => Cell::Empty,
            isola::Cell::Crossed => Cell::Blocked,
            isola::Cell::Piece(player) => Cell::Piece(player.index() + 1),
        };
        game.shape().all().map(cell).collect()
    }

    fn solve(state: &mut GameState<isola::Game>, limits: &Limits, call: Call) -> Result<reply::Solution, Error> {
        state.solve(limits, call)
    }
}
