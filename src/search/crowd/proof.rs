//! What is proved of a position, however many sides play.
//!
//! A proof lists the endings that remain if every side takes a win that it can force. So a lone winner
//! wins whatever the others do, and a side that is missing has lost. Among three or more sides a lone
//! draw means that no moves lead anywhere else. Two sides also prefer a draw to a loss, as in minimax.

use super::walk::{Chances, MAX_SIDES};
use crate::search::Verdict;

const DRAW: u16 = 1 << MAX_SIDES;

/// The sides that are in the game, as a bit for each.
#[derive(Clone, Copy, Debug)]
pub struct Sides(pub u16);

impl Sides {
    #[inline]
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// A lone side gets half, so that it has something to play for.
    #[inline]
    pub fn draw_share(self) -> f32 {
        1.0 / self.count().max(2) as f32
    }

    #[inline]
    pub fn drawn(self) -> Chances {
        std::array::from_fn(|side| f32::from(self.0 >> side & 1) * self.draw_share())
    }
}

/// The chances once a side has won.
#[inline]
pub fn won_by(winner: usize) -> Chances {
    std::array::from_fn(|side| f32::from(side == winner))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    /// A bit for each side that may win, and [`DRAW`].
    endings: u16,
    /// The game ends within this many turns.
    pub turns: u16,
}

impl Proof {
    pub const DRAWN: Self = Self { endings: DRAW, turns: 0 };

    pub fn win(side: usize, turns: u16) -> Self {
        Self { endings: 1 << side, turns }
    }

    /// Never 0.
    pub(super) fn to_bits(self) -> u32 {
        u32::from(self.endings) << 16 | u32::from(self.turns)
    }

    #[inline]
    pub(super) fn from_bits(bits: u32) -> Option<Self> {
        (bits != 0).then_some(Self { endings: (bits >> 16) as u16, turns: bits as u16 })
    }

    #[inline]
    pub(super) fn is_won_by(self, side: usize) -> bool {
        self.endings == 1 << side
    }

    #[inline]
    pub(super) fn is_lost_by(self, side: usize) -> bool {
        self.endings & (1 << side | DRAW) == 0
    }

    #[inline]
    pub(super) fn is_drawn(self) -> bool {
        self.endings == DRAW
    }

    /// The chances, if only one ending remains.
    #[inline]
    pub(super) fn certain(self, sides: Sides) -> Option<Chances> {
        let winner = self.endings.trailing_zeros() as usize;
        self.endings.is_power_of_two().then(|| if self.is_drawn() { sides.drawn() } else { won_by(winner) })
    }

    /// What follows for a position where `side` chooses among `options`, each `turns` away.
    pub(super) fn of_choice(
        side: usize,
        sides: Sides,
        turns: u16,
        mut options: impl Iterator<Item = Option<Self>> + Clone,
    ) -> Option<Self> {
        let proved = options.clone().flatten();
        if let Some(quickest) = proved.clone().filter(|proof| proof.is_won_by(side)).map(|proof| proof.turns).min() {
            return Some(Self::win(side, quickest + turns));
        }
        let either = |one: Self, other: Self| Self {
            endings: one.endings | other.endings,
            turns: one.turns.max(other.turns + turns),
        };
        let all = options.try_fold(Self { endings: 0, turns }, |all, option| Some(either(all, option?)))?;
        let takes_draw = sides.count() <= 2 && proved.into_iter().any(Self::is_drawn);
        Some(if takes_draw { Self { endings: DRAW, ..all } } else { all })
    }

    /// For a `side` whose move led here, and which moves once in `round` turns or less often.
    pub(super) fn verdict(self, side: usize, round: u16) -> Option<Verdict> {
        let own_turns = i32::from((self.turns + 1).div_ceil(round));
        match () {
            () if self.is_won_by(side) => Some(Verdict::Mate(own_turns)),
            () if self.is_lost_by(side) => Some(Verdict::Mate(-own_turns)),
            () => self.is_drawn().then_some(Verdict::Draw),
        }
    }

    /// Takes the chances of those who have lost, and shares them among the rest.
    pub(super) fn correct(self, chances: Chances, sides: Sides) -> Chances {
        let kept: Chances = std::array::from_fn(|side| if self.is_lost_by(side) { 0.0 } else { chances[side] });
        let total: f32 = kept.iter().sum();
        self.certain(sides).unwrap_or(kept.map(|chance| chance / total))
    }
}
