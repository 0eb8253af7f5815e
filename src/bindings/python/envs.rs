//! The environments, which fill arrays that Python has made.

use std::sync::Arc;

use numpy::{Element, PyArray1, PyReadonlyArray1, PyReadwriteArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::convert::{self, Number};
use super::game::Game;
use super::search::{Search, at_once};
use crate::envs::batch::{AnyBatch, Arrays};
use crate::envs::versus::Opponents;
use crate::envs::{AnyEnv, Spaces};
use crate::error::{Result, error, in_range, refuse};
use crate::game::Call;
use crate::platform::fresh_seed;
use crate::search::Level;

/// The most that a batch's observations and masks may take. Its games take up to about as much again.
const MAX_BYTES: usize = 1 << 30;
const MAX_GAMES: usize = 1 << 20;

#[pyclass(module = "crossdrop._native", frozen)]
pub struct Env(Arc<dyn AnyEnv>);

#[pymethods]
impl Env {
    /// Each game starts as one of these, which differ at most in who moves first.
    #[new]
    #[pyo3(signature = (start, *others))]
    fn new(start: &Game, others: Vec<PyRef<Game>>) -> Self {
        let games: Vec<_> = others.iter().map(|other| other.held().copy()).chain([start.held().copy()]).collect();
        Self(games[0].env(&games.iter().map(|game| game.any_position()).collect::<Vec<_>>()))
    }

    /// The shape of an observation, and the number of actions.
    fn spaces(&self) -> (Vec<usize>, usize) {
        (self.0.spaces().observation.clone(), self.0.spaces().actions)
    }

    /// A seat's observation and its mask, both flat.
    fn view<'py>(&self, py: Python<'py>, game: &Game, seat: Number) -> PyResult<[Bound<'py, PyArray1<u8>>; 2]> {
        let spaces = self.0.spaces();
        let seat = in_range("the seat", seat.0, 0..=spaces.players - 1)?;
        let (mut observation, mut mask) = (vec![0; spaces.observation_bytes()], vec![0; spaces.actions]);
        self.0.view(game.held().any_position(), seat, &mut observation, &mut mask)?;
        Ok([observation, mask].map(|bytes| PyArray1::from_vec(py, bytes)))
    }

    /// Each seat's reward, or `None` while it still plays.
    fn rewards(&self, game: &Game) -> PyResult<Vec<Option<i8>>> {
        let results = self.0.results(game.held().any_position())?;
        Ok((0..self.0.spaces().players).map(|seat| results.of(seat)).collect())
    }

    fn move_of<'py>(&self, py: Python<'py>, game: &Game, action: i64) -> PyResult<Bound<'py, PyAny>> {
        let named = self.0.move_of(game.held().any_position(), action.try_into().unwrap_or(usize::MAX))?;
        convert::named_move(py, named.ok_or_else(|| error!(Illegal, "action {action} is not legal now"))?)
    }

    fn action_of(&self, game: &Game, chosen: &Bound<PyAny>) -> PyResult<usize> {
        let parsed = convert::parsed_move(game.kind, chosen)?;
        Ok(self.0.action_of(game.held().any_position(), &parsed)?)
    }

    /// With a `level`, the engine plays every seat but one.
    fn batch(&self, count: Number, seed: Option<Number>, level: Option<&str>, seat: Option<Number>) -> PyResult<Batch> {
        let spaces = self.0.spaces().clone();
        let most = MAX_GAMES.min(MAX_BYTES / (spaces.observation_bytes() + spaces.actions));
        let count = in_range("the number of games", count.0, 1..=most)?;
        let seat = seat.map(|seat| in_range("the seat", seat.0, 0..=spaces.players - 1)).transpose()?;
        let level = level.map(convert::level).transpose()?;
        let (opponents, seed) =
            (level.map(|level| Opponents { level, seat }), seed.map_or_else(fresh_seed, |seed| seed.0));
        Ok(Batch { games: Arc::clone(&self.0).batch(opponents, count, seed), spaces, count, level })
    }
}

#[pyclass(module = "crossdrop._native")]
pub struct Batch {
    games: Box<dyn AnyBatch>,
    spaces: Spaces,
    count: usize,
    level: Option<Level>,
}

type Bytes<'py> = PyReadwriteArrayDyn<'py, u8>;
/// In the order of [`Arrays`].
type Out<'py> = (Bytes<'py>, Bytes<'py>, Bytes<'py>, PyReadwriteArrayDyn<'py, f32>, Bytes<'py>);

fn slice<'a, T: Element>(array: &'a mut PyReadwriteArrayDyn<T>, length: usize) -> Result<&'a mut [T]> {
    let fits = array.is_c_contiguous() && array.len() == length;
    array
        .as_slice_mut()
        .ok()
        .filter(|_| fits)
        .ok_or_else(|| error!(Illegal, "out must be an earlier step of this batch"))
}

impl Batch {
    fn fill(
        &mut self,
        py: Python,
        mut out: Out,
        work: impl FnOnce(&mut dyn AnyBatch, Arrays, Call) -> Result<()> + Send,
    ) -> PyResult<()> {
        let Self { games, spaces, count, level } = self;
        let arrays = Arrays {
            observation: slice(&mut out.0, *count * spaces.observation_bytes())?,
            mask: slice(&mut out.1, *count * spaces.actions)?,
            player: slice(&mut out.2, *count)?,
            rewards: slice(&mut out.3, *count * if level.is_some() { 1 } else { spaces.players })?,
            done: slice(&mut out.4, *count)?,
        };
        match level {
            Some(Level::Graded(_)) => Search::default().run(py, |call| work(&mut **games, arrays, call)),
            _ => Ok(py.detach(|| at_once(|call| work(&mut **games, arrays, call)))?),
        }
    }
}

#[pymethods]
impl Batch {
    fn reset(&mut self, py: Python, seed: Option<Number>, out: Out) -> PyResult<()> {
        self.fill(py, out, |games, arrays, call| games.reset(seed.map(|seed| seed.0), arrays, call))
    }

    fn step(&mut self, py: Python, actions: PyReadonlyArray1<i64>, out: Out) -> PyResult<()> {
        let (actions, count) = (actions.as_slice()?, self.count);
        self.fill(py, out, |games, arrays, call| {
            if actions.len() != count {
                refuse!(Illegal, "expected {count} actions, one for each game, not {}", actions.len());
            }
            games.step(actions, arrays, call)
        })
    }
}
