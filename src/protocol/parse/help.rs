//! The list of commands, for `help`, suggestions and completion.

use std::sync::LazyLock;

use super::games::{Entry, entries};
use crate::error::{Error, Result, error, quoted};
use crate::game::GameKind;
use crate::text::suggestion;

/// The name, arguments and job of each command that is no game's.
const GENERAL: [(&str, &str, &str); 7] = [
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

/// Each command's name, and its line of help.
static LINES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let line = |name: String, arguments: &str, job: &str| {
        let line = format!("{} - {job}", format!("{name} {arguments}").trim_end());
        (name, line)
    };
    let of_game = |game: GameKind| {
        let keys = Vec::from_iter(game.keys().iter().map(|key| format!("[{}={}]", key.name, key.usage()))).join(" ");
        entries(game).map(move |Entry { name, arguments, job, .. }| {
            line(game.prefix().to_owned() + name, &arguments.replace("KEYS", &keys), &job.replace("MOVE", game.noun()))
        })
    };
    let general = GENERAL.map(|(name, arguments, job)| line(name.into(), arguments, job));
    of_game(GameKind::Isola).chain(of_game(GameKind::Connect4)).chain(general).collect()
});

pub fn names() -> impl Iterator<Item = &'static str> {
    LINES.iter().map(|(name, _)| name.as_str())
}

pub(super) fn unknown_command(typed: &str) -> Error {
    let hints =
        [suggestion(typed, names().chain(["ucinewgame", "uginewgame"])), suggestion(&format!("c4 {typed}"), names())];
    let hint = hints.into_iter().find(|hint| !hint.is_empty()).unwrap_or_else(|| "; 'help' lists them".into());
    error!(Unknown, "no command {}{hint}", quoted(typed))
}

/// Describes the commands that `topic` names: all, those of `c4`, or one.
pub fn describe(topic: &str) -> Result<Vec<String>> {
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
    Ok(LINES.iter().filter(|(name, _)| is_wanted(name)).map(|(_, line)| line.clone()).collect())
}
