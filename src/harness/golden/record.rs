//! `--record`: writes a transcript as the session goes.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::pattern::{ANY_LINES, ANY_TEXT, is_progress, steadied};
use super::{DIRECTIVE, FOLDER, SEED, WAIT};
use crate::error::{Error, Result};
use crate::protocol::command::{Command, Dialect};
use crate::protocol::session::{InputLine, Sink};
use crate::search::Limits;
use crate::text::files::{self, Reservation};

/// The rest of a longer reply is recorded as `...`.
const MAX_REPLY_BYTES: usize = 16 << 20;
const BEST_MOVE: &str = "bestmove";
/// What `--json` does, as a step that any engine can be sent.
const JSON_STEP: &str = "> setoption name Format value json\n{\"ok\":true}\n";

/// Passes replies on, after appending each finished command to the file in one write.
pub struct Recorder<S> {
    inner: S,
    path: PathBuf,
    file: File,
    _reservation: Reservation,
    /// The length of the file up to its last whole command.
    length: u64,
    running: String,
    /// The way from the transcript to the folder of the run, until the first file name needs it.
    way_back: Option<PathBuf>,
    /// Whether the last long command ended by itself, so that nothing later may cut it short.
    ended_unstopped: bool,
    /// Whether a clock or a `stop` has ended a search. What it left in the tables sways the later ones too.
    searches_vary: bool,
    /// Why the recording ended early. The game goes on without it.
    pub failure: Option<Error>,
}

impl<S: Sink> Recorder<S> {
    pub fn create(path: &Path, seed: u64, speaks_json: bool, inner: S) -> Result<Self> {
        let header = format!("{DIRECTIVE}{SEED}{seed}\n{}", if speaks_json { JSON_STEP } else { "" });
        files::replace(files::here(), path, header.as_bytes())?;
        let file = File::options().append(true).open(path).map_err(|cause| files::cannot("write", path, &cause))?;
        let way_back =
            || pathdiff::diff_paths(std::fs::canonicalize(".").ok()?, files::folder_of(path).canonicalize().ok()?);
        let way_back = way_back().filter(|way| !way.as_os_str().is_empty());
        let length = header.len() as u64;
        Ok(Self {
            inner,
            path: path.into(),
            file,
            _reservation: Reservation::new(path),
            length,
            running: String::new(),
            way_back,
            ended_unstopped: false,
            searches_vary: false,
            failure: None,
        })
    }

    fn entry(&mut self, line: &InputLine, reply: &str) -> String {
        let mut entry = String::new();
        if line.text.is_empty() {
            return format!("# line {} of the input could not be read\n", line.number);
        }
        let command = line.request.command.as_ref();
        if let Some(way) = self.way_back.take_if(|_| command.is_ok_and(Command::names_a_file)) {
            entry += &format!("{DIRECTIVE}{FOLDER}{}\n", way.display());
        }
        let was_stopped = line.signal.as_ref().is_some_and(|signal| signal.is_stopped());
        let stops =
            command == Ok(&Command::Stop) || (command == Ok(&Command::Quit) && line.request.dialect != Dialect::Native);
        if (stops || was_stopped) && std::mem::take(&mut self.ended_unstopped) {
            entry += &format!("{DIRECTIVE}{WAIT}\n");
        }
        let limits = command.ok().and_then(Command::limits);
        if let Some(limits) = &limits {
            self.ended_unstopped = !was_stopped;
            self.searches_vary |= (was_stopped || is_timed(limits)) && reply.contains(BEST_MOVE);
        }
        entry += &format!("> {}\n", line.text);
        if limits.is_some() && (was_stopped || (self.searches_vary && reply.contains(BEST_MOVE))) {
            return entry + &loosened(reply);
        }
        entry.extend(reply.lines().map(|line| steadied(line) + "\n"));
        entry
    }

    fn append(&mut self, entry: &str) {
        match self.file.write_all(entry.as_bytes()) {
            Ok(()) => self.length += entry.len() as u64,
            Err(cause) => {
                let failure =
                    files::cannot("write", &self.path, &self.file.set_len(self.length).err().unwrap_or(cause));
                log::error!("{failure}; the recording ends here");
                self.failure = Some(failure);
            }
        }
    }
}

fn is_timed(limits: &Limits) -> bool {
    limits.movetime.is_some() || limits.clocks.iter().any(|clock| clock.left.is_some())
}

/// A search's reply with wildcards for its progress and its move. The move that it gave stays as a comment.
fn loosened(reply: &str) -> String {
    let mut patterns = format!("{ANY_LINES}\n");
    for line in reply.lines().rev().take_while(|line| !is_progress(line)).collect::<Vec<_>>().into_iter().rev() {
        patterns += &match line.split_once(BEST_MOVE) {
            Some((start, _)) => format!("# {line}\n{start}{BEST_MOVE}{ANY_TEXT}\n"),
            None => steadied(line) + "\n",
        };
    }
    patterns
}

impl<S: Sink> Sink for Recorder<S> {
    fn partial(&mut self, text: &str) -> io::Result<()> {
        if self.running.len() < MAX_REPLY_BYTES {
            self.running += text;
            self.running.extend((self.running.len() >= MAX_REPLY_BYTES).then(|| format!("{ANY_LINES}\n")));
        }
        self.inner.partial(text)
    }

    fn reply(&mut self, line: &InputLine, text: &str, overtook: bool) -> io::Result<()> {
        let earlier = if overtook { String::new() } else { std::mem::take(&mut self.running) };
        if self.failure.is_none() {
            let entry = self.entry(line, &(earlier + text));
            self.append(&entry);
        }
        self.inner.reply(line, text, overtook)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
