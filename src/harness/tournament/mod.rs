//! Refereed tournaments, in either game.

mod bot;
mod clock;
mod contest;
mod entrant;
mod journal;
mod outcome;
mod rating;
mod referee;
mod remote;
mod runner;
mod schedule;
mod standings;

use std::path::Path;

pub use clock::{Limits, TimeControl};
pub use contest::Contest;
pub use entrant::{Entrant, Kind, name_all};
use journal::Journal;
pub use outcome::Outcome;
pub use rating::{Evidence, Hypothesis, Rating, Sprt};
use referee::Referee;
pub use referee::Start;
use runner::Runner;
pub use schedule::Pairings;
use schedule::Schedule;
use serde_json::json;
pub use standings::{HeadToHead, Results, Summary};

use crate::error::{Result, refuse};
use crate::protocol::record;

/// All of a tournament but its game.
pub struct Terms {
    pub entrants: Vec<Entrant>,
    pub limits: Limits,
    /// For each pairing.
    pub games: usize,
    pub pairings: Pairings,
    pub solo: bool,
    /// `None` for the game's usual number.
    pub opening_moves: Option<usize>,
    pub seed: u64,
    pub sprt: Option<Sprt>,
    pub jobs: usize,
}

impl Terms {
    pub fn total_games(&self) -> usize {
        self.pairings.pairs(self.entrants.len()).len().saturating_mul(self.games)
    }
}

/// Plays a tournament, or what `folder` lacks of it. `on_game` sees each game in order.
pub fn run<G: Contest>(
    start: &Start<G>,
    terms: &Terms,
    folder: Option<&Path>,
    on_game: &mut dyn FnMut(&Outcome),
) -> Result<Summary> {
    let Terms { entrants, limits, games, pairings, seed, sprt, jobs, .. } = terms;
    let game = start.game(*seed)?.position().clone();
    game.require_unfinished()?;
    let sides = game.sides().len();
    if sides < 2 {
        refuse!(Illegal, "a match needs two sides or more");
    }
    let solo = terms.solo && sides > 2;
    let schedule = Schedule { pairs: pairings.pairs(entrants.len()), games: *games, sides, solo };
    let opening_moves = terms.opening_moves.unwrap_or(G::OPENING_MOVES);
    let settings = json!({
        "game": record::commands(G::KIND, &start.edits()), "entrants": entrants, "limits": limits,
        "pairings": pairings, "solo": solo, "opening": opening_moves, "seed": seed.to_string(),
    });
    let (journal, played) = folder.map(|folder| Journal::open(folder, settings)).transpose()?.unzip();
    let referee = Referee { start, terms, schedule: &schedule, opening_moves };
    let runner = Runner { entrants, schedule: &schedule, sprt: *sprt, jobs: *jobs };
    runner.run(&|fixture, is_over| referee.play(fixture, is_over), journal, played.unwrap_or_default(), on_game)
}
