//! `crossdrop query`: one Connect Four query on files, printed as the handout prints it.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::output::{complain, or_exit};
use crate::connect4::file;
use crate::error::{Result, error, one_line, quoted, refuse};
use crate::protocol::{Out, handout_answer, parse};
use crate::search::Job;
use crate::text::{decode, files, suggestion};

const QUERIES: [&str; 4] = ["columnsandplayers", "fewestdrops", "notstackedteammates", "notdiagonalteammates"];

#[derive(clap::Args)]
pub struct Arguments {
    /// columnsandplayers, fewestdrops, notstackedteammates or notdiagonalteammates
    name: String,
    /// Any of players=, connect=, teams=, turn= and, for fewestdrops, player= and limit=; then the files
    #[arg(required = true, value_name = "KEY=VALUE|FILE")]
    words: Vec<OsString>,
}

/// A word's key, unless it is a file.
fn key_of(word: &OsString) -> Option<String> {
    let (key, value) = word.to_str()?.split_once('=')?;
    (key.bytes().all(|byte| byte.is_ascii_alphabetic()) && !value.contains(['.', '/']))
        .then(|| key.to_ascii_lowercase())
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let keys = |of_query: bool| {
        let words = arguments
            .words
            .iter()
            .filter(|word| key_of(word).is_some_and(|key| ["player", "limit"].contains(&key.as_str()) == of_query));
        words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
    };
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
    let (query, settings) =
        (parse::query(&name, &keys(true)).ok_or_else(unknown)??, parse::load_settings(&keys(false))?);
    let paths: Vec<&Path> = arguments.words.iter().filter(|word| key_of(word).is_none()).map(Path::new).collect();
    if paths.is_empty() {
        refuse!(Syntax, "name at least one file");
    }

    let stdout = Mutex::new(BufWriter::new(io::stdout()));
    let lock = || stdout.lock().unwrap_or_else(PoisonError::into_inner);
    let write = |line: std::fmt::Arguments| or_exit(writeln!(lock(), "{line}"));
    let mut succeeded = true;
    for path in &paths {
        if paths.len() > 1 {
            write(format_args!("==> {} <==", one_line(&path.to_string_lossy())));
        }
        let answer = |bytes: Vec<u8>| {
            let answered = file::read(&decode(&bytes), &settings)
                .and_then(|game| handout_answer(Out(&write), game.board(), query, &Job::unattended()));
            answered.map_err(|cause| cause.within(files::name(path)))
        };
        let result = files::read_stream(files::here(), path, files::MAX_BOARD_BYTES).and_then(answer);
        or_exit(lock().flush());
        succeeded &= result.inspect_err(complain).is_ok();
    }
    Ok(succeeded)
}
