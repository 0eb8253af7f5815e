//! Running SWI-Prolog on a student's files, through the driver.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::submissions::{MAX_SOURCE_BYTES, Source};
use crate::error::{Result, refuse};
use crate::harness::process::{Allowance, Confinement, Conversation, Failure, Program};
use crate::platform::MEGABYTE;
use crate::text::{decode, files};

const DRIVER: (&str, &str) = ("crossdrop_driver.pl", include_str!("driver.pl"));
const FLAGS: [&str; 5] = ["-q", "-f", "none", "--no-packs", "--stack-limit=256m"];
const MEMORY_BYTES: usize = 1024 * MEGABYTE;
const FILE_BYTES: usize = 16 * MEGABYTE;
const REPLY_BYTES: usize = MEGABYTE;
const REPLY_MARK: &str = "@crossdrop ";
const START_TIME: Duration = Duration::from_secs(30);
/// Where programs and their libraries live.
const SYSTEM: [&str; 9] = [
    "/usr",
    "/bin",
    "/lib",
    "/lib64",
    "/nix/store",
    "/gnu/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/urandom",
];
const HOW_TO_INSTALL: &str = "install it with 'sudo apt install swi-prolog-nox' (Debian, Ubuntu), with \
    'brew install swi-prolog' (macOS), or from https://www.swi-prolog.org/download/stable";

pub struct Prolog {
    program: Program,
    helpers: Vec<Source>,
    /// What it says of its version and its folders.
    pub(super) facts: String,
}

/// A running driver.
pub struct Session(Conversation);

#[derive(Default)]
pub struct Reply {
    pub answers: Vec<String>,
    /// Prolog's own.
    pub messages: Vec<String>,
    /// Why it did not finish, as the rest of a sentence about the program.
    pub fault: Option<String>,
    /// Whether it passed a limit or died, after which the session is of no more use.
    pub is_spent: bool,
}

/// `swipl`, set to run one of the driver's goals with these arguments.
fn driven(swipl: &Path, goal: &str, arguments: &[&OsStr]) -> Result<Program> {
    let goal = format!("crossdrop_driver:{goal}");
    let flags = FLAGS.into_iter().chain(["-g", &goal, "-t", "halt", DRIVER.0, "--"]).map(OsStr::new);
    let program = Program::from_words([swipl.as_os_str()].into_iter().chain(flags).chain(arguments.iter().copied()))?;
    if !program.exists() {
        refuse!(File, "this needs SWI-Prolog, and {} was not found; {HOW_TO_INSTALL}", files::name(swipl));
    }
    Ok(program.capped(MEMORY_BYTES, FILE_BYTES))
}

/// A bot that plays by the two `select_` predicates of a submission for the Isola handout.
pub fn isola_bot(submission: &Path) -> Result<Program> {
    let text = decode(&files::read_argument(submission, MAX_SOURCE_BYTES)?);
    let program = driven(Path::new("swipl"), "play", &[submission.as_os_str()])?;
    Ok(program.with_file("Isola.pl", &text).with_file(DRIVER.0, DRIVER.1))
}

impl Prolog {
    /// A student's code will read only the system's programs, and none of the `hidden` paths even there.
    pub fn new(swipl: &Path, helpers: Vec<Source>, hidden: &[&Path]) -> Result<Self> {
        let program = driven(swipl, "serve", &[])?;
        let asked = Program::from_words([swipl.as_os_str(), "--dump-runtime-variables".as_ref()])?;
        let facts = asked.run(None, Allowance::patient(START_TIME, REPLY_BYTES))?.output;
        let Some(home) = facts.lines().find_map(|line| line.strip_prefix("PLBASE=\"")?.strip_suffix("\";")) else {
            refuse!(File, "{} is not SWI-Prolog; {HOW_TO_INSTALL}", files::name(swipl));
        };
        // An installation under a prefix of its own keeps its libraries around its home.
        let libraries =
            Path::new(home).ancestors().filter(|folder| folder.ends_with("lib") || folder.ends_with("lib64"));
        let readable = SYSTEM.into_iter().chain([home]).map(PathBuf::from).chain(libraries.map(PathBuf::from));
        let confinement = hidden.iter().fold(Confinement::sealed(readable), |sealed, path| sealed.hiding(path));
        Ok(Self { program: program.confined(&confinement), helpers, facts })
    }

    pub(super) fn helpers(&self) -> &[Source] {
        &self.helpers
    }

    /// Starts a driver among a student's files, with the teacher's helpers loaded. No error is the student's fault.
    pub(super) fn start(&self, sources: &[Source]) -> Result<Session> {
        let sources = sources.iter().chain(&self.helpers);
        let program =
            sources.fold(self.program.clone(), |program, source| program.with_file(&source.name, &source.text));
        let mut session = Session(program.with_file(DRIVER.0, DRIVER.1).start(None)?);
        if let Some(fault) = session.request("true", START_TIME).fault {
            refuse!(File, "SWI-Prolog {fault} as it started: {}", session.0.errors());
        }
        for helper in &self.helpers {
            let reply = session.load(&helper.name, true, START_TIME);
            if let Some(fault) = reply.messages.into_iter().find(|line| line.starts_with("Error")).or(reply.fault) {
                refuse!(File, "{} does not load: {fault}", helper.name);
            }
        }
        Ok(session)
    }
}

impl Session {
    /// Without `runs_directives`, only declarations are obeyed.
    pub fn load(&mut self, file: &str, runs_directives: bool, time: Duration) -> Reply {
        let directives = if runs_directives { "run" } else { "skip" };
        self.request(&format!("load('{}', {directives})", file.replace('\'', "''")), time)
    }

    pub fn request(&mut self, goal: &str, time: Duration) -> Reply {
        let (mut reply, mut allowance) = (Reply::default(), Allowance::patient(time, REPLY_BYTES));
        let folder = self.0.scratch().map(|folder| folder.join("").display().to_string()).unwrap_or_default();
        self.0.send(goal);
        let (fault, is_spent) = loop {
            let line = match self.0.read_line(&mut allowance) {
                Ok(line) => line,
                Err(Failure::Late) => break (format!("ran out of time, after {} s", time.as_secs_f64()), true),
                Err(Failure::Flood) => break ("gave solutions or output without end".into(), true),
                Err(ended) => break (ended.to_string(), true),
            };
            match line.strip_prefix(REPLY_MARK).and_then(|line| line.split_once(' ')) {
                Some(("answer", text)) => reply.answers.push(text.into()),
                Some(("message", text)) => reply.messages.push(text.replace(&folder, "")),
                Some(("end", "done")) => return reply,
                Some(("end", "halted")) => break ("called halt".into(), false),
                Some(("end", "waited")) => break ("waited for the keyboard".into(), false),
                Some(("end", "exhausted")) => break ("ran out of memory".into(), true),
                Some(("end", _)) => break ("raised an exception".into(), false),
                _ => {}
            }
        };
        Reply { fault: Some(fault), is_spent, ..reply }
    }
}
