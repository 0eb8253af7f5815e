//! The results so far, by pair and by entrant. Entrants count from 1 in what is printed.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::Serialize;

use super::entrant::Entrant;
use super::outcome::{Outcome, Reason};
use super::rating::{self, Rating};
use super::schedule::{Fixture, Schedule};
use super::sprt::{Evidence, Sprt};
use super::tally::Tally;

/// After this many repeated games in a row, a sequential test gives up.
const MAX_REPEATS: usize = 40;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Results {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// The losses that were forfeits.
    pub forfeits: usize,
    /// Answers that were no legal move, whether or not a retry put them right.
    pub illegal: usize,
    /// The moves that the solver judged, and the blunders among them.
    pub judged: usize,
    pub blunders: usize,
    pub slowest_ms: u64,
}

fn result(outcome: &Outcome, member: usize) -> Ordering {
    match outcome.winner {
        None => Ordering::Equal,
        Some(winner) if winner == outcome.entrants[member] => Ordering::Greater,
        Some(_) => Ordering::Less,
    }
}

impl Results {
    pub fn games(&self) -> usize {
        self.wins + self.draws + self.losses
    }

    fn add(&mut self, outcome: &Outcome, member: usize) {
        let forfeit = outcome.forfeit.as_ref().filter(|_| result(outcome, member).is_lt());
        match result(outcome, member) {
            Ordering::Greater => self.wins += 1,
            Ordering::Equal => self.draws += 1,
            Ordering::Less => self.losses += 1,
        }
        self.forfeits += usize::from(forfeit.is_some());
        // A version 1 journal has only the forfeit.
        let lost_by_illegal = forfeit.is_some_and(|forfeit| forfeit.reason == Reason::Illegal);
        self.illegal += outcome.illegal[member].max(lost_by_illegal.into());
        self.judged += outcome.judged[member];
        self.blunders += outcome.blunders[member];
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
    /// The share of the points, from 0 to 1.
    pub score: f64,
    #[serde(flatten)]
    pub rating: Rating,
}

/// The results and the lead of the first of two entrants.
#[derive(Serialize)]
pub struct HeadToHead {
    pub entrants: [usize; 2],
    #[serde(flatten)]
    pub results: Results,
    pub score: f64,
    /// The games that were the same as an earlier one, move for move.
    pub repeats: usize,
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
    /// A hash of each game.
    seen: HashSet<u64>,
    repeats_in_a_row: usize,
}

impl<'a> Scoreboard<'a> {
    pub fn new(schedule: &'a Schedule, entrants: usize) -> Self {
        let (pairs, none) = (schedule.pairs.len(), Results::default());
        Self {
            schedule,
            by_entrant: vec![none; entrants],
            by_pair: vec![none; pairs],
            tallies: vec![Tally::new(schedule.rotations()); pairs],
            seen: HashSet::new(),
            repeats_in_a_row: 0,
        }
    }

    /// Games must come in the schedule's order.
    pub fn add(&mut self, fixture: Fixture, outcome: &Outcome) {
        for (member, entrant) in self.schedule.pairs[fixture.pair].into_iter().enumerate() {
            self.by_entrant[entrant].add(outcome, member);
        }
        self.by_pair[fixture.pair].add(outcome, 0);
        let game = (&outcome.seats, &outcome.fen, &outcome.moves, outcome.winner);
        let is_repeat = !self.seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(game));
        self.repeats_in_a_row = if is_repeat { self.repeats_in_a_row + 1 } else { 0 };
        self.tallies[fixture.pair].add(result(outcome, 0), is_repeat);
    }

    /// Of the first pair.
    pub fn evidence(&self, sprt: Sprt) -> Evidence {
        let evidence = sprt.weigh(&self.tallies[0]);
        Evidence { stalled: evidence.accepted.is_none() && self.repeats_in_a_row >= MAX_REPEATS, ..evidence }
    }

    pub fn summary(&self, entrants: &[Entrant], sprt: Option<Sprt>) -> Summary {
        let pairs = &self.schedule.pairs;
        let mut points = vec![0.0; entrants.len()];
        for ((&[first, second], tally), results) in pairs.iter().zip(&self.tallies).zip(&self.by_pair) {
            points[first] += tally.points();
            points[second] += results.games() as f64 - tally.points();
        }
        let share = |points: f64, results: Results| points / results.games().max(1) as f64;
        // Adding 0 turns -0 into 0.
        let tidy = |Rating { elo, margin }| Rating { elo: elo.round() + 0.0, margin: margin.round() };
        let standing = |(index, rating)| {
            let (Entrant { name, command, .. }, results) = (&entrants[index], self.by_entrant[index]);
            let (name, command, score) = (name.clone(), command.clone(), share(points[index], results));
            Standing { entrant: index + 1, name, command, results, score, rating: tidy(rating) }
        };
        let mut standings: Vec<Standing> =
            rating::fit(entrants.len(), pairs, &self.tallies).into_iter().enumerate().map(standing).collect();
        standings.sort_by(|a, b| b.rating.elo.total_cmp(&a.rating.elo));
        let head_to_head = |(pair, tally): (usize, &Tally)| HeadToHead {
            entrants: pairs[pair].map(|entrant| entrant + 1),
            results: self.by_pair[pair],
            score: share(tally.points(), self.by_pair[pair]),
            repeats: tally.repeats(),
            rating: tidy(rating::difference(tally)),
        };
        let pairings = self.tallies.iter().enumerate().map(head_to_head).collect();
        Summary { standings, pairings, sprt: sprt.map(|sprt| self.evidence(sprt)) }
    }
}
