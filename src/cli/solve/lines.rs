//! `solve`'s input and output: one line out for each line in.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use crate::cli::output::{Progress, complain, or_exit};
use crate::error::{Error, Result, one_line};
use crate::protocol::json::Failure;
use crate::protocol::parse::{MAX_LINE_BYTES, too_long};
use crate::text::files;
use crate::text::lines::LineReader;

/// No game has a longer move string, and an error does not echo more.
const MAX_ECHO: usize = 400;
/// What a table's first heading may call its positions.
const HEADINGS: [&str; 7] = ["moves", "position", "pos", "sequence", "board", "fen", "game"];

/// The part of a line that its answer repeats, and the name of that in JSON.
pub struct Echo(pub &'static str, pub String);

pub enum Entry {
    /// A blank line, a comment or a heading.
    Remark(String),
    Position(Echo),
    Bad(Option<Echo>, Error),
}

/// What follows a position on its line: words, or the fields of an object.
pub struct Answer {
    pub words: Vec<String>,
    pub fields: Value,
}

/// Each line of the files, with the position that `read` finds in it.
pub fn entries<'a, P: Send + 'a>(
    paths: &'a [&Path],
    read: &'a (impl Fn(&str) -> (Echo, Result<P>) + Sync),
) -> impl Iterator<Item = (Entry, Option<P>)> + Send + 'a {
    paths.iter().flat_map(move |&path| {
        lines(path).zip(1..).map(move |(line, number)| {
            let (Echo(key, text), position) = match line.as_ref().map(|line| line.as_deref().map(str::trim)) {
                Err(cause) => return (Entry::Bad(None, files::cannot("read", path, cause)), None),
                Ok(Some(line)) if is_remark(line, number) => return (Entry::Remark(one_line(line)), None),
                Ok(Some(line)) => read(line),
                Ok(None) => (Echo("moves", "?".into()), Err(too_long())),
            };
            match position.map_err(|cause| cause.at_line(number)) {
                Ok(position) => (Entry::Position(Echo(key, one_line(&text))), Some(position)),
                Err(cause) => {
                    let cause = if paths.len() > 1 { cause.within(files::name(path)) } else { cause };
                    let echo = Echo(key, one_line(&text.chars().take(MAX_ECHO).collect::<String>()));
                    (Entry::Bad(Some(echo), cause), None)
                }
            }
        })
    })
}

fn is_remark(line: &str, number: usize) -> bool {
    let field = line.split([',', ';', '\t', ' ']).next().unwrap_or(line).trim_matches('"').to_ascii_lowercase();
    let is_heading = number == 1 && HEADINGS.contains(&field.as_str()) && !line.contains(|c: char| c.is_ascii_digit());
    line.trim_matches([',', ';']).is_empty() || line.starts_with('#') || is_heading
}

/// `None` for a line that is too long. A failure to read comes last.
fn lines(path: &Path) -> impl Iterator<Item = io::Result<Option<String>>> + Send + '_ {
    let mut reader = Some(files::open_argument(path).and_then(|input| LineReader::new(input, MAX_LINE_BYTES)));
    std::iter::from_fn(move || {
        let line = reader.take()?.and_then(|mut lines| {
            let line = lines.next().transpose()?;
            // An endless device has no next line to go on to.
            reader = (line != Some(None) || path == "-" || path.is_file()).then_some(Ok(lines));
            Ok(line)
        });
        line.transpose()
    })
}

pub struct Printer<'a> {
    pub progress: &'a Progress,
    pub json: bool,
    /// What stands between a line's words.
    pub gap: &'static str,
    pub done: usize,
    pub succeeded: bool,
}

impl Printer<'_> {
    /// `answer` is asked only for a position.
    pub fn print(&mut self, entry: Entry, answer: impl FnOnce() -> Answer) {
        let (echo, Answer { words, mut fields }) = match entry {
            Entry::Remark(text) => (None, Answer { fields: json!({"comment": text}), words: vec![text] }),
            Entry::Position(echo) => (Some(echo), answer()),
            Entry::Bad(echo, cause) => {
                self.succeeded = false;
                self.progress.around(|| complain(&cause));
                let words = echo.iter().map(|_| format!("error {} {cause}", cause.code())).collect();
                (echo, Answer { words, fields: json!(Failure::from(&cause)) })
            }
        };
        let line = if self.json {
            fields["ok"] = fields.get("code").is_none().into();
            echo.into_iter().for_each(|Echo(key, text)| fields[key] = text.into());
            Some(fields.to_string())
        } else {
            (!words.is_empty())
                .then(|| echo.map(|echo| echo.1).into_iter().chain(words).collect::<Vec<_>>().join(self.gap))
        };
        if let Some(line) = line {
            self.progress.around(|| or_exit(io::stdout().write_all((line + "\n").as_bytes())));
        }
        self.done += 1;
        self.progress.set_done(self.done);
    }
}
