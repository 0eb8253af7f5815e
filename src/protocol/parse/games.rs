//! The arguments of each game's commands.

use nom::Parser;
use nom::combinator::opt;
use nom::multi::many1;
use nom::sequence::{preceded, separated_pair};

use super::search::{position, proof_limits, search_request};
use super::words::{
    Keys, Parsed, Reads, complete, digits, expect, file_name, keyword, number, point, spaces, square, symbol, with_keys,
};
use crate::connect4::file::Settings;
use crate::connect4::{Teams, parse_drops};
use crate::engine::{NewConnect4, NewIsola};
use crate::error::Result;
use crate::isola::file::Format;
use crate::isola::{ParsedTurn, Player};
use crate::protocol::command::{Connect4Command, IsolaCommand, Query};
use crate::search::Level;
use crate::text::plain_character;

/// `None` if Isola has no such command.
pub fn isola(name: &str, input: &str) -> Option<Result<IsolaCommand>> {
    use IsolaCommand as C;
    let alone = |command: C| complete(input, spaces).map(|_| command);
    Some(match name {
        "newgame" => new_isola(input).map(C::NewGame),
        "move" => complete(input, turn).map(C::Move),
        "go" | "hint" => complete(input, search_request).map(|request| C::Search { request, plays: name == "go" }),
        "solve" => complete(input, |input| proof_limits(input, None)).map(|(limits, _)| C::Solve(limits)),
        "options" => complete(input, (opt(point), with_keys(&["nth"], |keys| keys.number("nth"))))
            .map(|(around, nth)| C::Options { around, nth }),
        "crosses" => complete(input, square).map(C::Crosses),
        "moves" => alone(C::Moves),
        "perft" => complete(input, expect("a depth", number)).map(C::Perft),
        "status" => alone(C::Status),
        "undo" => complete(input, undo_count).map(C::Undo),
        "history" => alone(C::History),
        "show" => alone(C::Show),
        "position" => complete(input, position).map(|(opening, moves)| C::Position(opening, moves)),
        "fen" => alone(C::Fen),
        "load" => complete(input, file_name).map(C::Load),
        "save" => {
            complete(input, (with_keys(&["format"], format), file_name)).map(|(format, path)| C::Save(format, path))
        }
        _ => return None,
    })
}

/// `None` if Connect Four has no such command.
pub fn connect4(name: &str, input: &str) -> Option<Result<Connect4Command>> {
    use Connect4Command as C;
    let alone = |command: C| complete(input, spaces).map(|_| command);
    let columns = expect("a column number", many1(preceded((opt(symbol(',')), spaces), digits)));
    Some(match name {
        "new" => new_connect4(input).map(|request| C::New(Box::new(request))),
        "load" => complete(input, (load_keys(), file_name)).map(|(settings, path)| C::Load(Box::new(settings), path)),
        "drop" => complete(input, columns).map(C::Drop),
        "position" if input.split_whitespace().nth(1).is_some() => complete(input, columns).map(C::Position),
        "position" => parse_drops(input.trim()).map(C::Position),
        "undo" => complete(input, undo_count).map(C::Undo),
        "status" => alone(C::Status),
        "replay" => alone(C::Replay),
        "show" => alone(C::Show),
        "fen" => alone(C::Fen),
        "save" => complete(input, file_name).map(C::Save),
        "perft" => complete(input, expect("a depth", number)).map(C::Perft),
        "solve" => {
            complete(input, |input| proof_limits(input, Some("weak"))).map(|(limits, weak)| C::Solve { limits, weak })
        }
        "analyze" | "analyse" => {
            complete(input, |input| proof_limits(input, None)).map(|(limits, _)| C::Analyze(limits))
        }
        "go" | "hint" => complete(input, search_request).map(|request| C::Search { request, plays: name == "go" }),
        _ => return query(name, input).map(|query| query.map(C::Query)),
    })
}

/// `None` if there is no such query.
pub fn query(name: &str, input: &str) -> Option<Result<Query>> {
    let fewest = |keys: &Keys| {
        Ok(Query::FewestDrops { player: keys.number("player")?.unwrap_or(1), limit: keys.number("limit")? })
    };
    let alone = |query| complete(input, spaces).map(|_| query);
    Some(match name {
        "columnsandplayers" => alone(Query::ColumnsAndPlayers),
        "notstackedteammates" => alone(Query::NotStackedTeammates),
        "notdiagonalteammates" => alone(Query::NotDiagonalTeammates),
        "fewestdrops" => complete(input, with_keys(&["player", "limit"], fewest)),
        _ => return None,
    })
}

/// The keys of `newgame`.
pub fn new_isola(input: &str) -> Result<NewIsola> {
    let build = |keys: &Keys| {
        let default = NewIsola::default();
        let size = |text: &str| match sides(text)?[..] {
            [side] => Some([side, side, 1]),
            [width, height] => Some([width, height, 1]),
            [width, height, depth] => Some([width, height, depth]),
            _ => None,
        };
        let first = |name: &str| if name == "random" { Some(None) } else { Player::named(name).map(Some) };
        let is_fixed = |rule: &str| ["fixed", "crossable"].contains(&rule).then_some(rule == "fixed");
        Ok(NewIsola {
            first: keys.value("first", "c, h, 3 to 8 or random", first)?.unwrap_or(default.first),
            size: keys.value("size", "a size such as 7, 6x8 or 5x5x5", size)?.unwrap_or(default.size),
            players: keys.number("players")?.unwrap_or(default.players),
            seed: keys.number("seed")?,
            level: level(keys)?,
            fixed_homes: keys.value("homes", "crossable or fixed", is_fixed)?.unwrap_or(default.fixed_homes),
        })
    };
    complete(input, with_keys(&["first", "size", "players", "seed", "level", "homes"], build))
}

/// The keys of `c4 new`.
pub fn new_connect4(input: &str) -> Result<NewConnect4> {
    let build = |keys: &Keys| {
        let default = NewConnect4::default();
        let first = |name: &str| if name == "random" { Some(None) } else { name.parse().ok().map(Some) };
        Ok(NewConnect4 {
            size: keys.value("size", "a size such as 7x6", flat_size)?.unwrap_or(default.size),
            players: keys.number("players")?.unwrap_or(default.players),
            connect: keys.number("connect")?.unwrap_or(default.connect),
            teams: keys.text("teams").map_or(Ok(default.teams), Teams::parse)?,
            first: keys.value("first", "a player's number or random", first)?.unwrap_or(default.first),
            seed: keys.number("seed")?,
            level: level(keys)?,
        })
    };
    complete(input, with_keys(&["size", "players", "connect", "teams", "first", "seed", "level"], build))
}

/// The keys of `c4 load`.
pub fn load_settings(input: &str) -> Result<Settings> {
    complete(input, load_keys())
}

/// A square alone on a line.
pub fn lone_square(input: &str) -> Result<crate::board::Point> {
    complete(input, square)
}

/// `SQUARE cross SQUARE` alone on a line.
pub fn lone_turn(input: &str) -> Result<ParsedTurn> {
    complete(input, turn)
}

/// `7x6`, or `7` for `7x7`.
pub fn flat_size(text: &str) -> Option<[u64; 2]> {
    match sides(text)?[..] {
        [side] => Some([side, side]),
        [width, height] => Some([width, height]),
        _ => None,
    }
}

/// A side too large for a number is still a size, so that the error says which limit it passes.
fn sides(text: &str) -> Option<Vec<u64>> {
    let side = |side: &str| {
        (!side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit())).then(|| side.parse().unwrap_or(u64::MAX))
    };
    text.chars().filter_map(plain_character).collect::<String>().split(['x', 'X']).map(side).collect()
}

fn level(keys: &Keys) -> Result<Option<Level>> {
    let read =
        |level: &str| if level == "random" { Some(Ok(Level::Random)) } else { level.parse().ok().map(Level::graded) };
    keys.value("level", "random or 1 to 10", read)?.transpose()
}

fn format(keys: &Keys) -> Result<Format> {
    let formats =
        [("tuples", Format::Tuples), ("flat", Format::Flat), ("rows", Format::Rows), ("facts", Format::Facts)];
    let read = |typed: &str| formats.iter().find(|(name, _)| *name == typed).map(|&(_, format)| format);
    Ok(keys.value("format", "tuples, flat, rows or facts", read)?.unwrap_or_default())
}

fn load_keys<'a>() -> impl Reads<'a, Settings> {
    with_keys(&["players", "connect", "teams", "turn"], |keys| {
        let teams = keys.text("teams").map(Teams::parse).transpose()?;
        Ok(Settings {
            players: keys.number("players")?,
            connect: keys.number("connect")?,
            teams,
            turn: keys.number("turn")?,
            ..Settings::default()
        })
    })
}

fn turn(input: &str) -> Parsed<'_, ParsedTurn> {
    separated_pair(square, expect("'cross' and a square", keyword("cross")), square)
        .map(|(step, cross)| ParsedTurn { from: None, step, cross })
        .parse(input)
}

fn undo_count(input: &str) -> Parsed<'_, u64> {
    opt(number).map(|count| count.unwrap_or(1)).parse(input)
}
