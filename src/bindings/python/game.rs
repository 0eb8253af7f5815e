//! One game of either kind.

use std::mem;
use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::convert::{self, BLOCKED, Keys, Number};
use crate::board::Shape;
use crate::connect4::{self, parse_drops};
use crate::error::{Result, error, quoted, refuse};
use crate::game::{
    self, Edit, Game as _, GameKind, GameState, NamedMove, NewGame, Opening, Options, ParsedMove, Query, Seeds, SetUp,
    Standing, Variation, answer_query,
};
use crate::isola;
use crate::platform::fresh_seed;
use crate::protocol::{json, record};
use crate::search::Signal;
use crate::text::{decode, files};

#[derive(Clone)]
pub enum State {
    Isola(Box<GameState<isola::Game>>),
    Connect4(Box<GameState<connect4::Game>>),
}

/// Runs the same code on either kind of game.
macro_rules! either {
    ($game:expr, $state:ident => $body:expr) => {
        match $game {
            State::Isola($state) => $body,
            State::Connect4($state) => $body,
        }
    };
}
pub(super) use either;

#[pyclass(module = "crossdrop._native")]
pub struct Game {
    state: State,
    /// Counts changes, so that a search can tell whether another thread has moved meanwhile.
    version: u64,
}

pub fn seeds(seed: Option<Number>) -> Seeds {
    Seeds::starting_at(seed.map_or_else(fresh_seed, |seed| seed.0))
}

fn kind<G: SetUp>(_: &GameState<G>) -> GameKind {
    G::KIND
}

impl State {
    fn connect4(&self) -> PyResult<&GameState<connect4::Game>> {
        let Self::Connect4(state) = self else { return Err(PyTypeError::new_err("expected a Connect Four game")) };
        Ok(state)
    }

    fn isola(&self) -> PyResult<&GameState<isola::Game>> {
        let Self::Isola(state) = self else { return Err(PyTypeError::new_err("expected an Isola game")) };
        Ok(state)
    }
}

impl Game {
    pub fn connect4(&self) -> PyResult<&GameState<connect4::Game>> {
        self.state.connect4()
    }

    fn changed(&mut self) -> &mut State {
        self.version += 1;
        &mut self.state
    }

    fn edit(&mut self, edit: &Edit) -> PyResult<String> {
        Ok(json::text(&either!(self.changed(), state => state.edit(edit, &mut Seeds::starting_at(0))?)))
    }

    fn start(&mut self, variation: Variation, seed: Option<Number>) -> PyResult<()> {
        self.edit(&Edit::New(Box::new(NewGame { variation, seed: Some(seeds(seed).next()), level: None }))).map(drop)
    }

    fn read_bytes(&mut self, bytes: &[u8], keys: &Keys) -> Result<()> {
        if bytes.len() as u64 > files::MAX_BOARD_BYTES {
            refuse!(Limit, "the text is longer than {} bytes", files::MAX_BOARD_BYTES);
        }
        let source = record::source(either!(&self.state, state => kind(state)), &decode(bytes), &keys.0)?;
        either!(self.changed(), state => state.load(&source, &mut seeds(None)).map(drop))
    }

    fn parsed(&self, value: &Bound<PyAny>) -> PyResult<ParsedMove> {
        match self.state {
            State::Isola(_) => convert::turn(value),
            State::Connect4(_) => convert::column(value),
        }
    }

    /// A copy for a search, so that other threads and progress functions can still use the game.
    pub fn snapshot(this: &Bound<Self>) -> State {
        this.borrow().state.clone()
    }

    /// As [`Self::snapshot`], but the search gets the game's own tables and generator, and gives them back.
    pub fn lend<T>(this: &Bound<Self>, work: impl FnOnce(&mut State) -> T) -> T {
        let (copy, version) = (Self::snapshot(this), this.borrow().version);
        let mut own = mem::replace(&mut this.borrow_mut().state, copy);
        let result = work(&mut own);
        if this.borrow().version == version {
            *this.borrow_mut().changed() = own;
        }
        result
    }
}

fn list<'py>(py: Python<'py>, moves: impl IntoIterator<Item = NamedMove>) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, moves.into_iter().map(|named| convert::named_move(py, named)).collect::<PyResult<Vec<_>>>()?)
}

#[pymethods]
impl Game {
    /// The standard game, with a random seed.
    #[new]
    fn new(is_isola: bool) -> Self {
        let state = match is_isola {
            true => State::Isola(Box::new(GameState::new(SetUp::standard(), Some(fresh_seed())))),
            false => State::Connect4(Box::new(GameState::new(SetUp::standard(), Some(fresh_seed())))),
        };
        Self { state, version: 0 }
    }

    fn copy(&self) -> Self {
        Self { state: self.state.clone(), version: 0 }
    }

    fn start_connect4(&mut self, keys: &Keys, first: &Bound<PyAny>, seed: Option<Number>) -> PyResult<()> {
        let first = (!convert::is_random(first)).then(|| first.extract::<Number>()).transpose()?.map(|first| first.0);
        let (size, teams) = (keys.0.size.unwrap_or([7, 6]), keys.0.teams.clone().unwrap_or_default());
        let (players, connect) = (keys.0.players.unwrap_or(2), keys.0.connect.unwrap_or(4));
        self.start(Variation::Connect4 { size, players, first, connect, teams }, seed)
    }

    fn start_isola(
        &mut self,
        size: &Bound<PyAny>,
        players: Number,
        first: &Bound<PyAny>,
        fixed_homes: bool,
        seed: Option<Number>,
    ) -> PyResult<()> {
        let first = (!convert::is_random(first)).then(|| convert::isola_player(first)).transpose()?;
        self.start(Variation::Isola { size: convert::solid_size(size)?, players: players.0, first, fixed_homes }, seed)
    }

    fn set_fen(&mut self, fen: String) -> PyResult<()> {
        self.edit(&Edit::Position(Opening::Fen(fen), Vec::new())).map(drop)
    }

    /// `cells` are in the order of [`Self::cells`].
    fn set_isola_cells(
        &mut self,
        size: &Bound<PyAny>,
        cells: Vec<i64>,
        turn: &Bound<PyAny>,
        out: Vec<Bound<PyAny>>,
        fixed: Vec<Bound<PyAny>>,
    ) -> PyResult<()> {
        let [width, height, depth] = convert::solid_size(size)?;
        let shape = Shape::new(width, height, depth)?;
        let cell = |value| match value {
            0 => Ok(isola::Cell::Empty),
            1..=8 => Ok(isola::Cell::Piece(isola::Player(value as u8 - 1))),
            _ if value == i64::from(BLOCKED) => Ok(isola::Cell::Crossed),
            _ => refuse!(Illegal, "a square holds 0, a player from 1 to 8 or BLOCKED ({BLOCKED}), not {value}"),
        };
        let setup = isola::Setup {
            shape,
            cells: cells.into_iter().map(cell).collect::<Result<_>>()?,
            mover: convert::isola_player(turn)?,
            out: out.iter().map(convert::isola_player).collect::<Result<_>>()?,
            fixed: fixed.iter().map(|square| Ok(shape.square(convert::point(square)?)?)).collect::<PyResult<_>>()?,
            style: self.state.isola()?.game().rules().style,
            seats: 0,
        };
        let game = self.state.isola()?.game().set_up(&setup)?;
        *self.changed() = State::Isola(Box::new(GameState::new(game, Some(fresh_seed()))));
        Ok(())
    }

    fn read(&mut self, contents: &[u8], keys: &Keys) -> PyResult<()> {
        Ok(self.read_bytes(contents, keys)?)
    }

    fn load(&mut self, path: PathBuf, keys: &Keys) -> PyResult<()> {
        let bytes = files::read(files::here(), &path, files::MAX_BOARD_BYTES)?;
        Ok(self.read_bytes(&bytes, keys).map_err(|cause| cause.within(files::name(&path)))?)
    }

    #[staticmethod]
    fn save(path: PathBuf, text: &str) -> PyResult<()> {
        Ok(files::replace(files::here(), &path, text.as_bytes())?)
    }

    fn reseed(&mut self, seed: Number) {
        either!(self.changed(), state => {
            let level = state.level(&Options::default());
            **state = GameState::new(state.game().clone(), Some(seed.0));
            state.set_level(Some(level));
        });
    }

    fn set_level(&mut self, level: &Bound<PyAny>) -> PyResult<()> {
        let level = convert::level(level)?;
        either!(self.changed(), state => state.set_level(Some(level)));
        Ok(())
    }

    fn play(&mut self, chosen: &Bound<PyAny>) -> PyResult<()> {
        let parsed = self.parsed(chosen)?;
        either!(self.changed(), state => {
            let legal = state.game().check(&parsed)?;
            game::Game::play(state.game_mut(), legal);
        });
        Ok(())
    }

    /// All or none.
    fn play_all(&mut self, moves: &Bound<PyAny>) -> PyResult<()> {
        let moves = match moves.extract::<String>() {
            Ok(text) if self.connect4().is_ok() => {
                parse_drops(text.trim())?.into_iter().map(ParsedMove::Column).collect()
            }
            Ok(text) => text.split_whitespace().map(crate::protocol::parse::lone_move).collect::<Result<_>>()?,
            Err(_) => moves.try_iter()?.map(|chosen| self.parsed(&chosen?)).collect::<PyResult<_>>()?,
        };
        self.edit(&Edit::Play(moves)).map(drop)
    }

    fn parse_move<'py>(&self, chosen: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let parsed = self.parsed(chosen)?;
        convert::named_move(
            chosen.py(),
            either!(&self.state, state => state.game().spell(&[state.game().check(&parsed)?])[0]),
        )
    }

    fn undo(&mut self, count: Number) -> PyResult<()> {
        Ok(either!(self.changed(), state => state.game_mut().undo(count.0))?)
    }

    fn redo(&mut self, count: Number) -> PyResult<()> {
        Ok(either!(self.changed(), state => state.game_mut().redo(count.0))?)
    }

    fn replay(&mut self) -> PyResult<String> {
        self.edit(&Edit::Replay(u64::MAX))
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        match &self.state {
            State::Connect4(state) => PyList::new(py, state.game().legal_moves().into_iter().map(|column| column + 1)),
            State::Isola(state) => {
                // Hundreds of turns share a few dozen squares.
                let shape = state.game().shape();
                let squares =
                    shape.all().map(|square| convert::square(py, shape.point(square))).collect::<PyResult<Vec<_>>>()?;
                let pair = |turn: isola::Turn| (&squares[usize::from(turn.step)], &squares[usize::from(turn.cross)]);
                PyList::new(py, state.game().legal_moves().into_iter().map(pair))
            }
        }
    }

    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        list(py, either!(&self.state, state => state.game().played()).into_iter().map(|(_, named)| named))
    }

    /// The seat to move and the winner's seat, each from 0.
    fn standing(&self) -> (Option<usize>, Option<usize>) {
        match either!(&self.state, state => state.game().standing()) {
            Standing::ToMove(seat) => (Some(seat), None),
            Standing::WonBy(seat) => (None, Some(seat)),
            Standing::Drawn => (None, None),
        }
    }

    fn size(&self) -> Vec<usize> {
        either!(&self.state, state => state.game().size())
    }

    fn players(&self) -> usize {
        either!(&self.state, state => state.game().players())
    }

    /// Signed bytes: rows from the bottom, and in 3-D layer by layer.
    fn cells(&self) -> Vec<u8> {
        match &self.state {
            State::Isola(state) => {
                let value = |square| match state.game().cell(square) {
                    isola::Cell::Empty => 0,
                    isola::Cell::Crossed => BLOCKED.cast_unsigned(),
                    isola::Cell::Piece(player) => player.0 + 1,
                };
                state.game().shape().all().map(value).collect()
            }
            State::Connect4(state) => {
                let grid = state.game().board().grid();
                let value = |number| match grid[(number % grid.width(), number / grid.width())] {
                    connect4::Cell::Empty => 0,
                    connect4::Cell::Wall => BLOCKED.cast_unsigned(),
                    connect4::Cell::Piece(player) => player,
                };
                (0..grid.width() * grid.height()).map(value).collect()
            }
        }
    }

    fn state(&self) -> String {
        json::text(&either!(&self.state, state => state.state(&Options::default())))
    }

    fn picture(&self) -> Vec<String> {
        either!(&self.state, state => state.game().picture())
    }

    fn fen(&self) -> PyResult<String> {
        Ok(either!(&self.state, state => state.game().fen(&[]))?)
    }

    fn text(&self, format: Option<&str>) -> PyResult<String> {
        use isola::file::Format::{Facts, Flat, Rows, Tuples};
        Ok(match (&self.state, format) {
            (state, Some("game")) => {
                either!(state, state => record::write(kind(state), &state.record(&Options::default())))
            }
            (state, None | Some("board")) => either!(state, state => state.game().write()),
            (State::Isola(state), Some(name)) => {
                let formats = [("tuples", Tuples), ("flat", Flat), ("rows", Rows), ("facts", Facts)];
                let unknown = || error!(Syntax, "a format is tuples, flat, rows, facts or game, not {}", quoted(name));
                isola::file::write(state.game(), formats.iter().find(|format| format.0 == name).ok_or_else(unknown)?.1)
            }
            (State::Connect4(_), Some(name)) => Err(error!(Syntax, "a format is board or game, not {}", quoted(name)))?,
        })
    }

    fn crosses(&self, step: &Bound<PyAny>) -> PyResult<String> {
        let game = self.state.isola()?.game();
        game.require_unfinished()?;
        Ok(json::text(&game.points(game.crosses_after(game.legal_step(convert::point(step)?)?))))
    }

    /// The answers to the three queries that take no search.
    fn queries(&self) -> PyResult<String> {
        let (game, signal) = (self.connect4()?.game(), Signal::default());
        let queries = [Query::ColumnsAndPlayers, Query::NotStackedTeammates, Query::NotDiagonalTeammates];
        Ok(json::text(
            &queries
                .into_iter()
                .map(|query| answer_query(game, query, &signal, &|_| ()))
                .collect::<Result<Vec<_>>>()?,
        ))
    }
}
