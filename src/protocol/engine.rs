//! The text protocol, for programs that embed it.

use std::io::{self, Read, Write};
use std::sync::Arc;

use parking_lot::Mutex;

use super::parse::{LineParser, content};
use super::session::{Inbox, Session, Stream, spawn_reader};
use super::{Executor, Out};
use crate::error::{Error, refuse};
use crate::game::Reply;
use crate::platform::{self, fresh_seed};
use crate::search::Signal;

/// Both games and the options, driven by protocol commands.
///
/// ```
/// let mut engine = crossdrop::Engine::with_seed(7);
/// assert_eq!(engine.execute("move 5 2 cross 4 6")?, ["turn h"]);
/// engine.execute("c4 position 4453")?;
/// assert_eq!(engine.execute("c4 solve")?[..2], ["result loss", "score -2"]);
/// # Ok::<(), crossdrop::Error>(())
/// ```
pub struct Engine {
    parser: LineParser,
    executor: Executor,
}

impl Engine {
    /// An engine with a random seed.
    pub fn new() -> Self {
        Self::with_seed(fresh_seed())
    }

    /// An engine whose coin tosses and random moves repeat, as with `crossdrop --seed`.
    pub fn with_seed(seed: u64) -> Self {
        Self { parser: LineParser::default(), executor: Executor::new(seed) }
    }

    /// Runs one command to its end, and returns the data lines of its reply, without `ok`.
    ///
    /// # Errors
    ///
    /// What the protocol would answer with `error`; the engine is then unchanged. Nothing could stop
    /// an `infinite` or `ponder` search here, so those are refused too.
    pub fn execute(&mut self, command: &str) -> Result<Vec<String>, Error> {
        self.execute_with(command, |work| platform::on_worker(|| work(&Signal::default()), || ())?.0)
    }

    /// `run_long` gives a long command its thread and its stop flag.
    pub(crate) fn execute_with(
        &mut self,
        command: &str,
        run_long: impl FnOnce(&mut (dyn FnMut(&Signal) -> Result<Reply, Error> + Send)) -> Result<Reply, Error>,
    ) -> Result<Vec<String>, Error> {
        if command.trim().contains(['\n', '\r']) {
            refuse!(Syntax, "a command is one line");
        }
        let Some(text) = content(command) else { return Ok(Vec::new()) };
        let request = self.parser.parse(text);
        let limits = request.command.as_ref().ok().and_then(|command| command.limits());
        if limits.is_some_and(|limits| limits.is_open_ended()) {
            refuse!(State, "nothing could stop this search; give it a limit, or use serve");
        }
        let lines = Mutex::new(Vec::new());
        let collect = |data: std::fmt::Arguments| lines.lock().extend(data.to_string().lines().map(String::from));
        let mut work = |signal: &Signal| self.executor.execute(&request, signal, Out(&collect));
        let result = if limits.is_some() { run_long(&mut work) } else { work(&Signal::default()) };
        self.executor.close(&request, &result, Out(&collect));
        let mut lines = lines.into_inner();
        lines.pop_if(|last| last == "ok");
        result.map(|_| lines)
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// Speaks the protocol until `quit` or the end of `input`, as the `crossdrop` program does.
///
/// ```
/// let mut output = Vec::new();
/// crossdrop::serve(crossdrop::Engine::new(), &b"options\nisready\n"[..], &mut output)?;
/// assert_eq!(output, b"squares 3,1 5,1 3,2 4,2 5,2\nok\nreadyok\n");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If `output` cannot be written. The thread that reads `input` then ends at its next line.
pub fn serve(engine: Engine, input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
    let inbox = Arc::<Inbox>::default();
    spawn_reader(input, engine.parser, Arc::clone(&inbox))?;
    Session { executor: engine.executor, inbox, sink: &mut Stream::new(output), strict: false }.run().map(drop)
}
