//! Game records: the commands of `history`, under a comment with a version.

use super::command::Command;
use super::parse::{LineParser, content};
use crate::error::{Result, error, quoted, refuse};
use crate::game::{Action, Edit, GameKind, Opening, ParsedMove, Request, json_string};
use crate::text::{decode, plain_character};

const HEADER: &str = "# crossdrop game";
/// The second adds side lines and comments, and is written only for a game that has some.
const VERSIONS: [&str; 2] = ["version=1", "version=2"];
/// Starts the note that lists the players that people play.
pub const HUMANS_NOTE: &str = "Humans: ";
/// A new game, a board, and a position on that. Set-ups can be slow, so more are refused.
const MAX_SET_UPS: usize = 3;

/// `notes` go under the header, and each must be one line.
pub fn write(game: GameKind, edits: &[Edit], notes: &[String]) -> String {
    let version = VERSIONS[usize::from(edits.iter().any(|edit| matches!(edit, Edit::Goto(_) | Edit::Comment(_))))];
    let notes: String = notes.iter().map(|note| format!("# {note}\n")).collect();
    format!("{HEADER} {version}\n{notes}{}\n", commands(game, edits).join("\n"))
}

/// A record's lines that start with `#`, other than its header.
#[cfg(feature = "cli")]
pub fn notes(text: &str) -> Vec<&str> {
    let comments = text.lines().map(str::trim).filter(|line| !line.starts_with(HEADER));
    comments.filter_map(|line| Some(line.strip_prefix("# ")?.trim())).collect()
}

pub fn commands(game: GameKind, edits: &[Edit]) -> Vec<String> {
    let list = |moves: &[ParsedMove]| moves.iter().map(spelling).collect::<Vec<_>>().join(" ");
    let (prefix, [start, play]) = (game.prefix(), game.verbs());
    let command = |edit: &Edit| match edit {
        Edit::New(new) => format!("{start} {new}"),
        Edit::Position(opening, moves) => {
            let opening = if let Opening::Fen(fen) = opening { format!("fen {fen}") } else { "startpos".into() };
            let moves = if moves.is_empty() { String::new() } else { format!(" moves {}", list(moves)) };
            format!("{prefix}position {opening}{moves}")
        }
        Edit::Board(text, _) => format!("{prefix}import {}", json_string(text)),
        Edit::Play(moves) => format!("{play} {}", list(moves)),
        Edit::Replay(count) => format!("c4 replay {count}"),
        Edit::Goto(id) => format!("{prefix}goto {id}"),
        Edit::Comment(text) => format!("{prefix}comment {}", json_string(text)),
    };
    edits.iter().map(command).collect()
}

fn spelling(parsed: &ParsedMove) -> String {
    match parsed {
        ParsedMove::Turn(turn) => format!("{} cross {}", turn.step.joined(' '), turn.cross.joined(' ')),
        ParsedMove::Step(step) => step.joined(' ').to_string(),
        ParsedMove::Column(column) => column.to_string(),
        ParsedMove::Drop(cell) => cell.x.to_string(),
    }
}

type Edits = Vec<(usize, Edit)>;

/// `None` unless the text has a record's header, or starts with a set-up command as the reply to `history` does.
pub(super) fn read(text: &str) -> Result<Option<(GameKind, Edits)>> {
    let plain: String = text.split_inclusive('\n').map(plain_line).collect();
    let lines = || (1..).zip(plain.lines());
    let mut has_header = false;
    for (number, line) in lines().take_while(|(_, line)| content(line).is_none()) {
        let words = line.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
        match words.strip_prefix(HEADER).map(str::trim) {
            Some(version) if VERSIONS.contains(&version) => has_header = true,
            Some(other) if other.starts_with("version") => {
                let cause =
                    error!(File, "the record has format {}, and this release reads versions 1 and 2", quoted(other));
                return Err(cause.on_line(number));
            }
            _ => {}
        }
    }
    // A pasted reply still has its `ok`.
    let mut commands = lines()
        .filter_map(|(number, line)| Some((number, content(line)?)))
        .filter(|(_, line)| *line != "ok")
        .peekable();
    if !has_header && !commands.peek().is_some_and(|(_, line)| starts_a_game(line)) {
        return Ok(None);
    }
    let (mut kind, mut edits) = (None, Edits::new());
    for (number, line) in commands {
        let (game, edit) = edit(line).map_err(|cause| cause.on_line(number))?;
        let comes_late = edits.len() >= MAX_SET_UPS || edits.iter().any(|(_, earlier)| !earlier.is_set_up());
        if *kind.get_or_insert(game) != game || (edit.is_set_up() && comes_late) {
            return Err(error!(File, "a second game; a record holds one").on_line(number));
        }
        if edits.is_empty() && !edit.is_set_up() {
            return Err(error!(File, "a move comes before the set-up").on_line(number));
        }
        edits.push((number, edit));
    }
    let game = kind.ok_or_else(|| error!(File, "the record holds no game; is it cut off?").on_line(lines().count()))?;
    Ok(Some((game, edits)))
}

/// Undoes a word processor's changes, but not in a comment, where such characters are the writer's own.
fn plain_line(line: &str) -> String {
    let is_comment = line.split_whitespace().take(2).any(|word| word.eq_ignore_ascii_case("comment"));
    if is_comment { line.into() } else { line.chars().filter_map(plain_character).collect() }
}

fn starts_a_game(line: &str) -> bool {
    let words: Vec<String> = line.split_whitespace().take(2).map(str::to_ascii_lowercase).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    matches!(words[..], ["newgame", ..] | ["position", "fen" | "startpos"] | ["c4", "new" | "position" | "import"])
}

/// A record from a stranger must write no file and start no search, so every other command is refused.
fn edit(line: &str) -> Result<(GameKind, Edit)> {
    match LineParser::default().parse(line).command? {
        Command::Engine(Request::Game(game, Action::Edit(edit))) => Ok((game, edit)),
        Command::Import(game, settings, text) => Ok((game, Edit::Board(decode(text.as_bytes()), settings))),
        _ => refuse!(File, "a record holds only set-up and moves, not {}", quoted(line)),
    }
}
