//! Plain exhaustive walks: counting turns, and results that are forced among many players.

use super::rules::{Player, Position, Rules, Status};
use crate::search::Meter;

/// Longer lines are given up, which bounds the stack.
const MAX_TURNS: usize = 400;

/// How many sequences of `depth` turns there are, unless the meter expires.
pub fn perft<const N: usize>(
    rules: &Rules<N>,
    position: &Position<N>,
    depth: usize,
    meter: &mut Meter,
) -> Option<u128> {
    match depth {
        0 => Some(1),
        1 => Some(
            rules.steps(position).into_iter().map(|step| rules.crosses_after(position, step).count() as u128).sum(),
        ),
        _ if meter.spend(16) => None,
        _ => rules.turns(position).map(|turn| perft(rules, &rules.play(position, turn), depth - 1, meter)).sum(),
    }
}

/// Can `hero` win, with every other player against it, or with all of them helping?
pub struct Question<'a, const N: usize> {
    pub rules: &'a Rules<N>,
    pub hero: Player,
    pub helped: bool,
}

impl<const N: usize> Question<'_, N> {
    /// `None` if the meter expires. `played` counts the turns since the root.
    pub fn can_win(&self, position: &Position<N>, played: usize, meter: &mut Meter) -> Option<bool> {
        if meter.spend(1) || played == MAX_TURNS {
            return None;
        }
        if !position.is_active(self.hero) {
            return Some(false);
        }
        if let Status::Winner(winner) = self.rules.status(position) {
            return Some(winner == self.hero);
        }
        let wanted = self.helped || position.mover == self.hero;
        for turn in self.rules.turns(position) {
            if self.can_win(&self.rules.play(position, turn), played + 1, meter)? == wanted {
                return Some(wanted);
            }
        }
        Some(!wanted)
    }
}
