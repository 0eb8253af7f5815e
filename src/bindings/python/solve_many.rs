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
use crate::connect4::solver::Solver;
use crate::connect4::{self, Board, parse_drops};
use crate::error::{Error, Result, error, refuse};
use crate::game::batch::Batch;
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
            Self::Cells(text) => file::read_board(text, settings)?.board().clone(),
            Self::Game(board) => board.clone(),
        };
        if board.rules() != empty.rules() || board.grid().without_pieces() != *empty.grid() {
            let (width, height, connect) = (empty.grid().width(), empty.grid().height(), empty.rules().connect);
            refuse!(Illegal, "the batch is for size=({width}, {height}), connect={connect}, two players and no walls");
        }
        board.require_unfinished()?;
        Ok(board)
    }
}

/// A batch, with the empty board and the bytes that it is for.
#[derive(Default)]
struct Kept(Option<(Batch, Board, usize)>);

impl Kept {
    fn batch(&mut self, empty: &Board, call: Call) -> Result<&Batch> {
        let bytes = call.options.hash_bytes;
        let kept = self.0.take().filter(|(_, board, size)| (board, *size) == (empty, bytes));
        let batch = kept.map_or_else(|| Batch::new(empty.clone(), call.options), |(batch, ..)| Ok(batch))?;
        let (batch, ..) = self.0.insert((batch, empty.clone(), bytes));
        batch.solver.set_threads(call.options.threads);
        batch.solver.book = call.options.book();
        Ok(batch)
    }
}

/// A score for each board, or for each of its columns.
fn scores(batch: &Batch, boards: Vec<Board>, weak: bool, by_column: bool, call: Call) -> Vec<u8> {
    let total = boards.len();
    let items = boards.into_iter().take_while(|_| !call.signal.is_stopped()).map(|board| ((), Some(board)));
    let (job, mut all, mut done, mut reported) = (Job::new(call.signal, &|_| ()), Vec::new(), 0, Instant::now());
    batch.solve_in_order(items, [weak, by_column], job.unlimited(), |(), scores| {
        all.extend(scores.into_iter().map(|score| score.unwrap_or(FULL.into()) as u8));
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
        let batch = kept.batch(&empty, call)?;
        Ok(std::result::Result::map(boards, |boards| scores(batch, boards, weak, by_column, call)))
    });
    tables::swap(&mut kept);
    scores?.map_err(|(cause, index)| at_index(cause, index))
}
