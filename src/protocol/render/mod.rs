//! Replies and events as lines: native text, UCI's `info`, JSON, and the handout's form.

mod handout;
pub mod json;
mod text;

pub use handout::handout_answer;

use super::command::{Dialect, Preference};
use crate::error::{Error, Result};
use crate::game::reply::Info;
use crate::game::{Event, Reply};
use crate::platform::Instant;

/// Where lines go. Search threads may write to it.
#[derive(Clone, Copy)]
pub struct Out<'a>(pub &'a (dyn Fn(std::fmt::Arguments) + Sync));

/// Writes one line of a reply.
macro_rules! say {
    ($out:expr, $($line:tt)+) => {
        ($out.0)(format_args!($($line)+))
    };
}

pub(super) use say;

impl Out<'_> {
    pub fn line(self, line: &str) {
        say!(self, "{line}");
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preferences {
    info: bool,
    info_time: bool,
    json: bool,
    pub ponder: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { info: true, info_time: false, json: false, ponder: false }
    }
}

impl Preferences {
    pub fn set(&mut self, preference: Preference) {
        match preference {
            Preference::Info(wanted) => self.info = wanted,
            Preference::InfoTime(wanted) => self.info_time = wanted,
            Preference::Json(wanted) => self.json = wanted,
            Preference::Ponder(wanted) => self.ponder = wanted,
        }
    }

    fn is_json(self, dialect: Dialect) -> bool {
        self.json && dialect == Dialect::Native
    }

    pub fn ready_line(self, dialect: Dialect) -> &'static str {
        if self.is_json(dialect) { r#"{"ok":true}"# } else { "readyok" }
    }
}

/// How long a search has run, and its speed.
#[derive(Clone, Copy, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Pace {
    /// In milliseconds. Only with the `InfoTime` option, like `nps`.
    time: u64,
    nps: u64,
}

/// Prints one command's events and reply.
#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub out: Out<'a>,
    pub dialect: Dialect,
    preferences: Preferences,
    /// When the search began, if times are wanted.
    started: Option<Instant>,
}

impl<'a> Printer<'a> {
    pub fn new(out: Out<'a>, preferences: Preferences, dialect: Dialect) -> Self {
        Self { out, dialect, preferences, started: None }
    }

    pub fn timed_if(self, is_search: bool) -> Self {
        let wants_times = self.preferences.info_time || self.dialect != Dialect::Native;
        Self { started: (is_search && wants_times).then(Instant::now), ..self }
    }

    pub fn event(self, event: &Event) {
        let pace = match event {
            Event::Info(_) if !self.preferences.info => return,
            Event::Info(Info::Line { nodes, .. } | Info::Nodes { nodes }) => self.started.map(|started| {
                let time = started.elapsed();
                Pace {
                    time: time.as_millis() as u64,
                    nps: (u128::from(*nodes) * 1_000_000 / time.as_micros().max(1)) as u64,
                }
            }),
            _ => None,
        };
        if self.preferences.is_json(self.dialect) {
            json::event(self.out, event, pace);
        } else {
            text::event(self.out, event, pace, self.dialect);
        }
    }

    pub fn ending(self, result: &Result<Reply>) {
        match result {
            Err(cause) => self.error(cause),
            Ok(_) if self.dialect != Dialect::Native => {}
            Ok(reply) if self.preferences.json => self.out.line(&json::success(reply)),
            Ok(reply) => text::reply(self.out, reply),
        }
    }

    pub fn error(self, cause: &Error) {
        match self.dialect {
            Dialect::Native if self.preferences.json => self.out.line(&json::failure(cause)),
            Dialect::Native => say!(self.out, "error {} {cause}", cause.code()),
            Dialect::Uci | Dialect::Ugi => say!(self.out, "info string error {} {cause}", cause.code()),
        }
    }
}
