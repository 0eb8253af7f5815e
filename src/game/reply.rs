//! What the engine answers, and what it reports on the way. These types are the JSON replies too, and their
//! comments are the descriptions in `docs/replies.schema.json`.

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::kind::GameKind;
use super::notation::{ByName, Large, NamedMove, PlayerName, json_types};
use super::results::{GradedMove, Line, Review, Score, Solution, Status, Tree};
use crate::board::Point;
use crate::search::Level;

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
        Detected { game: GameKind },
        /// `export`: what `save` would write.
        Text { text: String },
        /// `perft`.
        Nodes { nodes: Large<u128> },
        /// A `perft` or `puzzle` that was cut short.
        Stopped { stopped: bool },
        Chosen(Chosen),
        Solution(Solution<NamedMove>),
        /// `c4 analyze`: each playable column.
        Columns { column: Vec<ColumnScore> },
        /// `analyze`: the best moves, best first.
        Analysis { lines: Vec<Line<NamedMove>> },
        Review(Review<NamedMove>),
        /// `why`.
        Why(Box<GradedMove<NamedMove>>),
        /// `c4 threats`.
        Threats { threats: Vec<Threat> },
        /// `room`: each player who is still in.
        Rooms { rooms: Vec<Room> },
        Tree(Tree<NamedMove>),
        /// `keys`.
        Keys { keys: Vec<KeyDescription> },
        Answer(Answer),
    }

    /// A key of `newgame` or `c4 new`.
    pub struct KeyDescription {
        pub name: &'static str,
        /// `size`, `number`, `choice`, `player`, `teams`, `seed` or `level`.
        pub kind: &'static str,
        pub default: Option<&'static str>,
        /// The words of a choice.
        pub values: &'static [&'static str],
        /// With `max`, the range of a number, or how many sides a size has.
        pub min: Option<usize>,
        pub max: Option<usize>,
        pub help: &'static str,
    }

    pub struct Header {
        pub game: GameKind,
        /// Width, height and, in 3-D, depth.
        pub size: Vec<usize>,
        pub players: usize,
        /// The rules that are not the usual ones.
        #[serde(flatten)]
        #[cfg_attr(test, schemars(schema_with = "super::keys::heading_schema"))]
        pub rules: ByName<&'static str, String>,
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
        pub status: Status<PlayerName>,
    }

    /// A move, `status`, and any other command that changes the position.
    pub struct Moved {
        /// The players that an Isola turn put out, in turn order.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub out: Option<Vec<PlayerName>>,
        #[serde(flatten)]
        pub status: Status<PlayerName>,
    }

    /// `c4 replay`.
    pub struct Replayed {
        /// Places in the file's list, from 1.
        pub skipped: Vec<usize>,
        pub played: usize,
        #[serde(flatten)]
        pub status: Status<PlayerName>,
    }

    /// `state`: all that a GUI draws.
    pub struct State {
        #[serde(flatten)]
        pub header: Header,
        #[serde(flatten)]
        pub status: Status<PlayerName>,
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
        pub board: Board,
        /// The current node of the tree.
        pub at: usize,
        /// The keys of a new game under the same rules.
        pub keys: ByName<&'static str, String>,
    }

    #[serde(untagged)]
    pub enum Board {
        Isola {
            pieces: ByName<PlayerName, Point>,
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
    pub struct ColumnScore {
        pub column: usize,
        /// Exact, or null if it was not proved.
        pub score: Option<i32>,
    }

    /// An empty cell that a drop can still reach, and that would complete a player's line.
    pub struct Threat {
        pub player: usize,
        pub column: usize,
        pub row: usize,
    }

    /// The empty squares that a player could reach if nobody else moved and nothing more were crossed.
    pub struct Room {
        pub player: PlayerName,
        pub count: usize,
        pub squares: Vec<Point>,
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
