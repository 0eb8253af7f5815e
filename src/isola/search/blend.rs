//! A move's score is the search's, drawn a little towards the move's own guess.
//!
//! So a line is judged by all the guesses along it, whose errors partly cancel, and one that passes through an
//! unlikely move must end better to count. A proved score stays as it is.

use crate::search::{MAX_GUESS, Score};

/// The guess has one of this many parts.
const PARTS: Score = 16;

#[inline(always)]
pub fn blended(searched: Score, guess: Score) -> Score {
    if searched.abs() > MAX_GUESS { searched } else { searched + (guess - searched).div_euclid(PARTS) }
}

/// The least searched score whose blend reaches `bound`.
#[inline(always)]
pub fn least_to_reach(bound: Score, guess: Score) -> Score {
    if bound.abs() > MAX_GUESS {
        return bound;
    }
    (bound - (guess - bound).div_euclid(PARTS - 1)).clamp(-MAX_GUESS, MAX_GUESS + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{DECIDED, WIN};

    #[test]
    fn a_blend_reaches_a_bound_exactly_when_the_searched_score_reaches_its_own() {
        let scores =
            || (-40..=40).chain([MAX_GUESS - 1, MAX_GUESS, DECIDED + 1, WIN].into_iter().flat_map(|s| [s, -s]));
        for guess in scores().filter(|guess| guess.abs() <= MAX_GUESS) {
            for searched in scores() {
                assert!(searched.abs() < DECIDED || blended(searched, guess) == searched);
                for bound in scores() {
                    assert_eq!(blended(searched, guess) >= bound, searched >= least_to_reach(bound, guess));
                }
            }
        }
    }
}
