//! The `key=value` words of commands. The command line takes the same ones.

use nom::Parser;

use super::words::{Keys, Reads, complete, spaces, with_keys};
use crate::connect4::Teams;
use crate::connect4::file::Settings;
use crate::error::Result;
use crate::game::keys::sides;
use crate::game::{Action, GameKind, NewGame, Query, Question, USUAL_DIFFICULTY};
use crate::isola::file::{Format, KEYS};
use crate::protocol::command::Contents;

pub const QUERIES: [&str; 4] = ["columnsandplayers", "fewestdrops", "notstackedteammates", "notdiagonalteammates"];
const LOAD_KEYS: [&str; 10] =
    ["players", "connect", "teams", "turn", "first", "size", "layout", "base", "player", "limit"];

/// The keys of `newgame` or `c4 new`.
pub fn new_game(game: GameKind, input: &str) -> Result<NewGame> {
    let known: Vec<&str> = game.keys().iter().map(|key| key.name).collect();
    let build = |keys: &Keys| keys.0.iter().try_fold(NewGame::standard(game), |new, (name, text)| new.read(name, text));
    complete(input, with_keys(&known, build))
}

/// `7x6`, or `7` for `7x7`.
pub fn flat_size(text: &str) -> Option<[u64; 2]> {
    sides(text)?.try_into().ok()
}

pub(super) fn puzzle(input: &str) -> Result<Action> {
    let build = |keys: &Keys| {
        let difficulty = keys.number("difficulty")?.unwrap_or(USUAL_DIFFICULTY as u64);
        Ok(Action::Puzzle { seed: keys.number("seed")?, difficulty })
    };
    complete(input, with_keys(&["seed", "difficulty"], build))
}

/// `None` if there is no such query.
pub fn query(name: &str, input: &str) -> Option<Result<Query>> {
    let build = query_named(name)?;
    Some(match name {
        "fewestdrops" => complete(input, with_keys(&LOAD_KEYS[8..], build)),
        _ => complete(input, spaces).and_then(|_| build(&Keys::default())),
    })
}

/// The keys of `c4 load` and of a query, in any order.
#[cfg(feature = "cli")]
pub fn query_with_settings(name: &str, input: &str) -> Option<Result<(Query, Settings)>> {
    let build = query_named(name)?;
    let known = if name == "fewestdrops" { &LOAD_KEYS[..] } else { &LOAD_KEYS[..8] };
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

/// In Isola a file's name may start with any other word that holds `=`.
pub(super) fn load_keys<'a>(game: GameKind) -> impl Reads<'a, Settings> {
    let facts = |keys: &Keys| {
        Ok(Settings { facts: keys.0.iter().map(|&(key, value)| (key, value.into())).collect(), ..Settings::default() })
    };
    move |input: &'a str| match (game, input.trim_start().split_once('=')) {
        (GameKind::Connect4, _) => with_keys(&LOAD_KEYS[..8], settings).parse(input),
        (_, Some((key, _))) if KEYS.contains(&key.to_ascii_lowercase().as_str()) => {
            with_keys(&KEYS, facts).parse(input)
        }
        _ => Ok((input, Settings::default())),
    }
}

fn settings(keys: &Keys) -> Result<Settings> {
    Ok(Settings {
        players: keys.number("players")?,
        connect: keys.number("connect")?,
        teams: keys.text("teams").map(Teams::parse).transpose()?,
        turn: keys.number("turn")?.or(keys.number("first")?),
        size: keys.value("size", "a size such as 7x6", flat_size)?,
        layout: keys.value("layout", "rows, rows-up, columns or planes", |name| name.parse().ok())?,
        base: keys.value("base", "0 or 1", |base| base.parse().ok().filter(|&base| base < 2))?,
        facts: Vec::new(),
    })
}

/// The key of `save` and `export`.
pub(super) fn contents<'a>(game: GameKind) -> impl Reads<'a, Contents> {
    let usual = game.either(Question::IsolaFile(Format::default()), Question::Connect4File);
    let read = move |name: &str| match (game, name) {
        (_, "game") => Some(Contents::Record),
        (GameKind::Isola, _) => Some(Contents::Board(Question::IsolaFile(name.parse().ok()?))),
        (GameKind::Connect4, _) => (name == "board").then_some(Contents::Board(Question::Connect4File)),
    };
    let (wanted, usual) = (game.either("tuples, flat, rows, facts or game", "board or game"), Contents::Usual(usual));
    move |input: &'a str| {
        // `c4 save` takes any other word with `=` in it for a file name.
        if game == GameKind::Connect4 && !input.trim_start().to_ascii_lowercase().starts_with("format=") {
            return Ok((input, usual.clone()));
        }
        with_keys(&["format"], |keys| Ok(keys.value("format", wanted, read)?.unwrap_or(usual.clone()))).parse(input)
    }
}
