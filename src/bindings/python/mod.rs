//! The module `crossdrop._native`. The package in `crossdrop/` gives it its Python face.
//!
//! Moves and cells cross as plain values, since they must be quick. Other replies cross as their JSON.

mod batch;
mod convert;
mod game;
mod questions;
mod search;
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
    use super::questions::{best_lines, best_move, column_scores, fewest_drops, perft, puzzle, review, solve};
    #[pymodule_export]
    use super::{
        Engine, batch::solve_many, convert::Keys, game::Game, run_command_line, search::Search, tables::clear_tables,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const BLOCKED: i8 = super::convert::BLOCKED;
    #[pymodule_export]
    const FULL: i8 = super::batch::FULL;
}
