//! The protocol for a client that sends messages, not a stream: a page's socket, or JavaScript.
//!
//! Such a client pairs replies with commands by counting. So each message gets exactly one last line,
//! in order and in JSON, whatever it holds.

use crate::error::{Result, error};
use crate::game::{self, Setting};
use crate::platform::{cores, fresh_seed};
use crate::protocol::Executor;
use crate::protocol::command::{Command, Dialect, GuiCommand, Preference, Request};
use crate::protocol::parse::{LineParser, MAX_LINE_BYTES, content, too_long};

const MAX_HASH_MB: usize = 1024;

/// An engine that speaks JSON and touches no file.
pub fn executor(seed: Option<u64>) -> Executor {
    let mut executor = Executor::new(seed.unwrap_or_else(fresh_seed));
    executor.speak_json();
    executor
}

pub fn request(message: &str) -> Request {
    Request { command: command(message), dialect: Dialect::Native }
}

/// As [`request`], for a client that may only look through a game: nothing searches, and no option changes.
#[cfg(feature = "cli")]
pub fn viewers_request(message: &str) -> Request {
    const ALLOWED: &str = "new newgame import detect export keys state tree goto undo comment threats room";
    let word = message.strip_prefix("c4 ").unwrap_or(message).split(' ').next().unwrap_or_default();
    let refusal = || Err(error!(State, "this needs the engine; open the address that 'crossdrop web' printed"));
    let is_allowed = ALLOWED.split(' ').any(|allowed| allowed == word);
    Request { command: if is_allowed { command(message) } else { refusal() }, dialect: Dialect::Native }
}

fn command(message: &str) -> Result<Command> {
    const NOTHING: Command = Command::Gui(GuiCommand::Nothing);
    if message.len() > MAX_LINE_BYTES {
        return Err(too_long());
    }
    if message.trim().contains(['\n', '\r']) {
        return Err(error!(Syntax, "a command is one line"));
    }
    let Some(text) = content(message) else { return Ok(NOTHING) };
    match LineParser::default().parse(text).command? {
        // It would overtake a search.
        Command::IsReady => Ok(NOTHING),
        Command::Quit => Err(error!(State, "this engine ends when its connection is closed")),
        Command::Gui(_) => Err(error!(State, "this engine speaks JSON, not UCI or UGI")),
        Command::Prefer(Preference::Json(false)) => Err(error!(State, "this engine speaks only JSON")),
        Command::Engine(game::Request::Set(Setting::HashMegabytes(size))) if size > MAX_HASH_MB => {
            Err(error!(Limit, "Hash must be 1 to {MAX_HASH_MB} here, not {size}"))
        }
        Command::Engine(game::Request::Set(Setting::Threads(threads))) if threads > cores() => {
            Err(error!(Limit, "Threads must be 1 to {} here, not {threads}", cores()))
        }
        command if command.names_a_file() => Err(error!(File, "this engine opens no files")),
        command => Ok(command),
    }
}
