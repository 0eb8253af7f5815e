//! Elo ratings with their intervals, and the sequential test.
//!
//! The ratings are the Bradley-Terry strengths that make each entrant's expected score its actual one. The games
//! of one opening are not independent, so every variance is taken over openings.

use std::f64::consts::LN_10;

use serde::Serialize;

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// The standard errors on each side of a 95% interval.
const Z: f64 = 1.96;
/// How often the sequential test may give each wrong answer.
const SPRT_ERROR: f64 = 0.05;

/// One pair's results, as sums over its openings. The points are the first entrant's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    games: f64,
    points: f64,
    /// Of games², games × points and points².
    products: [f64; 3],
    /// The games and points of the latest opening.
    latest: (f64, f64),
}

impl Tally {
    pub fn add(&mut self, points: f64, is_new_opening: bool) {
        let products = |(games, points): (f64, f64)| [games * games, games * points, points * points];
        let before = if is_new_opening { (0.0, 0.0) } else { self.latest };
        self.latest = (before.0 + 1.0, before.1 + points);
        (self.games, self.points) = (self.games + 1.0, self.points + points);
        self.products = [0, 1, 2].map(|k| self.products[k] - products(before)[k] + products(self.latest)[k]);
    }

    /// The variance of the points about an expected score. The `prior` games add what a short or one-sided
    /// match cannot show: a clean sweep, or a run of split openings, is no proof that nothing else happens.
    fn variance(&self, score: f64, prior: f64) -> f64 {
        let [games, mixed, points] = self.products;
        points - 2.0 * score * mixed + score * score * games + prior * (0.5 + 2.0 * score * (1.0 - score))
    }

    /// The first entrant's rating less the second's.
    pub fn difference(&self) -> Rating {
        let Rating { elo, margin } = fit(2, &[[0, 1]], &[*self])[0];
        Rating { elo: 2.0 * elo, margin: 2.0 * margin }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rating {
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub margin: f64,
}

fn expected_score(logits: f64) -> f64 {
    1.0 / (1.0 + (-logits).exp())
}

/// The Elo that one side against `sides - 1` others gives away.
pub fn handicap(sides: usize) -> f64 {
    ELO_PER_LOGIT * ((sides - 1) as f64).ln()
}

/// Ratings that average 0. The pairs must connect all the entrants.
pub fn fit(entrants: usize, pairs: &[[usize; 2]], tallies: &[Tally]) -> Vec<Rating> {
    // About one imagined draw for each entrant keeps a clean sweep finite.
    let prior = entrants as f64 / (2 * pairs.len()) as f64;
    let (mut strengths, mut inverse) = (vec![0.0; entrants], Vec::new());
    // Newton's method. The constant in the curvature pins the average.
    for _ in 0..100 {
        let (mut surplus, mut curvature) = (vec![0.0; entrants], vec![vec![1.0; entrants]; entrants]);
        for (&[a, b], tally) in pairs.iter().zip(tallies) {
            let (score, games) = (expected_score(strengths[a] - strengths[b]), tally.games + prior);
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                surplus[own] += sign * (tally.points + prior / 2.0 - games * score);
                curvature[own][own] += games * score * (1.0 - score);
                curvature[own][other] -= games * score * (1.0 - score);
            }
        }
        inverse = inverted(curvature);
        let steps: Vec<f64> = inverse.iter().map(|row| row.iter().zip(&surplus).map(|(x, y)| x * y).sum()).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    // A point more in a pair moves a rating by the difference of two entries in its row of the inverse.
    let rating = |(row, strength): (&Vec<f64>, &f64)| {
        let part = |(&[a, b], tally): (&[usize; 2], &Tally)| {
            (row[a] - row[b]).powi(2) * tally.variance(expected_score(strengths[a] - strengths[b]), prior)
        };
        let variance: f64 = pairs.iter().zip(tallies).map(part).sum();
        Rating { elo: ELO_PER_LOGIT * strength, margin: ELO_PER_LOGIT * Z * variance.sqrt() }
    };
    inverse.iter().zip(&strengths).map(rating).collect()
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn inverted(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for k in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[k]);
        let pivot = std::mem::replace(&mut pivot_row[k], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[k] = pivot_row;
    }
    matrix
}

/// Wald's sequential probability ratio test: is the first entrant `elo0` ahead (H0), or `elo1` (H1)?
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Evidence {
    pub elo0: f64,
    pub elo1: f64,
    /// The log-likelihood ratio, which decides on reaching plus or minus `bound`.
    pub llr: f64,
    pub bound: f64,
    pub accepted: Option<Hypothesis>,
}

impl Sprt {
    /// Takes the mean score to be normal, with the variance seen so far.
    pub fn weigh(self, tally: &Tally) -> Evidence {
        let Self { elo0, elo1 } = self;
        let [low, high] = [elo0, elo1].map(|elo| expected_score(elo / ELO_PER_LOGIT));
        let games = tally.games + 1.0;
        let score = (tally.points + 0.5) / games;
        let llr = (high - low) * (2.0 * score - low - high) * games * games / (2.0 * tally.variance(score, 1.0));
        let bound = ((1.0 - SPRT_ERROR) / SPRT_ERROR).ln();
        let accepted = (llr.abs() >= bound).then_some(if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 });
        Evidence { elo0, elo1, llr, bound, accepted }
    }
}

#[cfg(test)]
mod tests {
    use super::super::schedule::Pairings;
    use super::*;
    use crate::platform::SeededRng;

    /// Plays an opening from both seats. A third of the openings are won by whoever starts.
    fn play_opening(tally: &mut Tally, elo: f64, rng: &mut SeededRng) {
        let is_decided = rng.below(3) == 0;
        let chance = 0.5 + 1.5 * (expected_score(elo / ELO_PER_LOGIT) - 0.5);
        for starts in [true, false] {
            let wins = if is_decided { starts } else { (rng.below(1_000_000) as f64) < 1e6 * chance };
            tally.add(f64::from(wins), starts);
        }
    }

    #[test]
    fn intervals_hold_the_true_rating_95_times_in_100() {
        let (truth, mut rng) = ([90.0, 30.0, -40.0, -80.0], SeededRng::new(1));
        for pairings in [Pairings::All, Pairings::Gauntlet, Pairings::Ladder] {
            let (pairs, mut held) = (pairings.pairs(4), 0);
            for _ in 0..500 {
                let mut tallies = vec![Tally::default(); pairs.len()];
                for ([a, b], tally) in pairs.iter().zip(&mut tallies) {
                    (0..50).for_each(|_| play_opening(tally, truth[*a] - truth[*b], &mut rng));
                }
                let ratings = fit(4, &pairs, &tallies);
                held += ratings.iter().zip(truth).filter(|(found, elo)| (found.elo - elo).abs() < found.margin).count();
            }
            assert!((1860..=1950).contains(&held), "{pairings:?}: {held} of 2000");
        }
    }

    #[test]
    fn a_score_gives_the_textbook_difference_and_a_sweep_stays_finite() {
        let tally = |wins, games| {
            let mut tally = Tally::default();
            (0..games).for_each(|game| tally.add(f64::from(game < wins), true));
            tally
        };
        let Rating { elo, margin } = tally(7500, 10_000).difference();
        assert_eq!([elo.round(), margin.round()], [191.0, 8.0]);
        let pairs = Pairings::All.pairs(30);
        let ratings = fit(30, &pairs, &vec![tally(10, 10); pairs.len()]);
        assert!(ratings.windows(2).all(|two| two[0].elo > two[1].elo && two[0].margin.is_finite()));
    }

    #[test]
    fn the_sequential_test_errs_about_5_times_in_100() {
        let (sprt, mut rng) = (Sprt { elo0: 0.0, elo1: 30.0 }, SeededRng::new(1));
        for (elo, wrong) in [(sprt.elo0, Hypothesis::H1), (sprt.elo1, Hypothesis::H0)] {
            let mut decide = || {
                let mut tally = Tally::default();
                while sprt.weigh(&tally).accepted.is_none() {
                    play_opening(&mut tally, elo, &mut rng);
                }
                sprt.weigh(&tally).accepted
            };
            let errors = (0..1000).filter(|_| decide() == Some(wrong)).count();
            assert!((25..=65).contains(&errors), "{errors} of 1000");
        }
    }
}
