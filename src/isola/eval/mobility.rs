//! The hand-written evaluation, for any board: how much room each piece has nearby.

use std::sync::LazyLock;

use super::width::vectorised_if_wide;
use super::{Candidate, Evaluator, Viewpoint};
use crate::board::{Bits, Square, Step};
use crate::isola::rules::Rules;
use crate::platform::Cpu;
use crate::search::Score;

/// Weights, in hundredths, of the logarithms of exits, two-step walks and squares within two and three steps.
const WEIGHTS: [i32; 4] = [60, 110, 60, 130];

/// `256 * ln(count + 1/2)`, by an integer method so that every platform agrees.
static LOGARITHMS: LazyLock<[i16; 1024]> = LazyLock::new(|| {
    std::array::from_fn(|count| {
        let power = (0..8).fold((2 * count as u128 + 1, 0), |(mantissa, exponent), _| {
            let excess = (mantissa * mantissa).ilog2().saturating_sub(60);
            ((mantissa * mantissa) >> excess, 2 * exponent + excess)
        });
        ((i64::from(power.0.ilog2() + power.1) - 256) * 693 / 1000) as i16
    })
});

pub fn logarithms() -> &'static [i16; 1024] {
    &LOGARITHMS
}

pub struct Mobility<'a, const N: usize> {
    rules: &'a Rules<N>,
    logarithms: &'static [i16; 1024],
    cpu: Cpu,
}

impl<'a, const N: usize> Mobility<'a, N> {
    pub fn new(rules: &'a Rules<N>) -> Self {
        Self { rules, logarithms: &LOGARITHMS, cpu: Cpu::best() }
    }

    /// A piece's room, and the squares whose crossing would change it.
    #[inline(always)]
    fn room(&self, empty: Bits<N>, piece: Square) -> (Score, Bits<N>) {
        vectorised_if_wide::<N, _>(
            self.cpu,
            #[inline(always)]
            || self.measure_room(empty, piece),
        )
    }

    #[inline(always)]
    fn measure_room(&self, empty: Bits<N>, piece: Square) -> (Score, Bits<N>) {
        let exits = self.rules.moves.from(piece, empty);
        let (mut walks, mut within_two) = (0, exits);
        for exit in exits {
            let onward = self.rules.moves.from(exit, empty);
            walks += onward.count();
            within_two = within_two | onward;
        }
        let within_three = match self.rules.style.step {
            Step::Knight => within_two | self.rules.moves.around(within_two, empty),
            _ => self.rules.geometry.spread(within_two) & empty,
        };
        let mut room = 0;
        for (count, weight) in [exits.count(), walks, within_two.count(), within_three.count()].into_iter().zip(WEIGHTS)
        {
            room += weight * i32::from(self.logarithms[count.min(1023)]);
        }
        (room / 256, within_three)
    }
}

/// A side that has stepped is about to cross, and one that has crossed is about to face a whole turn.
const TEMPO: Score = 40;

impl<const N: usize> Evaluator<N> for Mobility<'_, N> {
    type State = ();
    type Memo = ();

    #[inline(always)]
    fn guess_steps(&self, (): &(), at: Viewpoint<N, ()>, squares: Bits<N>, mut each: impl FnMut(Candidate) -> bool) {
        for square in squares {
            let stepped = at.position.stepped(square);
            let rival = stepped.piece(stepped.next_player());
            let balance = self.room(stepped.empty, square).0 - self.room(stepped.empty, rival).0;
            if each(Candidate { square, guess: balance + TEMPO / 4 }) {
                return;
            }
        }
    }

    #[inline(always)]
    fn guess_crosses(&self, at: Viewpoint<N, ()>, squares: Bits<N>, mut each: impl FnMut(Candidate) -> bool) {
        let empty = at.position.empty;
        let pieces = [at.position.piece(at.position.mover), at.position.piece(at.position.next_player())];
        let before = [self.room(empty, pieces[0]), self.room(empty, pieces[1])];
        for square in squares {
            let mut rooms = [before[0].0, before[1].0];
            for side in 0..2 {
                if before[side].1.contains(square) {
                    rooms[side] = self.room(empty.without(square), pieces[side]).0;
                }
            }
            let balance = rooms[0] - rooms[1];
            if each(Candidate { square, guess: balance - TEMPO }) {
                return;
            }
        }
    }
}
