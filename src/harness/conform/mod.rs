//! Tests a UCI or UGI engine by the rules of the game and of its protocol, so that any legal engine passes.

mod cases;
mod checks;
mod session;

use std::time::{Duration, Instant};

use cases::Cases;
pub use checks::Need;
use serde::Serialize;
use session::{Checked, Session};

use crate::error::Result;
use crate::harness::process::Program;
use crate::harness::tournament::{Contest, Entrant, Fault, Forfeit, Protocol, Remote, Wire};

pub struct Terms {
    /// `None` for the one that the engine answers, UCI first.
    pub protocol: Option<Protocol>,
    /// For the handshake, and for `readyok`.
    pub startup: Duration,
    /// For any other answer that has no time of its own.
    pub patience: Duration,
    /// How far a move may overrun its time.
    pub margin: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Passed,
    Failed,
    /// An earlier failure left no way to try it.
    Skipped,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "check")]
pub struct Finding {
    pub name: &'static str,
    pub need: Need,
    pub result: Verdict,
    /// Of a failure: a sentence without its full stop.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub traffic: Vec<String>,
    #[serde(skip)]
    pub time: Duration,
}

/// Reports checks as they are made.
struct Findings<'a> {
    on_finding: &'a mut dyn FnMut(Finding),
    /// Whether a failure has left no way to try the rest.
    is_stuck: bool,
}

impl Findings<'_> {
    fn check<T>(&mut self, name: &'static str, need: Need, work: impl FnOnce() -> Checked<T>) -> Option<T> {
        let began = Instant::now();
        let (result, message, traffic, value) = match (!self.is_stuck).then(work) {
            None => (Verdict::Skipped, String::new(), Vec::new(), None),
            Some(Ok(value)) => (Verdict::Passed, String::new(), Vec::new(), Some(value)),
            Some(Err(Fault::Fatal(cause))) => (Verdict::Failed, cause.to_string(), Vec::new(), None),
            Some(Err(Fault::Forfeit(Forfeit { message, traffic, .. }))) => {
                (Verdict::Failed, format!("it {message}"), traffic, None)
            }
        };
        (self.on_finding)(Finding { name, need, result, message, traffic, time: began.elapsed() });
        value
    }
}

/// Each check gets a fresh run of the engine. An error means that the test could not be set up.
pub fn run<P: Contest>(
    start: &P,
    program: &Program,
    entrant: &Entrant,
    terms: &Terms,
    on_finding: &mut dyn FnMut(Finding),
) -> Result<()> {
    start.require_unfinished()?;
    entrant.require_program()?;
    let mut findings = Findings { on_finding, is_stuck: false };
    let greet = |protocol| Remote::greet(program, &Wire::default(), protocol, terms.startup);
    let Some(mut first) = findings.check("the handshake", Need::Required, || greet(terms.protocol)) else {
        return Ok(());
    };
    let (cases, protocol, briefing) = (Cases::new(start, &first.identity)?, first.identity.protocol, start.briefing());
    let set_up = |engine: &mut Remote| engine.set_up(entrant, &briefing, 1, terms.startup);
    findings.is_stuck =
        findings.check("the variant, a new game and isready", Need::Required, || set_up(&mut first)).is_none();
    drop(first);
    for (place, check) in [&checks::FIRST_MOVE].into_iter().chain(checks::list(protocol)).enumerate() {
        let passed = findings.check(check.name, check.need, || {
            let mut engine = greet(Some(protocol))?;
            set_up(&mut engine)?;
            (check.run)(&mut Session { engine, cases: &cases, terms })
        });
        findings.is_stuck |= place == 0 && passed.is_none();
    }
    Ok(())
}
