//! What the reader, the owner and a worker pass to each other, and what `stop` does to queued work.

use std::collections::VecDeque;
use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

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

    fn is_busy(&self) -> bool {
        !self.closed && !self.owner_waits
    }

    fn runs_open_ended(&self) -> bool {
        self.work.as_ref().is_some_and(|work| self.open_ended.iter().any(|(open, _)| Arc::ptr_eq(open, &work.signal)))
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
                self.last_long.take().inspect(|signal| signal.stop());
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
    /// Queues lines, waiting for room. Returns false once nobody is listening.
    pub fn push(&self, lines: impl IntoIterator<Item = InputLine>) -> bool {
        let mut state = self.state.lock();
        while state.is_filled_to(1) && !state.closed {
            state.reader_waits = true;
            self.changed.notify_all();
            self.changed.wait(&mut state);
        }
        lines.into_iter().for_each(|line| state.admit(line));
        (state.reader_waits, state.owner_waits) = (false, false);
        self.changed.notify_all();
        !state.closed
    }

    pub fn end_input(&self) {
        let mut state = self.state.lock();
        state.input_ended = true;
        state.stop_open_ended();
        self.changed.notify_all();
    }

    /// Cuts short all work that has been read, and keeps the session.
    pub fn interrupt(&self) {
        self.state.lock().stop_everything();
    }

    /// Ends the session, without answering what is still queued.
    pub fn close(&self) {
        let mut state = self.state.lock();
        state.closed = true;
        state.stop_everything();
        state.queue.clear();
        self.changed.notify_all();
    }

    /// Whether every line so far has been answered.
    pub fn is_idle(&self) -> bool {
        let state = self.state.lock();
        state.queue.is_empty() && state.work.is_none()
    }

    /// Waits until all replies are out, or `patience` has passed and there is work that a `stop` could end.
    /// Returns whether all replies are out, or `None` once closed.
    pub fn wait_for_attention(&self, patience: Duration) -> Option<bool> {
        let mut state = self.state.lock();
        self.changed.wait_while_for(&mut state, |state| state.is_busy(), patience);
        let can_stop = |work: &Work| !work.signal.is_stopped();
        self.changed.wait_while(&mut state, |state| state.is_busy() && !state.work.as_ref().is_some_and(can_stop));
        (!state.closed).then_some(state.owner_waits)
    }

    /// Waits until all the work that can end by itself has ended.
    pub fn wait_for_bounded_work(&self) {
        self.changed.wait_while(&mut self.state.lock(), |state| state.is_busy() && !state.runs_open_ended());
    }

    pub(super) fn take_ready(&self) -> Option<InputLine> {
        let mut state = self.state.lock();
        if state.reader_waits && !state.is_filled_to(2) {
            state.reader_waits = false;
            self.changed.notify_all();
        }
        state.remove(0).filter(|_| !state.closed)
    }

    /// The next line, or `None` when there will be no more.
    pub(super) fn take(&self) -> Option<InputLine> {
        let mut state = self.state.lock();
        while state.queue.is_empty() && !state.input_ended && !state.closed {
            state.owner_waits = true;
            self.changed.notify_all();
            self.changed.wait(&mut state);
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
        let mut state = self.state.lock();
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
        let mut state = self.state.lock();
        while !state.closed && state.work.as_ref().is_some_and(|work| work.output.len() >= MAX_OUTPUT_BYTES) {
            self.changed.wait(&mut state);
        }
        if let State { work: Some(work), closed: false, .. } = &mut *state {
            if work.output.is_empty() {
                self.changed.notify_all();
            }
            let _ = writeln!(work.output, "{data}");
        }
    }

    pub(super) fn end_work(&self) {
        self.state.lock().work.iter_mut().for_each(|work| work.done = true);
        self.changed.notify_all();
    }

    pub(super) fn next_event(&self) -> Event {
        let mut state = self.state.lock();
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
            if state.reader_waits && state.runs_open_ended() {
                signal.stop();
            }
            self.changed.wait(&mut state);
        }
    }
}
