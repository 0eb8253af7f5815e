//! The list of commands, for `help`, suggestions and completion.

use crate::error::{Error, Result, error, quoted};
use crate::text::suggestion;

/// Each command's name, arguments and job.
const COMMANDS: &[(&str, &str, &str)] = &[
    (
        "newgame",
        "[first=PLAYER|random] [size=7|WxH|WxHxD] [players=2..8] [seed=N] [level=random|1..10] [homes=crossable|fixed]",
        "starts an Isola game",
    ),
    ("move", "SQUARE cross SQUARE", "plays a turn, as in: move 5 2 cross 4 6"),
    (
        "go",
        "[random] [level N] [depth N] [nodes N] [movetime MS] [infinite] [wtime MS btime MS ...]",
        "chooses a turn and plays it",
    ),
    ("hint", "[as go]", "chooses a turn and plays nothing"),
    ("solve", "[nodes N] [movetime MS] [infinite]", "proves a win or a loss for the mover"),
    ("analyze", "[depth N] [nodes N] [movetime MS] [infinite] [lines 3]", "scores the best turns"),
    ("review", "[depth N] [nodes N] [movetime MS]", "grades every turn played"),
    ("puzzle", "[seed=N] [difficulty=1..5]", "sets up a position with exactly one winning turn"),
    ("options", "[SQUARE] [nth=N]", "lists a square's empty neighbours, by default the mover's"),
    ("crosses", "SQUARE", "lists what the mover may cross after stepping there"),
    ("moves", "", "lists every legal turn"),
    ("perft", "N", "counts the sequences of N turns"),
    ("status", "", "says whose turn it is, or who has won"),
    ("undo", "[N]", "takes back turns"),
    ("redo", "[N]", "plays turns again that were taken back"),
    ("state", "", "gives all that a GUI draws"),
    ("history", "", "prints commands that replay the game"),
    ("show", "", "draws the board"),
    ("position", "startpos|fen FEN [moves d1d2,d2d6 ...]", "sets up a position"),
    ("fen", "", "prints the position as a FEN"),
    ("load", "FILE", "reads a record, or a board in any of the four Prolog formats"),
    ("save", "[format=tuples|flat|rows|facts|game] FILE", "writes the board as Prolog facts, or the game as a record"),
    ("import", "STRING", "loads a file's text, given as a JSON string"),
    ("export", "[as save]", "prints what save would write, as a JSON string"),
    (
        "c4 new",
        "[size=7x6] [players=2] [connect=4] [teams=parity|1+3,2+4] [first=1|random] [seed=N] [level=random|1..10]",
        "starts a Connect Four game",
    ),
    (
        "c4 load",
        "[players=N] [connect=N] [teams=...] [turn=N] [size=WxH] [layout=rows|rows-up|columns|planes] FILE",
        "reads a record, or a board and its list of drops",
    ),
    ("c4 drop", "COLUMN...", "drops pieces"),
    ("c4 position", "[4453] | fen FEN [moves ...]", "empties the board and drops these, or sets up a position"),
    ("c4 replay", "[N]", "plays the file's list of drops"),
    ("c4 undo", "[N]", "takes back drops"),
    ("c4 status", "", "says whose turn it is, or how the game ended"),
    ("c4 redo", "[N]", "plays drops again that were taken back"),
    ("c4 state", "", "gives all that a GUI draws"),
    ("c4 moves", "", "lists the playable columns"),
    ("c4 history", "", "prints commands that replay the game"),
    ("c4 show", "", "prints the rows"),
    ("c4 fen", "", "prints the position as a cfour FEN"),
    ("c4 save", "[format=board|game] FILE", "writes the board, or the game as a record"),
    ("c4 import", "[as c4 load] STRING", "loads a file's text, given as a JSON string"),
    ("c4 export", "[as c4 save]", "prints what c4 save would write, as a JSON string"),
    ("c4 perft", "N", "counts the sequences of N drops"),
    ("c4 columnsandplayers", "", "asks whether the counts of columns and players are both odd or both even"),
    ("c4 notstackedteammates", "", "asks whether no teammates touch vertically"),
    ("c4 notdiagonalteammates", "", "asks whether no teammates touch diagonally"),
    ("c4 fewestdrops", "[player=1] [limit=N]", "lists the shortest wins when only that player drops"),
    ("c4 solve", "[weak] [nodes N] [movetime MS] [infinite]", "proves the mover's score"),
    (
        "c4 analyze",
        "[nodes N] [movetime MS] [infinite] [lines N]",
        "proves each column's score, or scores the best lines",
    ),
    ("c4 review", "[depth N] [nodes N] [movetime MS]", "grades every drop played"),
    ("c4 puzzle", "[seed=N] [difficulty=1..5]", "sets up a position with exactly one winning drop"),
    ("c4 go", "[as go]", "chooses a column and plays it"),
    ("c4 hint", "[as go]", "chooses a column and plays nothing"),
    (
        "setoption",
        "name NAME [value VALUE]",
        "sets Hash, Threads, Level, OwnBook, Info, Format or another option that uci lists",
    ),
    ("isready", "", "answers readyok"),
    ("stop", "", "cuts short the last long command"),
    ("quit", "", "ends the run once earlier work is done"),
    ("help", "[COMMAND]", "lists the commands"),
    ("uci", "", "switches to UCI, with ucinewgame and ponderhit"),
    ("ugi", "", "switches to UGI, with uginewgame and query"),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|&(name, ..)| name)
}

pub(super) fn unknown_command(typed: &str) -> Error {
    let hints =
        [suggestion(typed, names().chain(["ucinewgame", "uginewgame"])), suggestion(&format!("c4 {typed}"), names())];
    let hint = hints.into_iter().find(|hint| !hint.is_empty()).unwrap_or_else(|| "; 'help' lists them".into());
    error!(Unknown, "no command {}{hint}", quoted(typed))
}

/// Describes the commands that `topic` names: all, those of `c4`, or one.
pub(super) fn describe(topic: &str) -> Result<Vec<String>> {
    let has = |wanted: &str| names().any(|name| name == wanted);
    let prefixed = format!("c4 {topic}");
    let is_wanted = |name: &str| {
        topic.is_empty()
            || name == topic
            || (topic == "c4" && name.starts_with("c4"))
            || (name == prefixed && !has(topic))
    };
    if !names().any(is_wanted) {
        return Err(unknown_command(topic));
    }
    let line =
        |(name, arguments, job): &(&str, &str, &str)| format!("{} - {job}", format!("{name} {arguments}").trim_end());
    Ok(COMMANDS.iter().filter(|(name, ..)| is_wanted(name)).map(line).collect())
}
