//! Running another program within limits, without a shell, and leaving nothing of it behind.

mod children;
mod confinement;
mod conversation;

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::Instant;

pub use children::{Scratch, end_all};
pub use confinement::{Confinement, warn_if_unconfined};
pub use conversation::{Allowance, Conversation, Failure, Tap};

use crate::error::{Result, error, quoted, refuse};
use crate::platform::process::{Grants, capping_words};
use crate::text::{decode, files};

const PLACEHOLDER: &str = "{}";
/// As much of a `#!` line as Linux reads.
const MAX_INTERPRETER_BYTES: u64 = 256;
/// The variables that a sealed program inherits. Others may hold the user's secrets.
const PLAIN_VARIABLES: [&str; 6] = ["PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "SWI_HOME_DIR", "SYSTEMROOT"];

/// A program and its arguments.
#[derive(Clone, Default)]
pub struct Program {
    path: PathBuf,
    arguments: Vec<OsString>,
    variables: Vec<(&'static str, String)>,
    /// The name and text of the file that `{}` stands for.
    copy: Option<(String, String)>,
    /// The name and text of each file that it finds in its scratch folder, where it then runs.
    kit: Vec<(String, String)>,
    /// The words before its own, which set its limits.
    caps: Vec<OsString>,
    confinement: Option<Confinement>,
    tap: Option<Tap>,
}

impl fmt::Debug for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entry(&self.path).entries(&self.arguments).finish()
    }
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
        Ok(Self { path: path.into(), arguments: words.collect(), ..Self::default() })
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

    /// Gives each run a private copy of a file in its scratch folder, as [`Self::with_path`] gives the file itself.
    pub fn with_copy(mut self, name: &str, text: &str) -> Self {
        self.copy = Some((name.into(), text.into()));
        self
    }

    /// Runs it in its scratch folder, and puts a file there.
    pub fn with_file(mut self, name: &str, text: &str) -> Self {
        self.kit.push((name.into(), text.into()));
        self
    }

    /// Caps its memory and the size of each file that it writes, where the system can.
    pub fn capped(self, memory_bytes: usize, file_bytes: usize) -> Self {
        Self { caps: capping_words(memory_bytes, file_bytes), ..self }
    }

    /// Gives each run a scratch folder, which `TMPDIR` names, and keeps it and all that it starts within limits.
    pub fn confined(mut self, confinement: &Confinement) -> Self {
        self.confinement = Some(confinement.clone());
        self
    }

    pub fn with_error_tap(mut self, tap: Tap) -> Self {
        self.tap = Some(tap);
        self
    }

    fn is_bare(&self) -> bool {
        self.path.components().count() == 1
    }

    fn executable(&self) -> Option<PathBuf> {
        let folders = if self.is_bare() { std::env::var_os("PATH")? } else { OsString::new() };
        let spellings = |path: PathBuf| [path.clone(), path.with_added_extension(std::env::consts::EXE_EXTENSION)];
        std::env::split_paths(&folders)
            .flat_map(|folder| spellings(folder.join(&self.path)))
            .find(|path| path.is_file())
    }

    /// Whether the program's file is there, even if it cannot start.
    pub fn exists(&self) -> bool {
        self.executable().is_some()
    }

    /// The program's own file, and those that its arguments name.
    pub fn files(&self) -> Vec<PathBuf> {
        let values = self.arguments.iter().filter_map(|word| Some(word.to_str()?.split_once('=')?.1.into()));
        let named = self.arguments.iter().map(PathBuf::from).chain(values).filter(|path| path.is_file());
        self.executable().into_iter().chain(named).collect()
    }

    /// Runs it once, with nothing on its stdin. An error means that it could not start.
    pub fn run(&self, folder: Option<&Path>, allowance: Allowance) -> Result<Run> {
        let asked = Instant::now();
        let mut conversation = self.start(folder)?;
        let (output, end) = conversation.read_to_end(&mut allowance.delayed(asked.elapsed()));
        Ok(Run { end, output: decode(&output), errors: conversation.errors() })
    }

    /// Starts it in `folder`, or else here. Words that name files here keep their meaning there.
    pub fn start(&self, folder: Option<&Path>) -> Result<Conversation> {
        if self.confinement.is_none() && self.copy.is_none() && self.kit.is_empty() {
            return self.spawn(self.command(folder), None);
        }
        let scratch = Scratch::new()?;
        for (name, text) in self.kit.iter().chain(&self.copy) {
            let path = scratch.path().join(name);
            std::fs::write(&path, text).map_err(|cause| files::cannot("write", &path, &cause))?;
        }
        let filled = self.copy.as_ref().map(|(name, _)| self.with_path(&scratch.path().join(name)));
        let folder = if self.kit.is_empty() { folder } else { Some(scratch.path()) };
        let mut command = filled.as_ref().unwrap_or(self).command(folder);
        command.envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, scratch.path())));
        let grants = self.confinement.as_ref().map(|confinement| confinement.grants(scratch.path(), self.files()));
        let mut conversation = self.spawn(command, grants.as_ref())?;
        conversation.scratch = Some(scratch);
        Ok(conversation)
    }

    /// The words of a script's `#!` line. The system would balk at a missing run bit, or a Windows line end.
    fn interpreter(&self) -> Option<Vec<OsString>> {
        let mut start = Vec::new();
        let script = File::open(Some(&self.path).filter(|path| !self.is_bare() && path.is_file())?).ok()?;
        script.take(MAX_INTERPRETER_BYTES).read_to_end(&mut start).ok()?;
        let text = decode(&start);
        let line = text.lines().next()?.strip_prefix("#!")?.trim();
        Some(line.splitn(2, [' ', '\t']).map(|word| word.trim().into()).collect())
    }

    fn command(&self, folder: Option<&Path>) -> Command {
        let anchored = |word: &Path| match std::path::absolute(word) {
            Ok(path) if folder.is_some() && word.is_file() => path,
            _ => word.to_owned(),
        };
        let mut words = [self.caps.clone(), self.interpreter().unwrap_or_default()].concat();
        words.push(if self.is_bare() { self.path.clone() } else { anchored(&self.path) }.into());
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).args(self.arguments.iter().map(|word| anchored(word.as_ref())));
        if self.confinement.as_ref().is_some_and(|confinement| confinement.is_sealed) {
            command.env_clear().envs(PLAIN_VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        }
        command.envs(self.variables.iter().cloned());
        if let Some(folder) = folder.filter(|folder| !folder.as_os_str().is_empty()) {
            command.current_dir(folder);
        }
        command
    }

    fn spawn(&self, command: Command, grants: Option<&Grants>) -> Result<Conversation> {
        let name = quoted(&command.get_program().to_string_lossy());
        Conversation::start(command, grants, self.tap.clone()).map_err(|cause| {
            let advice = match (self.path.is_file(), self.is_bare()) {
                (true, true) => "; write ./ before a program in this folder".into(),
                (true, false) if self.interpreter().is_some() => format!("; {} names it", files::name(&self.path)),
                (true, false) => "; a script needs its interpreter before it, as in 'python3 bot.py'".into(),
                (false, _) => String::new(),
            };
            error!(File, "cannot start {name}: {cause}{advice}")
        })
    }
}

#[cfg(all(test, unix))]
mod tests;
