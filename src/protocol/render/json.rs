//! JSON replies: an object a line, and `ok` in the last.

use serde::Serialize;

use super::{Out, Pace};
use crate::error::Error;
use crate::game::Event;

/// The last line of a reply.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Success<T> {
    #[cfg_attr(test, schemars(extend("const" = true)))]
    ok: bool,
    #[serde(flatten)]
    reply: T,
}

/// The last line of a reply to a command that failed, and changed nothing.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Failure {
    #[cfg_attr(test, schemars(extend("const" = false)))]
    ok: bool,
    /// `unknown`, `syntax`, `illegal`, `state`, `file` or `limit`.
    code: String,
    message: String,
    /// The line of the file that is at fault, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

impl From<&Error> for Failure {
    fn from(cause: &Error) -> Self {
        Self { ok: false, code: cause.code().to_string(), message: cause.to_string(), line: cause.line() }
    }
}

/// A line before the last.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Progress<'a> {
    #[serde(flatten)]
    event: &'a Event,
    #[serde(flatten)]
    pace: Option<Pace>,
}

/// One line of JSON.
pub fn text(value: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

pub fn success(reply: &impl Serialize) -> String {
    text(&Success { ok: true, reply })
}

pub fn failure(cause: &Error) -> String {
    text(&Failure::from(cause))
}

pub(super) fn event(out: Out, event: &Event, pace: Option<Pace>) {
    if matches!(event, Event::Info(_) | Event::Path { .. }) {
        out.line(&text(&Progress { event, pace }));
    }
}
