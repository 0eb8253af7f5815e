//! Who takes part, and on what terms.

use serde::Serialize;

use crate::error::{Result, one_line};
use crate::harness::process::Program;

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Random,
    Greedy,
    /// Runs for a whole game, and speaks UCI or UGI.
    Engine(#[serde(skip)] Program),
    /// Runs once a move.
    Bot(#[serde(skip)] Program),
}

/// What is serialised must stay the same for a match to resume.
#[derive(Clone, Debug, Serialize)]
pub struct Entrant {
    #[serde(skip)]
    pub name: String,
    pub command: String,
    pub kind: Kind,
    /// Names and values for `setoption`. A button has no value.
    pub options: Vec<(String, Option<String>)>,
    /// The words after `go`, in place of the tournament's limits.
    pub go: Option<String>,
}

impl Entrant {
    pub fn new(command: &str, is_bot: bool) -> Result<Self> {
        let kind = match command {
            "random" => Kind::Random,
            "greedy" => Kind::Greedy,
            _ if is_bot => Kind::Bot(Program::parse(command)?),
            _ => Kind::Engine(Program::parse(command)?),
        };
        Ok(Self { name: String::new(), command: command.into(), kind, options: Vec::new(), go: None })
    }

    /// The command with whatever sets this entrant apart.
    fn description(&self) -> String {
        let option = |(name, value): &(String, Option<String>)| match value {
            Some(value) => format!("{name}={value}"),
            None => name.clone(),
        };
        let limits = self.go.clone().filter(|go| !go.is_empty());
        let terms: Vec<_> = self.options.iter().map(option).chain(limits).collect();
        if terms.is_empty() { self.command.clone() } else { format!("{} ({})", self.command, terms.join(", ")) }
    }
}

/// Gives every entrant a name of its own that is safe to print.
pub fn name_all(entrants: &mut [Entrant]) {
    let name = |entrant: &Entrant| match entrant.name.as_str() {
        "" => one_line(&entrant.description()),
        name => one_line(name),
    };
    let names: Vec<String> = entrants.iter().map(name).collect();
    for ((entrant, name), number) in entrants.iter_mut().zip(&names).zip(1..) {
        let is_shared = names.iter().filter(|&other| other == name).count() > 1;
        entrant.name = if is_shared { format!("{name} #{number}") } else { name.clone() };
    }
}
