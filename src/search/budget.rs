//! What a running search may spend, and how it is told to end.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use crate::platform::{HAS_THREADS, Instant, host_wants_stop};

/// The fewest and most nodes between looks at the clock and the stop flag. A meter starts with the
/// fewest, since an early node may be the first to touch a huge page, which can take milliseconds.
const POLL_INTERVAL: (u64, u64) = (8, 1024);
/// How long a waiting search sleeps between looks at a stop flag that it shares.
const NAP: Duration = Duration::from_millis(20);
/// Nodes between progress reports. They go by nodes, not time, so that output repeats.
const PROGRESS_INTERVAL: u64 = 1 << 24;

/// One command's switches. It exists from when the line is read, so an early `stop` is not lost.
#[derive(Debug, Default)]
pub struct Signal {
    stopped: Arc<AtomicBool>,
    clock: OnceLock<Instant>,
    nodes: AtomicU64,
    waiting: Mutex<()>,
    changed: Condvar,
}

impl Signal {
    /// A signal whose stop flag is the caller's, and may outlive this command.
    pub fn watching(stopped: Arc<AtomicBool>) -> Self {
        Self { stopped, ..Self::default() }
    }

    /// The same stop flag with a clock that starts now, for one search of many.
    pub fn with_own_clock(&self) -> Self {
        Self { clock: Instant::now().into(), ..Self::watching(Arc::clone(&self.stopped)) }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
        self.wake();
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed) || host_wants_stop()
    }

    /// Time limits count from the first call: the start of a search, or `ponderhit`.
    pub fn start_clock(&self) {
        self.clock.get_or_init(Instant::now);
        self.wake();
    }

    /// The nodes of the jobs that have ended.
    #[cfg(feature = "cli")]
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn clock_is_running(&self) -> bool {
        self.clock.get().is_some()
    }

    /// Sleeps until `done`, which is asked again after each change. A lone thread cannot sleep.
    pub fn wait_until(&self, done: impl Fn(&Self) -> bool) {
        let mut guard = self.waiting.lock();
        while !done(self) {
            if HAS_THREADS {
                self.changed.wait_for(&mut guard, NAP);
            }
        }
    }

    fn wake(&self) {
        let _guard = self.waiting.lock();
        self.changed.notify_all();
    }
}

/// The running totals of one command, shared by its threads.
pub struct Job<'a> {
    signal: &'a Signal,
    nodes: AtomicU64,
    on_progress: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Job<'a> {
    pub fn new(signal: &'a Signal, on_progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { signal, nodes: AtomicU64::new(0), on_progress }
    }

    /// A job that nothing stops and nobody watches.
    pub fn unattended() -> Job<'static> {
        static NEVER: std::sync::LazyLock<Signal> = std::sync::LazyLock::new(Signal::default);
        Job::new(&NEVER, &|_| ())
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn unlimited(&self) -> Budget<'_> {
        Budget { job: self, max_nodes: u64::MAX, max_time: None, finished: None }
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.signal.nodes.fetch_add(self.nodes(), Relaxed);
    }
}

/// The point in a job's nodes and time at which a search must end.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    job: &'a Job<'a>,
    max_nodes: u64,
    max_time: Option<Duration>,
    finished: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    /// Allows at most `nodes` more.
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { max_nodes: self.max_nodes.min(self.nodes().saturating_add(nodes)), ..self }
    }

    /// Ends at `time` on the job's clock at the latest.
    pub fn with_time(self, time: Duration) -> Self {
        Self { max_time: Some(self.max_time.map_or(time, |max| max.min(time))), ..self }
    }

    /// Allows `percent` of what is left.
    pub fn share(self, percent: u32) -> Self {
        let left = u128::from(self.nodes_left());
        let share = match self.max_nodes {
            u64::MAX => self,
            _ => self.with_nodes((left * u128::from(percent) / 100) as u64),
        };
        let spent = self.elapsed();
        self.max_time.map_or(share, |max| share.with_time(spent + max.saturating_sub(spent) / 100 * percent))
    }

    /// Also ends when another thread sets `finished`.
    pub fn until(self, finished: &'a AtomicBool) -> Self {
        Self { finished: Some(finished), ..self }
    }

    /// Gives `work` a few `nodes` of its own, to round off an answer even after this budget is spent.
    /// They are not counted. Under a time limit they get a small part of it.
    pub fn aside<R>(self, nodes: u64, work: impl FnOnce(Budget) -> R) -> R {
        let signal = Signal::default();
        signal.start_clock();
        let job = Job::new(&signal, &|_| ());
        work(Budget { max_nodes: nodes, max_time: self.max_time.map(|time| time / 32), ..job.unlimited() })
    }

    pub fn nodes_left(&self) -> u64 {
        self.max_nodes.saturating_sub(self.nodes())
    }

    /// The nodes that the whole job has searched.
    pub fn nodes(&self) -> u64 {
        self.job.nodes()
    }

    /// The most nodes that a search at this speed could visit.
    pub fn reach(&self, nodes_per_second: u64) -> u64 {
        self.max_nodes.min(self.max_time.map_or(u64::MAX, |time| (time.as_secs_f64() * nodes_per_second as f64) as u64))
    }

    pub fn is_spent(&self) -> bool {
        self.job.signal.is_stopped()
            || self.nodes() >= self.max_nodes
            || self.finished.is_some_and(|finished| finished.load(Relaxed))
            || self.max_time.is_some_and(|max| self.job.signal.clock.get().is_some_and(|start| start.elapsed() >= max))
    }

    pub fn meter(self) -> Meter<'a> {
        let mut meter = Meter { budget: self, counted: 0, reported: 0, next_poll: 0, expired: false };
        meter.poll();
        meter
    }

    fn elapsed(&self) -> Duration {
        self.job.signal.clock.get().map_or(Duration::ZERO, Instant::elapsed)
    }
}

/// One thread's node count, which consults the budget now and then.
pub struct Meter<'a> {
    budget: Budget<'a>,
    counted: u64,
    reported: u64,
    next_poll: u64,
    expired: bool,
}

impl Meter<'_> {
    /// Counts nodes, and says whether the search must end.
    #[inline(always)]
    pub fn spend(&mut self, nodes: u64) -> bool {
        self.counted += nodes;
        if self.counted >= self.next_poll {
            self.poll();
        }
        self.expired
    }

    #[inline(always)]
    pub fn expired(&self) -> bool {
        self.expired
    }

    /// Ends this thread's search as if the budget were spent.
    pub fn expire(&mut self) {
        self.expired = true;
    }

    /// This thread's nodes.
    #[inline(always)]
    pub fn counted(&self) -> u64 {
        self.counted
    }

    /// Brings the job's total up to date and consults the budget now.
    #[cold]
    pub fn poll(&mut self) {
        let job = self.budget.job;
        let fresh = self.counted - std::mem::replace(&mut self.reported, self.counted);
        let total = job.nodes.fetch_add(fresh, Relaxed) + fresh;
        if total / PROGRESS_INTERVAL > (total - fresh) / PROGRESS_INTERVAL {
            (job.on_progress)(total);
        }
        self.expired |= self.budget.is_spent();
        let interval = (self.counted / 64).clamp(POLL_INTERVAL.0, POLL_INTERVAL.1);
        self.next_poll = self.counted + interval.min(self.budget.max_nodes.saturating_sub(total));
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.job.nodes.fetch_add(self.counted - self.reported, Relaxed);
    }
}
