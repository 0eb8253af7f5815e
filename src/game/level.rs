//! Levels below the best: a shallow search scores a few moves, and seeded noise picks among them.

use super::kind::GameKind;
use crate::platform::SeededRng;
use crate::search::{Level, Score, Verdict};

#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    /// In moves.
    pub depth: u32,
    /// How many of the best moves are scored.
    pub lines: usize,
    /// A move that is this much worse is picked about half as often.
    noise: Score,
    /// Whether the exact solver helps. The book never does, so that openings vary.
    pub solves: bool,
}

const fn searching(depth: u32, lines: usize, noise: Score) -> Handicap {
    Handicap { depth, lines, noise, solves: false }
}

const fn solving(depth: u32, lines: usize, noise: Score) -> Handicap {
    Handicap { solves: true, ..searching(depth, lines, noise) }
}

/// Levels 1 to 9. `docs/levels.md` has their measured strength.
const ISOLA: [Handicap; 9] = [
    searching(1, 60, 110),
    searching(1, 40, 75),
    searching(1, 26, 46),
    searching(1, 16, 24),
    searching(2, 14, 38),
    searching(2, 8, 17),
    searching(3, 6, 16),
    searching(4, 4, 12),
    searching(5, 3, 5),
];
const CONNECT4: [Handicap; 9] = [
    searching(2, 9, 85),
    searching(2, 9, 32),
    searching(2, 9, 14),
    searching(3, 9, 13),
    searching(4, 9, 7),
    searching(6, 5, 6),
    searching(8, 4, 4),
    solving(6, 3, 4),
    solving(10, 2, 3),
];

impl Handicap {
    /// `None` at full strength. Random play needs no search, so it has none either.
    pub fn of(level: Level, game: GameKind) -> Option<Self> {
        let Level::Graded(level) = level else { return None };
        game.either(&ISOLA, &CONNECT4).get(level - 1).copied()
    }

    /// The index of the move to play, given verdicts from the best down. Noise never gives up a proved
    /// win or draw, and never picks a proved loss.
    pub fn pick(self, verdicts: impl Iterator<Item = Verdict>, rng: &mut SeededRng) -> usize {
        let scores = verdicts.scan(false, |is_drawn, verdict| match verdict {
            Verdict::Guess(score) if !*is_drawn => Some(score),
            Verdict::Draw => {
                *is_drawn = true;
                Some(0)
            }
            _ => None,
        });
        let noisy = scores.map(|score| 256 * score + self.noise * long_tailed(rng));
        noisy.enumerate().max_by_key(|&(_, score)| score).map_or(0, |(index, _)| index)
    }
}

/// Each further 256 is half as likely. Integers keep a seeded game the same on every platform.
fn long_tailed(rng: &mut SeededRng) -> Score {
    256 * (rng.below(1 << 12) | 1 << 12).trailing_zeros() as Score + rng.below(256) as Score
}
