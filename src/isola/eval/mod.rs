//! Guesses at who is winning. Searches ask about all of a node's moves at once.

mod any;
pub mod counts;
mod mobility;
pub mod network;
#[cfg(test)]
mod tests;
mod view;
pub mod width;

pub use any::AnyEvaluator;
pub use counts::Counted;
pub use mobility::{Mobility, logarithms};
pub use network::{Learned, Memo, State};
pub use view::Layout;

use super::rules::Position;
use crate::board::{Bits, Square};
use crate::learn::LOGIT;
use crate::platform::Cpu;
use crate::search::{MAX_GUESS, Score};

/// A step or a cross, and a guess at the result for the side that makes it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub square: Square,
    pub guess: Score,
}

/// Judges a duel.
pub trait Evaluator<const N: usize>: Sync {
    /// Whatever is worth carrying from a position to the next.
    type State: Copy + Sync;
    /// What one thread keeps to make steps cheaper. It changes no guess.
    type Memo: Default;
    /// Whether its rows are long enough to fill the widest vectors many times.
    const HAS_LONG_ROWS: bool = false;

    /// Calls `each` for the steps in `squares`, until it returns true.
    fn guess_steps(
        &self,
        memo: &Self::Memo,
        at: Viewpoint<N, Self::State>,
        squares: Bits<N>,
        each: impl FnMut(Candidate) -> bool,
    );
    /// The same for crosses, once the step is made.
    fn guess_crosses(&self, at: Viewpoint<N, Self::State>, squares: Bits<N>, each: impl FnMut(Candidate) -> bool);

    /// Pushes a guess for each of `squares`, stopping at one that reaches `enough`. Every search
    /// comes through here, so that the evaluation is compiled once for each instruction set.
    #[inline(always)]
    fn push_guesses(
        &self,
        (cpu, memo): (Cpu, &Self::Memo),
        at: Viewpoint<N, Self::State>,
        has_stepped: bool,
        (squares, enough): (Bits<N>, Score),
        candidates: &mut Vec<Candidate>,
    ) {
        let work = Cpu::work(
            #[inline(always)]
            move |_| {
                let each = |candidate: Candidate| {
                    candidates.push(candidate);
                    candidate.guess >= enough
                };
                if has_stepped {
                    self.guess_crosses(at, squares, each)
                } else {
                    self.guess_steps(memo, at, squares, each)
                }
            },
        );
        if const { Self::HAS_LONG_ROWS } {
            cpu.run_widest(work)
        } else {
            cpu.run(
                #[inline(always)]
                || work(1),
            )
        }
    }
}

#[derive(Clone, Copy)]
pub struct Viewpoint<'a, const N: usize, S> {
    pub position: &'a Position<N>,
    pub state: &'a S,
}

/// The mover's view and then the other player's, each as feature rows and a head.
pub type Views = [(Vec<u16>, usize); 2];

#[inline(always)]
fn to_score(one_view: i32, other_view: i32) -> Score {
    (one_view / (LOGIT / 100) + other_view / (LOGIT / 100)).clamp(-MAX_GUESS, MAX_GUESS)
}
