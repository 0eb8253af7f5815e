//! Python's values to the engine's, and back.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::board::Point;
use crate::connect4::Teams;
use crate::connect4::file::{Layout, Settings};
use crate::error::{Error, ErrorCode, Result, error, quoted, refuse};
use crate::game::{NamedMove, ParsedMove};
use crate::isola::{ParsedTurn, Player};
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

pub fn square(py: Python, Point { x, y, z }: Point) -> PyResult<Bound<PyAny>> {
    z.map_or_else(|| (x, y).into_bound_py_any(py), |z| (x, y, z).into_bound_py_any(py))
}

pub fn column(value: &Bound<PyAny>) -> PyResult<ParsedMove> {
    match value.cast::<PyString>() {
        Ok(text) => Ok(lone_move(&text.to_cow()?)?),
        Err(_) => number(value, ErrorCode::Illegal).map(ParsedMove::Column),
    }
}

pub fn turn(value: &Bound<PyAny>) -> PyResult<ParsedMove> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(lone_move(&text.to_cow()?)?);
    }
    let squares = || -> PyResult<_> {
        let [step, cross] =
            value.extract::<(Bound<PyAny>, Bound<PyAny>)>().map(Into::into).or_else(|_| value.extract())?;
        Ok(ParsedMove::Turn(ParsedTurn { from: None, step: point(&step)?, cross: point(&cross)? }))
    };
    squares().map_err(|cause| match cause.is_instance_of::<exception::Error>(value.py()) {
        true => cause,
        false => PyTypeError::new_err(format!(
            "a move is (step, cross), such as ((5, 2), (4, 6)), not {}",
            quoted(&value.to_string())
        )),
    })
}

pub fn named_move(py: Python, named: NamedMove) -> PyResult<Bound<PyAny>> {
    match named {
        NamedMove::Drop { column, .. } => column.into_bound_py_any(py),
        NamedMove::Turn { step, cross, .. } => (square(py, step)?, square(py, cross)?).into_bound_py_any(py),
    }
}

pub fn isola_player(name: &Bound<PyAny>) -> Result<Player> {
    let name = name.to_string();
    Player::named(&name).ok_or_else(|| error!(Illegal, "the players are c, h and 3 to 8, not {}", quoted(&name)))
}

pub fn is_random(value: &Bound<PyAny>) -> bool {
    value.cast::<PyString>().is_ok_and(|word| word == "random")
}

pub fn level(value: &Bound<PyAny>) -> PyResult<Level> {
    if value.is_instance_of::<PyString>() && !is_random(value) {
        return Err(
            error!(Syntax, "a level is a number from 1 to 10 or 'random', not {}", quoted(&value.to_string())).into()
        );
    }
    Ok(if is_random(value) { Level::Random } else { Level::graded(number(value, ErrorCode::Limit)?)? })
}

fn teams(value: &Bound<PyAny>) -> PyResult<Teams> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(Teams::parse(&text.to_cow()?)?);
    }
    let groups: Vec<Vec<Number>> = value.extract()?;
    Ok(Teams::Groups(groups.iter().map(|group| group.iter().map(|player| player.0).collect()).collect()))
}

/// A side alone means a square board.
fn sides(size: &Bound<PyAny>) -> PyResult<Vec<u64>> {
    if size.len().is_err() {
        return Ok(vec![number(size, ErrorCode::Limit)?; 2]);
    }
    Ok(size.extract::<Vec<Number>>()?.iter().map(|side| side.0).collect())
}

fn flat_size(size: &Bound<PyAny>) -> PyResult<[u64; 2]> {
    Ok(sides(size)?
        .try_into()
        .map_err(|_| error!(Syntax, "a size is (width, height), not {}", quoted(&size.to_string())))?)
}

pub fn solid_size(size: &Bound<PyAny>) -> PyResult<[u64; 3]> {
    match sides(size)?[..] {
        [width, height] => Ok([width, height, 1]),
        [width, height, depth] => Ok([width, height, depth]),
        _ => Err(error!(Syntax, "a size has two or three sides, not {}", quoted(&size.to_string())).into()),
    }
}

fn layout(name: &str) -> Result<Layout> {
    let Some(layout) = Layout::named(name) else {
        refuse!(Syntax, "a layout is one of {}, not {}", Layout::NAMES.join(", "), quoted(name))
    };
    Ok(layout)
}

/// The keys of `c4 load`.
#[pyclass(module = "crossdrop._native", frozen)]
pub struct Keys(pub Settings);

#[pymethods]
impl Keys {
    #[new]
    #[pyo3(signature = (*, players=None, connect=None, teams=None, turn=None, size=None, layout=None))]
    fn new(
        players: Option<Number>,
        connect: Option<Number>,
        teams: Option<&Bound<PyAny>>,
        turn: Option<Number>,
        size: Option<&Bound<PyAny>>,
        layout: Option<&str>,
    ) -> PyResult<Self> {
        let [players, connect, turn] = [players, connect, turn].map(|number| number.map(|number| number.0));
        let (teams, size) = (teams.map(self::teams).transpose()?, size.map(flat_size).transpose()?);
        Ok(Self(Settings { players, connect, teams, turn, size, layout: layout.map(self::layout).transpose()? }))
    }
}
