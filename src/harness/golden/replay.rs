//! Runs a transcript's commands as a pipe would, on a fresh engine.

use std::io;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::transcript::Transcript;
use crate::error::{Result, error, quoted};
use crate::protocol::Executor;
use crate::protocol::session::{Inbox, InputLine, Intake, Session, Sink};
use crate::text::files::MAX_LARGE_BYTES;

/// Keeps each command's reply.
struct Collector {
    replies: Vec<String>,
    running: String,
    bytes: usize,
    /// The place of the first command without a reply.
    answered: usize,
}

impl Sink for Collector {
    fn partial(&mut self, text: &str) -> io::Result<()> {
        self.bytes += text.len();
        self.running += text;
        if self.bytes as u64 > MAX_LARGE_BYTES {
            Err(io::Error::other("the replies are too long for a transcript"))
        } else {
            Ok(())
        }
    }

    fn reply(&mut self, line: &InputLine, text: &str, overtook: bool) -> io::Result<()> {
        let place = line.number as usize - 1;
        if overtook {
            self.replies[place] = text.to_owned();
        } else {
            self.partial(text)?;
            (self.replies[place], self.answered) = (std::mem::take(&mut self.running), place + 1);
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Returns the reply to each command. `folder` is the one that holds the transcript.
pub fn replay(transcript: &Transcript, folder: &Path, timeout: Duration) -> Result<Vec<String>> {
    let mut executor = Executor::new(transcript.seed);
    executor.engine.shared.folder = folder.join(&transcript.folder);
    let inbox = Arc::<Inbox>::default();
    let mut collector = Collector {
        replies: vec![String::new(); transcript.steps.len()],
        running: String::new(),
        bytes: 0,
        answered: 0,
    };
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
    outcome.map(|()| collector.replies).map_err(|(step, cause)| {
        let (line, command) = transcript.locate(step.min(transcript.steps.len() - 1));
        error!(Limit, "line {line}: {}: {cause}", quoted(command))
    })
}

fn feed(transcript: &Transcript, inbox: &Inbox) {
    let mut intake = Intake::default();
    for steps in transcript.steps.chunks(1024) {
        let lines: Vec<_> = steps
            .iter()
            .filter_map(|step| Some(InputLine { is_late: step.is_late, ..intake.line(&step.command)? }))
            .collect();
        if !inbox.push(lines) {
            break;
        }
    }
    inbox.end_input();
}
