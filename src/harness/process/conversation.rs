//! Talking to a running program. A thread serves each pipe, so that no read or write can block the caller.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use parking_lot::Mutex;

use super::children::{Child, Scratch};
use crate::platform::process::Grants;

/// How often a silent program is checked for having ended.
const POLL: Duration = Duration::from_millis(20);
/// How long the pipes of an ended program may stay open: a daemon that it started could hold them for ever.
const LINGER: Duration = Duration::from_millis(500);
const CHUNK_BYTES: usize = 8192;
const CHUNKS_AHEAD: usize = 16;
const KEPT_ERROR_BYTES: usize = 2000;
/// A patient allowance grows to at most this many times its length: a program can crowd the cores itself.
const MAX_STRETCH: u32 = 30;

/// Sees each piece of a program's stderr as it comes.
pub type Tap = Arc<dyn Fn(&[u8]) + Send + Sync>;

/// The time and the output that a program has left.
#[derive(Clone, Copy)]
pub struct Allowance {
    deadline: Instant,
    bytes: usize,
    /// How much later the deadline may still move.
    stretch: Duration,
    /// The program's time in the queue for a core that has been dealt with.
    queued: Option<Duration>,
}

impl Allowance {
    /// The time runs from now.
    pub fn new(time: Duration, bytes: usize) -> Self {
        const FOR_EVER: Duration = Duration::from_secs(u32::MAX as u64);
        Self { deadline: Instant::now() + time.min(FOR_EVER), bytes, stretch: Duration::ZERO, queued: None }
    }

    /// Counts only the time that the program runs or sleeps, so that a busy machine does not make it late.
    pub fn patient(time: Duration, bytes: usize) -> Self {
        Self { stretch: time.saturating_mul(MAX_STRETCH - 1), ..Self::new(time, bytes) }
    }

    /// For a program that has just started, after preparations that are not its own.
    pub(super) fn delayed(self, preparation: Duration) -> Self {
        Self { deadline: self.deadline + preparation, queued: Some(Duration::ZERO), ..self }
    }

    fn make_up_for(&mut self, queued: Duration) {
        let more = queued.saturating_sub(self.queued.replace(queued).unwrap_or(queued)).min(self.stretch);
        (self.deadline, self.stretch) = (self.deadline + more, self.stretch - more);
    }
}

/// Why a program gave no answer. It displays as the rest of a sentence about the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Late,
    Flood,
    Ended(ExitStatus),
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Late => out.write_str("ran out of time"),
            Self::Flood => out.write_str("printed too much"),
            Self::Ended(status) => write!(out, "ended ({status})"),
        }
    }
}

/// A running program. Dropping it ends the program and all that it started.
pub struct Conversation {
    child: Child,
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
    errors: Arc<Mutex<Vec<u8>>>,
    errors_closed: Receiver<()>,
    ended: Option<(ExitStatus, Instant)>,
    /// After `child`, so that it is removed once nothing writes to it.
    pub(super) scratch: Option<Scratch>,
}

/// Hands over what `pipe` yields, until it closes or `take` declines.
fn pump(mut pipe: impl Read + Send + 'static, mut take: impl FnMut(&[u8]) -> bool + Send + 'static) -> io::Result<()> {
    let work = move || {
        let mut chunk = [0; CHUNK_BYTES];
        while pipe.read(&mut chunk).is_ok_and(|length| length > 0 && take(&chunk[..length])) {}
    };
    thread::Builder::new().spawn(work).map(drop)
}

impl Conversation {
    pub(super) fn start(command: Command, grants: Option<&Grants>, tap: Option<Tap>) -> io::Result<Self> {
        let (child, mut stdin, stdout, stderr) = Child::spawn(command, grants)?;
        let (input, lines) = mpsc::channel::<String>();
        thread::Builder::new().spawn(move || lines.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        let (chunks, output) = mpsc::sync_channel(CHUNKS_AHEAD);
        pump(stdout, move |chunk| chunks.send(chunk.to_vec()).is_ok())?;
        let (errors, (open, errors_closed)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
        let tail = Arc::downgrade(&errors);
        pump(stderr, move |chunk| {
            tap.iter().for_each(|tap| tap(chunk));
            let (_open, Some(tail)) = (&open, tail.upgrade()) else { return false };
            let mut tail = tail.lock();
            tail.extend_from_slice(chunk);
            let excess = tail.len().saturating_sub(KEPT_ERROR_BYTES);
            tail.drain(..excess);
            true
        })?;
        let (input, unread) = (Some(input), VecDeque::new());
        Ok(Self { child, input, output, unread, errors, errors_closed, ended: None, scratch: None })
    }

    /// The folder that is its own, if it has one.
    pub fn scratch(&self) -> Option<&Path> {
        self.scratch.as_ref().map(Scratch::path)
    }

    /// Queues a line, and never waits. A program that has gone shows at the next read.
    pub fn send(&self, line: &str) {
        if let Some(input) = &self.input {
            let _ = input.send(format!("{line}\n"));
        }
    }

    /// The program sees the end of its input after the lines already sent.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line without its line end, charged to `allowance`.
    pub fn read_line(&mut self, allowance: &mut Allowance) -> Result<String, Failure> {
        let mut searched = 0;
        let length = loop {
            if let Some(offset) = self.unread.range(searched..).position(|&byte| byte == b'\n') {
                break searched + offset + 1;
            }
            searched = self.unread.len();
            match self.receive(allowance) {
                Err(Failure::Ended(_)) if searched > 0 => break searched,
                received => received?,
            }
        };
        allowance.bytes = allowance.bytes.checked_sub(length).ok_or(Failure::Flood)?;
        let line: Vec<u8> = self.unread.drain(..length).collect();
        Ok(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned())
    }

    /// Closes the input and waits for the program to end. Gives its remaining output, up to the cap, and its
    /// exit status or the limit that it passed.
    pub fn read_to_end(&mut self, allowance: &mut Allowance) -> (Vec<u8>, Result<ExitStatus, Failure>) {
        self.close_input();
        let end = loop {
            match self.receive(allowance) {
                Ok(()) => {}
                Err(Failure::Ended(status)) => break Ok(status),
                Err(limit) => break Err(limit),
            }
        };
        let output: Vec<u8> = self.unread.drain(..).take(allowance.bytes).collect();
        allowance.bytes -= output.len();
        (output, end)
    }

    /// What has arrived of a line whose end has not.
    pub fn unfinished_line(&self) -> String {
        String::from_utf8_lossy(&Vec::from(self.unread.clone())).into()
    }

    /// The end of what the program has written on stderr.
    pub fn errors(&self) -> String {
        if self.ended.is_some() {
            let _ = self.errors_closed.recv_timeout(LINGER);
        }
        String::from_utf8_lossy(&self.errors.lock()).trim().to_owned()
    }

    /// Waits for more output. What has already arrived is never late.
    fn receive(&mut self, allowance: &mut Allowance) -> Result<(), Failure> {
        if self.unread.len() > allowance.bytes {
            return Err(Failure::Flood);
        }
        let mut pause = Duration::from_micros(50);
        loop {
            if !allowance.stretch.is_zero()
                && let Some(queued) = self.child.time_in_queue()
            {
                allowance.make_up_for(queued);
            }
            let left = allowance.deadline.saturating_duration_since(Instant::now());
            let is_closed = match self.output.recv_timeout(if self.ended.is_some() { POLL } else { left.min(POLL) }) {
                Ok(chunk) => {
                    self.unread.extend(chunk);
                    return Ok(());
                }
                Err(cause) => cause == RecvTimeoutError::Disconnected,
            };
            self.ended = self.ended.or_else(|| Some((self.child.reap()?, Instant::now())));
            match self.ended {
                Some((status, when)) if is_closed || when.elapsed() > LINGER => return Err(Failure::Ended(status)),
                None if left.is_zero() => return Err(Failure::Late),
                // The pipe closes a moment before the exit status is there.
                None if is_closed => thread::sleep(pause.min(left)),
                _ => {}
            }
            pause = POLL.min(pause * 2);
        }
    }
}
