//! Moves and players as users see them, apart from any board.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::board::Point;
use crate::error::is_unprintable;
use crate::isola::ParsedTurn;
use crate::isola::fen::square_name;

/// Gives each type its JSON form and, in tests, its schema, in which its comments are the descriptions.
macro_rules! json_types {
    ($($type:item)+) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        $type
    )+};
}

pub(super) use json_types;

/// A move in any spelling, not yet checked against a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParsedMove {
    Turn(ParsedTurn),
    /// A turn that names no cross.
    Step(Point),
    /// A column, from 1.
    Column(u64),
    /// The cell where a piece lands.
    Drop(Point),
}

/// A legal move, with all that any of its spellings needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Move"))]
#[serde(untagged)]
pub enum NamedMove {
    /// A turn that leaves a trail or places a piece has no `cross`.
    // Here its cross is its step, and so is `from` when it places a piece.
    #[cfg_attr(test, schemars(with = "Turn"))]
    #[serde(serialize_with = "without_from")]
    Turn { from: Point, step: Point, cross: Point },
    /// A column, from 1.
    #[cfg_attr(test, schemars(with = "usize"))]
    #[serde(serialize_with = "column_only")]
    Drop { column: usize, row: usize },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
struct Turn {
    step: Point,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Point", default))]
    cross: Option<Point>,
}

fn without_from<S: Serializer>(_from: &Point, &step: &Point, &cross: &Point, out: S) -> Result<S::Ok, S::Error> {
    Turn { step, cross: (cross != step).then_some(cross) }.serialize(out)
}

fn column_only<S: Serializer>(column: &usize, _row: &usize, out: S) -> Result<S::Ok, S::Error> {
    column.serialize(out)
}

impl NamedMove {
    /// `d1d2,d2d6` or `P@d1`. A drop must be in one of the first 26 columns.
    pub fn uci(self) -> String {
        match self {
            Self::Turn { from, step, .. } if from == step => format!("P@{}", square_name(step)),
            Self::Turn { from, step, cross } => {
                let cross = if cross == step { from } else { cross };
                let [from, step, cross] = [from, step, cross].map(square_name);
                format!("{from}{step},{step}{cross}")
            }
            Self::Drop { column, row } => format!("P@{}{row}", char::from(b'a' + column as u8 - 1)),
        }
    }

    /// The spelling in a list of moves: one word.
    pub fn word(self) -> String {
        match self {
            Self::Turn { .. } => self.uci(),
            Self::Drop { column, .. } => column.to_string(),
        }
    }
}

/// `5 2 cross 4 6`, `5 2`, or a column.
impl fmt::Display for NamedMove {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn { step, cross, .. } if cross == step => step.joined(' ').fmt(out),
            Self::Turn { step, cross, .. } => write!(out, "{} cross {}", step.joined(' '), cross.joined(' ')),
            Self::Drop { column, .. } => column.fmt(out),
        }
    }
}

impl From<NamedMove> for ParsedMove {
    fn from(named: NamedMove) -> Self {
        match named {
            NamedMove::Turn { step, cross, .. } if cross == step => Self::Step(step),
            NamedMove::Turn { step, cross, .. } => Self::Turn(ParsedTurn { from: None, step, cross }),
            NamedMove::Drop { column, .. } => Self::Column(column as u64),
        }
    }
}

/// Isola's players are strings, and Connect Four's are numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Player"))]
#[serde(untagged)]
pub enum PlayerName {
    Letter(char),
    Number(u8),
}

impl fmt::Display for PlayerName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => letter.fmt(out),
            Self::Number(number) => number.fmt(out),
        }
    }
}

/// Values in order, which JSON shows as an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ByName<N, T>(pub Vec<(N, T)>);

impl<N, T> ByName<N, T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<N, T> FromIterator<(N, T)> for ByName<N, T> {
    fn from_iter<I: IntoIterator<Item = (N, T)>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<N: fmt::Display, T: Serialize> Serialize for ByName<N, T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(name, value)| (name.to_string(), value)))
    }
}

/// A user's text as a JSON string that no terminal or line splitter acts on.
pub fn json_string(text: &str) -> String {
    let escaped = |c: char| if is_unprintable(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
    serde_json::Value::from(text).to_string().chars().map(escaped).collect()
}

/// A number that can pass 2^53, which JSON shows as a string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Large<T>(pub T);

impl<T: fmt::Display> Serialize for Large<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&self.0)
    }
}
