//! What the engine can be asked.

use super::game::GameKind;
use super::notation::ParsedMove;
use super::options::Setting;
use crate::board::Point;
use crate::connect4::Teams;
use crate::connect4::file::Settings;
use crate::isola::Player;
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
    Isola(IsolaQuestion),
    Connect4(Connect4Question),
}

/// What either game can be asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Edit(Edit),
    Load(Source),
    Undo(u64),
    Redo(u64),
    Status,
    State,
    Moves,
    Show,
    Fen,
    Perft(u64),
    Search(Box<SearchRequest>, Purpose),
    /// This many of the best lines.
    Analyze(Box<Limits>, usize),
    Review(Box<Limits>),
    Puzzle {
        seed: Option<u64>,
        difficulty: usize,
    },
}

/// A set-up or a move: all that a record may hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    New(Box<NewGame>),
    Position(Opening, Vec<ParsedMove>),
    /// The text of a board file.
    Board(String, Box<Settings>),
    /// All or none.
    Play(Vec<ParsedMove>),
    /// Up to this many of the drops that a Connect Four file listed.
    Replay(u64),
}

impl Edit {
    pub fn is_set_up(&self) -> bool {
        !matches!(self, Self::Play(_) | Self::Replay(_))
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewGame {
    pub variation: Variation,
    pub seed: Option<u64>,
    pub level: Option<Level>,
}

/// In both games a `first` of `None` is tossed for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variation {
    Isola { size: [u64; 3], players: u64, first: Option<Player>, fixed_homes: bool },
    Connect4 { size: [u64; 2], players: u64, first: Option<u64>, connect: u64, teams: Teams },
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IsolaQuestion {
    Solve(Box<Limits>),
    Options { around: Option<Point>, nth: Option<u64> },
    Crosses(Point),
    File(Format),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Connect4Question {
    Solve {
        limits: Box<Limits>,
        weak: bool,
    },
    /// Each column's exact score.
    Columns(Box<Limits>),
    Query(Query),
    File,
}

/// The second handout's four questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    ColumnsAndPlayers,
    NotStackedTeammates,
    NotDiagonalTeammates,
    FewestDrops { player: u64, limit: Option<u64> },
}

impl Request {
    /// The limits of a request that its signal can cut short. Such a request needs a search thread's stack.
    pub fn limits(&self) -> Option<Limits> {
        match self {
            Self::Game(_, Action::Search(request, _)) => Some(request.limits),
            Self::Game(_, Action::Analyze(limits, _) | Action::Review(limits))
            | Self::Isola(IsolaQuestion::Solve(limits))
            | Self::Connect4(Connect4Question::Solve { limits, .. } | Connect4Question::Columns(limits)) => {
                Some(**limits)
            }
            Self::Game(_, Action::Perft(_) | Action::Puzzle { .. })
            | Self::Connect4(Connect4Question::Query(Query::FewestDrops { .. })) => Some(Limits::default()),
            _ => None,
        }
    }

    /// Whether a long request is known to end at once, so that a worker would only slow it down.
    pub fn is_instant(&self) -> bool {
        match self {
            Self::Game(_, Action::Search(request, _)) => request.random && !request.limits.is_open_ended(),
            Self::Game(_, Action::Perft(depth)) => *depth <= 1,
            _ => false,
        }
    }
}
