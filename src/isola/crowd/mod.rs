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
use crate::search::crowd::{Choice, Choices, Crowd, Sides, Tree, visits_worth_keeping};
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
        let crowd = Crowd {
            root: &Walker::new(rules, *position),
            sides: Sides(position.active.into()),
            round: 2,
            exploration: EXPLORATION,
            ripe: RIPE,
            trust: &|playouts, _| playouts / (playouts + 0.5),
        };
        let lines = crowd.choose(&mut self.tree, bytes, params);
        lines.into_iter().map(|(line, chances)| (line, chances[..rules.players].to_vec())).collect()
    }
}

impl Choices for Turn {
    fn split(self) -> (Choice, Option<Choice>) {
        (self.step, (self.cross != self.step).then_some(self.cross))
    }

    fn join(step: Choice, cross: Option<Choice>) -> Self {
        Self { step, cross: cross.unwrap_or(step) }
    }
}
