//! Who takes part, and on what terms.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::error::{Result, one_line};
use crate::harness::class::isola_bot;
use crate::harness::process::Program;
use crate::text::decode;

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Random,
    Greedy,
    Baseline,
    /// Runs for a whole game, and speaks UCI or UGI.
    Engine(#[serde(skip)] Program),
    /// Runs once a move.
    Bot(#[serde(skip)] Program),
}

/// What a bot is handed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Input {
    /// The position, as 'save' writes it
    Board,
    /// The state of the game, with its legal moves
    Json,
    /// The rules, the board, the history and the legal moves, in plain words
    Prompt,
}

impl Input {
    fn is_board(&self) -> bool {
        *self == Self::Board
    }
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
    #[serde(skip_serializing_if = "Input::is_board")]
    pub input: Input,
}

/// Whether a bot's command is just a file of Prolog, with no `#!` line to make it a program.
pub fn is_submission(command: &str) -> bool {
    let (path, mut start) = (Path::new(command), Vec::new());
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pl"))
        && path.is_file()
        && File::open(path).and_then(|file| file.take(16).read_to_end(&mut start)).is_ok()
        && !decode(&start).starts_with("#!")
}

impl Entrant {
    pub fn new(command: &str, is_bot: bool) -> Result<Self> {
        let kind = match command {
            "random" => Kind::Random,
            "greedy" => Kind::Greedy,
            "baseline" => Kind::Baseline,
            _ if is_bot && is_submission(command) => Kind::Bot(isola_bot(command.as_ref())?),
            _ if is_bot => Kind::Bot(Program::parse(command)?),
            _ => Kind::Engine(Program::parse(command)?),
        };
        Ok(Self {
            name: String::new(),
            command: command.into(),
            kind,
            options: Vec::new(),
            go: None,
            input: Input::Board,
        })
    }

    pub fn program(&self) -> Option<&Program> {
        match &self.kind {
            Kind::Engine(program) | Kind::Bot(program) => Some(program),
            Kind::Random | Kind::Greedy | Kind::Baseline => None,
        }
    }

    /// Refuses a command that names no program, with the error of trying to start it.
    pub fn require_program(&self) -> Result<()> {
        self.program().filter(|program| !program.exists()).map_or(Ok(()), |program| program.start(None).map(drop))
    }

    /// Its program's own file, and those that its command and its options name.
    pub fn files(&self) -> Vec<PathBuf> {
        let values = self.options.iter().filter_map(|(_, value)| value.as_ref().map(PathBuf::from));
        self.program().into_iter().flat_map(Program::files).chain(values.filter(|path| path.is_file())).collect()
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
