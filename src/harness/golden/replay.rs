//! Runs a transcript's commands as a pipe would, on a fresh engine.

use std::io;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::replies::{MAX_REPLY_BYTES, Replies};
use super::transcript::Transcript;
use crate::error::Result;
use crate::protocol::Executor;
use crate::protocol::session::{Inbox, InputLine, Intake, Session, Sink};

const LINES_AT_ONCE: usize = 1024;

/// Keeps each command's reply.
struct Collector {
    replies: Replies,
    running: String,
    /// The place of the first command without a reply.
    answered: usize,
}

impl Sink for Collector {
    fn partial(&mut self, text: &str) -> io::Result<()> {
        self.running += text;
        if self.replies.bytes() + self.running.len() > MAX_REPLY_BYTES {
            return Err(io::Error::other("the replies are too long for a transcript"));
        }
        Ok(())
    }

    fn reply(&mut self, line: &InputLine, text: &str, overtook: bool) -> io::Result<()> {
        let place = line.number as usize - 1;
        if overtook {
            self.replies.set(place, text);
        } else {
            self.partial(text)?;
            self.replies.set(place, &self.running);
            self.running.clear();
            self.answered = place + 1;
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Returns the reply to each command. `folder` is the one that holds the transcript.
pub fn replay(transcript: &Transcript, folder: &Path, timeout: Duration) -> Result<Replies> {
    let mut executor = Executor::new(transcript.seed());
    executor.start_in(folder.join(&transcript.folder));
    let inbox = Arc::<Inbox>::default();
    let mut collector = Collector { replies: Replies::new(transcript.step_count), running: String::new(), answered: 0 };
    let (done, wait_for_done) = mpsc::channel::<()>();
    let outcome = std::thread::scope(|scope| {
        scope.spawn(|| feed(transcript, &inbox));
        let watched = Arc::clone(&inbox);
        let watchdog = scope.spawn(move || {
            let is_late = wait_for_done.recv_timeout(timeout) == Err(mpsc::RecvTimeoutError::Timeout);
            watched.close();
            is_late
        });
        let ending = Session { executor, inbox: Arc::clone(&inbox), sink: &mut collector, strict: false }.run();
        drop(done);
        match (ending, watchdog.join()) {
            (Err(cause), _) => Err((collector.answered, cause.to_string())),
            // The command that was running has replied by now, cut short.
            (_, Ok(true)) => Err((collector.answered.saturating_sub(1), format!("timed out after {timeout:?}"))),
            _ => Ok(()),
        }
    });
    outcome.map(|()| collector.replies).map_err(|(place, cause)| transcript.failure(place, cause))
}

fn feed(transcript: &Transcript, inbox: &Inbox) {
    let (mut intake, mut lines) = (Intake::default(), Vec::new());
    for step in transcript.steps() {
        if (step.is_late || lines.len() == LINES_AT_ONCE) && !lines.is_empty() && !inbox.push(lines.drain(..)) {
            break;
        }
        if step.is_late {
            inbox.wait_for_bounded_work();
        }
        lines.extend(intake.line(step.command));
    }
    inbox.push(lines);
    inbox.end_input();
}
