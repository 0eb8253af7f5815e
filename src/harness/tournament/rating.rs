//! Elo ratings with their intervals.
//!
//! The ratings are the Bradley-Terry strengths that make each entrant's expected score its actual one. The games
//! of one opening are not independent, so every variance is taken over openings.

use std::f64::consts::LN_10;

use serde::Serialize;

use super::tally::Tally;

pub const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// The standard errors on each side of a 95% interval.
const Z: f64 = 1.96;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rating {
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub margin: f64,
}

/// The first entrant's rating less the second's.
pub fn difference(tally: &Tally) -> Rating {
    let Rating { elo, margin } = fit(2, &[[0, 1]], std::slice::from_ref(tally))[0];
    Rating { elo: 2.0 * elo, margin: 2.0 * margin }
}

/// The variance of the points about an expected score. The `prior` games add what a short or one-sided
/// match cannot show: a clean sweep, or a run of split openings, is no proof that nothing else happens.
fn variance(tally: &Tally, score: f64, prior: f64) -> f64 {
    let seen: f64 = tally.samples().map(|sample| sample.weight * (sample.points - score * sample.games).powi(2)).sum();
    seen + prior * (0.5 + 2.0 * score * (1.0 - score))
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
            let (score, mut games, mut points) =
                (tally.expected(strengths[a] - strengths[b]), prior, prior * tally.expected(0.0));
            for sample in tally.samples() {
                games += sample.weight * sample.games;
                points += sample.weight * sample.points;
            }
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                surplus[own] += sign * (points - games * score);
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
            (row[a] - row[b]).powi(2) * variance(tally, tally.expected(strengths[a] - strengths[b]), prior)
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
