//! The plain search that the prover is tested and timed against. It has a table, keyed by the
//! squares that can still be reached, and tries the step with the most ways on first.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::board::{Bits, Square};
use crate::isola::rules::{Position, Rules, Turn};
use crate::platform::mix;

/// The standard hasher would take most of the time.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        mix(self.0).rotate_left(26)
    }

    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.0 = mix(self.0 ^ chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }
}

#[derive(Default)]
pub struct Plain<const N: usize> {
    known: HashMap<([u64; N], Square, Square), bool, BuildHasherDefault<Mixer>>,
}

impl<const N: usize> Plain<N> {
    pub fn wins(&mut self, rules: &Rules<N>, position: &Position<N>) -> bool {
        let (me, foe) = (position.piece(position.mover), position.piece(position.next_player()));
        let reachable: Bits<N> = rules.moves.region(me, position.empty) | rules.moves.region(foe, position.empty);
        if let Some(&wins) = self.known.get(&(reachable.0, me, foe)) {
            return wins;
        }
        let (mut steps, mut wins) = (rules.steps(position), false);
        let ways_on = |&step: &Square| rules.moves.from(step, position.empty).count();
        while !wins && let Some(step) = steps.into_iter().max_by_key(ways_on) {
            steps = steps.without(step);
            wins = !self.wins(rules, &rules.play(position, Turn::to(step)));
        }
        self.known.insert((reachable.0, me, foe), wins);
        wins
    }
}
