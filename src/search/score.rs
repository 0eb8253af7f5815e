//! Scores of the playing searches.

/// A guess in hundredths of a logit (100 is about a 73% chance of winning), or a decided game.
pub type Score = i32;

/// The score of a win right now. Each ply until the win takes one off.
pub const WIN: Score = 30_000;
/// Scores further from 0 than this are proved.
pub const DECIDED: Score = 25_000;
/// No guess is further from 0.
pub const MAX_GUESS: Score = 9000;

/// What a search says of a move, for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Guess(Score),
    /// Proved: the game ends within this many of the mover's turns. Negative when the mover loses.
    Mate(i32),
    /// Proved.
    Draw,
}

impl Verdict {
    /// Reads a score of a search in which a turn takes `plies` and the mover has one turn in `players`.
    /// With more than two, a loss supposed that all the others gang up, so it is only a guess.
    pub fn of(score: Score, plies: i32, players: i32) -> Self {
        let own_turns = ((WIN - score.abs()) / plies + players - 1) / players;
        match score {
            DECIDED.. if players <= 2 || WIN - score == plies => Self::Mate(own_turns),
            _ if score < -DECIDED && players == 2 => Self::Mate(-own_turns),
            _ => Self::Guess(score.clamp(-MAX_GUESS, MAX_GUESS)),
        }
    }
}
