//! Who meets whom, from which opening, in which seats.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Pairings {
    /// Everyone meets everyone
    All,
    /// The first entrant meets each of the others
    Gauntlet,
    /// Each entrant meets the next
    Ladder,
}

/// Games are numbered round by round, so a longer tournament starts with the games of a shorter one.
pub struct Schedule {
    pub pairs: Vec<[usize; 2]>,
    /// For each pair.
    pub games: usize,
    /// The players or teams in a game.
    pub sides: usize,
    /// The first of a pair takes one side against all the others, and not every second side.
    pub solo: bool,
}

/// One game of the schedule. Everything counts from 0.
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
    pub number: usize,
    /// An index into [`Schedule::pairs`].
    pub pair: usize,
    pub opening: usize,
    /// Which of the opening's games this is.
    pub rotation: usize,
}

impl Pairings {
    pub fn pairs(self, entrants: usize) -> Vec<[usize; 2]> {
        let all = (0..entrants).flat_map(|first| (first + 1..entrants).map(move |second| [first, second]));
        let meets = |&[first, second]: &[usize; 2]| match self {
            Self::All => true,
            Self::Gauntlet => first == 0,
            Self::Ladder => second == first + 1,
        };
        all.filter(meets).collect()
    }
}

impl Schedule {
    pub fn total(&self) -> usize {
        self.pairs.len().saturating_mul(self.games)
    }

    /// The games of one opening, in which the first of a pair has each side once.
    pub fn rotations(&self) -> usize {
        if self.solo { self.sides } else { 2 }
    }

    pub fn fixture(&self, number: usize) -> Fixture {
        let (round, pair) = (number / self.pairs.len(), number % self.pairs.len());
        Fixture { number, pair, opening: round / self.rotations(), rotation: round % self.rotations() }
    }

    /// Which of the pair, 0 or 1, plays a side.
    pub fn holder(&self, fixture: Fixture, side: usize) -> usize {
        if self.solo { usize::from(side != fixture.rotation) } else { (side + fixture.rotation) % 2 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opening_gives_the_first_of_each_pair_each_side_once() {
        for (sides, solo) in (2..=9).flat_map(|sides| [(sides, false), (sides, true)]) {
            let schedule = Schedule { pairs: Pairings::All.pairs(4), games: 30, sides, solo };
            let games: Vec<_> = (0..schedule.total()).map(|number| schedule.fixture(number)).collect();
            for (pair, side) in (0..6).flat_map(|pair| (0..sides).map(move |side| (pair, side))) {
                let held = |game: &&Fixture| (game.pair, game.opening, schedule.holder(**game, side)) == (pair, 2, 0);
                assert_eq!(games.iter().filter(held).count(), 1);
            }
        }
    }
}
