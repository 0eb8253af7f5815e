//! Starting search threads.

use std::thread;

use super::HAS_THREADS;
use crate::error::{Result, error};

pub const MAX_THREADS: usize = 64;
/// Room for the deepest recursion: a proof over 2,048 squares.
const STACK_BYTES: usize = 16 << 20;

/// How many threads can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS)
}

fn builder(name: &str) -> thread::Builder {
    thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES)
}

/// Runs `work` on a thread with a search's stack, and `meanwhile` here. Without threads it runs one, then the other.
pub fn on_worker<R: Send, S>(work: impl FnOnce() -> R + Send, meanwhile: impl FnOnce() -> S) -> Result<(R, S)> {
    if !HAS_THREADS {
        return Ok((work(), meanwhile()));
    }
    thread::scope(|scope| {
        let worker = builder("worker")
            .spawn_scoped(scope, work)
            .map_err(|cause| error!(Limit, "cannot start a search thread: {cause}"))?;
        let other = meanwhile();
        Ok((worker.join().map_err(|_| error!(State, "internal failure, the game is kept"))?, other))
    })
}

/// Runs `lead` here and `help(1..threads)` beside it. Helpers that the system refuses are left out.
pub fn with_helpers<R>(threads: usize, help: impl Fn(usize) + Sync, lead: impl FnOnce() -> R) -> R {
    if !HAS_THREADS {
        return lead();
    }
    thread::scope(|scope| {
        for id in 1..threads {
            let help = &help;
            if let Err(cause) = builder("helper").spawn_scoped(scope, move || help(id)) {
                log::warn!("searching with {id} of {threads} threads: {cause}");
                break;
            }
        }
        lead()
    })
}

/// Sets a flag when dropped, so that helpers end even if their leader panics.
pub struct RaiseOnDrop<'a>(pub &'a std::sync::atomic::AtomicBool);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, std::sync::atomic::Ordering::Relaxed);
    }
}
