//! The statistics, against seeded matches between entrants of known strength.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::rating::{ELO_PER_LOGIT, Rating, difference, fit};
use super::schedule::Pairings;
use super::sprt::{Hypothesis, Sprt};
use super::tally::Tally;
use crate::platform::SeededRng;

/// How the games of a simulated match go.
#[derive(Clone, Copy, Debug)]
struct Model {
    sides: usize,
    /// The share of openings that the first side wins, whoever plays it.
    decided: f64,
    /// The share of the other games that are drawn.
    draws: f64,
}

const DUEL: Model = Model { sides: 2, decided: 0.33, draws: 0.0 };
const MOSTLY_SPLIT: Model = Model { sides: 2, decided: 0.9, draws: 0.0 };
const SOLO: Model = Model { sides: 5, decided: 0.0, draws: 0.6 };

impl Model {
    /// Plays an opening from every side, with the first entrant `elo` ahead.
    fn play(self, tally: &mut Tally, elo: f64, rng: &mut SeededRng) {
        let mut happens = |chance: f64| (rng.below(1_000_000) as f64) < 1e6 * chance;
        let (strength, par) = (10f64.powf(elo / 400.0), 1.0 / self.sides as f64);
        let score = strength / (strength + (self.sides - 1) as f64);
        let wins = par + (score - par) / ((1.0 - self.decided) * (1.0 - self.draws));
        assert!((0.0..=1.0).contains(&wins));
        let is_decided = happens(self.decided);
        for side in 0..self.sides {
            let result = match is_decided {
                true => [Less, Greater][usize::from(side == 0)],
                false if happens(self.draws) => Equal,
                false => [Less, Greater][usize::from(happens(wins))],
            };
            tally.add(result, false);
        }
    }
}

fn tally_of(results: impl IntoIterator<Item = Ordering>) -> Tally {
    let mut tally = Tally::new(2);
    results.into_iter().for_each(|result| tally.add(result, false));
    tally
}

#[test]
fn intervals_hold_the_true_rating_95_times_in_100() {
    let (truth, mut rng) = ([90.0, 30.0, -40.0, -80.0], SeededRng::new(1));
    for pairings in [Pairings::All, Pairings::Gauntlet, Pairings::Ladder] {
        let (pairs, mut held) = (pairings.pairs(4), 0);
        for _ in 0..500 {
            let mut tallies = vec![Tally::new(2); pairs.len()];
            for ([a, b], tally) in pairs.iter().zip(&mut tallies) {
                (0..50).for_each(|_| DUEL.play(tally, truth[*a] - truth[*b], &mut rng));
            }
            let ratings = fit(4, &pairs, &tallies);
            held += ratings.iter().zip(truth).filter(|(found, elo)| (found.elo - elo).abs() < found.margin).count();
        }
        assert!((1860..=1950).contains(&held), "{pairings:?}: {held} of 2000");
    }
}

#[test]
fn a_solo_rating_is_true_however_many_games_are_drawn() {
    let mut rng = SeededRng::new(1);
    for elo in [0.0, 80.0] {
        let holds = |_: &usize| {
            let mut tally = Tally::new(SOLO.sides);
            (0..100).for_each(|_| SOLO.play(&mut tally, elo, &mut rng));
            let found = difference(&tally);
            (found.elo - elo).abs() < found.margin
        };
        let held = (0..500).filter(holds).count();
        assert!((460..=490).contains(&held), "{elo}: {held} of 500");
    }
}

#[test]
fn a_score_gives_the_textbook_difference_and_a_sweep_stays_finite() {
    let independent_games = [[Greater; 2]; 9].into_iter().chain([[Greater, Less]; 6]).chain([[Less; 2]]).flatten();
    let Rating { elo, margin } = difference(&tally_of(independent_games.cycle().take(9984)));
    assert_eq!([elo.round(), margin.round()], [191.0, 8.0]);
    let pairs = Pairings::All.pairs(30);
    let ratings = fit(30, &pairs, &vec![tally_of([Greater; 10]); pairs.len()]);
    assert!(ratings.windows(2).all(|two| two[0].elo > two[1].elo && two[0].margin.is_finite()));
}

#[test]
fn the_sequential_test_errs_about_5_times_in_100() {
    let mut rng = SeededRng::new(1);
    for (model, elo1) in [(DUEL, 60.0), (MOSTLY_SPLIT, 20.0), (SOLO, 50.0)] {
        let sprt = Sprt { elo0: 0.0, elo1 };
        for (elo, wrong) in [(sprt.elo0, Hypothesis::H1), (sprt.elo1, Hypothesis::H0)] {
            let mut decide = || {
                let mut tally = Tally::new(model.sides);
                loop {
                    model.play(&mut tally, elo, &mut rng);
                    if let Some(accepted) = sprt.weigh(&tally).accepted {
                        return accepted;
                    }
                }
            };
            let errors = (0..500).filter(|_| decide() == wrong).count();
            assert!((8..=37).contains(&errors), "{model:?} at {elo}: {errors} of 500");
        }
    }
}

/// Without draws an opening scores 0, 1/2 or 1, so a mean leaves one probability free, and a scan finds the best.
#[test]
fn the_likelihood_ratio_is_that_of_a_plain_search() {
    for counts in [[3, 40, 9], [0, 25, 0], [0, 7, 2], [0, 0, 12], [30, 1, 28]] {
        let likeliest = |elo: f64| {
            let mean = 1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp());
            let likelihood = |step: u32| {
                let split = 2.0 * mean.min(1.0 - mean) * (f64::from(step) + 0.5) / 20_000.0;
                let chances = [1.0 - mean - split / 2.0, split, mean - split / 2.0];
                counts.iter().zip(chances).map(|(&count, chance)| count as f64 * chance.ln()).sum::<f64>()
            };
            (0..20_000).map(likelihood).fold(f64::MIN, f64::max)
        };
        let openings = [[Less; 2], [Less, Greater], [Greater; 2]].into_iter().zip(counts);
        let tally = tally_of(openings.flat_map(|(games, count)| games.repeat(count)));
        let llr = Sprt { elo0: -5.0, elo1: 15.0 }.weigh(&tally).llr;
        assert!((llr - (likeliest(15.0) - likeliest(-5.0))).abs() < 1e-3, "{counts:?}: {llr}");
    }
}

#[test]
fn a_repeated_game_is_no_new_evidence() {
    let (once, mut repeated) = (tally_of([Greater, Equal]), tally_of([Greater, Equal]));
    [Greater, Equal].repeat(19).into_iter().for_each(|result| repeated.add(result, true));
    let figures = |tally| {
        let (Rating { elo, margin }, llr) = (difference(tally), Sprt { elo0: 0.0, elo1: 10.0 }.weigh(tally).llr);
        [elo, margin, llr].map(|figure| (1000.0 * figure).round())
    };
    assert_eq!(figures(&repeated), figures(&once));
}
