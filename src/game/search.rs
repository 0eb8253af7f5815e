//! How long to search, how to stop, and what to hear on the way.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::context::Call;
use super::options::{DEFAULT_HASH_MB, MAX_HASH_MB, Options};
use super::reply::{Event, Info};
use super::results::Score;
use crate::error::{Result, in_range, refuse};
use crate::platform::{MAX_THREADS, MEGABYTE, on_worker};
use crate::search::{Limits, Signal};

/// Ends searches from another thread. Copies share one flag, which stays set.
///
/// ```
/// use crossdrop::{Isola, Outcome, Search, Stop};
///
/// let stop = Stop::default();
/// stop.clone().stop();
/// assert!(stop.is_stopped());
/// assert_eq!(Isola::default().solve(&Search::new().until(&stop))?.outcome, Outcome::Unknown);
/// # Ok::<(), crossdrop::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Makes every search that has this handle return what it has found.
    pub fn stop(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`Self::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// News from a running search. [`Search::on_progress`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// A search for a move has a new best line.
    #[non_exhaustive]
    Searched {
        /// In moves.
        depth: u32,
        /// For the mover.
        score: Score,
        /// So far.
        nodes: u64,
    },
    /// A long proof is still at work.
    #[non_exhaustive]
    Proving {
        /// So far.
        nodes: u64,
    },
    /// A review has graded another move.
    #[non_exhaustive]
    Reviewed {
        /// The moves graded.
        done: usize,
        /// The moves in the game.
        total: usize,
    },
}

/// A search's limits and means. The first limit reached ends it.
///
/// With no limit, a move takes about 0.1 s, an analysis 1 s, and a proof up to a minute. Those budgets are counted in
/// nodes, so the results repeat.
///
/// ```
/// use std::time::Duration;
/// use crossdrop::{Connect4, Search};
///
/// let search = Search::new().nodes(50_000).depth(8).time(Duration::from_secs(1)).threads(2).hash_mb(16).book(false);
/// assert_eq!(Connect4::from_moves("121212")?.best_move(&search)?, 1);
/// # Ok::<(), crossdrop::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Search<'a> {
    limits: Limits,
    pub(super) weak: bool,
    /// The means of a front end that has its own, in place of those below.
    host: Option<Call<'a>>,
    threads: usize,
    hash_mb: usize,
    book: bool,
    stop: Stop,
    on_progress: &'a (dyn Fn(Progress) + Sync),
}

impl Default for Search<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Search<'a> {
    /// No limit, one thread, up to 256 MB of tables, and the opening book.
    pub fn new() -> Self {
        Self {
            limits: Limits::default(),
            weak: false,
            host: None,
            threads: 1,
            hash_mb: DEFAULT_HASH_MB,
            book: true,
            stop: Stop::default(),
            on_progress: &|_| (),
        }
    }

    pub(crate) fn hosted(limits: &Limits, call: Call<'a>) -> Self {
        Self { limits: *limits, host: Some(call), ..Self::new() }
    }

    pub(crate) fn within(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether a proof is of the result alone, which is quicker. Connect Four's score is then 1, 0 or -1.
    pub fn weak(self, weak: bool) -> Self {
        Self { weak, ..self }
    }

    /// The most nodes to visit.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.limits.nodes = Some(nodes);
        self
    }

    /// The most moves to look ahead. A proof refuses it, since it must look to the end.
    pub fn depth(mut self, depth: u32) -> Self {
        self.limits.depth = Some(depth.into());
        self
    }

    /// The most time to take. Results then vary from run to run.
    pub fn time(mut self, time: Duration) -> Self {
        self.limits.movetime = Some(time.min(Duration::from_secs(u32::MAX.into())));
        self
    }

    /// 1 to 64. With more than one, results vary from run to run.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The most memory for a search's tables. A game keeps them between searches.
    pub fn hash_mb(self, hash_mb: usize) -> Self {
        Self { hash_mb, ..self }
    }

    /// Whether Connect Four uses its opening book.
    pub fn book(self, book: bool) -> Self {
        Self { book, ..self }
    }

    /// Also ends the search when `stop` is stopped.
    pub fn until(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Calls `on_progress` from the search's threads.
    ///
    /// ```
    /// use std::sync::Mutex;
    /// use crossdrop::{Isola, Progress, Search};
    ///
    /// let depths = Mutex::new(Vec::new());
    /// let note = |progress| {
    ///     if let Progress::Searched { depth, .. } = progress {
    ///         depths.lock().unwrap().push(depth);
    ///     }
    /// };
    /// Isola::default().best_move(&Search::new().depth(3).on_progress(&note))?;
    /// assert_eq!(*depths.lock().unwrap(), [1, 2, 3]);
    /// # Ok::<(), crossdrop::Error>(())
    /// ```
    pub fn on_progress(self, on_progress: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { on_progress, ..self }
    }

    /// As [`Self::run`], for a proof.
    pub(super) fn prove<T: Send>(&self, work: impl FnOnce(&Limits, Call) -> Result<T> + Send) -> Result<T> {
        if self.limits.depth.is_some() {
            refuse!(Syntax, "a proof looks to the end of the game, so it takes no depth; limit its nodes or time");
        }
        self.run(work)
    }

    /// Runs `work` on a thread with a search's stack.
    pub(super) fn run<T: Send>(&self, work: impl FnOnce(&Limits, Call) -> Result<T> + Send) -> Result<T> {
        if let Some(call) = self.host {
            return work(&self.limits, call);
        }
        let mut options = Options::default();
        options.threads = in_range("threads", self.threads as u64, 1..=MAX_THREADS)?;
        options.hash_bytes = in_range("hash_mb", self.hash_mb as u64, 1..=MAX_HASH_MB)? * MEGABYTE;
        options.own_book = self.book;
        let signal = Signal::watching(Arc::clone(&self.stop.0)).with_own_clock();
        let on_event = |event| match event {
            Event::Info(Info::Line { depth, score, nodes, multipv: None | Some(1), .. }) => {
                (self.on_progress)(Progress::Searched { depth, score, nodes });
            }
            Event::Info(Info::Nodes { nodes }) => (self.on_progress)(Progress::Proving { nodes }),
            Event::Info(Info::Reviewed { done, total }) => (self.on_progress)(Progress::Reviewed { done, total }),
            _ => {}
        };
        on_worker(|| work(&self.limits, Call { options: &options, signal: &signal, on_event: &on_event }), || ())?.0
    }
}
