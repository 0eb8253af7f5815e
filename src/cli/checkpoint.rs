//! `solve --checkpoint`: saves a long solve's proofs as it goes.

use std::path::Path;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::connect4::solver::Solver;
use crate::error::Result;
use crate::text::files;

/// The longest wait between saves. A shorter run waits a sixteenth of its time so far.
const LONGEST_WAIT: Duration = Duration::from_secs(300);

pub struct Saver<'a> {
    path: &'a Path,
    started: Instant,
    saved: Mutex<Instant>,
}

impl<'a> Saver<'a> {
    /// Gives `solver` the file's proofs, if there is one. It saves at once, so that a bad path costs no work.
    pub fn start(path: &'a Path, solver: &mut Solver) -> Result<Self> {
        let saved = path.exists().then(|| files::read(files::here(), path, files::MAX_LARGE_BYTES)).transpose()?;
        let saved = saved.as_deref().filter(|bytes| !bytes.is_empty());
        solver.keep_proofs(saved).map_err(|cause| cause.within(files::name(path)))?;
        let saver = Self { path, started: Instant::now(), saved: Mutex::new(Instant::now()) };
        saver.save(solver).map(|()| saver)
    }

    /// A failure does not end the solve, whose proofs are still in memory.
    pub fn save_if_due(&self, solver: &Solver) {
        let wait = (self.started.elapsed() / 16).min(LONGEST_WAIT);
        if let Some(mut saved) = self.saved.try_lock().filter(|saved| saved.elapsed() >= wait) {
            self.save(solver).unwrap_or_else(|cause| log::warn!("{cause}"));
            *saved = Instant::now();
        }
    }

    pub fn save(&self, solver: &Solver) -> Result<()> {
        solver.kept_proofs().map_or(Ok(()), |bytes| files::replace(files::here(), self.path, &bytes))
    }
}
