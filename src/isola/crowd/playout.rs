//! Quick, greedy play from a position, as a sample of each player's chance.

use crate::board::{Bits, Square};
use crate::isola::rules::{MAX_PLAYERS, Player, Position, Rules, Turn};
use crate::platform::mix;
use crate::search::Meter;

/// How many rounds a playout lasts. Playing to the end is slower, and no better a guide.
const ROUNDS: u32 = 3;
/// How far chance may shift a count of squares, in sixteenths: in picking a square, and in picking a rival.
const SQUARE_BLUR: usize = 24;
const RIVAL_BLUR: usize = 48;

/// Each seat's chance of winning. They add up to 1.
pub type Chances = [f32; MAX_PLAYERS];

pub struct Playout<'a, const N: usize> {
    rules: &'a Rules<N>,
    /// Breaks ties. A playout draws too many numbers to afford a better generator.
    noise: u64,
}

impl<'a, const N: usize> Playout<'a, N> {
    pub fn new(rules: &'a Rules<N>) -> Self {
        Self { rules, noise: 0 }
    }

    /// Plays a few rounds, and judges what is left.
    #[inline(always)]
    pub fn run(&mut self, mut position: Position<N>, meter: &mut Meter) -> Chances {
        for _ in 0..ROUNDS * position.active.count_ones() {
            let Some(turn) = self.turn(&position) else { break };
            position = self.rules.play(&position, turn);
            meter.spend(1);
        }
        meter.spend(1);
        self.judge(&position)
    }

    /// A greedy turn, unless the game is over.
    #[inline(always)]
    pub fn turn(&mut self, position: &Position<N>) -> Option<Turn> {
        let steps = self.rules.steps(position);
        if !steps.any() {
            return None;
        }
        let step = self.roomiest(steps, position.empty);
        Some(Turn { step, cross: self.cross(&position.stepped(step)) })
    }

    /// Takes the best exit of a rival, most often of the rival with the fewest.
    #[inline(always)]
    pub fn cross(&mut self, stepped: &Position<N>) -> Square {
        let (legal, own) = (self.rules.crosses(stepped), self.rules.exits(stepped, stepped.mover));
        let harmless = if (legal & !own).any() { legal & !own } else { legal };
        let (mut fewest, mut targets) = (usize::MAX, Bits::NONE);
        for rival in stepped.active_players() {
            let exits = self.rules.exits(stepped, rival);
            let count = 16 * exits.count() + self.below(RIVAL_BLUR);
            let takeable = exits & if exits.count() == 1 { legal } else { harmless };
            if rival != stepped.mover && takeable.any() && count < fewest {
                (fewest, targets) = (count, takeable);
            }
        }
        if targets.any() { self.roomiest(targets, stepped.empty) } else { harmless.first().unwrap_or_default() }
    }

    /// The square with the most empty neighbours, give or take one.
    #[inline(always)]
    fn roomiest(&mut self, squares: Bits<N>, empty: Bits<N>) -> Square {
        let mut best = 0;
        for square in squares {
            let room = 16 * (self.rules.geometry.neighbours(square) & empty).count() + self.below(SQUARE_BLUR);
            best = best.max(room << 16 | usize::from(square));
        }
        best as Square
    }

    #[inline(always)]
    fn below(&mut self, bound: usize) -> usize {
        self.noise = self.noise.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (((mix(self.noise) >> 32) * bound as u64) >> 32) as usize
    }

    /// Shares the chances by how much room each player has, or gives them all to a winner.
    #[inline(always)]
    pub fn judge(&self, position: &Position<N>) -> Chances {
        let mut shares = [0.0; MAX_PLAYERS];
        if !self.rules.steps(position).any() {
            shares[position.next_player().index()] = 1.0;
            return shares;
        }
        for player in position.active_players() {
            shares[player.index()] = self.room(position, player);
        }
        let total: f32 = shares.iter().sum();
        shares.map(|share| share / total)
    }

    #[inline(always)]
    fn room(&self, position: &Position<N>, player: Player) -> f32 {
        let (geometry, exits) = (&self.rules.geometry, self.rules.exits(position, player));
        let within_two = geometry.spread(exits) & position.empty;
        let within_three = geometry.spread(within_two) & position.empty;
        let [one, two, three] =
            [exits.count(), within_two.count(), within_three.count()].map(|count| count as f32 + 0.5);
        one * two * three
    }
}
