//! `solve_many`: the batch solver of `crossdrop solve`.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyBytes;

use super::convert::at_index;
use super::game::Game;
use super::search::Search;
use super::tables;
use crate::connect4::file::{self, Settings};
use crate::connect4::solver::{Question, STRONG, Solver, WEAK};
use crate::connect4::{self, Board, parse_drops};
use crate::error::{Error, Result, error, refuse};
use crate::game::reply::Info;
use crate::game::{Call, Event};
use crate::protocol::parse::load_settings;
use crate::search::Job;

/// The score of a full column. It is below every other, so `argmax` finds a legal move.
pub const FULL: i8 = i8::MIN;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

enum Item {
    Moves(PyBackedStr),
    /// An array, as text for the reader of boards.
    Cells(String),
    Game(Board),
}

impl Item {
    fn of(item: &Bound<PyAny>) -> PyResult<Self> {
        Ok(if let Ok(moves) = item.extract() {
            Self::Moves(moves)
        } else if let Ok(text) = item.cast::<PyBytes>() {
            Self::Cells(String::from_utf8_lossy(text.as_bytes()).into())
        } else {
            let game = item.cast::<Game>()?.borrow();
            let game = game.held().any_position().downcast_ref::<connect4::Game>().cloned();
            Self::Game(game.ok_or_else(|| error!(Illegal, "expected a Connect Four game"))?.board().clone())
        })
    }

    fn board(&self, empty: &Board, settings: &Settings) -> Result<Board> {
        let board = match self {
            Self::Moves(moves) => {
                let mut game = connect4::Game::new(empty.clone(), 1, Vec::new());
                game.drop_all(&parse_drops(moves.trim())?)?;
                game.board().clone()
            }
            Self::Cells(text) => file::read(text, settings)?.board().clone(),
            Self::Game(board) => board.clone(),
        };
        if !matches!(self, Self::Moves(_))
            && (board.rules() != empty.rules() || board.grid().without_pieces() != *empty.grid())
        {
            let (width, height, connect) = (empty.grid().width(), empty.grid().height(), empty.rules().connect);
            refuse!(Illegal, "the batch is for size=({width}, {height}), connect={connect}, two players and no walls");
        }
        board.require_unfinished()?;
        Ok(board)
    }
}

/// A solver, with the bytes that it was given.
#[derive(Default)]
struct Kept(Option<(Solver, usize)>);

impl Kept {
    fn solver(&mut self, empty: &Board, call: Call) -> Result<&Solver> {
        let bytes = call.options.hash_bytes;
        let kept = self.0.take().filter(|(solver, size)| solver.suits(empty) && *size == bytes);
        let (solver, _) = self.0.insert(kept.map_or_else(|| Solver::new(empty, bytes).map(|new| (new, bytes)), Ok)?);
        solver.set_threads(call.options.threads);
        solver.book = call.options.book();
        Ok(solver)
    }
}

/// A score for each board, or for each of its columns.
fn scores(solver: &Solver, boards: Vec<Board>, weak: bool, by_column: bool, call: Call) -> Vec<i8> {
    let total = boards.len();
    let items = boards.into_iter().take_while(|_| !call.signal.is_stopped()).map(|board| {
        if !by_column {
            return (None, vec![Question { board, column: None }]);
        }
        let questions =
            board.playable().map(|column| Question { board: board.clone(), column: Some(column) }).collect();
        (Some(board), questions)
    });
    let (job, mut all, mut done, mut reported) = (Job::new(call.signal, &|_| ()), Vec::new(), 0, Instant::now());
    solver.solve_in_order(items, if weak { WEAK } else { STRONG }, job.unlimited(), |board, scores| {
        let mut scores = scores.into_iter().map(|score| score as i8);
        match board {
            None => all.extend(scores),
            Some(board) => all.extend(
                (0..board.grid().width())
                    .filter_map(|column| if board.is_full(column) { Some(FULL) } else { scores.next() }),
            ),
        }
        done += 1;
        if done == total || reported.elapsed() >= PROGRESS_INTERVAL {
            (call.on_event)(Event::Info(Info::Reviewed { done, total }));
            reported = Instant::now();
        }
    });
    all
}

/// Every item is checked before any is solved. The scores come back as signed bytes.
#[pyfunction]
pub fn solve_many(
    py: Python,
    items: Vec<Bound<PyAny>>,
    keys: &str,
    weak: bool,
    by_column: bool,
    search: &Search,
) -> PyResult<Vec<u8>> {
    let settings = load_settings(keys)?;
    let ([width, height], connect) = (settings.size.unwrap_or([7, 6]), settings.connect.unwrap_or(4));
    let empty = Board::duel(width, height, connect)?;
    Solver::check(&empty)?;
    let items = items.iter().map(Item::of).collect::<PyResult<Vec<_>>>()?;
    let mut kept = Kept::default();
    tables::swap(&mut kept);
    let scores: PyResult<std::result::Result<_, (Error, usize)>> = search.run(py, |call| {
        let items = items.iter().enumerate().take_while(|_| !call.signal.is_stopped());
        let boards = items.map(|(index, item)| item.board(&empty, &settings).map_err(|cause| (cause, index))).collect();
        let solver = kept.solver(&empty, call)?;
        Ok(std::result::Result::map(boards, |boards| scores(solver, boards, weak, by_column, call)))
    });
    tables::swap(&mut kept);
    Ok(scores?.map_err(|(cause, index)| at_index(cause, index))?.into_iter().map(i8::cast_unsigned).collect())
}
