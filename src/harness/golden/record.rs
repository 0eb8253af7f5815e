//! `--record`: writes a transcript as the session goes.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::pattern::{ANY_LINES, steadied};
use super::{DIRECTIVE, FOLDER, SEED, WAIT};
use crate::error::{Error, Result};
use crate::protocol::command::Command;
use crate::protocol::session::{InputLine, Sink};
use crate::text::files;

/// The rest of a longer reply is recorded as `...`.
const MAX_REPLY_BYTES: usize = 16 << 20;

/// Passes replies on, after appending each finished command to the file in one write.
pub struct Recorder<S> {
    inner: S,
    path: PathBuf,
    file: File,
    /// The length of the file up to its last whole command.
    length: u64,
    running: String,
    /// The way from the transcript to the folder of the run, until the first file name needs it.
    way_back: Option<PathBuf>,
    /// Whether the last long command ended by itself, so that a `stop` now would come too late.
    ended_unstopped: bool,
    /// Why the recording ended early. The game goes on without it.
    pub failure: Option<Error>,
}

impl<S: Sink> Recorder<S> {
    pub fn create(path: &Path, seed: u64, inner: S) -> Result<Self> {
        let header = format!("{DIRECTIVE}{SEED}{seed}\n");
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
            length,
            running: String::new(),
            way_back,
            ended_unstopped: false,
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
        if command == Ok(&Command::Stop) && std::mem::take(&mut self.ended_unstopped) {
            entry += &format!("{DIRECTIVE}{WAIT}\n");
        }
        if let Some(signal) = &line.signal {
            self.ended_unstopped = !signal.is_stopped();
        }
        entry += &format!("> {}\n", line.text);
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
