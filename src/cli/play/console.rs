//! Questions and answers, at a terminal or through a pipe, and Ctrl-C during a search.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use crate::cli::output::{print, show};
use crate::cli::terminal::{Editor, Typed, on_interrupt};
use crate::game::Stop;
use crate::protocol::parse::MAX_LINE_BYTES;
use crate::text::lines::LineReader;

pub struct Console {
    editor: Option<Editor>,
    /// Opened at the first question, since that waits for input.
    pipe: Option<LineReader>,
    search: Arc<Mutex<Option<Stop>>>,
}

impl Console {
    pub fn new(commands: impl IntoIterator<Item = &'static str>) -> Self {
        let console = Self { editor: Editor::new(commands), pipe: None, search: Arc::default() };
        let (search, has_editor) = (Arc::clone(&console.search), console.editor.is_some());
        on_interrupt(move || match &*search.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(stop) => stop.stop(),
            None if has_editor => {}
            None => std::process::exit(130),
        });
        console
    }

    /// The answer, or `None` at the end of input.
    pub fn ask(&mut self, question: &str) -> Option<String> {
        let Some(editor) = &mut self.editor else {
            print(format_args!("{question} "));
            self.pipe = self.pipe.take().or_else(|| LineReader::new(io::stdin(), MAX_LINE_BYTES).ok());
            let line = self.pipe.as_mut().and_then(|pipe| pipe.next()?.ok());
            show!("");
            return line.map(|line| line.unwrap_or_default().trim().into());
        };
        loop {
            match editor.read(&format!("{question} ")) {
                Typed::Line(line) => return Some(line.trim().into()),
                Typed::Interrupt => {
                    show!("The game is kept. Type quit to leave, after 'save FILE' if you want it back.")
                }
                Typed::End => return None,
            }
        }
    }

    /// Runs a search that Ctrl-C stops. Also returns whether it did.
    pub fn interruptible<R>(&self, search: impl FnOnce(&Stop) -> R) -> (R, bool) {
        let stop = Stop::default();
        let set = |stop| *self.search.lock().unwrap_or_else(PoisonError::into_inner) = stop;
        set(Some(stop.clone()));
        let result = search(&stop);
        set(None);
        (result, stop.is_stopped())
    }
}
