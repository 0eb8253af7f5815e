//! What the engine answers, and what it reports on the way. These types are the JSON replies too, and their
//! comments are the descriptions in `docs/replies.schema.json`.

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::game::GameKind;
use super::notation::{ByPlayer, Large, NamedMove, PlayerName};
use crate::board::Point;
use crate::search::{Level, Verdict};

/// Gives each type its JSON form and, in tests, its schema.
macro_rules! json_types {
    ($($type:item)+) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        $type
    )+};
}

fn yes<S: Serializer>(out: S) -> Result<S::Ok, S::Error> {
    out.serialize_bool(true)
}

json_types! {
    #[serde(untagged)]
    pub enum Reply {
        /// A command with nothing to report.
        #[cfg_attr(test, schemars(extend("maxProperties" = 1)))]
        Done {},
        Started(Started),
        Moved(Moved),
        Replayed(Replayed),
        State(Box<State>),
        /// `moves`: every legal move.
        Moves {
            #[serde(rename = "move")]
            moves: Vec<NamedMove>,
        },
        /// `options` and `crosses`.
        Squares { squares: Vec<Point> },
        /// `show`, `history` and `help`: the lines of the text reply.
        Lines { lines: Vec<String> },
        Fen { fen: String },
        /// `export`: what `save` would write.
        Text { text: String },
        /// `perft`.
        Nodes { nodes: Large<u128> },
        /// A `perft` or `puzzle` that was cut short.
        Stopped { stopped: bool },
        Chosen(Chosen),
        Solution(Solution),
        /// `c4 analyze`: each playable column.
        Columns { column: Vec<ColumnScore> },
        /// `analyze`: the best moves, best first.
        Analysis { lines: Vec<Line> },
        Review(Review),
        Answer(Answer),
    }

    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum Status {
        Turn(PlayerName),
        Winner(PlayerName),
        #[serde(serialize_with = "yes")]
        #[cfg_attr(test, schemars(with = "bool"))]
        Draw,
    }

    pub struct Header {
        pub game: GameKind,
        /// Width, height and, in 3-D, depth.
        pub size: Vec<usize>,
        pub players: usize,
    }

    /// `newgame`, `c4 new`, `c4 load` and `c4 import`.
    pub struct Started {
        #[serde(flatten)]
        pub header: Header,
        /// Isola only, like `seed`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub first: Option<PlayerName>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub seed: Option<Large<u64>>,
        #[serde(flatten)]
        pub status: Status,
    }

    /// A move, `status`, and any other command that changes the position.
    pub struct Moved {
        /// The players that an Isola turn put out, in turn order.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub out: Option<Vec<PlayerName>>,
        #[serde(flatten)]
        pub status: Status,
    }

    /// `c4 replay`.
    pub struct Replayed {
        /// Places in the file's list, from 1.
        pub skipped: Vec<usize>,
        pub played: usize,
        #[serde(flatten)]
        pub status: Status,
    }

    /// `state`: all that a GUI draws.
    pub struct State {
        #[serde(flatten)]
        pub header: Header,
        #[serde(flatten)]
        pub status: Status,
        /// The players, in turn order.
        pub names: Vec<PlayerName>,
        pub level: Level,
        /// The moves played.
        pub moves: Vec<NamedMove>,
        /// Who played each of `moves`.
        pub movers: Vec<PlayerName>,
        /// How many moves can be redone.
        pub redo: usize,
        /// Those moves, in order.
        pub ahead: Vec<NamedMove>,
        #[serde(flatten)]
        pub position: Position,
    }

    #[serde(untagged)]
    pub enum Position {
        Isola {
            pieces: ByPlayer<Point>,
            crossed: Vec<Point>,
            /// The squares that cannot be crossed.
            fixed: Vec<Point>,
            /// Everyone who is out, including the last loser of a finished game.
            out: Vec<PlayerName>,
            /// Where the mover may step.
            steps: Vec<Point>,
        },
        Connect4 {
            connect: usize,
            /// The teams of two or more players.
            teams: Vec<Vec<u64>>,
            /// From the top, without the frame: `-` is empty, `x` a wall, and a digit a piece.
            rows: Vec<String>,
            /// The playable columns.
            columns: Vec<usize>,
            /// The row, from the floor, where a piece lands in each of `columns`.
            landing: Vec<usize>,
            /// The winning cells, as column and row.
            line: Vec<[usize; 2]>,
            /// The file's drops that `c4 replay` would play.
            listed: Vec<u64>,
        },
    }

    /// `go` and `hint`. Only `go` has a status.
    pub struct Chosen {
        pub bestmove: NamedMove,
        #[serde(flatten)]
        pub moved: Option<Moved>,
        /// The play expected, from `bestmove` on.
        #[serde(skip)]
        pub pv: Vec<NamedMove>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum Outcome {
        Win,
        Draw,
        Loss,
        Unknown,
    }

    /// `solve`, for the mover.
    pub struct Solution {
        pub result: Outcome,
        /// Connect Four's exact score.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub score: Option<i32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub bestmove: Option<NamedMove>,
    }

    #[derive(Copy)]
    pub struct ColumnScore {
        pub column: usize,
        /// Exact, or null if it was not proved.
        pub score: Option<i32>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum Score {
        /// A guess, for the mover. Only a proved draw is 0.
        Cp(i32),
        /// Proved: the mover wins within this many of its own moves, or loses if it is negative.
        Mate(i32),
    }

    pub struct Line {
        #[serde(rename = "move")]
        pub first: NamedMove,
        pub score: Score,
        /// The play expected, from `move` on.
        pub pv: Vec<NamedMove>,
        /// With three or more in Isola: each player's chance of winning, from 0 to 1.
        #[serde(skip_serializing_if = "ByPlayer::is_empty")]
        pub chances: ByPlayer<f64>,
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    #[serde(rename_all = "lowercase")]
    pub enum Grade {
        Best,
        Good,
        Inaccuracy,
        Mistake,
        Blunder,
    }

    /// Scores and chances are for the player who moved.
    pub struct GradedMove {
        /// From 1.
        pub ply: usize,
        pub player: PlayerName,
        #[serde(rename = "move")]
        pub played: NamedMove,
        pub best: NamedMove,
        /// The score of `best`.
        pub before: Score,
        /// The score of `move`.
        pub after: Score,
        pub grade: Grade,
        /// Whether both scores are proved.
        pub proved: bool,
        /// The expected result of `before` and of `after`, from 0 to 1.
        pub chances: [f64; 2],
        /// The play expected, from `best` on.
        pub pv: Vec<NamedMove>,
    }

    /// `review`. One that was cut short has only the last moves.
    pub struct Review {
        pub moves: Vec<GradedMove>,
        /// From 0 to 100, for each player who has a graded move.
        pub accuracy: ByPlayer<u32>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        pub stopped: bool,
    }

    /// One of the four queries.
    #[derive(Default)]
    pub struct Answer {
        /// The teammates that touch, each as column and row.
        #[serde(rename = "pair", skip_serializing_if = "Option::is_none")]
        pub pairs: Option<Vec<[[usize; 2]; 2]>>,
        #[serde(flatten)]
        pub paths: Option<PathCount>,
        /// Missing if the list of paths was cut short.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub result: Option<bool>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        pub stopped: bool,
    }

    pub struct PathCount {
        /// The length of each shortest path.
        pub drops: usize,
        pub count: Large<BigUint>,
    }

    #[serde(tag = "event", rename_all = "lowercase")]
    pub enum Event {
        Info(Info),
        /// A shortest path of `fewestdrops`, as columns.
        Path { path: Vec<u8> },
        /// Comes before the paths. The reply repeats it.
        #[serde(skip)]
        PathCount(PathCount),
        /// The reply repeats it.
        #[serde(skip)]
        Column(ColumnScore),
    }

    #[serde(untagged)]
    pub enum Info {
        /// A line of a search.
        Line {
            depth: u32,
            /// The most moves that the search looked ahead.
            seldepth: u32,
            /// The line's rank, when more than one is asked for.
            #[serde(skip_serializing_if = "Option::is_none")]
            multipv: Option<usize>,
            score: Score,
            nodes: u64,
            pv: Vec<NamedMove>,
        },
        /// The heartbeat of a long proof.
        Nodes { nodes: u64 },
        /// How many of a review's moves are graded.
        Reviewed { done: usize, total: usize },
    }
}

impl From<Verdict> for Score {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Mate(turns) => Self::Mate(turns),
            Verdict::Draw => Self::Cp(0),
            // Match runners take a score of 0 for a draw, so a guess never says it.
            Verdict::Guess(0) => Self::Cp(1),
            Verdict::Guess(score) => Self::Cp(score),
        }
    }
}

impl Score {
    pub fn is_proved(self) -> bool {
        matches!(self, Self::Mate(_) | Self::Cp(0))
    }
}

/// `cp 12` or `mate -3`.
impl std::fmt::Display for Score {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Cp(score) => write!(out, "cp {score}"),
            Self::Mate(turns) => write!(out, "mate {turns}"),
        }
    }
}

impl Grade {
    pub fn word(self) -> &'static str {
        ["best", "good", "inaccuracy", "mistake", "blunder"][self as usize]
    }
}

impl Outcome {
    pub fn word(self) -> &'static str {
        ["win", "draw", "loss", "unknown"][self as usize]
    }
}

/// A list of two or three coordinates.
impl Serialize for Point {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq([self.x, self.y].into_iter().chain(self.z))
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Random => out.collect_str(self),
            Self::Graded(level) => level.serialize(out),
        }
    }
}
