//! Refereed tournaments, in either game.

mod baseline;
mod blunders;
mod bot;
mod builds;
mod clock;
mod contest;
mod entrant;
mod journal;
mod openings;
mod outcome;
mod rating;
mod referee;
mod remote;
mod runner;
mod schedule;
#[cfg(test)]
mod simulations;
mod sprt;
mod standings;
mod tally;
mod wire;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use builds::Build;
pub use clock::{Limits, TimeControl, check_go};
pub use contest::{Contest, set_up, variant};
pub use entrant::{Entrant, Input, Kind, is_submission, name_all};
use journal::Journal;
use openings::Openings;
pub use openings::Start;
pub use outcome::{Fault, Forfeit, Outcome, Reason};
pub use rating::Rating;
use referee::Referee;
pub use remote::{Identity, MAX_OUTPUT_BYTES, Protocol, Remote, with_moves};
use runner::Runner;
pub use schedule::Pairings;
use schedule::Schedule;
use serde_json::json;
pub use sprt::{Evidence, Hypothesis, Sprt};
pub use standings::{HeadToHead, Results, Summary};
use wire::Log;
pub use wire::Wire;

use crate::error::{Result, refuse};
use crate::harness::process::{Confinement, warn_if_unconfined};
use crate::text::files;

/// For each pairing.
pub const MAX_GAMES: usize = 1_000_000;
const USUAL_GAMES: usize = 10;

/// All of a tournament but its game.
pub struct Terms {
    pub entrants: Vec<Entrant>,
    pub limits: Limits,
    /// For each pairing.
    pub games: Option<usize>,
    pub pairings: Pairings,
    pub solo: bool,
    /// The random ones. `None` for the game's usual number.
    pub opening_moves: Option<usize>,
    pub openings: Option<PathBuf>,
    pub seed: u64,
    pub sprt: Option<Sprt>,
    pub jobs: usize,
    /// For a bot, at each move.
    pub retries: usize,
    /// For each position, in counting blunders.
    pub judge_nodes: u64,
    /// For the records and the journal.
    pub folder: Option<PathBuf>,
    pub log: Option<PathBuf>,
    /// Where bots may write.
    pub writable: Vec<PathBuf>,
}

impl Terms {
    /// Keeps bots from the records and the log.
    fn confinement(&self) -> Result<Confinement> {
        let mut confinement = self.log.iter().fold(Confinement::new(), |confinement, log| confinement.hiding(log));
        if let Some(folder) = &self.folder {
            let holds = |path: &Path| matches!((path.canonicalize(), folder.canonicalize()), (Ok(path), Ok(folder)) if path.starts_with(&folder));
            // Hiding only some of a folder takes a look at all of it for each move.
            let is_shared =
                holds(".".as_ref()) || self.entrants.iter().flat_map(Entrant::files).any(|file| holds(&file));
            confinement = if is_shared {
                confinement.hiding_names(folder, journal::is_own_file)
            } else {
                confinement.hiding(folder)
            };
        }
        confinement.writing_to(&self.writable)
    }
}

/// A tournament that has been checked, and has written nothing yet.
pub struct Tournament<'a, P: Contest> {
    terms: &'a Terms,
    openings: Openings<P>,
    schedule: Schedule,
    confinement: Confinement,
}

impl<'a, P: Contest> Tournament<'a, P> {
    pub fn new(start: Start<P>, terms: &'a Terms) -> Result<Self> {
        let game = start.game(terms.seed)?;
        game.position().require_unfinished()?;
        let sides = game.position().sides().len();
        if sides < 2 {
            refuse!(Illegal, "a match needs two sides or more");
        }
        let openings = Openings::new(start, terms.openings.as_deref(), terms.opening_moves, terms.seed)?;
        for entrant in &terms.entrants {
            entrant.require_program()?;
            if matches!((&entrant.kind, &entrant.go), (Kind::Baseline, Some(go)) if !baseline::has_limit(go)) {
                refuse!(Syntax, "the baseline's --go must name nodes, depth or movetime");
            }
        }
        terms.entrants.iter().flat_map(Entrant::files).for_each(|file| files::note_input(&file));
        // A log may go in the folder that is still to be made.
        terms.log.iter().filter(|path| path.exists()).try_for_each(|path| Log::check(path))?;
        let mut schedule = Schedule {
            pairs: terms.pairings.pairs(terms.entrants.len()),
            games: 0,
            sides,
            solo: terms.solo && sides > 2,
        };
        let listed = openings.listed().map(|count| count * schedule.rotations());
        schedule.games = terms.games.or(terms.sprt.map(|_| MAX_GAMES)).or(listed).unwrap_or(USUAL_GAMES);
        Ok(Self { terms, openings, schedule, confinement: terms.confinement()? })
    }

    pub fn games(&self) -> usize {
        self.schedule.total()
    }

    /// Plays it, or what its folder lacks of it. `on_game` sees each game in order.
    pub fn run(&self, on_game: &mut dyn FnMut(&Outcome)) -> Result<Summary> {
        let Self { terms, openings, schedule, confinement } = self;
        let Terms { entrants, limits, pairings, seed, retries, .. } = terms;
        let settings = json!({
            "game": openings.commands(), "entrants": entrants, "limits": limits, "pairings": pairings,
            "solo": schedule.solo, "opening": openings.random_moves, "openings": openings.checksum(),
            "seed": seed.to_string(), "retries": (*retries > 0).then_some(retries),
        });
        let builds: Vec<_> = entrants.iter().map(|entrant| Build::of(entrant, &terms.writable)).collect();
        let (journal, played) =
            terms.folder.as_ref().map(|folder| Journal::open(folder, settings, &builds)).transpose()?.unzip();
        let played = played.unwrap_or_default();
        let log = terms.log.as_ref().map(|path| Log::open(path, !played.is_empty()).map(Arc::new)).transpose()?;
        if entrants.iter().any(|entrant| matches!(entrant.kind, Kind::Bot(_))) {
            warn_if_unconfined();
        }
        let referee = Referee { terms, openings, schedule, confinement, log };
        let play = |fixture: schedule::Fixture, is_over: &_| {
            let game = referee.play(fixture, is_over);
            schedule.pairs[fixture.pair].iter().try_for_each(|&entrant| builds[entrant].require_untouched()).and(game)
        };
        Runner { entrants, schedule, sprt: terms.sprt, jobs: terms.jobs }.run(&play, journal, played, on_game)
    }
}
