//! Running another program within limits, without a shell, and leaving nothing of it behind.

mod children;
mod conversation;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

pub use children::{Scratch, end_all};
pub use conversation::{Allowance, Conversation, Failure};

use crate::error::{Result, error, quoted, refuse};
use crate::text::decode;

const PLACEHOLDER: &str = "{}";

/// A program and its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    path: PathBuf,
    arguments: Vec<OsString>,
    variables: Vec<(&'static str, String)>,
}

/// What a program did in one run.
pub struct Run {
    /// Its exit status, or the limit that it passed.
    pub end: std::result::Result<ExitStatus, Failure>,
    /// Its stdout up to the cap, with lines ended by `\n`.
    pub output: String,
    /// The end of its stderr.
    pub errors: String,
}

impl Program {
    /// Splits a line at spaces and quotes as a shell would, and expands nothing.
    /// A line that is the path of a file is that program, whatever it holds.
    pub fn parse(line: &str) -> Result<Self> {
        if Path::new(line).is_file() {
            return Self::from_words([Path::new(".").join(line)]);
        }
        // Where a backslash parts folders it escapes nothing.
        let escaped = if std::path::is_separator('\\') { line.replace('\\', r"\\") } else { line.to_owned() };
        let words = shlex::split(&escaped).ok_or_else(|| error!(Syntax, "{} has an open quote", quoted(line)))?;
        Self::from_words(words)
    }

    pub fn from_words(words: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self> {
        let mut words = words.into_iter().map(Into::into);
        let Some(path) = words.next() else { refuse!(Syntax, "the command is empty") };
        Ok(Self { path: path.into(), arguments: words.collect(), variables: Vec::new() })
    }

    /// Puts `file` in place of every `{}`, or after the last argument if there is none.
    pub fn with_path(&self, file: &Path) -> Self {
        let fill = |word: &OsString| match word.to_str() {
            Some(word) => word.split(PLACEHOLDER).map(OsString::from).collect::<Vec<_>>().join(file.as_os_str()),
            None => word.clone(),
        };
        let mut arguments: Vec<OsString> = self.arguments.iter().map(fill).collect();
        if arguments == self.arguments {
            arguments.push(file.into());
        }
        Self { arguments, ..self.clone() }
    }

    /// Adds a variable to its environment.
    pub fn with_variable(mut self, name: &'static str, value: impl ToString) -> Self {
        self.variables.push((name, value.to_string()));
        self
    }

    /// Runs it once, with nothing on its stdin. An error means that it could not start.
    pub fn run(&self, folder: Option<&Path>, mut allowance: Allowance) -> Result<Run> {
        let mut conversation = self.start(folder)?;
        let (output, end) = conversation.read_to_end(&mut allowance);
        Ok(Run { end, output: decode(&output), errors: conversation.errors() })
    }

    /// Starts it in `folder`, or else here. Words that name files here keep their meaning there.
    pub fn start(&self, folder: Option<&Path>) -> Result<Conversation> {
        let anchored = |word: &Path| match std::path::absolute(word) {
            Ok(path) if folder.is_some() && word.is_file() => path,
            _ => word.to_owned(),
        };
        let is_bare = self.path.components().count() == 1;
        let mut command = Command::new(if is_bare { self.path.clone() } else { anchored(&self.path) });
        command.args(self.arguments.iter().map(|word| anchored(word.as_ref())));
        command.envs(self.variables.iter().cloned());
        if let Some(folder) = folder.filter(|folder| !folder.as_os_str().is_empty()) {
            command.current_dir(folder);
        }
        Conversation::start(command).map_err(|cause| {
            let name = self.path.to_string_lossy();
            let advice = match (self.path.is_file(), is_bare) {
                (true, true) => "; write ./ before a program in this folder",
                (true, false) => "; a script needs its interpreter before it, as in 'python3 bot.py'",
                (false, _) => "",
            };
            error!(File, "cannot start {}: {cause}{advice}", quoted(&name))
        })
    }
}

#[cfg(all(test, unix))]
mod tests;
