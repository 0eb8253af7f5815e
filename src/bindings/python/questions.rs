//! What takes a search to answer about a game.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::convert::{self, Number};
use super::game::{Game, State, either, seeds};
use super::search::Search;
use super::tables;
use crate::connect4::fewest::FewestDrops;
use crate::error::{Result, in_range};
use crate::game::{Call, Game as _, GameState, MAX_LINES, MAX_PERFT_DEPTH, Purpose, SearchRequest, Seeds, SetUp};
use crate::protocol::json;
use crate::search::Job;

/// Runs a question that leaves no trace on later play, with the thread's tables.
fn analyse<G: SetUp, T: Send>(
    py: Python,
    state: &mut GameState<G>,
    search: &Search,
    work: impl FnOnce(&mut GameState<G>, Call) -> Result<T> + Send,
) -> PyResult<T> {
    tables::with(|tables: &mut G::Tables| {
        state.swap_analysis_tables(tables);
        let result = search.run(py, |call| work(state, call));
        state.swap_analysis_tables(tables);
        result
    })
}

/// The length of the shortest wins, their count in decimal, and the first of them.
type Paths = (usize, String, Vec<Vec<u16>>);

#[pyfunction]
pub fn fewest_drops(game: &Bound<Game>, player: Number, limit: Number) -> PyResult<Option<Paths>> {
    let board = game.borrow().connect4()?.game().board().clone();
    Search::default().run(game.py(), |call| {
        Ok(FewestDrops::find(&board, board.rules().player(player.0)?).map(|fewest| {
            let paths = fewest.paths().zip(0..limit.0).take_while(|_| !call.signal.is_stopped());
            (
                fewest.drops,
                fewest.count().to_string(),
                paths.map(|(path, _)| path.into_iter().map(u16::from).collect()).collect(),
            )
        }))
    })
}

#[pyfunction]
pub fn perft(game: &Bound<Game>, depth: Number) -> PyResult<Option<u128>> {
    let (state, depth) = (Game::snapshot(game), in_range("the depth", depth.0, 0..=MAX_PERFT_DEPTH)?);
    Search::default().run(game.py(), move |call| {
        Ok(either!(state, state => state.game().perft(depth, Job::new(call.signal, &|_| ()).unlimited())))
    })
}

#[pyfunction]
pub fn best_move<'py>(
    game: &Bound<'py, Game>,
    level: Option<&Bound<PyAny>>,
    search: &Search,
) -> PyResult<Bound<'py, PyAny>> {
    let level = level.map(convert::level).transpose()?;
    let request = SearchRequest { limits: search.limits, level, ..SearchRequest::default() };
    let chosen = Game::lend(game, |own| {
        search.run(
            game.py(),
            |call| either!(own, state => state.choose(&request, Purpose::Choose, Seeds::starting_at(0), call)),
        )
    })?;
    convert::named_move(game.py(), chosen.bestmove)
}

/// Returns the winning move.
#[pyfunction]
pub fn puzzle<'py>(game: &Bound<'py, Game>, difficulty: Number, seed: Option<Number>) -> PyResult<Bound<'py, PyAny>> {
    let (difficulty, seed) = (in_range("the difficulty", difficulty.0, 1..=5)?, seeds(seed).next());
    let answer = Game::lend(game, |own| {
        Search::default().run(game.py(), |call| {
            Ok(either!(own, state => state.puzzle(seed, difficulty, call)?.map(|answer| state.game().spell(&[answer])[0])))
        })
    })?;
    answer.map(|named| convert::named_move(game.py(), named)).transpose()?.into_bound_py_any(game.py())
}

#[pyfunction]
pub fn solve(game: &Bound<Game>, weak: bool, search: &Search) -> PyResult<String> {
    let (py, limits) = (game.py(), search.proof_limits()?);
    Ok(json::text(&match Game::snapshot(game) {
        State::Isola(mut state) => analyse(py, &mut state, search, |state, call| state.solve(limits, call))?,
        State::Connect4(mut state) => analyse(py, &mut state, search, |state, call| state.solve(limits, weak, call))?,
    }))
}

#[pyfunction]
pub fn column_scores(game: &Bound<Game>, search: &Search) -> PyResult<Vec<(usize, Option<i32>)>> {
    let (mut state, limits) = (game.borrow().connect4()?.clone(), search.proof_limits()?);
    let scores = analyse(game.py(), &mut state, search, |state, call| state.column_scores(limits, call))?;
    Ok(scores.into_iter().map(|scored| (scored.column, scored.score)).collect())
}

#[pyfunction]
pub fn best_lines(game: &Bound<Game>, count: Number, search: &Search) -> PyResult<String> {
    let count = in_range("lines", count.0, 1..=MAX_LINES)?;
    Ok(json::text(&either!(&mut Game::snapshot(game), state => {
        analyse(game.py(), state, search, |state, call| state.analyze(&search.limits, count, call))?
    })))
}

#[pyfunction]
pub fn review(game: &Bound<Game>, search: &Search) -> PyResult<String> {
    Ok(json::text(&either!(&mut Game::snapshot(game), state => {
        analyse(game.py(), state, search, |state, call| state.review(&search.limits, call))?
    })))
}
