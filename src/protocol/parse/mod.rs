//! The nom parser: from a line of text to a typed command.

mod games;
mod search;
mod words;

pub use games::{flat_size, load_settings, lone_square, lone_turn, new_connect4, new_isola, query};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, recognize, rest};
use nom::multi::many1_count;
use nom::sequence::preceded;
use words::{Parsed, complete, expect, keyword, spaces, word};

use super::command::{Command, Dialect, GuiCommand, GuiQuery, Request};
use super::help;
use crate::error::{Error, Result, error};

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
        let (name, input) = split_name(text);
        let alone = |command: Command| complete(input, spaces).map(|_| command);
        let command = match name.as_str() {
            "uci" | "ugi" => {
                let command = alone(Command::Gui(GuiCommand::Handshake));
                if command.is_ok() {
                    self.dialect = if name == "uci" { Dialect::Uci } else { Dialect::Ugi };
                }
                command
            }
            "isready" => alone(Command::IsReady),
            "stop" => alone(Command::Stop),
            "quit" => alone(Command::Quit),
            "setoption" => complete(input, set_option),
            _ => match (gui(&name, input), self.dialect) {
                (Some(command), Dialect::Uci | Dialect::Ugi) => command.map(Command::Gui),
                (gui, _) => match native(&name, input) {
                    Some(command) => return Request { command, dialect: Dialect::Native },
                    None if gui.is_some() => Err(error!(State, "{name} belongs to UCI and UGI; send uci or ugi first")),
                    None => Err(help::unknown_command(&name)),
                },
            },
        };
        Request { command, dialect: self.dialect }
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
            Some(match games::connect4(&name, input) {
                Some(command) => command.map(Command::Connect4),
                None if name.is_empty() => Err(error!(Syntax, "c4 needs a command after it; 'help c4' lists them")),
                None => Err(help::unknown_command(&format!("c4 {name}"))),
            })
        }
        _ => games::isola(name, input).map(|command| command.map(Command::Isola)),
    }
}

fn gui(name: &str, input: &str) -> Option<Result<GuiCommand>> {
    Some(match name {
        "ucinewgame" | "uginewgame" => Ok(GuiCommand::NewGame),
        "position" => Ok(GuiCommand::Position(complete(input, search::position))),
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
            complete(input, expect("p1turn, gameover or result", topics)).map(GuiCommand::Query)
        }
        "debug" | "register" => Ok(GuiCommand::Nothing),
        _ => return None,
    })
}

fn set_option(input: &str) -> Parsed<'_, Command> {
    let name = expect("an option's name", recognize(many1_count(preceded(not(keyword("value")), word))));
    (preceded(expect("'name'", keyword("name")), name), opt(preceded(keyword("value"), rest)))
        .map(|(name, value): (&str, Option<&str>)| Command::SetOption {
            name: name.trim().into(),
            value: value.map(|value| value.trim().into()),
        })
        .parse(input)
}
