//! When to send each command to another program, and how to tell where its reply ends.

use super::super::transcript::Transcript;
use crate::protocol::command::{Command, Dialect, GuiCommand, Request};
use crate::protocol::session::Intake;

/// How the protocol ends a command's reply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// `quit`, and what is no command.
    NoReply,
    /// `ok` or `error`.
    Status,
    Ready,
    Handshake,
    BestMove,
    Response,
    /// A UCI command that prints at most an error.
    Unmarked,
}

#[derive(Clone, Copy)]
pub struct Cue {
    pub ending: Ending,
    pub is_long: bool,
    /// Whether the replies so far are read before the next command is sent.
    pub pauses: bool,
}

fn ending(request: &Request) -> Ending {
    match (&request.command, request.dialect) {
        (Ok(Command::Quit), _) => Ending::NoReply,
        (Ok(Command::IsReady), _) => Ending::Ready,
        (_, Dialect::Native) => Ending::Status,
        (Ok(Command::Gui(GuiCommand::Handshake)), _) => Ending::Handshake,
        (Ok(Command::Gui(GuiCommand::Go { .. })), _) => Ending::BestMove,
        (Ok(Command::Gui(GuiCommand::Query(_))), _) => Ending::Response,
        _ => Ending::Unmarked,
    }
}

/// Native commands go out together, as through a pipe. UCI's go one at a time, since not all their replies have
/// an end. But there is no pause between a search and the command that ends it.
pub fn plan(transcript: &Transcript) -> Vec<Cue> {
    let mut cues = Vec::<Cue>::with_capacity(transcript.step_count);
    let mut intake = Intake::default();
    // The last search that a `stop` would reach, and whether some search waits for a `stop` or a `ponderhit`.
    let (mut stoppable, mut is_infinite, mut ponders) = (None, false, false);
    for step in transcript.steps() {
        if step.is_late && !is_infinite && !ponders {
            cues.last_mut().into_iter().for_each(|cue| cue.pauses = true);
            stoppable = None;
        }
        let Some(line) = intake.line(step.command) else {
            cues.push(Cue { ending: Ending::NoReply, is_long: false, pauses: false });
            continue;
        };
        let limits = line.request.command.as_ref().ok().and_then(Command::limits);
        match (&line.request.command, limits) {
            (_, Some(limits)) => {
                stoppable = Some(cues.len());
                is_infinite |= limits.infinite;
                ponders |= limits.ponder;
            }
            (Ok(Command::Stop | Command::Quit), _) => {
                let search = stoppable.take().unwrap_or(cues.len());
                cues[search..].iter_mut().for_each(|cue| cue.pauses = false);
                (is_infinite, ponders) = (false, false);
            }
            (Ok(Command::Gui(GuiCommand::NewGame)), _) => (is_infinite, ponders) = (false, false),
            (Ok(Command::Gui(GuiCommand::PonderHit)), _) => ponders = false,
            _ => {}
        }
        let pauses = line.request.dialect != Dialect::Native && !is_infinite && !ponders;
        cues.push(Cue { ending: ending(&line.request), is_long: limits.is_some(), pauses });
    }
    cues
}

impl Ending {
    pub fn is_met_by(self, line: &str) -> bool {
        let word = line.split_whitespace().next().unwrap_or_default();
        let is_status = || matches!(word, "ok" | "error") || is_last_object(line);
        match self {
            Self::Status => is_status(),
            Self::Ready => word == "readyok" || is_status(),
            Self::Handshake => matches!(word, "uciok" | "ugiok") || is_status(),
            Self::BestMove => word == "bestmove",
            Self::Response => word == "response" || line.starts_with("info string error"),
            Self::NoReply | Self::Unmarked => true,
        }
    }
}

fn is_last_object(line: &str) -> bool {
    line.contains("\"ok\"")
        && serde_json::from_str::<serde_json::Value>(line).is_ok_and(|reply| reply.get("ok").is_some())
}
