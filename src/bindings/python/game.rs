//! One game of either kind.

use std::any::Any;
use std::path::PathBuf;

use parking_lot::{Mutex, MutexGuard};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pythonize::pythonize;

use super::convert::{self, BLOCKED, Number};
use super::held::{self, Held};
use super::search::{Search, at_once};
use crate::board::Shape;
use crate::connect4::{self, parse_drops};
use crate::error::{Result, error, quoted, refuse};
use crate::game::{
    self, Action, Cell, Edit, GameKind, History, Opening, Options, ParsedMove, Position, Purpose, Reply, Request,
    Status,
};
use crate::isola::{self, Player};
use crate::protocol::command::{Command, Contents};
use crate::protocol::parse::{LineParser, load_settings, lone_move};
use crate::protocol::source::source;
use crate::protocol::{Executor, record};
use crate::text::{decode, files};

#[pyclass(module = "crossdrop._native")]
pub struct Game {
    pub kind: GameKind,
    /// Python lets any thread look at an object, and a game's tables are not made for that.
    held: Mutex<Box<dyn Held>>,
    /// Counts changes, so that a search can tell whether another thread has moved meanwhile.
    version: u64,
}

impl Game {
    pub fn held(&self) -> MutexGuard<'_, Box<dyn Held>> {
        self.held.lock()
    }

    fn changed(&mut self) -> &mut Box<dyn Held> {
        self.version += 1;
        self.held.get_mut()
    }

    fn act(&mut self, action: &Action) -> PyResult<Reply> {
        Ok(at_once(|call| self.changed().answer(action, call))?)
    }

    fn start_at<P: Position>(&mut self, position: P) {
        if let Some(game) = (&mut **self.changed() as &mut dyn Any).downcast_mut::<game::Game<P>>() {
            game.history = History::new(position);
        }
    }

    fn command(&self, words: &str) -> Result<Command> {
        LineParser::default().parse(&format!("{}{words}", self.kind.prefix())).command
    }

    /// A search gets the game's own tables and generator. Meanwhile other threads and progress functions use a copy.
    fn lend<T>(this: &Bound<Self>, work: impl FnOnce(&mut dyn Held) -> T) -> T {
        let (copy, version) = (this.borrow().held().copy(), this.borrow().version);
        let mut own = std::mem::replace(this.borrow_mut().held.get_mut(), copy);
        let result = work(&mut *own);
        if this.borrow().version == version {
            *this.borrow_mut().changed() = own;
        }
        result
    }

    fn contents(&self, keys: &str, is_record: bool) -> PyResult<String> {
        let question = match self.command(&format!("export {keys}"))? {
            Command::Save(_, Contents::Board(question), _) => question,
            Command::Save(_, Contents::Usual(question), _) if !is_record => question,
            _ => return Ok(record::write(self.kind, &self.held().record_edits(&Options::default()), &[])),
        };
        let reply = at_once(|call| self.held().answer(&Action::Ask(question), call))?;
        Ok(if let Reply::Text { text } = reply { text } else { String::new() })
    }

    fn read_bytes(&mut self, bytes: &[u8], keys: &str) -> Result<()> {
        if bytes.len() as u64 > files::MAX_BOARD_BYTES {
            refuse!(Limit, "the text is longer than {} bytes", files::MAX_BOARD_BYTES);
        }
        let Command::Import(_, settings, _) = self.command(&format!("import {keys} \"\""))? else { return Ok(()) };
        let action = Action::Load(source(self.kind, &decode(bytes), &settings)?);
        at_once(|call| self.changed().answer(&action, call)).map(drop)
    }
}

#[pymethods]
impl Game {
    /// The standard game.
    #[new]
    fn new(is_isola: bool) -> Self {
        let kind = if is_isola { GameKind::Isola } else { GameKind::Connect4 };
        Self { kind, held: held::standard(kind).into(), version: 0 }
    }

    fn copy(&self) -> Self {
        Self { kind: self.kind, held: self.held().copy().into(), version: 0 }
    }

    /// Answers a command of this game, given without `c4`. Here `go` only chooses its move.
    #[pyo3(signature = (words, search=None))]
    fn ask<'py>(this: &Bound<'py, Self>, words: &str, search: Option<&Search>) -> PyResult<Bound<'py, PyAny>> {
        let Command::Engine(Request::Game(_, action)) = this.borrow().command(words)? else {
            return Err(error!(Unknown, "a game cannot be asked {}", quoted(words)).into());
        };
        let (py, usual) = (this.py(), Search::default());
        let run = |game: &mut dyn Held, action| search.unwrap_or(&usual).run(py, |call| game.answer(&action, call));
        let reply = match action {
            Action::Search(request, _) => Self::lend(this, |own| run(own, Action::Search(request, Purpose::Choose))),
            _ if action.limits().is_some() => {
                let mut copy = this.borrow().held().copy();
                copy.swap_tables();
                let reply = run(&mut *copy, action);
                copy.swap_tables();
                reply
            }
            Action::Edit(_) | Action::Redo(_) | Action::Promote(_) | Action::Prune(_) => this.borrow_mut().act(&action),
            _ => at_once(|call| this.borrow().held().answer(&action, call)).map_err(PyErr::from),
        };
        Ok(pythonize(py, &reply?)?)
    }

    /// Returns the winning move.
    fn puzzle<'py>(this: &Bound<'py, Self>, difficulty: Number, seed: Option<Number>) -> PyResult<Bound<'py, PyAny>> {
        let (py, difficulty) = (this.py(), difficulty.0);
        let seed = seed.map_or_else(crate::platform::fresh_seed, |seed| seed.0);
        let answer =
            Self::lend(this, |own| Search::default().run(py, |call| own.new_puzzle(Some(seed), difficulty, call)))?;
        answer.map(|named| convert::named_move(py, named)).transpose()?.into_bound_py_any(py)
    }

    fn play(&mut self, chosen: &Bound<PyAny>) -> PyResult<()> {
        self.act(&Action::Edit(Edit::Play(vec![convert::parsed_move(self.kind, chosen)?]))).map(drop)
    }

    /// All or none.
    fn play_all(&mut self, moves: &Bound<PyAny>) -> PyResult<()> {
        let moves = match (moves.extract::<&str>(), self.kind) {
            (Ok(text), GameKind::Connect4) => parse_drops(text.trim())?.into_iter().map(ParsedMove::Column).collect(),
            (Ok(text), kind) => text.split_whitespace().map(|word| lone_move(kind, word)).collect::<Result<_>>()?,
            (_, kind) => {
                moves.try_iter()?.map(|chosen| convert::parsed_move(kind, &chosen?)).collect::<PyResult<_>>()?
            }
        };
        self.act(&Action::Edit(Edit::Play(moves))).map(drop)
    }

    fn undo(&mut self, count: Number) -> PyResult<()> {
        self.act(&Action::Undo(count.0)).map(drop)
    }

    fn comment(&mut self, text: String) -> PyResult<()> {
        self.act(&Action::Edit(Edit::Comment(text))).map(drop)
    }

    fn parse_move<'py>(&self, chosen: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let parsed = convert::parsed_move(self.kind, chosen)?;
        let named = self.held().check(&parsed)?;
        convert::named_move(chosen.py(), named)
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let reply = at_once(|call| self.held().answer(&Action::Moves, call))?;
        let moves = if let Reply::Moves { moves } = reply { moves } else { Vec::new() };
        moves.into_iter().map(|named| convert::named_move(py, named)).collect()
    }

    /// The seat to move and the winner's seat, each from 0.
    fn standing(&self) -> (Option<usize>, Option<usize>) {
        match self.held().standing().0 {
            Status::Turn(seat) => (Some(seat), None),
            Status::Winner(seat) => (None, Some(seat)),
            Status::Draw => (None, None),
        }
    }

    /// The sides, and the number of players.
    fn extent(&self) -> (Vec<usize>, usize) {
        self.held().extent()
    }

    /// Signed bytes: rows from the bottom, and in 3-D layer by layer.
    fn cells(&self) -> Vec<u8> {
        let value = |cell| match cell {
            Cell::Empty => 0,
            Cell::Blocked => BLOCKED.cast_unsigned(),
            Cell::Piece(player) => player as u8,
        };
        self.held().all_cells().into_iter().map(value).collect()
    }

    fn set_level(&mut self, level: &str) -> PyResult<()> {
        self.changed().set_level(convert::level(level)?);
        Ok(())
    }

    fn reseed(&mut self, seed: Number) -> PyResult<()> {
        Ok(self.changed().reseed(seed.0)?)
    }

    fn set_fen(&mut self, fen: String) -> PyResult<()> {
        self.act(&Action::Edit(Edit::Position(Opening::Fen(fen), Vec::new()))).map(drop)
    }

    /// `cells` are a list in any layout, and are never taken for a list of moves.
    fn set_connect4_cells(&mut self, cells: &str, keys: &str) -> PyResult<()> {
        self.start_at(connect4::file::read_board(cells, &load_settings(keys)?)?);
        Ok(())
    }

    /// Keeps the game's style. `cells` are in the order of [`Self::cells`], and `players` are the mover and those out.
    fn set_isola_cells(
        &mut self,
        size: [u64; 3],
        cells: Vec<i64>,
        players: Vec<String>,
        fixed: Vec<Bound<PyAny>>,
    ) -> PyResult<()> {
        let shape = Shape::new(size[0], size[1], size[2])?;
        let cell = |value| match value {
            0 => Ok(isola::Cell::Empty),
            1..=8 => Ok(isola::Cell::Piece(Player(value as u8 - 1))),
            _ if value == i64::from(BLOCKED) => Ok(isola::Cell::Crossed),
            _ => refuse!(Illegal, "a square holds 0, a player from 1 to 8 or BLOCKED ({BLOCKED}), not {value}"),
        };
        let player = |name: &String| {
            Player::named(name).ok_or_else(|| error!(Illegal, "the players are c, h and 3 to 8, not {}", quoted(name)))
        };
        let (cells, mut out) = (
            cells.into_iter().map(cell).collect::<Result<_>>()?,
            players.iter().map(player).collect::<Result<Vec<_>>>()?,
        );
        let fixed = fixed.iter().map(|square| Ok(shape.square(convert::point(square)?)?)).collect::<PyResult<_>>()?;
        let like = self.held().any_position().downcast_ref().cloned().unwrap_or_else(isola::Game::standard);
        let (style, seats) = (like.rules().style, like.rules().players);
        self.start_at(like.set_up(&isola::Setup { shape, cells, mover: out.remove(0), out, fixed, style, seats })?);
        Ok(())
    }

    /// `keys` are those of `load`, and in `text` and `save` those of `save`.
    fn read(&mut self, contents: &[u8], keys: &str) -> PyResult<()> {
        Ok(self.read_bytes(contents, keys)?)
    }

    fn load(&mut self, path: PathBuf, keys: &str) -> PyResult<()> {
        let bytes = files::read(files::here(), &path, files::MAX_BOARD_BYTES)?;
        Ok(self.read_bytes(&bytes, keys).map_err(|cause| cause.within(files::name(&path)))?)
    }

    fn text(&self, keys: &str) -> PyResult<String> {
        self.contents(keys, false)
    }

    fn save(&self, path: PathBuf, keys: &str) -> PyResult<()> {
        let text = self.contents(keys, Executor::holds_record(files::here(), self.kind, &path))?;
        Ok(files::replace(files::here(), &path, text.as_bytes())?)
    }
}
