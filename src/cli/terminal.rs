//! Reading from a person: line editing, history, completion and Ctrl-C.

use std::io::{self, IsTerminal, Write};

use rustyline::completion::{Completer, FilenameCompleter};
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Context};

pub enum Typed {
    Line(String),
    Interrupt,
    End,
}

/// Completes a command from the start of the line, and then a file name.
struct Words {
    commands: Vec<&'static str>,
    files: FilenameCompleter,
}

impl Completer for Words {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].to_ascii_lowercase();
        if typed.contains("load ") || typed.contains("save ") {
            let (start, files) = self.files.complete_path(line, cursor)?;
            return Ok((start, files.into_iter().map(|file| file.replacement.replace("\\ ", " ")).collect()));
        }
        Ok((
            0,
            self.commands
                .iter()
                .filter(|command| command.starts_with(&typed))
                .map(|&command| command.to_owned())
                .collect(),
        ))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}

pub struct Editor(rustyline::Editor<Words, MemHistory>);

impl Editor {
    /// `None` unless both stdin and stdout are a terminal.
    pub fn new(commands: impl IntoIterator<Item = &'static str>) -> Option<Self> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return None;
        }
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let mut editor = rustyline::Editor::with_history(config, MemHistory::new()).ok()?;
        editor.set_helper(Some(Words { commands: commands.into_iter().collect(), files: FilenameCompleter::new() }));
        Some(Self(editor))
    }

    pub fn read(&mut self, prompt: &str) -> Typed {
        match self.0.readline(prompt) {
            Ok(line) => Typed::Line(line),
            Err(ReadlineError::Interrupted) => Typed::Interrupt,
            // A stray byte is a typing mistake, and must not end the game.
            Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => Typed::Line(String::new()),
            Err(_) => Typed::End,
        }
    }
}

/// Runs `handler` on Ctrl-C, in place of ending the process. Create any [`Editor`] first.
pub fn on_interrupt(mut handler: impl FnMut() + Send + 'static) {
    let tidy_and_handle = move || {
        if io::stderr().is_terminal() {
            // The terminal has echoed `^C` where the reply is about to start.
            let _ = io::stderr().write_all(b"\r  \r");
        }
        handler();
    };
    if let Err(cause) = ctrlc::set_handler(tidy_and_handle) {
        log::warn!("Ctrl-C will end the program: {cause}");
    }
}
