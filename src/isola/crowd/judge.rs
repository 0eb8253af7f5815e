//! Estimates the chances. A network scores the room round each piece, and the odds are `e` to that score.

use std::sync::LazyLock;

use super::playout::onward;
use crate::board::{Bits, Step};
use crate::isola::rules::{MAX_PLAYERS, Position, Rules};
use crate::learn::{LOGIT, Network, output};
use crate::search::crowd::{Chances, MAX_SIDES, won_by};
use crate::search::exp;

pub const WIDTH: usize = 32;
/// A piece has this many features, each a row from its own group.
const FEATURES: usize = 12;
const GROUP: usize = 32;
pub const HEAD: usize = FEATURES * GROUP;
pub const ROWS: usize = HEAD + 1;
/// How many steps out from each piece the room is measured. A knight's steps go twice as far, and cost more.
const STEPS: usize = 5;
const KNIGHT_STEPS: usize = 3;

pub type Judge = Network<WIDTH, ROWS>;
pub type Features = [[u16; FEATURES]; MAX_PLAYERS];

/// `crossdrop train isola-crowd` writes the file.
pub static JUDGE: LazyLock<Judge> =
    LazyLock::new(|| Judge::from_bytes(include_bytes!("judge.net")).expect("the embedded network is sound"));

/// Small counts are told apart, and large ones share a row.
#[inline(always)]
fn row_of(count: usize) -> usize {
    count.min(8 + count / 3).min(16 + count / 8).min(GROUP - 1)
}

/// Each active player's features, by seat. Every piece must be placed.
#[inline(always)]
pub fn features<const N: usize>(rules: &Rules<N>, position: &Position<N>) -> Features {
    let (empty, is_knight) = (position.empty, rules.style.step == Step::Knight);
    let (players, mut counts) = (position.active.count_ones() as usize, [[0; FEATURES]; MAX_PLAYERS]);
    // The squares that each piece reaches within so many steps, and those that it reaches before all others.
    let (mut reach, mut own) = ([Bits::NONE; MAX_PLAYERS], [Bits::NONE; MAX_PLAYERS]);
    for steps in 1..=if is_knight { KNIGHT_STEPS } else { STEPS } {
        let (mut reached, mut contested) = (Bits::NONE, Bits::NONE);
        for player in position.active_players() {
            let reach = &mut reach[player.index()];
            *reach = match steps {
                1 => rules.exits(position, player),
                _ if is_knight => *reach | rules.moves.around(*reach, empty),
                _ => rules.geometry.spread(*reach) & empty,
            };
            (reached, contested) = (reached | *reach, contested | (reached & *reach));
        }
        for seat in position.active_players().map(|player| player.index()) {
            own[seat] = own[seat] | (reach[seat] & !contested);
            counts[seat][steps.min(4) - 1] = reach[seat].count();
            counts[seat][if steps <= 2 { 4 } else { 5 }] = own[seat].count();
        }
    }
    let style = 4 * rules.style.step as usize + 2 * rules.style.cross as usize + usize::from(rules.shape().depth > 1);
    for player in position.active_players() {
        let (counts, mut widest) = (&mut counts[player.index()], 0);
        for exit in onward(rules, position.piece(player), empty) {
            let ways_on = onward(rules, exit, empty).count();
            (counts[6], widest) = (counts[6] + ways_on, widest.max(ways_on));
        }
        (counts[7], counts[8]) = (widest, empty.count() / players);
        *counts = counts.map(row_of);
        let earlier = (1 << ((player.index() + MAX_PLAYERS - position.mover.index()) % MAX_PLAYERS)) - 1;
        let wait = (position.active.rotate_right(position.mover.0.into()) & earlier).count_ones() as usize;
        counts[9] = 4 * counts[0].min(7) + wait.min(3);
        counts[10] = 8 * (players.min(5) - 2) + wait;
        counts[11] = style;
    }
    counts.map(|counts| std::array::from_fn(|group| (group * GROUP + counts[group]) as u16))
}

/// Shares the chances among the active players by their scores, in logits.
#[inline(always)]
pub fn share<const N: usize>(position: &Position<N>, mut score: impl FnMut(usize) -> f32) -> Chances {
    let (mut odds, mut total) = ([0.0; MAX_SIDES], 0.0);
    for seat in position.active_players().map(|player| player.index()) {
        odds[seat] = exp(score(seat).clamp(-20.0, 20.0));
        total += odds[seat];
    }
    odds.map(|odds| odds / total)
}

/// Every piece must be placed, unless the game is over.
#[inline(always)]
pub fn chances<const N: usize>(judge: &Judge, rules: &Rules<N>, position: &Position<N>) -> Chances {
    if !rules.steps(position).any() {
        return won_by(position.next_player().index());
    }
    let features = features(rules, position);
    share(
        position,
        #[inline(always)]
        |seat| output(&judge.rows[..], &features[seat], HEAD) as f32 / LOGIT as f32,
    )
}
