//! What a proof claims, and the rules that build one proof from others.
//!
//! A [`Proof`] is about more than one position. With the pieces where they are, it claims:
//!
//! > The winner wins as fast with any set of empty squares E where `needed` ⊆ E ⊆ `allowed`.
//!
//! Crossing is compulsory, so one square more or less can hurt either side. Each rule below
//! therefore says why it keeps the claim. Nothing is assumed about far or unreachable squares.

use crate::board::{Bits, Square};
use crate::isola::rules::{Position, Rules};

#[derive(Clone, Copy, Debug)]
pub struct Proof<const N: usize> {
    pub mover_wins: bool,
    /// With a win, the step or cross that makes it. A winning cross is not in `needed`: where it
    /// is missing, the mover needs some other square outside `needed` to cross.
    pub square: Square,
    /// The winner needs at most this many more crosses.
    pub turns: u16,
    pub needed: Bits<N>,
    pub allowed: Bits<N>,
}

impl<const N: usize> Proof<N> {
    /// A loss with no move accounted for yet.
    #[inline(always)]
    pub fn loss(allowed: Bits<N>) -> Self {
        Self { mover_wins: false, square: 0, turns: 0, needed: Bits::NONE, allowed }
    }

    #[inline(always)]
    pub fn covers(&self, empty: Bits<N>) -> bool {
        !((self.needed & !empty) | (empty & !self.allowed)).any()
    }

    /// The start of a proof that every step loses. Allowing no more squares in the piece's reach allows no other step.
    /// A step that is barred for want of a cross might open with more squares, so then none are allowed.
    #[inline(always)]
    pub fn before_steps(rules: &Rules<N>, position: &Position<N>, steps: Bits<N>) -> Self {
        let around = rules.moves.from(position.piece(position.mover), rules.geometry.all);
        Self::loss(if steps == rules.exits(position, position.mover) {
            !around | position.empty
        } else {
            position.empty
        })
    }

    /// Adds a losing step or cross to `square`. In any covered set that move either is not
    /// available, or takes `square` away and leads to a set that `refutation` covers.
    #[inline(always)]
    pub fn add_losing(&mut self, square: Square, refutation: &Self) {
        self.needed = self.needed | refutation.needed;
        self.allowed = self.allowed & refutation.allowed.with(square);
        self.turns = self.turns.max(refutation.turns);
    }

    /// Adds every cross outside `refutation.needed`, given a refutation of crossing nothing at all.
    /// Such a cross leaves a set that it still covers. This is the shortcut: a player who loses by
    /// passing need only try the squares that the refutation depends on.
    #[inline(always)]
    pub fn add_losing_pass(&mut self, refutation: &Self) {
        self.needed = self.needed | refutation.needed;
        self.allowed = self.allowed & refutation.allowed;
        self.turns = self.turns.max(refutation.turns);
    }

    /// Crossing `square` wins, since it leaves a set that the opponent's loss covers.
    #[inline(always)]
    pub fn winning_cross(square: Square, loss: &Self) -> Self {
        Self {
            mover_wins: true,
            square,
            turns: loss.turns + 1,
            needed: loss.needed,
            allowed: loss.allowed.with(square),
        }
    }

    /// A cross that leaves the other player with no exit.
    #[inline(always)]
    pub fn finishing_cross(rules: &Rules<N>, stepped: &Position<N>) -> Option<Self> {
        let square = rules.finishing_cross(stepped)?;
        let around = rules.moves.from(stepped.piece(stepped.next_player()), rules.geometry.all);
        // A queen's lines may hold empty squares behind those that block it.
        Some(Self::winning_cross(square, &Self::loss(!around | stepped.empty.without(square))))
    }

    /// Whether the square just left can stand in for this winning cross where that is missing.
    /// Crossing it instead leaves a smaller set, which still holds all that is needed.
    #[inline(always)]
    pub fn can_cross_instead(&self, rules: &Rules<N>, left: Square) -> bool {
        rules.crossable.contains(left) && !self.needed.contains(left)
    }

    /// Stepping to `step` wins by `cross`. The step's way is needed, and so is the cross if nothing stands in.
    #[inline(always)]
    pub fn winning_step(rules: &Rules<N>, from: Square, step: Square, cross: &Self) -> Self {
        let needed = if cross.can_cross_instead(rules, from) { cross.needed } else { cross.needed.with(cross.square) };
        Self {
            square: step,
            needed: (needed | rules.moves.way(from, step)).without(from),
            allowed: cross.allowed.with(step),
            ..*cross
        }
    }
}
