//! `crossdrop query`: one Connect Four query on files, printed as the handout prints it.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use parking_lot::Mutex;

use super::output::{About, complain, or_exit};
use crate::connect4::Game;
use crate::connect4::file::Settings;
use crate::error::{Result, error, one_line, quoted, refuse};
use crate::game::{Connect4, Event, Query, answer_query};
use crate::protocol::parse::{self, QUERIES};
use crate::protocol::{Out, handout_answer, json};
use crate::search::Signal;
use crate::text::{files, suggestion};

#[derive(clap::Args)]
pub struct Arguments {
    /// columnsandplayers, fewestdrops, notstackedteammates or notdiagonalteammates
    name: String,
    /// Any keys of 'c4 load' and, for fewestdrops, player= and limit=; then the files, or - for stdin
    #[arg(required = true, value_name = "KEY=VALUE|FILE")]
    words: Vec<OsString>,
    /// Print a JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let (keys, paths): (Vec<_>, Vec<_>) =
        arguments.words.iter().partition(|word| word.to_str().is_some_and(parse::is_key));
    let keys: Vec<_> = keys.iter().map(|key| key.to_string_lossy()).collect();
    let name = arguments.name.to_ascii_lowercase();
    let unknown = || {
        error!(
            Unknown,
            "no query {}: the queries are {}{}",
            quoted(&name),
            QUERIES.join(", "),
            suggestion(&name, QUERIES)
        )
    };
    let (query, settings) = parse::query_with_settings(&name, &keys.join(" ")).ok_or_else(unknown)??;
    if paths.is_empty() {
        refuse!(Syntax, "name at least one file, or - for stdin");
    }

    let stdout = Mutex::new(BufWriter::new(io::stdout()));
    let write = |line: std::fmt::Arguments| or_exit(writeln!(stdout.lock(), "{line}"));
    let mut succeeded = true;
    for path in paths.iter().map(Path::new) {
        let file = &path.to_string_lossy();
        if paths.len() > 1 && !arguments.json {
            write(format_args!("==> {} <==", one_line(file)));
        }
        let answered = read(path, &settings).and_then(|game| {
            let answered = if arguments.json {
                json_answer(Out(&write), file, &game, query)
            } else {
                handout_answer(Out(&write), &game, query)
            };
            answered.map_err(|cause| cause.within(files::name(path)))
        });
        if let (Err(cause), true) = (&answered, arguments.json) {
            write(format_args!("{}", json::text(&About { file, reply: json::Failure::from(cause) })));
        }
        or_exit(stdout.lock().flush());
        succeeded &= answered.inspect_err(complain).is_ok();
    }
    Ok(succeeded)
}

fn read(path: &Path, settings: &Settings) -> Result<Game> {
    let game = Connect4::read_with(&files::read_argument(path, files::MAX_BOARD_BYTES)?, settings);
    game.map(|game| game.position().clone()).map_err(|cause| cause.within(files::name(path)))
}

fn json_answer(out: Out, file: &str, game: &Game, query: Query) -> Result<()> {
    let reply = answer_query(game, query, &Signal::default(), &|event| {
        if let Event::Path { .. } = event {
            out.line(&json::text(&event));
        }
    })?;
    out.line(&json::success(&About { file, reply }));
    Ok(())
}
