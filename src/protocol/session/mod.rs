//! The loop. One thread reads lines, this one owns the engine and the output, and a worker searches.

mod inbox;
mod reader;

use std::fmt::Write as _;
use std::io::{self, Write};
use std::sync::Arc;

use parking_lot::Mutex;

use inbox::Event;
pub use inbox::{Inbox, InputLine};
pub use reader::{Intake, spawn_reader};

use super::command::{Command, Dialect};
use super::{Executor, Out};
use crate::error::{Error, Result};
use crate::game::Reply;
use crate::platform::on_worker;
use crate::search::Signal;

/// Where replies go.
pub trait Sink {
    /// Part of the reply to the command that is running.
    fn partial(&mut self, text: &str) -> io::Result<()>;
    /// The rest of a line's reply. If it `overtook` the running command, `text` is all of it.
    fn reply(&mut self, line: &InputLine, text: &str, overtook: bool) -> io::Result<()>;
    /// Called whenever the engine is about to wait.
    fn flush(&mut self) -> io::Result<()>;
}

/// Replies as a plain stream of text.
pub struct Stream<W: Write>(io::BufWriter<W>);

impl<W: Write> Stream<W> {
    pub fn new(output: W) -> Self {
        Self(io::BufWriter::with_capacity(1 << 16, output))
    }
}

impl<W: Write> Sink for Stream<W> {
    fn partial(&mut self, text: &str) -> io::Result<()> {
        self.0.write_all(text.as_bytes())
    }

    fn reply(&mut self, _: &InputLine, text: &str, _: bool) -> io::Result<()> {
        self.partial(text)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub struct Session<'a> {
    pub executor: Executor,
    pub inbox: Arc<Inbox>,
    pub sink: &'a mut dyn Sink,
    /// Whether the first error ends the run.
    pub strict: bool,
}

impl Session<'_> {
    /// Answers until `quit` or the end of input. A strict run returns its first error and that line's number.
    pub fn run(&mut self) -> io::Result<Option<(u64, Error)>> {
        let ending = self.answer_all();
        self.inbox.close();
        ending.and_then(|ending| self.sink.flush().map(|()| ending))
    }

    fn answer_all(&mut self) -> io::Result<Option<(u64, Error)>> {
        let (mut text, unstoppable) = (Mutex::new(String::new()), Signal::default());
        while let Some(line) = self.next_line()? {
            log::debug!("line {}: {:?}", line.number, line.text);
            let append = |data: std::fmt::Arguments| _ = writeln!(text.lock(), "{data}");
            let result = match (&line.signal, &line.request.command) {
                (Some(signal), Ok(command)) if !command.is_instant() => self.run_on_worker(&line, signal)?,
                _ => self.executor.execute(&line.request, &unstoppable, Out(&append)),
            };
            self.executor.close(&line.request, &result, Out(&append));
            let text = text.get_mut();
            self.sink.reply(&line, text, false)?;
            text.clear();
            match result {
                Err(cause) if self.strict => return Ok(Some((line.number, cause))),
                _ if matches!(line.request.command, Ok(Command::Quit)) => break,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Output is flushed only before a wait, so a script is fast and a live client is answered at once.
    fn next_line(&mut self) -> io::Result<Option<InputLine>> {
        if let Some(line) = self.inbox.take_ready() {
            return Ok(Some(line));
        }
        self.sink.flush()?;
        Ok(self.inbox.take())
    }

    /// Passes on a worker's lines and answers `isready` until the worker is done.
    fn run_on_worker(&mut self, line: &InputLine, signal: &Arc<Signal>) -> io::Result<Result<Reply>> {
        let Self { executor, inbox, sink, .. } = self;
        sink.flush()?;
        inbox.begin_work(line, signal);
        let ready = [Dialect::Native, Dialect::Uci].map(|dialect| format!("{}\n", executor.ready_line(dialect)));
        let work = || {
            let result = executor.execute(&line.request, signal, Out(&|data| inbox.emit(data)));
            inbox.end_work();
            result
        };
        match on_worker(work, || relay(inbox, *sink, &ready).inspect_err(|_| inbox.close())) {
            Ok((result, relayed)) => relayed.map(|()| result),
            Err(cause) => Ok(Err(cause)),
        }
    }
}

/// `ready` is the reply to `isready` in the native dialect, and in the others.
fn relay(inbox: &Inbox, sink: &mut dyn Sink, ready: &[String; 2]) -> io::Result<()> {
    loop {
        match inbox.next_event() {
            Event::Output(text) => sink.partial(&text)?,
            Event::IsReady(line) => {
                sink.reply(&line, &ready[usize::from(line.request.dialect != Dialect::Native)], true)?
            }
            Event::Done => return Ok(()),
        }
        sink.flush()?;
    }
}
