//! Runs a transcript's commands on another program, and shares its output out among them.

mod plan;

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use plan::{Cue, Ending, plan};

use super::replies::{MAX_REPLY_BYTES, Replies};
use super::transcript::Transcript;
use crate::error::Result;
use crate::harness::process::{Allowance, Conversation, Failure, Program};

/// Returns the reply to each command. `folder` is the one that holds the transcript.
pub fn replay_on(program: &Program, transcript: &Transcript, folder: &Path, timeout: Duration) -> Result<Replies> {
    let mut run = Run {
        cues: plan(transcript),
        engine: program.start(Some(&folder.join(&transcript.folder)))?,
        allowance: Allowance::new(timeout, MAX_REPLY_BYTES),
        replies: Replies::new(transcript.step_count),
        place: 0,
        unanswered_ready: VecDeque::new(),
    };
    match run.converse(transcript) {
        Ok(()) => Ok(run.replies),
        Err(failure) => {
            let errors = run.engine.errors();
            let last_words = errors.lines().last().map(|line| format!("; its last error was: {line}"));
            Err(transcript.failure(run.place, format_args!("the engine {failure}{}", last_words.unwrap_or_default())))
        }
    }
}

struct Run {
    cues: Vec<Cue>,
    engine: Conversation,
    allowance: Allowance,
    replies: Replies,
    /// The step whose reply is being read.
    place: usize,
    /// The places of the `isready`s that have been sent, which may overtake.
    unanswered_ready: VecDeque<usize>,
}

impl Run {
    fn converse(&mut self, transcript: &Transcript) -> std::result::Result<(), Failure> {
        let (mut commands, mut expect_lines) = (String::new(), Vec::new());
        for (place, step) in transcript.steps().enumerate() {
            let (cue, is_last) = (self.cues[place], place + 1 == self.cues.len());
            commands.extend([step.command, "\n"]);
            expect_lines.push(step.expected().next().is_some());
            self.unanswered_ready.extend((cue.ending == Ending::Ready).then_some(place));
            if !cue.pauses && !is_last {
                continue;
            }
            // The answer to an `isready` of our own marks the end of a reply that has none.
            let needs_mark = cue.ending == Ending::Unmarked && !is_last;
            commands += if needs_mark { "isready\n" } else { "" };
            self.engine.send(commands.strip_suffix('\n').unwrap_or_default());
            commands.clear();
            if is_last {
                self.engine.close_input();
            }
            self.read_replies(place + 1 - expect_lines.len(), &expect_lines, needs_mark)?;
            expect_lines.clear();
        }
        self.read_leftovers()
    }

    /// Reads the replies from the step at `first` on.
    fn read_replies(
        &mut self,
        first: usize,
        expect_lines: &[bool],
        needs_mark: bool,
    ) -> std::result::Result<(), Failure> {
        let mut awaits_mark = needs_mark;
        for (place, &expects_lines) in (first..).zip(expect_lines) {
            self.place = place;
            let Cue { ending, is_long, .. } = self.cues[place];
            let ends_batch = place + 1 == first + expect_lines.len();
            let mut reply = String::new();
            let mut is_due = match ending {
                Ending::NoReply => false,
                Ending::Ready => self.unanswered_ready.pop_front_if(|ready| *ready == place).is_some(),
                Ending::Unmarked if ends_batch => awaits_mark,
                // Sent on the heels of a search, it cannot be marked, so the transcript is trusted.
                Ending::Unmarked => expects_lines,
                _ => true,
            };
            while is_due {
                let line = self.engine.read_line(&mut self.allowance)?;
                let is_ready = line.trim() == "readyok" || (is_long && line == r#"{"ok":true}"#);
                if is_ready && ending != Ending::Ready {
                    if let Some(ready) = self.unanswered_ready.pop_front() {
                        self.replies.set(ready, &line);
                        continue;
                    }
                    if std::mem::take(&mut awaits_mark) {
                        is_due = ending != Ending::Unmarked;
                        continue;
                    }
                }
                reply.extend([&line, "\n"]);
                is_due = !ending.is_met_by(&line) || (ends_batch && awaits_mark);
            }
            if !reply.is_empty() {
                self.replies.set(place, &reply);
            }
        }
        Ok(())
    }

    /// Whatever else the program prints belongs to the last command.
    fn read_leftovers(&mut self) -> std::result::Result<(), Failure> {
        let (output, end) = self.engine.read_to_end(&mut self.allowance);
        if !output.is_empty() {
            let lines = self.replies.get(self.place).lines().map(|line| format!("{line}\n"));
            let reply: String = lines.chain([String::from_utf8_lossy(&output).into()]).collect();
            self.replies.set(self.place, &reply);
        }
        end.and_then(|status| if status.success() { Ok(()) } else { Err(Failure::Ended(status)) })
    }
}
