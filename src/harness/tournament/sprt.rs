//! The generalised sequential probability ratio test.
//!
//! Each hypothesis fixes only the mean score of an opening. Its likelihood is that of the likeliest distribution of
//! scores with that mean, so nothing is taken to be normal, and a run of split openings proves little.

use serde::Serialize;

use super::rating::ELO_PER_LOGIT;
use super::tally::Tally;

/// How often the test may give each wrong answer.
const ERROR: f64 = 0.05;

/// Is the first entrant `elo0` ahead (H0), or `elo1` (H1)?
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
    /// The games only repeat earlier ones, so more of them would decide nothing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stalled: bool,
}

impl Evidence {
    pub fn is_final(&self) -> bool {
        self.accepted.is_some() || self.stalled
    }
}

impl Sprt {
    pub fn weigh(self, tally: &Tally) -> Evidence {
        let Self { elo0, elo1 } = self;
        let scores: Vec<_> =
            tally.whole_samples().map(|sample| (sample.points / sample.games, sample.weight)).collect();
        let [against_h0, against_h1] = [elo0, elo1].map(|elo| misfit(&scores, tally.expected(elo / ELO_PER_LOGIT)));
        let (llr, bound) = (against_h0 - against_h1, ((1.0 - ERROR) / ERROR).ln());
        let accepted = (llr.abs() >= bound).then_some(if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 });
        Evidence { elo0, elo1, llr, bound, accepted, stalled: false }
    }
}

/// How much log-likelihood weighted scores lose when their distribution, on 0 to 1, must have this mean.
///
/// By Lagrange's method the likeliest one divides each score's frequency by `1 + tilt * (score - mean)`, at the tilt
/// that maximises the sum below. The sum is concave. At an end of the tilt's range, a score of 0 or 1 that has not been
/// seen takes up the rest of the probability.
fn misfit(scores: &[(f64, f64)], mean: f64) -> f64 {
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..32 {
        let tilt = (low + high) / 2.0;
        let slope: f64 =
            scores.iter().map(|(score, weight)| weight * (score - mean) / (1.0 + tilt * (score - mean))).sum();
        *(if slope > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    scores.iter().map(|(score, weight)| weight * ((low + high) / 2.0 * (score - mean)).ln_1p()).sum()
}
