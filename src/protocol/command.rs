//! The commands, as the parser understands them.

use std::path::PathBuf;

use crate::connect4::file::Settings;
use crate::error::{Error, Result};
use crate::game::{self, GameKind, Opening, ParsedMove, Question, SearchRequest};
use crate::search::Limits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Native,
    Uci,
    Ugi,
}

/// One line's command, or why it has none, and the dialect whose rules its reply follows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub command: Result<Command>,
    pub dialect: Dialect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Help(String),
    IsReady,
    Stop,
    Quit,
    /// All that the engine answers by itself.
    Engine(game::Request),
    Prefer(Preference),
    BookFile(Option<PathBuf>),
    Load(GameKind, Box<Settings>, PathBuf),
    Import(GameKind, Box<Settings>, String),
    /// Asks which game a text holds.
    Detect(String),
    /// With no path, this is `export`.
    Save(GameKind, Contents, Option<PathBuf>),
    History(GameKind),
    Gui(GuiCommand),
}

/// An option that changes only what is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Info(bool),
    InfoTime(bool),
    Ponder(bool),
    Json(bool),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    Record,
    /// The question that gives the file's text.
    Board(Question),
    /// No format was named: this board, unless the file is already a record of the game.
    Usual(Question),
}

/// The commands that only UCI and UGI have, or that mean something else there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GuiCommand {
    Handshake,
    NewGame,
    /// One that cannot be read still counts: the next `go` must not search the old position.
    Position(Result<(Opening, Vec<ParsedMove>)>),
    /// Every `go` gets a `bestmove`, so words that cannot be read are reported and passed over.
    Go {
        request: Box<SearchRequest>,
        ignored: Option<Error>,
    },
    PonderHit,
    Query(GuiQuery),
    /// `debug` and `register`, which need nothing done.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuiQuery {
    FirstPlayersTurn,
    GameOver,
    Result,
}

impl Command {
    /// The limits of a command that `stop` can cut short. Such a command runs on a worker.
    pub fn limits(&self) -> Option<Limits> {
        match self {
            Self::Engine(game::Request::Game(_, action)) => action.limits(),
            Self::Gui(GuiCommand::Go { request, .. }) => Some(request.limits),
            _ => None,
        }
    }

    /// Whether a long command is known to end at once, so that a worker would only slow it down.
    pub fn is_instant(&self) -> bool {
        matches!(self, Self::Engine(game::Request::Game(_, action)) if action.is_instant())
    }

    pub fn names_a_file(&self) -> bool {
        matches!(self, Self::BookFile(Some(_)) | Self::Load(..) | Self::Save(.., Some(_)))
    }
}
