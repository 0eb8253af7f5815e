//! Isola's own types.

use std::fmt;

use super::set_up::with_style;
use crate::board::{Point, Step};
use crate::error::{Error, in_range};
use crate::game::game::Game;
use crate::game::keys::{NewGame, Value};
use crate::game::kind::GameKind;
use crate::game::notation::{NamedMove, ParsedMove};
use crate::game::rules::{Rules, Sealed};
use crate::isola::file::{self, Format};
use crate::isola::{self, Cross, ParsedTurn, Start, Style};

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

/// A variation of Isola. The default is 7×7 for two kings.
///
/// ```
/// use crossdrop::{Cross, Isola, IsolaRules, Start, Step, Turn};
///
/// let mut rules = IsolaRules::default();
/// (rules.step, rules.cross, rules.start) = (Step::Knight, Cross::Trail, Start::Free);
/// let mut game = Isola::new(&rules)?;
/// game.play(Turn::to((4, 4)))?;
/// assert_eq!(game.legal_moves().len(), 48);
/// # Ok::<(), crossdrop::Error>(())
/// ```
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
    /// How a piece moves.
    pub step: Step,
    /// Which square a turn crosses.
    pub cross: Cross,
    /// Where the pieces start.
    pub start: Start,
}

impl Default for IsolaRules {
    fn default() -> Self {
        let Style { step, cross, start } = Style::default();
        Self { size: [7, 7, 1], players: 2, first: Some(1), fixed_homes: false, step, cross, start }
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
    /// The square that is then crossed out. It equals `step` in a turn that chooses no cross.
    pub cross: Square,
}

impl Turn {
    /// A turn from two squares or tuples of coordinates.
    pub fn new(step: impl Into<Square>, cross: impl Into<Square>) -> Self {
        Self { step: step.into(), cross: cross.into() }
    }

    /// A turn that chooses no cross: it leaves a trail, or places a piece.
    ///
    /// ```
    /// assert_eq!(crossdrop::Turn::to((3, 4)).to_string(), "3 4");
    /// ```
    pub fn to(step: impl Into<Square>) -> Self {
        let step = step.into();
        Self { step, cross: step }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [step, cross] = [self.step, self.cross].map(Square::point);
        write!(out, "{}", NamedMove::Turn { from: step, step, cross })
    }
}

impl Isola {
    /// The empty squares that a player could reach if nobody else moved and nothing more were crossed. A player who
    /// is out has none.
    ///
    /// ```
    /// let game = crossdrop::Isola::from_fen("2*p/2*1/2**/P3 w")?;
    /// assert_eq!((game.room(1).len(), game.room(2)), (9, vec![(4, 3).into()]));
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn room(&self, player: usize) -> Vec<Square> {
        let game = self.position();
        let seat = game.position().active_players().filter(|seat| seat.index() + 1 == player);
        seat.flat_map(|seat| game.points(isola::room::room(game, seat))).map(Square::at).collect()
    }

    /// As [`Self::to_text`], in any format.
    ///
    /// ```
    /// assert!(crossdrop::Isola::default().to_text_as(crossdrop::Format::Facts).contains("board((4,1),c)."));
    /// ```
    pub fn to_text_as(&self, format: Format) -> String {
        file::write(self.position(), format)
    }
}

impl Rules for IsolaRules {
    type Move = Turn;
}

impl Sealed<Turn> for IsolaRules {
    type Position = isola::Game;

    fn new_game(&self) -> Result<NewGame, Error> {
        let first = self.first.map(|first| in_range("the first player", first as u64, 1..=8)).transpose()?;
        Ok(with_style(
            NewGame::standard(GameKind::Isola),
            Style { step: self.step, cross: self.cross, start: self.start },
        )
        .with("first", first.map(|first| Value::Number(first as u64)))
        .with("size", Value::size(self.size.map(|side| side as u64)))
        .with("players", Value::Number(self.players as u64))
        .with("homes", Value::Word(if self.fixed_homes { "fixed" } else { "crossable" })))
    }

    fn parsed(turn: Turn) -> ParsedMove {
        ParsedMove::Turn(ParsedTurn { from: None, step: turn.step.point(), cross: turn.cross.point() })
    }

    fn spelt(named: NamedMove) -> Turn {
        let NamedMove::Turn { step, cross, .. } = named else { unreachable!("Isola has no drops") };
        Turn { step: Square::at(step), cross: Square::at(cross) }
    }
}
