//! What a game supplies to the tree search.

use super::proof::Proof;
use crate::platform::mix;

pub const MAX_SIDES: usize = 9;

/// A turn, or one half of a turn that has two.
pub type Choice = u16;

/// Each side's chance of winning, with a draw shared. A side is numbered by its lowest seat.
pub type Chances = [f32; MAX_SIDES];

/// A move as the tree holds it.
pub trait Choices: Copy {
    fn split(self) -> (Choice, Option<Choice>);
    fn join(first: Choice, second: Option<Choice>) -> Self;
}

/// One thread's position, which goes from the root down the tree, over and over.
pub trait Walk: Sync {
    /// Another walk from the same root.
    fn fork(&self) -> Box<dyn Walk + '_>;
    /// Goes back to the root.
    fn restart(&mut self);
    /// The side that is to choose.
    fn side(&self) -> usize;
    fn is_mid_turn(&self) -> bool;
    fn play(&mut self, choice: Choice);
    /// One certain ending, if the game is over or the mover wins at once.
    fn proof(&self) -> Option<Proof>;
    /// Pushes the choices worth trying, each with its odds of being the best, and says whether those are all.
    /// It pushes `at_least` if there are that many. A choice that wins at once has the highest odds.
    fn list(&mut self, at_least: usize, choices: &mut Vec<(Choice, f32)>) -> bool;
    /// Now and then, what a rival of the root's mover chooses at a glance. A plan should not need rivals to be right.
    fn slip(&mut self, noise: &mut Noise) -> Option<Choice>;
    /// Plays on from an unfinished position, and estimates the chances.
    fn play_out(&mut self, noise: &mut Noise) -> Chances;
    /// About how many nanoseconds the calls since the last one took. It is counted, not timed, so it repeats.
    fn take_work(&mut self) -> u64;
}

/// Random numbers for playouts, which draw too many to afford a better generator.
pub struct Noise(pub u64);

impl Noise {
    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (((mix(mix(self.0)) >> 32) * bound as u64) >> 32) as usize
    }

    /// At least 0, and less than 1.
    #[inline(always)]
    pub fn fraction(&mut self) -> f32 {
        self.below(1 << 23) as f32 / (1 << 23) as f32
    }
}
