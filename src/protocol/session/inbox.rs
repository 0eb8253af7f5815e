//! What the reader, the owner and a worker pass to each other, and what `stop` does to queued work.

use std::collections::VecDeque;
use std::fmt::Write;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use crate::protocol::command::{Command, Dialect, GuiCommand, Request};
use crate::search::Signal;

/// The read-ahead is bounded, so that a long script needs little memory.
const MAX_QUEUED_LINES: usize = 16_384;
const MAX_QUEUED_BYTES: usize = 4 << 20;
/// A worker waits when this much of its output is unwritten.
const MAX_OUTPUT_BYTES: usize = 1 << 16;

/// A line of input that gets a reply.
pub struct InputLine {
    pub number: u64,
    /// Empty if the line was not text, or too long to keep.
    pub text: String,
    pub request: Request,
    /// A long command's own stop flag.
    pub signal: Option<Arc<Signal>>,
    /// Marks a `stop` that is known to come after the command before it has ended.
    pub is_late: bool,
}

pub enum Event {
    Output(String),
    IsReady(Box<InputLine>),
    Done,
}

#[derive(Default)]
struct State {
    queue: VecDeque<InputLine>,
    queued_bytes: usize,
    last_long: Option<Arc<Signal>>,
    /// Searches that only `stop`, `quit` or the end of input will end, and whether `ponderhit` will.
    open_ended: VecDeque<(Arc<Signal>, bool)>,
    work: Option<Work>,
    reader_waits: bool,
    owner_waits: bool,
    input_ended: bool,
    closed: bool,
}

struct Work {
    signal: Arc<Signal>,
    /// Whether `isready` is answered without waiting for this work.
    lets_isready_pass: bool,
    /// How many queued lines are known not to be such an `isready`.
    scanned: usize,
    output: String,
    done: bool,
}

#[derive(Default)]
pub struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
}

impl State {
    fn is_filled_to(&self, divisor: usize) -> bool {
        self.queue.len() >= MAX_QUEUED_LINES / divisor || self.queued_bytes >= MAX_QUEUED_BYTES / divisor
    }

    fn stop_open_ended(&mut self) {
        self.open_ended.drain(..).for_each(|(signal, _)| signal.stop());
    }

    fn stop_everything(&mut self) {
        let running = self.work.iter().map(|work| &work.signal);
        self.queue
            .iter()
            .filter_map(|line| line.signal.as_ref())
            .chain(running)
            .chain(&self.last_long)
            .for_each(|signal| signal.stop());
        self.stop_open_ended();
    }

    /// Acts on a line the moment it is read, before the commands ahead of it have run.
    fn admit(&mut self, mut line: InputLine) {
        match (&line.request.command, line.request.dialect) {
            (Ok(Command::Stop), _) => {
                self.last_long.take().filter(|_| !line.is_late).inspect(|signal| signal.stop());
                self.stop_open_ended();
            }
            (Ok(Command::Quit), Dialect::Uci | Dialect::Ugi) => self.stop_everything(),
            (Ok(Command::Quit | Command::Gui(GuiCommand::NewGame)), _) => self.stop_open_ended(),
            (Ok(Command::Gui(GuiCommand::PonderHit)), _) => {
                self.open_ended.pop_back_if(|(_, ponders)| *ponders).inspect(|(signal, _)| signal.start_clock());
            }
            (Ok(command), _) => {
                if let Some(limits) = command.limits() {
                    let signal = Arc::<Signal>::default();
                    while self.open_ended.pop_front_if(|(signal, _)| Arc::strong_count(signal) == 1).is_some() {}
                    self.open_ended.extend(limits.is_open_ended().then(|| (Arc::clone(&signal), !limits.infinite)));
                    (self.last_long, line.signal) = (Some(Arc::clone(&signal)), Some(signal));
                }
            }
            (Err(_), _) => {}
        }
        self.queued_bytes += line.text.len();
        self.queue.push_back(line);
    }

    fn remove(&mut self, index: usize) -> Option<InputLine> {
        self.queue.remove(index).inspect(|line| self.queued_bytes -= line.text.len())
    }

    /// An `isready` does not pass a command that ends the search, so a `bestmove` is never late.
    fn take_overtaking(&mut self) -> Option<InputLine> {
        let work = self.work.as_mut().filter(|work| work.lets_isready_pass)?;
        loop {
            match self.queue.get(work.scanned)?.request.command {
                Ok(Command::IsReady) => break,
                Ok(Command::Stop | Command::Quit | Command::Gui(GuiCommand::NewGame)) => return None,
                _ => work.scanned += 1,
            }
        }
        let index = work.scanned;
        self.remove(index)
    }
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(&self, state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        self.changed.wait(state).unwrap_or_else(PoisonError::into_inner)
    }

    /// Queues lines, waiting for room. Returns false once nobody is listening.
    pub fn push(&self, lines: impl IntoIterator<Item = InputLine>) -> bool {
        let mut state = self.lock();
        while state.is_filled_to(1) && !state.closed {
            state.reader_waits = true;
            self.changed.notify_all();
            state = self.wait(state);
        }
        lines.into_iter().for_each(|line| state.admit(line));
        (state.reader_waits, state.owner_waits) = (false, false);
        self.changed.notify_all();
        !state.closed
    }

    pub fn end_input(&self) {
        let mut state = self.lock();
        state.input_ended = true;
        state.stop_open_ended();
        self.changed.notify_all();
    }

    /// Cuts short all work that has been read, and keeps the session.
    pub fn interrupt(&self) {
        self.lock().stop_everything();
    }

    /// Ends the session, without answering what is still queued.
    pub fn close(&self) {
        let mut state = self.lock();
        state.closed = true;
        state.stop_everything();
        state.queue.clear();
        self.changed.notify_all();
    }

    /// Waits until more input would be acted on. Returns whether all replies are out, or `None` once closed.
    pub fn wait_for_attention(&self) -> Option<bool> {
        let mut state = self.lock();
        let listens = |work: &Work| work.lets_isready_pass && !work.signal.is_stopped();
        while !(state.closed || state.owner_waits || state.work.as_ref().is_some_and(listens)) {
            state = self.wait(state);
        }
        (!state.closed).then_some(state.owner_waits)
    }

    pub(super) fn take_ready(&self) -> Option<InputLine> {
        let mut state = self.lock();
        if state.reader_waits && !state.is_filled_to(2) {
            state.reader_waits = false;
            self.changed.notify_all();
        }
        state.remove(0).filter(|_| !state.closed)
    }

    /// The next line, or `None` when there will be no more.
    pub(super) fn take(&self) -> Option<InputLine> {
        let mut state = self.lock();
        while state.queue.is_empty() && !state.input_ended && !state.closed {
            state.owner_waits = true;
            self.changed.notify_all();
            state = self.wait(state);
        }
        state.remove(0).filter(|_| !state.closed)
    }

    pub(super) fn begin_work(&self, line: &InputLine, signal: &Arc<Signal>) {
        let is_open_ended = line
            .request
            .command
            .as_ref()
            .is_ok_and(|command| command.limits().is_some_and(|limits| limits.is_open_ended()));
        let lets_isready_pass = is_open_ended || line.request.dialect != Dialect::Native;
        let mut state = self.lock();
        state.work = Some(Work {
            signal: Arc::clone(signal),
            lets_isready_pass,
            scanned: 0,
            output: String::new(),
            done: false,
        });
        if state.closed {
            signal.stop();
        }
        self.changed.notify_all();
    }

    /// Takes a line from the worker, which waits while the output is behind.
    pub(super) fn emit(&self, data: std::fmt::Arguments) {
        let mut state = self.lock();
        while !state.closed && state.work.as_ref().is_some_and(|work| work.output.len() >= MAX_OUTPUT_BYTES) {
            state = self.wait(state);
        }
        if let State { work: Some(work), closed: false, .. } = &mut *state {
            if work.output.is_empty() {
                self.changed.notify_all();
            }
            let _ = writeln!(work.output, "{data}");
        }
    }

    pub(super) fn end_work(&self) {
        self.lock().work.iter_mut().for_each(|work| work.done = true);
        self.changed.notify_all();
    }

    pub(super) fn next_event(&self) -> Event {
        let mut state = self.lock();
        loop {
            if let Some(line) = state.take_overtaking() {
                self.changed.notify_all();
                return Event::IsReady(Box::new(line));
            }
            let State { work: Some(work), .. } = &mut *state else { return Event::Done };
            if !work.output.is_empty() {
                self.changed.notify_all();
                return Event::Output(std::mem::take(&mut work.output));
            }
            if work.done {
                state.work = None;
                return Event::Done;
            }
            // With no room to read a `stop`, an open-ended search would never end.
            let signal = Arc::clone(&work.signal);
            if state.reader_waits && state.open_ended.iter().any(|(open, _)| Arc::ptr_eq(open, &signal)) {
                signal.stop();
            }
            state = self.wait(state);
        }
    }
}
