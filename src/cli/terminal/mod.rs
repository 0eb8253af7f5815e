//! Reading from a person: line editing, history, completion and Ctrl-C.

mod complete;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use parking_lot::Mutex;
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Context, Prompt};

pub enum Typed {
    Line(String),
    Interrupt,
    End,
}

/// The line that is being typed, for a thread that must print around it.
#[derive(Clone, Default)]
pub struct Draft(Arc<Mutex<Option<String>>>);

impl Draft {
    /// `None` while the editor is not reading.
    pub fn text(&self) -> Option<String> {
        self.0.lock().clone()
    }

    fn set(&self, text: Option<&str>) {
        *self.0.lock() = text.map(String::from);
    }
}

struct Helper {
    commands: Vec<&'static str>,
    draft: Draft,
}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        Ok(complete::candidates(&line[..cursor], &self.commands))
    }
}

impl rustyline::hint::Hinter for Helper {
    type Hint = String;

    /// There are no hints, but this is called after every edit.
    fn hint(&self, line: &str, _: usize, _: &Context) -> Option<String> {
        self.draft.set(Some(line));
        None
    }
}

impl rustyline::highlight::Highlighter for Helper {}
impl rustyline::validate::Validator for Helper {}
impl rustyline::Helper for Helper {}

pub struct Editor {
    editor: rustyline::Editor<Helper, MemHistory>,
    draft: Draft,
}

impl Editor {
    /// `None` unless both stdin and stdout are a terminal.
    pub fn new(commands: impl IntoIterator<Item = &'static str>) -> Option<Self> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return None;
        }
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let mut editor = rustyline::Editor::with_history(config, MemHistory::new()).ok()?;
        let draft = Draft::default();
        editor.set_helper(Some(Helper { commands: commands.into_iter().collect(), draft: draft.clone() }));
        Some(Self { editor, draft })
    }

    pub fn draft(&self) -> Draft {
        self.draft.clone()
    }

    pub fn read(&mut self, prompt: &(impl Prompt + ?Sized)) -> Typed {
        self.draft.set(Some(""));
        let line = self.editor.readline(prompt);
        self.draft.set(None);
        match line {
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
