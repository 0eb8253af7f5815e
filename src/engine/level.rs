//! Levels below the best: a shallow search scores a few moves, and seeded noise picks among them.

use super::game::GameKind;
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
}

/// Levels 1 to 9, as depth, lines and noise. `docs/levels.md` has their measured strength.
const ISOLA: [(u32, usize, Score); 9] =
    [(1, 60, 120), (1, 40, 70), (1, 24, 40), (2, 16, 28), (2, 10, 16), (3, 8, 11), (4, 6, 8), (6, 4, 5), (8, 3, 3)];
const CONNECT4: [(u32, usize, Score); 9] =
    [(1, 9, 60), (1, 9, 25), (2, 9, 18), (3, 9, 16), (4, 9, 10), (6, 7, 8), (8, 5, 6), (11, 4, 4), (16, 3, 3)];

impl Handicap {
    /// `None` at full strength. Random play needs no search, so it has none either.
    pub fn of(level: Level, game: GameKind) -> Option<Self> {
        let Level::Graded(level) = level else { return None };
        let &(depth, lines, noise) = if game == GameKind::Isola { &ISOLA } else { &CONNECT4 }.get(level - 1)?;
        Some(Self { depth, lines, noise })
    }

    /// The index of the move to play, given verdicts from the best down. Noise never gives up a proved win,
    /// and never picks a proved loss.
    pub fn pick(self, verdicts: impl Iterator<Item = Verdict>, rng: &mut SeededRng) -> usize {
        let scores = verdicts.map_while(|verdict| match verdict {
            Verdict::Guess(score) => Some(score),
            Verdict::Draw => Some(0),
            Verdict::Mate(_) => None,
        });
        let noisy = scores.map(|score| 256 * score + self.noise * long_tailed(rng));
        noisy.enumerate().max_by_key(|&(_, score)| score).map_or(0, |(index, _)| index)
    }
}

/// Each further 256 is half as likely. Integers keep a seeded game the same on every platform.
fn long_tailed(rng: &mut SeededRng) -> Score {
    256 * (rng.below(1 << 12) | 1 << 12).trailing_zeros() as Score + rng.below(256) as Score
}
