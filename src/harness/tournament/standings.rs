//! The results so far, by pair and by entrant. Entrants count from 1 in what is printed.

use serde::Serialize;

use super::entrant::Entrant;
use super::outcome::Outcome;
use super::rating::{self, Evidence, Rating, Sprt, Tally};
use super::schedule::{Fixture, Schedule};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Results {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The losses that were forfeits.
    pub forfeits: usize,
    pub slowest_ms: u64,
}

impl Results {
    pub fn games(&self) -> usize {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.games().max(1) as f64
    }

    fn add(&mut self, outcome: &Outcome, member: usize) {
        match outcome.winner {
            None => self.draws += 1,
            Some(winner) if winner == outcome.entrants[member] => self.wins += 1,
            Some(_) => {
                self.losses += 1;
                self.forfeits += usize::from(outcome.forfeit.is_some());
            }
        }
        self.slowest_ms = self.slowest_ms.max(outcome.slowest_ms[member]);
    }
}

#[derive(Serialize)]
pub struct Standing {
    pub entrant: usize,
    pub name: String,
    pub command: String,
    #[serde(flatten)]
    pub results: Results,
    #[serde(flatten)]
    pub rating: Rating,
}

/// The results and the lead of the first of two entrants.
#[derive(Serialize)]
pub struct HeadToHead {
    pub entrants: [usize; 2],
    #[serde(flatten)]
    pub results: Results,
    #[serde(flatten)]
    pub rating: Rating,
}

#[derive(Serialize)]
pub struct Summary {
    /// Best first.
    pub standings: Vec<Standing>,
    pub pairings: Vec<HeadToHead>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Evidence>,
}

pub struct Scoreboard<'a> {
    schedule: &'a Schedule,
    by_entrant: Vec<Results>,
    by_pair: Vec<Results>,
    tallies: Vec<Tally>,
}

impl<'a> Scoreboard<'a> {
    pub fn new(schedule: &'a Schedule, entrants: usize) -> Self {
        let (pairs, none) = (schedule.pairs.len(), Results::default());
        Self {
            schedule,
            by_entrant: vec![none; entrants],
            by_pair: vec![none; pairs],
            tallies: vec![Tally::default(); pairs],
        }
    }

    /// Games must come in the schedule's order.
    pub fn add(&mut self, fixture: Fixture, outcome: &Outcome) {
        for (member, entrant) in self.schedule.pairs[fixture.pair].into_iter().enumerate() {
            self.by_entrant[entrant].add(outcome, member);
        }
        self.by_pair[fixture.pair].add(outcome, 0);
        let points = outcome.winner.map_or(0.5, |winner| f64::from(winner == outcome.entrants[0]));
        self.tallies[fixture.pair].add(points, fixture.rotation == 0);
    }

    /// Of the first pair.
    pub fn evidence(&self, sprt: Sprt) -> Evidence {
        sprt.weigh(&self.tallies[0])
    }

    pub fn summary(&self, entrants: &[Entrant], sprt: Option<Sprt>) -> Summary {
        let Schedule { pairs, sides, solo, .. } = self.schedule;
        let handicap = if *solo { rating::handicap(*sides) } else { 0.0 };
        // Adding 0 turns -0 into 0.
        let tidy =
            |Rating { elo, margin }, bonus: f64| Rating { elo: (elo + bonus).round() + 0.0, margin: margin.round() };
        let standing = |(index, rating)| {
            let (Entrant { name, command, .. }, results) = (&entrants[index], self.by_entrant[index]);
            let rating = tidy(rating, if index == 0 { handicap } else { -handicap } / 2.0);
            Standing { entrant: index + 1, name: name.clone(), command: command.clone(), results, rating }
        };
        let mut standings: Vec<Standing> =
            rating::fit(entrants.len(), pairs, &self.tallies).into_iter().enumerate().map(standing).collect();
        standings.sort_by(|a, b| b.rating.elo.total_cmp(&a.rating.elo));
        let head_to_head = |pair: usize| HeadToHead {
            entrants: pairs[pair].map(|entrant| entrant + 1),
            results: self.by_pair[pair],
            rating: tidy(self.tallies[pair].difference(), handicap),
        };
        let pairings = (0..pairs.len()).map(head_to_head).collect();
        Summary { standings, pairings, sprt: sprt.map(|sprt| self.evidence(sprt)) }
    }
}
