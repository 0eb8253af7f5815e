//! Chooses a turn among three or more players, by the tree search.

mod judge;
mod playout;
#[cfg(test)]
mod tests;
pub mod train;
mod walker;

use walker::{Stage, Walker};

use super::rules::{Position, Rules, Turn};
use crate::board::MAX_WORDS;
use crate::search::crowd::{Choice, Choices, Crowd, Evidence, Sides, Tree, visits_worth_keeping};
use crate::search::{ScoredLine, SearchParams};

const EXPLORATION: f32 = 1.0;
const RIPE: u32 = 4;

/// A line, and each seat's chance of winning after its first turn.
pub type SampledLine = (ScoredLine<Turn>, Vec<f32>);

/// The tree of the last search, and the position at its root. It serves one set of rules.
#[derive(Default)]
pub struct Sampler {
    tree: Tree,
    root: Option<Position<MAX_WORDS>>,
}

impl Sampler {
    /// The best lines of an unfinished game, however small the budget. The tree takes at most `bytes`.
    pub fn choose<const N: usize>(
        &mut self,
        rules: &Rules<N>,
        position: &Position<N>,
        params: &SearchParams<Turn>,
        bytes: usize,
    ) -> Vec<SampledLine> {
        // Only what was played within the last round can be told from the position.
        let towards = |from: &Stage<N>, square| {
            let is_played = match from.has_stepped {
                true => !position.empty.contains(square),
                false => position.piece(from.position.mover) == square,
            };
            is_played.then(|| from.after(rules, square))
        };
        if let Some(root) = self.root.replace(position.resized()) {
            let (from, to) = (Stage::before_turn(root.resized()), Stage::before_turn(*position));
            self.tree.advance((from, &to), visits_worth_keeping(params), towards);
        }
        let is_level = !params.proofs;
        let crowd = Crowd {
            root: &Walker::new(rules, *position),
            sides: Sides(position.active.into()),
            round: 2,
            exploration: EXPLORATION,
            ripe: RIPE,
            trust: &|evidence| trust(evidence, is_level),
        };
        let lines = crowd.choose(&mut self.tree, bytes, params);
        lines.into_iter().map(|(line, chances)| (line, chances[..rules.players].to_vec())).collect()
    }
}

/// Good players turn on a leader as playouts do not, so only a great lead keeps its worth. This is fitted to the
/// results of self-play. A lower level's noise is sized for the playouts' own differences.
fn trust(Evidence { playouts, lead, .. }: Evidence, is_level: bool) -> f32 {
    playouts / (playouts + 0.5) * if is_level { 1.0 } else { 0.5 + 0.5 * lead * lead * lead }
}

impl Choices for Turn {
    fn split(self) -> (Choice, Option<Choice>) {
        (self.step, (self.cross != self.step).then_some(self.cross))
    }

    fn join(step: Choice, cross: Option<Choice>) -> Self {
        Self { step, cross: cross.unwrap_or(step) }
    }
}
