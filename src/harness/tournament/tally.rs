//! One pair's results, as the samples that ratings and the sequential test rest on. A sample is an opening.

use std::cmp::Ordering;
use std::collections::BTreeMap;

/// The first entrant's results against the second.
#[derive(Clone, Debug)]
pub struct Tally {
    /// The games of one opening. Between equals the first entrant wins one of so many, and a draw is worth as much.
    sides: usize,
    /// How many openings had so many games and shares. A draw is one share, and a win is `sides`.
    openings: BTreeMap<(usize, usize), usize>,
    latest: (usize, usize),
    games: usize,
    shares: usize,
    repeats: usize,
}

/// The openings that had one result.
#[derive(Clone, Copy)]
pub struct Sample {
    pub games: f64,
    pub points: f64,
    /// How many they count for.
    pub weight: f64,
}

impl Tally {
    pub fn new(sides: usize) -> Self {
        Self { sides, openings: BTreeMap::new(), latest: (0, 0), games: 0, shares: 0, repeats: 0 }
    }

    /// Games come in order. A repeat is the same as an earlier game, move for move.
    pub fn add(&mut self, result: Ordering, is_repeat: bool) {
        let shares = match result {
            Ordering::Greater => self.sides,
            Ordering::Equal => 1,
            Ordering::Less => 0,
        };
        self.latest = (self.latest.0 + 1, self.latest.1 + shares);
        if self.latest.0 == self.sides {
            *self.openings.entry(std::mem::take(&mut self.latest)).or_default() += 1;
        }
        self.games += 1;
        self.shares += shares;
        self.repeats += usize::from(is_repeat);
    }

    pub fn repeats(&self) -> usize {
        self.repeats
    }

    pub fn points(&self) -> f64 {
        self.shares as f64 / self.sides as f64
    }

    /// The first entrant's expected score when it leads by so many logits.
    pub fn expected(&self, lead: f64) -> f64 {
        1.0 / (1.0 + (self.sides - 1) as f64 * (-lead).exp())
    }

    /// A repeat says how often a result comes, but is no new evidence. So all the samples are scaled down
    /// together, until they weigh as much as the games that differ.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        let worth = 1.0 - self.repeats as f64 / self.games.max(1) as f64;
        let unfinished = (self.latest.0 > 0).then_some((&self.latest, &1));
        self.openings.iter().chain(unfinished).map(move |(&(games, shares), &count)| Sample {
            games: games as f64,
            points: shares as f64 / self.sides as f64,
            weight: worth * count as f64,
        })
    }

    /// The openings that were played from every side.
    pub fn whole_samples(&self) -> impl Iterator<Item = Sample> {
        self.samples().take(self.openings.len())
    }
}
