//! Solves a duel by backward induction over every set of squares that can be left uncrossed.
//!
//! It takes no shortcut, so its cost depends on the number of squares alone. That makes it the last
//! resort where the depth-first prover stalls, as in long, even games on narrow boards.
//!
//! A layer holds all the sets of one size, in colexicographic order. A set has a row for each of its
//! squares: where the other piece can stand if a mover on that square is to lose.

use crate::board::Square;
use crate::isola::rules::{Position, Rules, Turn};
use crate::search::{Cpu, Meter};

/// A bit for each uncrossed square of the position in hand.
type Row = u32;
const MAX_SQUARES: usize = Row::BITS as usize;
/// Spare rows at both ends of a layer, so that a set can be read as one whole vector.
const MARGIN: usize = MAX_SQUARES;

/// `CHOOSE[n][k]` is the number of ways to pick `k` of `n`.
const CHOOSE: [[usize; MAX_SQUARES + 2]; MAX_SQUARES + 1] = {
    let (mut ways, mut n) = ([[0; MAX_SQUARES + 2]; MAX_SQUARES + 1], 0);
    while n <= MAX_SQUARES {
        ways[n][0] = 1;
        let mut k = 1;
        while k <= n {
            ways[n][k] = ways[n - 1][k - 1] + ways[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    ways
};

pub struct Induction<'a, const N: usize> {
    rules: &'a Rules<N>,
    position: &'a Position<N>,
    /// The empty squares and those of the two pieces, the crossable ones first.
    squares: Vec<Square>,
    crossable: usize,
    neighbours: [Row; MAX_SQUARES],
}

impl<'a, const N: usize> Induction<'a, N> {
    /// `None` if the duel's layers would take more than `bytes`.
    pub fn within(rules: &'a Rules<N>, position: &'a Position<N>, bytes: usize) -> Option<Self> {
        let open = position.empty.with(position.piece(position.mover)).with(position.piece(position.next_player()));
        if open.count() > MAX_SQUARES {
            return None;
        }
        let squares: Vec<Square> = (open & rules.crossable).into_iter().chain(open & !rules.crossable).collect();
        let mut neighbours = [0; MAX_SQUARES];
        for (row, &square) in neighbours.iter_mut().zip(&squares) {
            let around = rules.geometry.neighbours(square);
            *row = squares.iter().rev().fold(0, |row, &other| row << 1 | Row::from(around.contains(other)));
        }
        let plan = Self { rules, position, squares, crossable: (open & rules.crossable).count(), neighbours };
        (2 * plan.longest_layer() * size_of::<Row>() as u64 <= bytes as u64).then_some(plan)
    }

    /// The nodes that [`Self::solve`] counts: one a set.
    pub fn nodes(&self) -> u64 {
        1 << self.crossable
    }

    /// The mover's winning turn, if it has one. `None` if the budget or the memory ran out.
    pub fn solve(&self, meter: &mut Meter, cpu: Cpu) -> Option<Option<Turn>> {
        let (mut below, mut layer) = (Vec::new(), Vec::new());
        for buffer in [&mut below, &mut layer] {
            buffer.try_reserve_exact(self.longest_layer().try_into().ok()?).ok()?;
        }
        for size in 0..self.crossable {
            layer.clear();
            layer.extend([0; MARGIN]);
            cpu.run(
                #[inline(always)]
                || match self.rows(size) {
                    ..=16 => self.fill::<16>(size, &below, &mut layer, meter),
                    _ => self.fill::<MAX_SQUARES>(size, &below, &mut layer, meter),
                },
            )?;
            layer.extend([0; MARGIN]);
            std::mem::swap(&mut below, &mut layer);
        }
        let index = |square| self.squares.iter().take_while(|&&other| other != square).count();
        let rival = index(self.position.piece(self.position.next_player()));
        Some(self.rules.turns(self.position).find(|turn| {
            let cross = index(turn.cross);
            let start = MARGIN + (self.crossable - 1 - cross) * self.rows(self.crossable - 1);
            below[start + rival - usize::from(rival > cross)] >> index(turn.step) & 1 != 0
        }))
    }

    /// The squares in a set with `size` crossable ones.
    #[inline(always)]
    fn rows(&self, size: usize) -> usize {
        size + self.squares.len() - self.crossable
    }

    fn longest_layer(&self) -> u64 {
        let length = |size| CHOOSE[self.crossable][size] as u64 * self.rows(size) as u64;
        (0..self.crossable).map(length).max().unwrap_or(0) + 2 * MARGIN as u64
    }

    #[inline(always)]
    fn fill<const LANES: usize>(
        &self,
        size: usize,
        below: &[Row],
        layer: &mut Vec<Row>,
        meter: &mut Meter,
    ) -> Option<()> {
        let rows = self.rows(size);
        let mut members: [usize; LANES] =
            std::array::from_fn(|row| if row < size { row } else { self.crossable + row - size });
        for _ in 0..CHOOSE[self.crossable][size] {
            if meter.spend(1) {
                return None;
            }
            let winning_steps = winning_steps::<LANES>(&members[..size], rows, below);
            layer.extend_from_slice(&self.losses(&members[..rows], &winning_steps)[..rows]);
            advance(&mut members[..size]);
        }
        Some(())
    }

    /// A set's rows. A mover loses where none of the winning steps is beside it.
    #[inline(always)]
    fn losses<const LANES: usize>(&self, members: &[usize], winning_steps: &[Row; LANES]) -> [Row; LANES] {
        let (mut around, mut losses) = ([0; LANES], [0; LANES]);
        for (around, &mover) in around.iter_mut().zip(members) {
            *around = self.neighbours[mover];
        }
        for (row, (&rival, &steps)) in members.iter().zip(winning_steps).enumerate() {
            for lane in 0..LANES {
                let loses = (around[lane] & steps == 0) & (lane as u32 != row as u32);
                losses[lane] |= if loses { 1 << rival } else { 0 };
            }
        }
        losses
    }
}

/// For a rival on each square of a set, the steps after which some cross leaves it lost.
#[inline(always)]
fn winning_steps<const LANES: usize>(crossable: &[usize], rows: usize, below: &[Row]) -> [Row; LANES] {
    let mut steps = [0; LANES];
    // The place in the layer below of this set without one member, to begin with its first.
    let mut rank: usize = crossable.iter().enumerate().skip(1).map(|(row, &member)| CHOOSE[member][row]).sum();
    for (crossed, &member) in crossable.iter().enumerate() {
        let start = MARGIN + rank * (rows - 1);
        let (same, shifted) = (&below[start..][..LANES], &below[start - 1..][..LANES]);
        for lane in 0..LANES {
            let mask = |wanted: bool| Row::from(wanted).wrapping_neg();
            let (before, after) = ((lane as i32) < crossed as i32, lane as i32 > crossed as i32);
            steps[lane] |= (same[lane] & mask(before)) | (shifted[lane] & mask(after));
        }
        if let Some(&next) = crossable.get(crossed + 1) {
            rank = rank + CHOOSE[member][crossed + 1] - CHOOSE[next][crossed + 1];
        }
    }
    steps
}

/// Moves ascending `members` on to the next set in colexicographic order.
#[inline(always)]
fn advance(members: &mut [usize]) {
    for row in 0..members.len() {
        if members.get(row + 1) != Some(&(members[row] + 1)) {
            members[row] += 1;
            return;
        }
        members[row] = row;
    }
}
