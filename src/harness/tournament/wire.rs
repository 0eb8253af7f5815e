//! The lines exchanged with an entrant: the last few, to explain a failure, and all of them for a log.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Once};
use std::time::Instant;

use parking_lot::Mutex;

use crate::error::{Result, one_line};
use crate::harness::process::Program;
use crate::text::files;

const HEADING: &str =
    "# crossdrop match log: seconds, game, [entrant], then > to it, < from it, or ! from its stderr\n";
const KEPT_LINES: usize = 8;
const KEPT_ERROR_LINES: usize = 3;
/// Room for the moves of a whole game. A longer line is kept without its middle.
const KEPT_CHARACTERS: usize = 1000;
/// What one run of a program may add to the log from its stderr, which no other limit bounds.
const MAX_ERROR_BYTES: usize = 8 << 20;

pub struct Log {
    file: Mutex<File>,
    began: Instant,
    has_failed: Once,
}

impl Log {
    /// Refuses a file that must stay.
    pub fn check(path: &Path) -> Result<()> {
        files::check_writable(path, &files::Kind::of(HEADING.as_bytes()))
    }

    /// A match that `resumes` adds to the log that it had.
    pub fn open(path: &Path, resumes: bool) -> Result<Self> {
        let kind = files::Kind::of(HEADING.as_bytes());
        let file = match resumes && files::kind_at(path).is_ok_and(|found| found == Some(kind)) {
            true => File::options().append(true).open(path).map_err(|cause| files::cannot("write", path, &cause))?,
            false => files::begin(path, HEADING.as_bytes())?,
        };
        Ok(Self { file: Mutex::new(file), began: Instant::now(), has_failed: Once::new() })
    }
}

/// One entrant's part of the log in one game.
#[derive(Clone)]
struct Channel {
    log: Arc<Log>,
    label: String,
}

impl Channel {
    fn write(&self, mark: char, text: &str) {
        let (mut file, label) = (self.log.file.lock(), &self.label);
        let seconds = self.log.began.elapsed().as_secs_f64();
        let lines: String =
            text.lines().map(|line| format!("{seconds:.3} {label} {mark} {}\n", one_line(line))).collect();
        if let Err(cause) = file.write_all(lines.as_bytes()) {
            self.log.has_failed.call_once(|| log::warn!("the log is incomplete: {cause}"));
        }
    }
}

/// Gathers the pieces of a program's stderr into lines.
struct Errors {
    channel: Channel,
    unfinished: Vec<u8>,
    room: usize,
}

impl Errors {
    fn take(&mut self, piece: &[u8]) {
        let (piece, held) = (&piece[..piece.len().min(self.room)], self.unfinished.len());
        self.room -= piece.len();
        self.unfinished.extend_from_slice(piece);
        if let Some(end) = piece.iter().rposition(|&byte| byte == b'\n') {
            self.channel.write('!', &String::from_utf8_lossy(self.unfinished.drain(..=held + end).as_slice()));
        }
    }
}

impl Drop for Errors {
    fn drop(&mut self) {
        let cut = if self.room == 0 { "\n(the rest is left out)" } else { "" };
        self.channel.write('!', &format!("{}{cut}", String::from_utf8_lossy(&self.unfinished)));
    }
}

/// Copies share their lines.
#[derive(Clone, Default)]
pub struct Wire {
    channel: Option<Channel>,
    recent: Arc<Mutex<VecDeque<String>>>,
}

impl Wire {
    pub fn new(log: Option<&Arc<Log>>, game: usize, entrant: &str) -> Self {
        let channel = log.map(|log| Channel { log: Arc::clone(log), label: format!("game {game} [{entrant}]") });
        Self { channel, ..Self::default() }
    }

    /// The program, with its stderr going to the log.
    pub fn tapped(&self, program: Program) -> Program {
        let Some(channel) = self.channel.clone() else { return program };
        let errors = Mutex::new(Errors { channel, unfinished: Vec::new(), room: MAX_ERROR_BYTES });
        program.with_error_tap(Arc::new(move |piece| errors.lock().take(piece)))
    }

    pub fn sent(&self, text: &str) {
        self.note('>', text);
    }

    pub fn heard(&self, text: &str) {
        self.note('<', text);
    }

    fn note(&self, mark: char, text: &str) {
        self.channel.iter().for_each(|channel| channel.write(mark, text));
        let mut recent = self.recent.lock();
        for line in last_lines(mark, text, KEPT_LINES) {
            // A search's news must not push out the question.
            if line.starts_with("< info depth") && recent.back().is_some_and(|last| last.starts_with("< info depth")) {
                recent.pop_back();
            } else if recent.len() == KEPT_LINES {
                recent.pop_front();
            }
            recent.push_back(line);
        }
    }

    /// The last lines exchanged, and then those of the program's stderr.
    pub fn recent(&self, errors: &str) -> Vec<String> {
        self.recent.lock().iter().cloned().chain(last_lines('!', errors, KEPT_ERROR_LINES)).collect()
    }
}

fn last_lines(mark: char, text: &str, count: usize) -> impl Iterator<Item = String> {
    let lines: Vec<&str> = text.lines().rev().take(count).collect();
    lines.into_iter().rev().map(move |line| {
        let (head, tail) =
            (line.char_indices().nth(KEPT_CHARACTERS / 2), line.char_indices().nth_back(KEPT_CHARACTERS / 2));
        one_line(&match head.zip(tail).filter(|(head, tail)| head.0 < tail.0) {
            Some((head, tail)) => format!("{mark} {} ... {}", &line[..head.0], &line[tail.0..]),
            None => format!("{mark} {line}"),
        })
    })
}
