//! The `key=value` words of commands. The command line takes the same ones.

use nom::Parser;

use super::words::{Keys, Reads, complete, spaces, with_keys};
use crate::connect4::Teams;
use crate::connect4::file::{Layout, Settings};
use crate::error::{Result, in_range};
use crate::game::{Action, Connect4Question, GameKind, IsolaQuestion, NewGame, Query, Request, Variation};
use crate::isola::Player;
use crate::isola::file::Format;
use crate::protocol::command::Contents;
use crate::search::Level;
use crate::text::plain_character;

pub const QUERIES: [&str; 4] = ["columnsandplayers", "fewestdrops", "notstackedteammates", "notdiagonalteammates"];
const LOAD_KEYS: [&str; 8] = ["players", "connect", "teams", "turn", "size", "layout", "player", "limit"];

/// The keys of `newgame` or `c4 new`.
pub fn new_game(game: GameKind, input: &str) -> Result<NewGame> {
    let (known, variation): (&[&str], fn(&Keys) -> _) = match game {
        GameKind::Isola => (&["first", "size", "players", "seed", "level", "homes"], isola_variation),
        GameKind::Connect4 => (&["size", "players", "connect", "teams", "first", "seed", "level"], connect4_variation),
    };
    let build = |keys: &Keys| {
        let level = keys.value("level", "random or 1 to 10", level)?.transpose()?;
        Ok(NewGame { variation: variation(keys)?, seed: keys.number("seed")?, level })
    };
    complete(input, with_keys(known, build))
}

fn isola_variation(keys: &Keys) -> Result<Variation> {
    let size = |text: &str| match sides(text)?[..] {
        [side] => Some([side, side, 1]),
        [width, height] => Some([width, height, 1]),
        [width, height, depth] => Some([width, height, depth]),
        _ => None,
    };
    let first = |name: &str| if name == "random" { Some(None) } else { Player::named(name).map(Some) };
    let is_fixed = |rule: &str| ["fixed", "crossable"].contains(&rule).then_some(rule == "fixed");
    Ok(Variation::Isola {
        first: keys.value("first", "c, h, 3 to 8 or random", first)?.unwrap_or(Some(Player(0))),
        size: keys.value("size", "a size such as 7, 6x8 or 5x5x5", size)?.unwrap_or([7, 7, 1]),
        players: keys.number("players")?.unwrap_or(2),
        fixed_homes: keys.value("homes", "crossable or fixed", is_fixed)?.unwrap_or(false),
    })
}

fn connect4_variation(keys: &Keys) -> Result<Variation> {
    let first = |name: &str| if name == "random" { Some(None) } else { name.parse().ok().map(Some) };
    Ok(Variation::Connect4 {
        size: keys.value("size", "a size such as 7x6", flat_size)?.unwrap_or([7, 6]),
        players: keys.number("players")?.unwrap_or(2),
        connect: keys.number("connect")?.unwrap_or(4),
        teams: keys.text("teams").map_or(Ok(Teams::None), Teams::parse)?,
        first: keys.value("first", "a player's number or random", first)?.unwrap_or(Some(1)),
    })
}

/// `None` for a word that is no level at all.
pub fn level(word: &str) -> Option<Result<Level>> {
    if word.eq_ignore_ascii_case("random") { Some(Ok(Level::Random)) } else { word.parse().ok().map(Level::graded) }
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

pub(super) fn puzzle(input: &str) -> Result<Action> {
    let build = |keys: &Keys| {
        let difficulty = in_range("the difficulty", keys.number("difficulty")?.unwrap_or(2), 1..=5)?;
        Ok(Action::Puzzle { seed: keys.number("seed")?, difficulty })
    };
    complete(input, with_keys(&["seed", "difficulty"], build))
}

/// `None` if there is no such query.
pub fn query(name: &str, input: &str) -> Option<Result<Query>> {
    let build = query_named(name)?;
    Some(match name {
        "fewestdrops" => complete(input, with_keys(&LOAD_KEYS[6..], build)),
        _ => complete(input, spaces).and_then(|_| build(&Keys::default())),
    })
}

/// The keys of `c4 load` and of a query, in any order.
#[cfg(feature = "cli")]
pub fn query_with_settings(name: &str, input: &str) -> Option<Result<(Query, Settings)>> {
    let build = query_named(name)?;
    let known = if name == "fewestdrops" { &LOAD_KEYS[..] } else { &LOAD_KEYS[..6] };
    Some(complete(input, with_keys(known, |keys| Ok((build(keys)?, settings(keys)?)))))
}

fn query_named(name: &str) -> Option<fn(&Keys) -> Result<Query>> {
    Some(match QUERIES.iter().position(|&known| known == name)? {
        0 => |_| Ok(Query::ColumnsAndPlayers),
        1 => {
            |keys| Ok(Query::FewestDrops { player: keys.number("player")?.unwrap_or(1), limit: keys.number("limit")? })
        }
        2 => |_| Ok(Query::NotStackedTeammates),
        _ => |_| Ok(Query::NotDiagonalTeammates),
    })
}

/// The keys of `c4 load`.
pub fn load_settings(input: &str) -> Result<Settings> {
    complete(input, load_keys(GameKind::Connect4))
}

/// Isola's `load` has none, so there a name may hold `=`.
pub(super) fn load_keys<'a>(game: GameKind) -> impl Reads<'a, Settings> {
    move |input| match game {
        GameKind::Isola => Ok((input, Settings::default())),
        GameKind::Connect4 => with_keys(&LOAD_KEYS[..6], settings).parse(input),
    }
}

fn settings(keys: &Keys) -> Result<Settings> {
    Ok(Settings {
        players: keys.number("players")?,
        connect: keys.number("connect")?,
        teams: keys.text("teams").map(Teams::parse).transpose()?,
        turn: keys.number("turn")?,
        size: keys.value("size", "a size such as 7x6", flat_size)?,
        layout: keys.value("layout", "rows, rows-up, columns or planes", Layout::named)?,
    })
}

/// The key of `save` and `export`.
pub(super) fn contents<'a>(game: GameKind) -> impl Reads<'a, Contents> {
    let isola = |format| Contents::Board(Request::Isola(IsolaQuestion::File(format)));
    let read = move |name: &str| match (game, name) {
        (_, "game") => Some(Contents::Record),
        (GameKind::Isola, "tuples") => Some(isola(Format::Tuples)),
        (GameKind::Isola, "flat") => Some(isola(Format::Flat)),
        (GameKind::Isola, "rows") => Some(isola(Format::Rows)),
        (GameKind::Isola, "facts") => Some(isola(Format::Facts)),
        (GameKind::Connect4, "board") => Some(Contents::Board(Request::Connect4(Connect4Question::File))),
        _ => None,
    };
    let (wanted, usual) = match game {
        GameKind::Isola => (
            "tuples, flat, rows, facts or game",
            Contents::Usual(Request::Isola(IsolaQuestion::File(Format::default()))),
        ),
        GameKind::Connect4 => ("board or game", Contents::Usual(Request::Connect4(Connect4Question::File))),
    };
    move |input: &'a str| {
        // `c4 save` has always taken any other word with `=` in it for a file name.
        if game == GameKind::Connect4 && !input.trim_start().to_ascii_lowercase().starts_with("format=") {
            return Ok((input, usual.clone()));
        }
        with_keys(&["format"], |keys| Ok(keys.value("format", wanted, read)?.unwrap_or(usual.clone()))).parse(input)
    }
}
