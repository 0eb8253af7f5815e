//! Printing that survives a closed pipe, and progress for a person who is watching.

use std::fmt::{Arguments, Display};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Quick jobs show no progress.
const QUIET_TIME: Duration = Duration::from_secs(1);

/// Prints a line on stdout. Colour is dropped for pipes and under `NO_COLOR`.
macro_rules! show {
    ($($line:tt)+) => {
        $crate::cli::output::print(format_args!("{}\n", format_args!($($line)+)))
    };
}

pub(super) use show;

static OUTLIVES_READER: AtomicBool = AtomicBool::new(false);

/// For a job whose status or files are its result: it goes on to its end after its reader has gone.
pub fn outlive_reader() {
    OUTLIVES_READER.store(true, Ordering::Relaxed);
}

/// A JSON reply that says which file it is about.
#[derive(serde::Serialize)]
pub struct About<'a, T> {
    pub file: &'a str,
    #[serde(flatten)]
    pub reply: T,
}

pub fn print(text: Arguments) {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe && OUTLIVES_READER.load(Ordering::Relaxed) => {}
        written => or_exit(written),
    }
}

/// Ends the process when stdout fails: quietly if the reader has simply gone.
pub fn or_exit<T>(written: io::Result<T>) -> T {
    written.unwrap_or_else(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe => std::process::exit(0),
        _ => die(&format_args!("cannot write the output: {cause}")),
    })
}

pub fn complain(message: &impl Display) {
    let _ = writeln!(io::stderr(), "crossdrop: {message}");
}

pub fn die(message: &impl Display) -> ! {
    complain(message);
    std::process::exit(1)
}

/// A progress line on stderr, which only a terminal gets. It clears itself when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(total: Option<usize>) -> Self {
        let (bar, template) = match total {
            Some(total) => {
                (ProgressBar::new(total as u64), "{elapsed_precise} {bar:30} {pos}/{len}, about {eta} left {msg}")
            }
            None => (ProgressBar::no_length(), "{elapsed_precise} {pos} done {msg}"),
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(bar.with_style(style).with_finish(indicatif::ProgressFinish::AndClear))
    }

    fn is_shown(&self) -> bool {
        !self.0.is_hidden() && self.0.elapsed() >= QUIET_TIME
    }

    pub fn set_done(&self, done: usize) {
        if self.is_shown() {
            self.0.set_position(done as u64);
        }
    }

    pub fn set_note(&self, note: impl Display) {
        if self.is_shown() {
            self.0.set_message(format!("({note})"));
        }
    }

    /// A plain line, for when stderr is a log and shows no bar.
    pub fn log(&self, line: impl Display) {
        if self.0.is_hidden() {
            complain(&line);
        }
    }

    /// Keeps the progress line out of the way of other output.
    pub fn around(&self, print: impl FnOnce()) {
        if self.is_shown() { self.0.suspend(print) } else { print() }
    }
}
