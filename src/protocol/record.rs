//! Game records: the commands of `history`, under a comment with a version.

use super::command::Command;
use super::parse::{LineParser, content};
use super::render::json;
use crate::connect4::file::Settings;
use crate::error::{Result, error, quoted, refuse};
use crate::game::{Action, Edit, GameKind, NewGame, Opening, ParsedMove, Request, Source, Variation};
use crate::text::plain_character;
use crate::{connect4, isola};

const HEADER: &str = "# crossdrop game";
const VERSION: &str = "version=1";
/// A new game, a board, and a position on that. Set-ups can be slow, so more are refused.
const MAX_SET_UPS: usize = 3;

pub fn write(game: GameKind, edits: &[Edit]) -> String {
    format!("{HEADER} {VERSION}\n{}\n", commands(game, edits).join("\n"))
}

/// A record with comments under its header. Each note must be one line.
#[cfg(feature = "cli")]
pub fn write_with_notes(game: GameKind, edits: &[Edit], notes: &[String]) -> String {
    let comments: String = notes.iter().map(|note| format!("\n# {note}")).collect();
    write(game, edits).replacen('\n', &format!("{comments}\n"), 1)
}

/// A record's comments, other than its header.
#[cfg(feature = "cli")]
pub fn notes(text: &str) -> Vec<&str> {
    let comments = text.lines().map(str::trim).filter(|line| !line.starts_with(HEADER));
    comments.filter_map(|line| Some(line.strip_prefix("# ")?.trim())).collect()
}

pub fn commands(game: GameKind, edits: &[Edit]) -> Vec<String> {
    let list = |moves: &[ParsedMove]| moves.iter().map(spelling).collect::<Vec<_>>().join(" ");
    let command = |edit: &Edit| match edit {
        Edit::New(new) => new_game(new),
        Edit::Position(opening, moves) => {
            let opening = if let Opening::Fen(fen) = opening { format!("fen {fen}") } else { "startpos".into() };
            let moves = if moves.is_empty() { String::new() } else { format!(" moves {}", list(moves)) };
            format!("{}position {opening}{moves}", game.prefix())
        }
        Edit::Board(text, _) => format!("{}import {}", game.prefix(), json::text(text)),
        Edit::Play(moves) => format!("{} {}", if game == GameKind::Isola { "move" } else { "c4 drop" }, list(moves)),
        Edit::Replay(count) => format!("c4 replay {count}"),
    };
    edits.iter().map(command).collect()
}

fn spelling(parsed: &ParsedMove) -> String {
    match parsed {
        ParsedMove::Turn(turn) => format!("{} cross {}", turn.step.joined(' '), turn.cross.joined(' ')),
        ParsedMove::Column(column) => column.to_string(),
        ParsedMove::Drop(cell) => cell.x.to_string(),
    }
}

fn new_game(NewGame { variation, seed, level }: &NewGame) -> String {
    let key = |name: &str, value: Option<String>| value.map(|value| format!(" {name}={value}")).unwrap_or_default();
    let extras = key("seed", seed.map(|seed| seed.to_string())) + &key("level", level.map(|level| level.to_string()));
    let or_random = |first: Option<String>| first.unwrap_or_else(|| "random".into());
    match variation {
        Variation::Isola { size: [width, height, depth], players, first, fixed_homes } => {
            let (first, depth) = (
                or_random(first.map(|first| first.to_string())),
                if *depth > 1 { format!("x{depth}") } else { String::new() },
            );
            let homes = if *fixed_homes { " homes=fixed" } else { "" };
            format!("newgame first={first} size={width}x{height}{depth} players={players}{extras}{homes}")
        }
        Variation::Connect4 { size: [width, height], players, first, connect, teams } => {
            let first = or_random(first.map(|first| first.to_string()));
            format!(
                "c4 new size={width}x{height} players={players} connect={connect} teams={teams} first={first}{extras}"
            )
        }
    }
}

/// What a file holds for `game`: a record, or else a board that is still to be read.
pub fn source(game: GameKind, text: &str, settings: &Settings) -> Result<Source> {
    let text = unified_line_ends(text);
    match read(&text)? {
        None => Ok(Source::Board(text, Box::new(settings.clone()))),
        Some((found, _)) if found != game => {
            refuse!(File, "this is a record of {}; read it with {}load", found.title(), found.prefix())
        }
        Some(_) if *settings != Settings::default() => {
            refuse!(File, "a record states its own rules, and takes no keys")
        }
        Some((_, edits)) => Ok(Source::Record(edits)),
    }
}

/// Which game a record or a board is of. Isola also takes 1 and 2 for its pieces, so only a `c` or an `h` speaks for it.
pub fn detect(text: &str) -> Result<GameKind> {
    let text = unified_line_ends(text);
    if let Some((game, _)) = read(&text)? {
        return Ok(game);
    }
    let as_isola = isola::file::read(&isola::Game::standard(), &text).map(|_| GameKind::Isola);
    let as_connect4 = connect4::file::read(&text, &Settings::default()).map(|_| GameKind::Connect4);
    let has_piece = |piece| text.split(|c: char| !c.is_alphanumeric()).any(|word| word.eq_ignore_ascii_case(piece));
    let (likely, other) =
        if has_piece("c") || has_piece("h") { (as_isola, as_connect4) } else { (as_connect4, as_isola) };
    likely.or_else(|cause| other.map_err(|_| cause))
}

/// Imported text has not been through the decoder.
fn unified_line_ends(text: &str) -> String {
    crate::text::decode(text.as_bytes())
}

type Edits = Vec<(usize, Edit)>;

/// `None` unless the text has a record's header, or starts with a set-up command as the reply to `history` does.
fn read(text: &str) -> Result<Option<(GameKind, Edits)>> {
    let plain: String = text.chars().filter_map(plain_character).collect();
    let lines = || (1..).zip(plain.lines());
    let mut has_header = false;
    for (number, line) in lines().take_while(|(_, line)| content(line).is_none()) {
        let words = line.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
        match words.strip_prefix(HEADER).map(str::trim) {
            Some(VERSION) => has_header = true,
            Some(other) if other.starts_with("version") => {
                let cause = error!(File, "the record has format {}, and this release reads {VERSION}", quoted(other));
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

fn starts_a_game(line: &str) -> bool {
    let words: Vec<String> = line.split_whitespace().take(2).map(str::to_ascii_lowercase).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    matches!(words[..], ["newgame", ..] | ["position", "fen" | "startpos"] | ["c4", "new" | "position" | "import"])
}

/// A record from a stranger must write no file and start no search, so every other command is refused.
fn edit(line: &str) -> Result<(GameKind, Edit)> {
    match LineParser::default().parse(line).command? {
        Command::Engine(Request::Game(game, Action::Edit(edit))) => Ok((game, edit)),
        Command::Import(game, settings, text) => Ok((game, Edit::Board(unified_line_ends(&text), settings))),
        _ => refuse!(File, "a record holds only set-up and moves, not {}", quoted(line)),
    }
}
