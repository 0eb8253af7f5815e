//! The protocol on stdin and stdout.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::output::{complain, or_exit};
use super::terminal::{Draft, Editor, Typed, on_interrupt};
use crate::error::{Result, error};
use crate::harness::golden::Recorder;
use crate::platform::fresh_seed;
use crate::protocol::Executor;
use crate::protocol::parse::{LineParser, help};
use crate::protocol::session::{Inbox, Intake, Session, Stream, spawn_reader};
use crate::text::files;

/// A reply that comes this soon is printed before the next line is read.
const QUICK_REPLY: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
#[group(id = "serve")]
pub struct Arguments {
    /// Fix the coin tosses and random moves
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// End the run at the first error, with status 1
    #[arg(long)]
    strict: bool,
    /// Reply in JSON, an object a line
    #[arg(long)]
    json: bool,
    /// Write the run as a golden transcript
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    files::refuse_if_output(same_file::Handle::stdin()).map_err(|cause| files::cannot("read", "-".as_ref(), &cause))?;
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let inbox = Arc::<Inbox>::default();
    let editor = Editor::new(help::names());
    let output: Box<dyn Write> = match &editor {
        Some(editor) => Box::new(Screen { draft: editor.draft(), prompt: Prompt(Arc::clone(&inbox)) }),
        None => Box::new(io::stdout()),
    };
    let mut stream = Stream::new(output);
    let (mut executor, strict) = (Executor::new(seed), arguments.strict);
    if arguments.json {
        executor.speak_json();
    }
    let Some(path) = &arguments.record else {
        return converse(Session { executor, inbox, sink: &mut stream, strict }, editor);
    };
    let mut recorder = Recorder::create(path, seed, arguments.json, stream)?;
    let succeeded = converse(Session { executor, inbox, sink: &mut recorder, strict }, editor)?;
    recorder.failure.map_or(Ok(succeeded), Err)
}

fn converse(mut session: Session, editor: Option<Editor>) -> Result<bool> {
    let (inbox, draft) = (Arc::clone(&session.inbox), editor.as_ref().map(Editor::draft));
    let typist = match editor {
        Some(editor) => {
            let interrupted = Arc::clone(&inbox);
            on_interrupt(move || interrupted.interrupt());
            std::thread::Builder::new().spawn(move || read_typing(editor, &inbox)).map(Some)
        }
        None => spawn_reader(io::stdin(), LineParser::default(), inbox).map(|()| None),
    };
    let typist = typist.map_err(|cause| error!(Limit, "cannot start a thread: {cause}"))?;
    let ending = or_exit(session.run());
    if let Some(typist) = typist {
        // Only the end of its line makes the editor put the terminal back as it was.
        if draft.is_some_and(|draft| draft.text().is_some()) {
            complain(&"the run has ended; press Enter");
        }
        let _ = typist.join();
    }
    Ok(ending.inspect(|(line, cause)| complain(&format_args!("line {line}: {cause}"))).is_none())
}

/// Reads once the replies are out, and also during a search, which a typed `stop` must reach.
fn read_typing(mut editor: Editor, inbox: &Arc<Inbox>) {
    let (mut intake, mut patience) = (Intake::default(), QUICK_REPLY);
    while let Some(is_idle) = inbox.wait_for_attention(patience).filter(|_| !intake.has_quit) {
        patience = if is_idle { QUICK_REPLY } else { Duration::ZERO };
        match editor.read(&Prompt(Arc::clone(inbox))) {
            Typed::Line(text) => {
                let lines: Vec<_> = text.lines().filter_map(|line| intake.line(line)).collect();
                if !lines.is_empty() {
                    inbox.push(lines);
                }
            }
            Typed::Interrupt => inbox.interrupt(),
            Typed::End => break,
        }
    }
    inbox.end_input();
}

/// Blank while the engine is busy. The editor measures it once, so its width never changes.
struct Prompt(Arc<Inbox>);

impl rustyline::Prompt for Prompt {
    fn raw(&self) -> &str {
        if self.0.is_idle() { "> " } else { "  " }
    }
}

/// Prints whole lines above the one that is being typed.
struct Screen {
    draft: Draft,
    prompt: Prompt,
}

impl Write for Screen {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        let Some(draft) = self.draft.text() else { return io::stdout().write(lines) };
        let typed = format!("{}{draft}", rustyline::Prompt::raw(&self.prompt));
        let wipe = format!("\r{}\r", " ".repeat(typed.chars().count()));
        io::stdout().write_all(&[wipe.as_bytes(), lines, typed.as_bytes()].concat()).map(|()| lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
