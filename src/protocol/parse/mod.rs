//! The nom parser: from a line of text to a typed command.

mod games;
pub mod help;
mod keys;
mod moves;
mod search;
mod words;

pub use keys::load_settings;
#[cfg(feature = "cli")]
pub use keys::{QUERIES, flat_size, new_game, query, query_with_settings};
pub use moves::lone_move;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, recognize, rest};
use nom::multi::many1_count;
use nom::sequence::{preceded, terminated};
#[cfg(feature = "cli")]
pub use words::is_key;
use words::{Parsed, complete, expect, keyword, spaces, word};

use super::command::{Command, Dialect, GuiCommand, GuiQuery, Request};
use super::options;
use crate::error::{Error, Result, error};
use crate::game::GameKind;

pub const MAX_LINE_BYTES: usize = 1 << 20;

/// Remembers the dialect from line to line.
#[derive(Default)]
pub struct LineParser {
    dialect: Dialect,
}

/// The part of a line that counts, or `None` for a blank line or a comment.
pub fn content(line: &str) -> Option<&str> {
    let text = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'));
    (!text.is_empty() && !text.starts_with('#')).then_some(text)
}

/// A line's first word in lower case, and the rest.
fn split_name(text: &str) -> (String, &str) {
    word(text).map_or((String::new(), text), |(rest, name)| (name.to_ascii_lowercase(), rest))
}

impl LineParser {
    /// `text` is a line's [`content`].
    pub fn parse(&mut self, text: &str) -> Request {
        if text.len() > MAX_LINE_BYTES {
            return self.unreadable(text, too_long());
        }
        let (name, input) = self.split_command(text);
        // UCI says to pass over words that a command does not know.
        let is_lenient = self.dialect != Dialect::Native;
        let alone = |command: Command| complete(if is_lenient { "" } else { input }, spaces).map(|_| command);
        let command = match name.as_str() {
            "uci" | "ugi" => {
                self.dialect = if name == "uci" { Dialect::Uci } else { Dialect::Ugi };
                Ok(Command::Gui(GuiCommand::Handshake))
            }
            "isready" => alone(Command::IsReady),
            "stop" => alone(Command::Stop),
            "quit" => alone(Command::Quit),
            "setoption" => complete(input, set_option).and_then(|(name, value)| options::command(name, value)),
            _ => match is_lenient.then(|| gui(&name, input)).flatten() {
                Some(command) => command.map(Command::Gui),
                None => match native(&name, input) {
                    Some(command) => return Request { command, dialect: Dialect::Native },
                    None if is_gui_command(&name) => {
                        Err(error!(State, "{name} belongs to UCI and UGI; send uci or ugi first"))
                    }
                    None => Err(help::unknown_command(&name)),
                },
            },
        };
        Request { command, dialect: self.dialect }
    }

    /// Under UCI and UGI a command may follow unknown words.
    fn split_command<'a>(&self, text: &'a str) -> (String, &'a str) {
        let first = split_name(text);
        if self.dialect == Dialect::Native || is_gui_command(&first.0) || native(&first.0, "").is_some() {
            return first;
        }
        let mut later = std::iter::successors(Some(split_name(first.1)), |(name, rest)| {
            (!name.is_empty()).then(|| split_name(rest))
        });
        later.find(|(name, _)| is_gui_command(name)).unwrap_or(first)
    }

    /// A line that cannot be parsed at all. How it `start`s still says what kind of reply is owed.
    pub fn unreadable(&self, start: &str, cause: Error) -> Request {
        let (name, _) = split_name(start);
        let command = match name.as_str() {
            _ if self.dialect == Dialect::Native || name == "c4" => {
                return Request { command: Err(cause), dialect: Dialect::Native };
            }
            "position" => Ok(Command::Gui(GuiCommand::Position(Err(cause)))),
            "go" => Ok(Command::Gui(GuiCommand::Go { request: Box::default(), ignored: Some(cause) })),
            _ if native(&name, "").is_some() => return Request { command: Err(cause), dialect: Dialect::Native },
            _ => Err(cause),
        };
        Request { command, dialect: self.dialect }
    }
}

fn is_gui_command(name: &str) -> bool {
    ["uci", "ugi", "isready", "stop", "quit", "setoption"].contains(&name) || gui(name, "").is_some()
}

/// The words after `position`.
#[cfg(feature = "cli")]
pub fn position(input: &str) -> Result<(crate::game::Opening, Vec<crate::game::ParsedMove>)> {
    complete(input, |input| moves::position(input, false))
}

/// A square alone on a line.
#[cfg(feature = "cli")]
pub fn lone_square(input: &str) -> Result<crate::board::Point> {
    complete(input, words::square)
}

pub fn too_long() -> Error {
    error!(Limit, "the line is longer than {MAX_LINE_BYTES} bytes")
}

fn native(name: &str, input: &str) -> Option<Result<Command>> {
    match name {
        "help" => {
            Some(Ok(Command::Help(input.split_whitespace().take(3).collect::<Vec<_>>().join(" ").to_ascii_lowercase())))
        }
        "c4" => {
            let (name, input) = split_name(input);
            Some(match games::command(GameKind::Connect4, &name, input) {
                Some(command) => command,
                None if name.is_empty() => Err(error!(Syntax, "c4 needs a command after it; 'help c4' lists them")),
                None => Err(help::unknown_command(&format!("c4 {name}"))),
            })
        }
        _ => games::command(GameKind::Isola, name, input),
    }
}

fn gui(name: &str, input: &str) -> Option<Result<GuiCommand>> {
    Some(match name {
        "ucinewgame" | "uginewgame" => Ok(GuiCommand::NewGame),
        "position" => Ok(GuiCommand::Position(complete(input, |input| moves::position(input, true)))),
        "go" => {
            let (request, ignored) = search::lenient_search_request(input);
            Ok(GuiCommand::Go { request, ignored })
        }
        "ponderhit" => Ok(GuiCommand::PonderHit),
        "query" => {
            let topic = |name, query| keyword(name).map(move |_| query);
            let topics = alt((
                topic("p1turn", GuiQuery::FirstPlayersTurn),
                topic("gameover", GuiQuery::GameOver),
                topic("result", GuiQuery::Result),
            ));
            complete(input, terminated(expect("p1turn, gameover or result", topics), rest)).map(GuiCommand::Query)
        }
        "debug" | "register" => Ok(GuiCommand::Nothing),
        _ => return None,
    })
}

fn set_option(input: &str) -> Parsed<'_, (&str, &str)> {
    let name = expect("an option's name", recognize(many1_count(preceded(not(keyword("value")), word))));
    (preceded(expect("'name'", keyword("name")), name), opt(preceded(keyword("value"), rest)))
        .map(|(name, value): (&str, Option<&str>)| (name.trim(), value.unwrap_or_default().trim()))
        .parse(input)
}
