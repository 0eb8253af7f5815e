//! The evaluation that suits a game, chosen at run time, so that a search is compiled once for all three.

use super::network::{Memo, State};
use super::width::inlined_if_narrow;
use super::{Candidate, Counted, Evaluator, Layout, Learned, Mobility, Viewpoint, Views};
use crate::board::{Bits, Square, Step};
use crate::isola::rules::{Position, Rules};
use crate::learn::Row;
use crate::platform::Cpu;
use crate::search::Score;

/// Only [`Learned`] has a state. Carrying it costs the others little beside their own guesses.
pub enum AnyEvaluator<'a, const N: usize> {
    Learned(Learned<'a, N>),
    Counted(Counted<'a, N>),
    Mobility(Mobility<'a, N>),
}

impl<'a, const N: usize> AnyEvaluator<'a, N> {
    /// The networks judge only two kings.
    pub fn new(rules: &'a Rules<N>, learned: bool) -> Self {
        match (learned && rules.style.step == Step::King, rules.shape().depth) {
            (true, 1) => Self::Learned(Learned::new(rules)),
            (true, _) => Self::Counted(Counted::new(rules)),
            (false, _) => Self::Mobility(Mobility::new(rules)),
        }
    }

    /// A far cross may be the only way to lose a turn, but only a network that learnt from exact results can tell
    /// which. Any other guesses them much alike, and a search would have to try them all.
    #[inline(always)]
    pub fn knows_every_cross(&self) -> bool {
        matches!(self, Self::Learned(network) if network.layout == Layout::TINY)
    }

    pub fn state(&self, position: &Position<N>) -> State {
        if let Self::Learned(network) = self { network.state(position) } else { [Row::ZERO; 2] }
    }

    #[inline(always)]
    pub fn after_step(&self, memo: &Memo<N>, state: &State, stepped: &Position<N>) -> State {
        inlined_if_narrow::<N, _>(
            #[inline(always)]
            || if let Self::Learned(network) = self { network.after_step(memo, state, stepped) } else { *state },
        )
    }

    #[inline(always)]
    pub fn after_cross(&self, state: &State, stepped: &Position<N>, square: Square) -> State {
        inlined_if_narrow::<N, _>(
            #[inline(always)]
            || if let Self::Learned(network) = self { network.after_cross(state, stepped, square) } else { *state },
        )
    }

    /// What training sees of a position. The hand-written evaluation has nothing to train.
    pub fn write_views(&self, position: &Position<N>, has_stepped: bool, views: &mut Views) {
        match self {
            Self::Learned(network) => network.write_views(position, has_stepped, views),
            Self::Counted(network) => network.write_views(position, has_stepped, views),
            Self::Mobility(_) => *views = Views::default(),
        }
    }

    /// See [`Evaluator::push_guesses`].
    #[inline(always)]
    pub fn push_guesses(
        &self,
        (cpu, memo): (Cpu, &Memo<N>),
        at: Viewpoint<N, State>,
        has_stepped: bool,
        wanted: (Bits<N>, Score),
        candidates: &mut Vec<Candidate>,
    ) {
        let stateless = Viewpoint { position: at.position, state: &() };
        match self {
            Self::Learned(network) => network.push_guesses((cpu, memo), at, has_stepped, wanted, candidates),
            Self::Counted(network) => network.push_guesses((cpu, &()), stateless, has_stepped, wanted, candidates),
            Self::Mobility(rooms) => rooms.push_guesses((cpu, &()), stateless, has_stepped, wanted, candidates),
        }
    }
}
