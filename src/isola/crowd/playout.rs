//! Quick, greedy turns: step to where there is room, and cross where a rival has little.

use crate::board::{Bits, Square, Step};
use crate::isola::rules::{Position, Rules, Turn};
use crate::search::crowd::Noise;

/// How far chance may shift a count of squares, in sixteenths: in picking a step, a cross, and a rival to harm.
pub struct Blur {
    pub step: usize,
    pub cross: usize,
    pub rival: usize,
}

/// A search expects players to look after their own room, and to harm anyone nearly at random.
pub const EXPECTED: Blur = Blur { step: 16, cross: 200, rival: 800 };

/// The ways on from a square. A queen's slides all start with a king's step, which is far quicker to count.
#[inline(always)]
pub fn onward<const N: usize>(rules: &Rules<N>, square: Square, empty: Bits<N>) -> Bits<N> {
    match rules.style.step {
        Step::Knight => rules.moves.from(square, empty),
        Step::King | Step::Queen => rules.geometry.neighbours(square) & empty,
    }
}

pub struct Playout<'a, const N: usize> {
    pub rules: &'a Rules<N>,
    pub noise: &'a mut Noise,
    pub blur: Blur,
}

impl<const N: usize> Playout<'_, N> {
    /// A turn, unless the game is over.
    #[inline(always)]
    pub fn turn(&mut self, position: &Position<N>) -> Option<Turn> {
        let steps = self.rules.steps(position);
        if !steps.any() {
            return None;
        }
        let step = self.roomiest(steps, position.empty, self.blur.step);
        let cross = if self.rules.chooses_cross(position) { self.cross(&position.stepped(step)) } else { step };
        Some(Turn { step, cross })
    }

    /// Takes an exit of a rival: the best exit of the rival with the fewest, give or take the blur.
    #[inline(always)]
    pub fn cross(&mut self, stepped: &Position<N>) -> Square {
        let (legal, own) =
            (self.rules.crosses(stepped), onward(self.rules, stepped.piece(stepped.mover), stepped.empty));
        let harmless = if (legal & !own).any() { legal & !own } else { legal };
        let (mut fewest, mut targets) = (usize::MAX, Bits::NONE);
        for rival in stepped.active_players() {
            let exits = onward(self.rules, stepped.piece(rival), stepped.empty);
            let count = 16 * exits.count() + self.noise.below(self.blur.rival);
            let takeable = exits & if exits.count() == 1 { legal } else { harmless };
            if rival != stepped.mover && takeable.any() && count < fewest {
                (fewest, targets) = (count, takeable);
            }
        }
        if targets.any() {
            self.roomiest(targets, stepped.empty, self.blur.cross)
        } else {
            harmless.first().unwrap_or_default()
        }
    }

    /// The square with the most ways on, give or take the blur.
    #[inline(always)]
    pub fn roomiest(&mut self, squares: Bits<N>, empty: Bits<N>, blur: usize) -> Square {
        let mut best = 0;
        for square in squares {
            let room = 16 * onward(self.rules, square, empty).count() + self.noise.below(blur);
            best = best.max(room << 16 | usize::from(square));
        }
        best as Square
    }
}
