//! The protocol on stdin and stdout.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::output::{complain, or_exit};
use super::terminal::{Editor, Typed, on_interrupt};
use crate::error::{Result, error};
use crate::harness::golden::Recorder;
use crate::platform::fresh_seed;
use crate::protocol::parse::LineParser;
use crate::protocol::session::{Inbox, Intake, Session, Sink, Stream, spawn_reader};
use crate::protocol::{Executor, help};

#[derive(clap::Args)]
#[group(id = "serve")]
pub struct Arguments {
    /// Fix the coin tosses and random moves
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// End the run at the first error, with status 1
    #[arg(long)]
    strict: bool,
    /// Write the run as a golden transcript
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let mut stream = Stream::new(io::stdout());
    let Some(path) = &arguments.record else { return converse(seed, arguments.strict, &mut stream) };
    let mut recorder = Recorder::create(path, seed, stream)?;
    let succeeded = converse(seed, arguments.strict, &mut recorder)?;
    recorder.failure.map_or(Ok(succeeded), Err)
}

fn converse(seed: u64, strict: bool, sink: &mut dyn Sink) -> Result<bool> {
    let inbox = Arc::<Inbox>::default();
    let started = match Editor::new(help::names()) {
        Some(editor) => {
            let (interrupted, fed) = (Arc::clone(&inbox), Arc::clone(&inbox));
            on_interrupt(move || interrupted.interrupt());
            std::thread::Builder::new().spawn(move || read_typing(editor, &fed)).map(drop)
        }
        None => spawn_reader(io::stdin(), LineParser::default(), Arc::clone(&inbox)),
    };
    started.map_err(|cause| error!(Limit, "cannot start a thread: {cause}"))?;
    let ending = or_exit(Session { executor: Executor::new(seed), inbox, sink, strict }.run());
    Ok(ending.inspect(|(line, cause)| complain(&format_args!("line {line}: {cause}"))).is_none())
}

/// Prompts once the replies are out. A search that waits for `stop` is typed over, with no prompt.
fn read_typing(mut editor: Editor, inbox: &Inbox) {
    let mut intake = Intake::default();
    while let Some(is_idle) = inbox.wait_for_attention().filter(|_| !intake.has_quit) {
        match editor.read(if is_idle { "> " } else { "" }) {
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
