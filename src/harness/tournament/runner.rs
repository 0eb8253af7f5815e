//! Plays a schedule's games side by side, and counts them in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use super::entrant::Entrant;
use super::journal::Journal;
use super::outcome::Outcome;
use super::schedule::{Fixture, Schedule};
use super::sprt::Sprt;
use super::standings::{Scoreboard, Summary};
use crate::error::{Result, error, refuse};
use crate::platform::RaiseOnDrop;

/// Plays one game, and gives its outcome and record. It gives `None` if the flag is raised first.
pub type Play<'a> = &'a (dyn Fn(Fixture, &AtomicBool) -> Result<Option<(Outcome, String)>> + Sync);

pub struct Runner<'a> {
    pub entrants: &'a [Entrant],
    pub schedule: &'a Schedule,
    pub sprt: Option<Sprt>,
    /// How many games run at once.
    pub jobs: usize,
}

/// Counts games in the schedule's order, so that neither the standings nor the end of a sequential test depends
/// on which game finished first.
struct Count<'a> {
    runner: &'a Runner<'a>,
    scoreboard: Scoreboard<'a>,
    waiting: BTreeMap<usize, Outcome>,
    counted: usize,
    is_decided: bool,
}

impl Count<'_> {
    fn is_complete(&self) -> bool {
        self.is_decided || self.counted == self.runner.schedule.total()
    }

    fn catch_up(&mut self, on_game: &mut dyn FnMut(&Outcome)) {
        let Runner { schedule, sprt, .. } = self.runner;
        while !self.is_complete()
            && let Some(outcome) = self.waiting.remove(&(self.counted + 1))
        {
            let fixture = schedule.fixture(self.counted);
            self.scoreboard.add(fixture, &outcome);
            self.counted += 1;
            self.is_decided = fixture.rotation + 1 == schedule.rotations()
                && sprt.is_some_and(|sprt| self.scoreboard.evidence(sprt).is_final());
            on_game(&outcome);
        }
    }
}

impl Runner<'_> {
    /// Plays the games that are not in `played`. `on_game` sees every game that counts, old or new, in order.
    pub fn run(
        &self,
        play: Play,
        mut journal: Option<Journal>,
        played: BTreeMap<usize, Outcome>,
        on_game: &mut dyn FnMut(&Outcome),
    ) -> Result<Summary> {
        played.values().try_for_each(|outcome| self.check(outcome))?;
        let skipped: Vec<usize> = played.keys().copied().collect();
        let scoreboard = Scoreboard::new(self.schedule, self.entrants.len());
        let mut count = Count { runner: self, scoreboard, waiting: played, counted: 0, is_decided: false };
        count.catch_up(on_game);
        let (next, is_over) = (AtomicUsize::new(count.counted), AtomicBool::new(count.is_complete()));
        let work = |results: mpsc::SyncSender<_>| {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            numbers
                .take_while(|&number| number < self.schedule.total() && !is_over.load(Relaxed))
                .filter(|number| skipped.binary_search(&(number + 1)).is_err())
                .map_while(|number| play(self.schedule.fixture(number), &is_over).transpose())
                .try_for_each(|result| results.send(result).map_err(drop))
        };
        thread::scope(|scope| {
            let _ends_the_workers = RaiseOnDrop(&is_over);
            let (sender, results) = mpsc::sync_channel(self.jobs);
            for sender in vec![sender; self.jobs.min(self.schedule.total())] {
                let started = thread::Builder::new().spawn_scoped(scope, || work(sender));
                started.map_err(|cause| error!(Limit, "cannot run {} games at once: {cause}", self.jobs))?;
            }
            while !count.is_complete() {
                let (mut outcome, record) =
                    results.recv().map_err(|_| error!(State, "internal failure in a game"))??;
                if let Some(journal) = &mut journal {
                    journal.add(&mut outcome, &record)?;
                }
                count.waiting.insert(outcome.game, outcome);
                count.catch_up(on_game);
            }
            Ok(count.scoreboard.summary(self.entrants, self.sprt))
        })
    }

    fn check(&self, outcome: &Outcome) -> Result<()> {
        let pair = outcome.game.checked_sub(1).map(|number| self.schedule.pairs[self.schedule.fixture(number).pair]);
        if pair.map(|pair| pair.map(|entrant| entrant + 1)) != Some(outcome.entrants) {
            refuse!(File, "the journal's game {} is between other entrants; delete its line", outcome.game);
        }
        Ok(())
    }
}
