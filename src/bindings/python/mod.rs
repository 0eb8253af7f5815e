//! The module `crossdrop._native`: conversions to and from the game layer. The package in `crossdrop/` is its face.
//!
//! A question comes in the protocol's words, and its reply goes back as the values of its JSON form. Moves and cells
//! cross as plain values, since they must be quick.

mod convert;
mod envs;
mod game;
mod held;
mod search;
mod solve_many;
mod tables;

use std::ffi::OsString;

use pyo3::prelude::*;

use crate::error::error;
use convert::Number;

#[pyclass(module = "crossdrop._native", frozen)]
struct Engine(parking_lot::Mutex<crate::Engine>);

#[pymethods]
impl Engine {
    #[new]
    fn new(seed: Option<Number>) -> Self {
        Self(seed.map_or_else(crate::Engine::new, |seed| crate::Engine::with_seed(seed.0)).into())
    }

    fn execute(&self, py: Python, command: &str) -> PyResult<Vec<String>> {
        let mut engine = self.0.try_lock().ok_or_else(|| error!(State, "another thread is using this engine"))?;
        let mut interruption = None;
        let lines = engine.execute_with(command, |work| {
            search::Search::default().run(py, |call| Ok(work(call.signal))).unwrap_or_else(|raised| {
                interruption = Some(raised);
                Err(error!(State, "interrupted"))
            })
        });
        interruption.map_or(lines.map_err(PyErr::from), Err)
    }
}

/// The `crossdrop` program. Returns its exit status.
#[pyfunction]
fn run_command_line(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| u8::from(!crate::cli::run(arguments)))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::envs::{Batch, Env};
    #[pymodule_export]
    use super::{Engine, game::Game, run_command_line, search::Search, solve_many::solve_many, tables::clear_tables};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const USUAL_LINES: usize = crate::game::USUAL_LINES;
    #[pymodule_export]
    const USUAL_DIFFICULTY: usize = crate::game::USUAL_DIFFICULTY;
    #[pymodule_export]
    const BLOCKED: i8 = super::convert::BLOCKED;
    #[pymodule_export]
    const FULL: i8 = super::solve_many::FULL;
}
