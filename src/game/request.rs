//! What the engine can be asked.

use super::keys::NewGame;
use super::kind::GameKind;
use super::notation::ParsedMove;
use super::options::Setting;
use crate::board::Point;
use crate::connect4::file::Settings;
use crate::isola::file::Format;
use crate::search::{Level, Limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Set(Setting),
    /// Sets up the start of the game that `UCI_Variant` names, and clears what searches remember.
    StartVariant,
    /// A GUI's `position`, where the start is the variant's.
    VariantPosition(Opening, Vec<ParsedMove>),
    Game(GameKind, Action),
}

/// What either game can be asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Edit(Edit),
    Load(Source),
    Undo(u64),
    Redo(u64),
    Promote(u64),
    Prune(u64),
    Tree,
    Status,
    State,
    Keys,
    Moves,
    Show,
    Fen,
    Perft(u64),
    Search(Box<SearchRequest>, Purpose),
    /// A `weak` proof need not say how soon the result comes.
    Solve {
        limits: Box<Limits>,
        weak: bool,
    },
    /// This many of the best lines.
    Analyze(Box<Limits>, usize),
    Review(Box<Limits>),
    /// With no move, the last one played.
    Why(Option<ParsedMove>, Box<Limits>),
    Puzzle {
        seed: Option<u64>,
        difficulty: u64,
    },
    Ask(Question),
}

/// A set-up, a move or a side line: all that a record may hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    New(NewGame),
    Position(Opening, Vec<ParsedMove>),
    /// The text of a board file.
    Board(String, Box<Settings>),
    /// All or none.
    Play(Vec<ParsedMove>),
    /// Up to this many of the drops that a Connect Four file listed.
    Replay(u64),
    Goto(u64),
    Comment(String),
}

impl Edit {
    pub fn is_set_up(&self) -> bool {
        matches!(self, Self::New(_) | Self::Position(..) | Self::Board(..))
    }
}

/// What a file held.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Board(String, Box<Settings>),
    /// Edits with their line numbers.
    Record(Vec<(usize, Edit)>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opening {
    Start,
    Fen(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SearchRequest {
    pub limits: Limits,
    pub random: bool,
    /// In place of the game's level.
    pub level: Option<Level>,
    /// The moves to choose from; empty for all.
    pub only: Vec<ParsedMove>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Play,
    /// As `Play`, but the caller makes the move.
    Choose,
    /// Leaves no trace on later play.
    Hint,
}

/// What only one of the games can be asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Options {
        around: Option<Point>,
        nth: Option<u64>,
    },
    Crosses(Point),
    Room,
    IsolaFile(Format),
    /// Each column's exact score.
    Columns(Box<Limits>),
    Query(Query),
    Threats,
    Connect4File,
}

/// The second handout's four questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    ColumnsAndPlayers,
    NotStackedTeammates,
    NotDiagonalTeammates,
    FewestDrops { player: u64, limit: Option<u64> },
}

impl Action {
    /// The limits of an action that its signal can cut short. Such an action needs a search thread's stack.
    /// No arm here is a wildcard, so that a new action cannot be forgotten.
    pub fn limits(&self) -> Option<Limits> {
        use Question::{Columns, Connect4File, Crosses, IsolaFile, Options, Room, Threats};
        match self {
            Self::Search(request, _) => Some(request.limits),
            Self::Solve { limits, .. } | Self::Analyze(limits, _) | Self::Review(limits) => Some(**limits),
            Self::Why(_, limits) | Self::Ask(Columns(limits)) => Some(**limits),
            Self::Perft(_) | Self::Puzzle { .. } => Some(Limits::default()),
            Self::Ask(Question::Query(query)) => matches!(query, Query::FewestDrops { .. }).then(Limits::default),
            Self::Edit(_) | Self::Load(_) | Self::Undo(_) | Self::Redo(_) | Self::Promote(_) | Self::Prune(_) => None,
            Self::Tree | Self::Status | Self::State | Self::Keys | Self::Moves | Self::Show | Self::Fen => None,
            Self::Ask(Options { .. } | Crosses(_) | IsolaFile(_) | Connect4File | Room | Threats) => None,
        }
    }

    /// Whether a long action is known to end at once, so that a worker would only slow it down.
    pub fn is_instant(&self) -> bool {
        match self {
            Self::Search(request, _) => request.random && !request.limits.is_open_ended(),
            Self::Perft(depth) => *depth <= 1,
            _ => false,
        }
    }
}
