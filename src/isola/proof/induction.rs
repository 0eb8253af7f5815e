//! Solves a duel by backward induction over every set of squares that can be left uncrossed.
//!
//! Its cost depends on the number of squares alone, so it settles the long, even endings where the
//! depth-first prover stalls. There is one shortcut. No piece can ever step to a square that is walled
//! off from both, so such *spare* squares are all alike, and only their number matters.
//!
//! A layer holds all the sets of one size, in colexicographic order, each once for every number of
//! spares. That is a row for each square: where the rival can stand if a mover there is to lose.

use super::subset::{CHOOSE, MAX_SQUARES, Row, Rows, Subset};
use crate::board::{Bits, Square};
use crate::isola::rules::{Position, Rules, Turn};
use crate::platform::Cpu;
use crate::search::Meter;

/// Padding at both ends of a layer, so that a set can be read as whole vectors.
const MARGIN: usize = MAX_SQUARES;

pub struct Induction {
    /// The mover's legal turns.
    turns: Vec<Turn>,
    rival: Square,
    /// The squares that either piece can reach, the crossable ones first.
    squares: Vec<Square>,
    crossable: usize,
    spares: usize,
    neighbours: [Row; MAX_SQUARES],
}

impl Induction {
    /// `None` if the duel's layers would take more than `bytes`.
    pub fn within<const N: usize>(rules: &Rules<N>, position: &Position<N>, bytes: usize) -> Option<Self> {
        let mut reached: Bits<N> = position.active_players().map(|player| position.piece(player)).collect();
        for _ in 0..MAX_SQUARES {
            reached = reached | (rules.geometry.spread(reached) & position.empty);
        }
        if reached.count() > MAX_SQUARES {
            return None;
        }
        let (crossable, spares) = (reached & rules.crossable, (rules.crosses(position) & !reached).count());
        let squares: Vec<Square> = crossable.into_iter().chain(reached & !crossable).collect();
        let mut neighbours = [0; MAX_SQUARES];
        for (row, &square) in neighbours.iter_mut().zip(&squares) {
            let around = rules.geometry.neighbours(square);
            *row = squares.iter().rev().fold(0, |row, &other| row << 1 | Row::from(around.contains(other)));
        }
        let (turns, rival) = (rules.turns(position).collect(), position.piece(position.next_player()));
        let plan = Self { turns, rival, squares, crossable: crossable.count(), spares, neighbours };
        (2 * plan.longest_layer() * size_of::<Row>() as u64 <= bytes as u64).then_some(plan)
    }

    /// The nodes that [`Self::solve`] counts: one for each set and number of spares.
    pub fn nodes(&self) -> u64 {
        (self.spares as u64 + 1) << self.crossable
    }

    /// Neither player has more turns left than this, since each turn crosses a square.
    pub fn max_turns(&self) -> u16 {
        (self.crossable + self.spares).div_ceil(2) as u16
    }

    /// The mover's winning turn, if it has one. `None` if the budget or the memory ran out.
    pub fn solve(&self, meter: &mut Meter, cpu: Cpu) -> Option<Option<Turn>> {
        Some(self.winning_turns(meter, cpu)?.first().copied())
    }

    /// Every turn that wins; the others lose. `None` if the budget or the memory ran out.
    pub fn winning_turns(&self, meter: &mut Meter, cpu: Cpu) -> Option<Vec<Turn>> {
        let (mut below, mut layer) = (Vec::new(), Vec::new());
        for buffer in [&mut below, &mut layer] {
            buffer.try_reserve_exact(self.longest_layer().try_into().ok()?).ok()?;
        }
        for size in 0..=self.crossable {
            std::mem::swap(&mut below, &mut layer);
            layer.clear();
            layer.extend([0; MARGIN]);
            cpu.run(
                #[inline(always)]
                || match self.rows(size) {
                    ..=8 => self.fill::<2>(size, &below, &mut layer, meter),
                    9..=12 => self.fill::<3>(size, &below, &mut layer, meter),
                    13..=16 => self.fill::<4>(size, &below, &mut layer, meter),
                    17..=20 => self.fill::<5>(size, &below, &mut layer, meter),
                    _ => self.fill::<8>(size, &below, &mut layer, meter),
                },
            )?;
            layer.extend([0; MARGIN]);
        }
        Some(self.turns.iter().copied().filter(|&turn| self.wins(turn, &below, &layer)).collect())
    }

    /// Looks a turn up in the last two layers.
    fn wins(&self, turn: Turn, below: &[Row], top: &[Row]) -> bool {
        let index = |square| self.squares.iter().take_while(|&&other| other != square).count();
        let (rival, cross) = (index(self.rival), index(turn.cross));
        let row = if cross < self.crossable {
            let place = (self.crossable - 1 - cross) * (self.spares + 1) + self.spares;
            below[MARGIN + place * (self.squares.len() - 1) + rival - usize::from(rival > cross)]
        } else {
            top[MARGIN + (self.spares - 1) * self.squares.len() + rival]
        };
        row >> index(turn.step) & 1 != 0
    }

    /// The squares in a set with `size` crossable ones.
    #[inline(always)]
    fn rows(&self, size: usize) -> usize {
        size + self.squares.len() - self.crossable
    }

    fn longest_layer(&self) -> u64 {
        let length = |size| CHOOSE[self.crossable][size] as u64 * (self.rows(size) * (self.spares + 1)) as u64;
        (0..=self.crossable).map(length).max().unwrap_or(0) + 2 * MARGIN as u64
    }

    #[inline(always)]
    fn fill<const VECTORS: usize>(
        &self,
        size: usize,
        below: &[Row],
        layer: &mut Vec<Row>,
        meter: &mut Meter,
    ) -> Option<()> {
        let (rows, copies) = (self.rows(size), self.spares + 1);
        let mut set = Subset::first(size, self.crossable, &self.neighbours);
        for _ in 0..CHOOSE[self.crossable][size] {
            if meter.spend(copies as u64) {
                return None;
            }
            let mut losses = Rows::<VECTORS>::NONE;
            for spares in 0..copies {
                // Crossing a spare leads to the rows just worked out.
                let mut winning_steps = losses;
                if size > 0 {
                    winning_steps.add_smaller(&set, &below[MARGIN - 1 + spares * (rows - 1)..], copies * (rows - 1));
                }
                losses = set.losses(rows, &winning_steps);
                losses.append_to(layer, rows);
            }
            set.advance();
        }
        Some(())
    }
}
