//! Running a search without the GIL, while Python's thread listens for Ctrl-C and passes on progress.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;
use pythonize::pythonize;

use super::convert::Number;
use crate::error::{Result, in_range};
use crate::game::{Call, Event, MAX_HASH_MB, Options};
use crate::platform::{MAX_THREADS, MEGABYTE, on_worker};
use crate::search::Signal;

/// The longest wait between looks at Python's signals and at `stop`.
const BEAT: Duration = Duration::from_millis(25);

#[pyclass(module = "crossdrop._native", frozen)]
#[derive(Default)]
pub struct Search {
    options: Options,
    /// Anything with `is_set()`, such as a `threading.Event`.
    stop: Option<Py<PyAny>>,
    /// Takes each `info` and `path` event.
    listen: Option<Py<PyAny>>,
}

#[pymethods]
impl Search {
    #[new]
    #[pyo3(signature = (*, threads=None, hash_mb=None, book=true, stop=None, listen=None))]
    fn new(
        threads: Option<Number>,
        hash_mb: Option<Number>,
        book: bool,
        stop: Option<Py<PyAny>>,
        listen: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let mut options = Options::default();
        options.own_book = book;
        if let Some(Number(threads)) = threads {
            options.threads = in_range("threads", threads, 1..=MAX_THREADS)?;
        }
        if let Some(Number(megabytes)) = hash_mb {
            options.hash_bytes = in_range("hash_mb", megabytes, 1..=MAX_HASH_MB)? * MEGABYTE;
        }
        Ok(Self { options, stop, listen })
    }
}

/// Runs work that ends at once, on this thread.
pub fn at_once<T>(work: impl FnOnce(Call) -> Result<T>) -> Result<T> {
    work(Call { options: &Options::default(), signal: &Signal::default(), on_event: &|_| () })
}

impl Search {
    /// An exception from a signal handler or from `listen` stops the work, and is raised once it has ended.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce(Call) -> Result<T> + Send) -> PyResult<T> {
        let (signal, (sender, events)) = (&Signal::default().with_own_clock(), mpsc::channel());
        self.attend(py, None, signal)?;
        let work = move || {
            let on_event = |event| {
                if self.listen.is_some() && matches!(event, Event::Info(_) | Event::Path { .. }) {
                    _ = sender.send(event);
                }
            };
            work(Call { options: &self.options, signal, on_event: &on_event })
        };
        let (result, watched) =
            py.detach(|| on_worker(work, || self.watch(events, signal).inspect_err(|_| signal.stop())))?;
        watched.and(result.map_err(PyErr::from))
    }

    /// Returns when the work drops its end of `events`.
    fn watch(&self, events: Receiver<Event>, signal: &Signal) -> PyResult<()> {
        loop {
            match events.recv_timeout(BEAT) {
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                event => match Python::try_attach(|py| self.attend(py, event.ok(), signal)) {
                    Some(attended) => attended?,
                    // The interpreter is exiting under a daemon thread.
                    None => signal.stop(),
                },
            }
        }
    }

    fn attend(&self, py: Python, event: Option<Event>, signal: &Signal) -> PyResult<()> {
        py.check_signals()?;
        if let Some((listen, event)) = self.listen.as_ref().zip(event) {
            listen.call1(py, (pythonize(py, &event)?,))?;
        }
        if let Some(stop) = &self.stop
            && stop.call_method0(py, "is_set")?.is_truthy(py)?
        {
            signal.stop();
        }
        Ok(())
    }
}
