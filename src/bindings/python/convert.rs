//! Python's values to the engine's, and back.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::board::Point;
use crate::error::{Error, ErrorCode, Result, error, quoted};
use crate::game::{GameKind, NamedMove, ParsedMove, keys};
use crate::isola::ParsedTurn;
use crate::protocol::parse::lone_move;
use crate::search::Level;

/// A wall or a crossed square in an array. Many programs use -1 for the second player.
pub const BLOCKED: i8 = -2;

mod exception {
    pyo3::import_exception!(crossdrop, Error);
}

impl From<Error> for PyErr {
    fn from(cause: Error) -> Self {
        exception::Error::new_err((cause.to_string(), cause.code().to_string(), cause.line()))
    }
}

pub fn at_index(cause: Error, index: usize) -> PyErr {
    exception::Error::new_err((format!("item {index}: {cause}"), cause.code().to_string(), None::<usize>, index))
}

fn number(value: &Bound<PyAny>, code: ErrorCode) -> PyResult<u64> {
    value.extract().map_err(|cause: PyErr| match cause.is_instance_of::<PyOverflowError>(value.py()) {
        true => Error::new(code, format!("{} is out of range", quoted(&value.to_string()))).into(),
        false => cause,
    })
}

/// An integer that is refused, like any other past its limit, when it is negative or huge.
#[derive(Clone, Copy)]
pub struct Number(pub u64);

impl FromPyObject<'_, '_> for Number {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        number(&value, ErrorCode::Limit).map(Self)
    }
}

pub fn point(square: &Bound<PyAny>) -> PyResult<Point> {
    let numbers = square.try_iter()?.take(4).map(|coordinate| number(&coordinate?, ErrorCode::Illegal));
    match numbers.collect::<PyResult<Vec<_>>>()?[..] {
        [x, y] => Ok(Point { x, y, z: None }),
        [x, y, z] => Ok(Point { x, y, z: Some(z) }),
        _ => Err(error!(Syntax, "a square has two or three coordinates, not {}", quoted(&square.to_string())).into()),
    }
}

fn square(py: Python, Point { x, y, z }: Point) -> PyResult<Bound<PyAny>> {
    z.map_or_else(|| (x, y).into_bound_py_any(py), |z| (x, y, z).into_bound_py_any(py))
}

/// A move is a column, a square, a step and a cross, or any of the protocol's spellings.
pub fn parsed_move(game: GameKind, value: &Bound<PyAny>) -> PyResult<ParsedMove> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(lone_move(game, &text.to_cow()?)?);
    }
    if game == GameKind::Connect4 {
        return number(value, ErrorCode::Illegal).map(ParsedMove::Column);
    }
    let squares = || -> PyResult<_> {
        if value.get_item(0)?.len().is_err() {
            return point(value).map(ParsedMove::Step);
        }
        let [step, cross] = value.extract::<[Bound<PyAny>; 2]>()?;
        Ok(ParsedMove::Turn(ParsedTurn { from: None, step: point(&step)?, cross: point(&cross)? }))
    };
    squares().map_err(|cause| match cause.is_instance_of::<exception::Error>(value.py()) {
        true => cause,
        false => PyTypeError::new_err(format!(
            "a move is (step, cross), such as ((5, 2), (4, 6)), or a square if it chooses no cross, not {}",
            quoted(&value.to_string())
        )),
    })
}

pub fn named_move(py: Python, named: NamedMove) -> PyResult<Bound<PyAny>> {
    match named {
        NamedMove::Drop { column, .. } => column.into_bound_py_any(py),
        NamedMove::Turn { step, cross, .. } if step == cross => square(py, step),
        NamedMove::Turn { step, cross, .. } => (square(py, step)?, square(py, cross)?).into_bound_py_any(py),
    }
}

pub fn level(word: &str) -> Result<Level> {
    keys::level(word).ok_or_else(|| error!(Syntax, "a level is 1 to 10 or 'random', not {}", quoted(word)))?
}
