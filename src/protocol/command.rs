//! The commands, as the parser understands them.

use std::path::PathBuf;

use crate::board::Point;
use crate::connect4::file::Settings;
use crate::engine::{NewConnect4, NewIsola, Opening, ParsedMove, SearchRequest};
use crate::error::{Error, Result};
use crate::isola::ParsedTurn;
use crate::isola::file::Format;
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
    SetOption { name: String, value: Option<String> },
    Isola(IsolaCommand),
    Connect4(Connect4Command),
    Gui(GuiCommand),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IsolaCommand {
    NewGame(NewIsola),
    Move(ParsedTurn),
    Search { request: Box<SearchRequest>, plays: bool },
    Solve(Box<Limits>),
    Options { around: Option<Point>, nth: Option<u64> },
    Crosses(Point),
    Moves,
    Perft(u64),
    Status,
    Undo(u64),
    History,
    Show,
    Position(Opening, Vec<ParsedMove>),
    Fen,
    Load(PathBuf),
    Save(Format, PathBuf),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Connect4Command {
    New(Box<NewConnect4>),
    Load(Box<Settings>, PathBuf),
    Drop(Vec<u64>),
    Position(Vec<u64>),
    Undo(u64),
    Status,
    Replay,
    Show,
    Fen,
    Save(PathBuf),
    Perft(u64),
    Query(Query),
    Solve { limits: Box<Limits>, weak: bool },
    Analyze(Box<Limits>),
    Search { request: Box<SearchRequest>, plays: bool },
}

/// The second handout's four questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    ColumnsAndPlayers,
    NotStackedTeammates,
    NotDiagonalTeammates,
    FewestDrops { player: u64, limit: Option<u64> },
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
            Self::Isola(IsolaCommand::Search { request, .. })
            | Self::Connect4(Connect4Command::Search { request, .. })
            | Self::Gui(GuiCommand::Go { request, .. }) => Some(request.limits),
            Self::Isola(IsolaCommand::Solve(limits))
            | Self::Connect4(Connect4Command::Solve { limits, .. } | Connect4Command::Analyze(limits)) => {
                Some(**limits)
            }
            Self::Isola(IsolaCommand::Perft(_))
            | Self::Connect4(Connect4Command::Perft(_) | Connect4Command::Query(Query::FewestDrops { .. })) => {
                Some(Limits::default())
            }
            _ => None,
        }
    }

    /// Whether a long command is known to end at once, so that a worker would only slow it down.
    pub fn is_instant(&self) -> bool {
        match self {
            Self::Isola(IsolaCommand::Search { request, .. })
            | Self::Connect4(Connect4Command::Search { request, .. }) => {
                request.random && !request.limits.is_open_ended()
            }
            Self::Isola(IsolaCommand::Perft(depth)) | Self::Connect4(Connect4Command::Perft(depth)) => *depth <= 1,
            _ => false,
        }
    }

    pub fn names_a_file(&self) -> bool {
        match self {
            Self::SetOption { name, .. } => name.to_ascii_lowercase().ends_with("file"),
            Self::Isola(command) => matches!(command, IsolaCommand::Load(_) | IsolaCommand::Save(..)),
            Self::Connect4(command) => matches!(command, Connect4Command::Load(..) | Connect4Command::Save(_)),
            _ => false,
        }
    }
}
