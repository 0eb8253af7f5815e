//! A *block* holds the answers for one set of outer squares, with every set of inner ones.
//!
//! For each such set, and each number of spares, it has a row for each member: where the rival can
//! stand if a mover there is to lose. The members go by *lane*: outer, then fixed, then inner.

use super::lanes::{Lanes, WinningSteps};
use super::region::{MAX_INNER, MAX_SQUARES, Permutation, Region, Row, members, span};
use crate::platform::Cpu;

/// Padding at the end of a block, so that a set can be read and written as whole vectors.
const MARGIN: usize = MAX_SQUARES;

pub type Block = Vec<Row>;

/// One position of a duel, in a region's numbers.
#[derive(Clone, Copy)]
pub struct Duel {
    /// The squares that are not crossed.
    pub set: Row,
    pub spares: u16,
    pub mover: u8,
    pub rival: u8,
}

struct InnerSet {
    set: Row,
    /// These go by member: its bit, its neighbours, and the rank of the set without it.
    bits: [Row; MAX_INNER],
    around: [Row; MAX_INNER],
    ranks_without: [u16; MAX_INNER],
}

/// What all of a region's blocks share.
pub struct Blocks<'a> {
    region: &'a Region,
    copies: usize,
    /// By size, and then by rank. Working through one size at a time keeps the loops predictable.
    inner_sets: Vec<Vec<InnerSet>>,
    /// Each inner set's place among those of its size.
    ranks: Vec<u16>,
    /// Each symmetry, and its inverse.
    permutations: Vec<[Permutation; 2]>,
    cpu: Cpu,
}

impl<'a> Blocks<'a> {
    pub fn new(region: &'a Region, cpu: Cpu) -> Self {
        let mut inner_sets: Vec<Vec<InnerSet>> = (0..=region.inner).map(|_| Vec::new()).collect();
        let mut ranks = Vec::new();
        for set in 0..(1 as Row) << region.inner {
            let (mut bits, mut around, mut ranks_without) = ([0; MAX_INNER], [0; MAX_INNER], [0; MAX_INNER]);
            for (lane, member) in members(set).enumerate() {
                (bits[lane], around[lane]) = (1 << member, region.neighbours[member]);
                ranks_without[lane] = ranks[(set ^ 1 << member) as usize];
            }
            let same_size = &mut inner_sets[set.count_ones() as usize];
            ranks.push(same_size.len() as u16);
            same_size.push(InnerSet { set, bits, around, ranks_without });
        }
        let both_ways = |images: &Vec<usize>| {
            [Permutation::new(images.iter().copied().enumerate()), Permutation::new(images.iter().copied().zip(0..))]
        };
        let permutations = region.symmetries.iter().map(both_ways).collect();
        Self { region, copies: region.spares + 1, inner_sets, ranks, permutations, cpu }
    }

    /// The least image of a set of outer squares, which is the one stored, and a symmetry that gives it.
    pub fn least_image(&self, outer: Row) -> (Row, usize) {
        self.permutations.iter().map(|[there, _]| there.of(outer)).zip(0..).min().unwrap_or((outer, 0))
    }

    /// The same duel, in a block that is stored.
    pub fn stored(&self, duel: Duel) -> Duel {
        let symmetry = self.least_image(duel.set & self.region.outer()).1;
        let (images, set) = (&self.region.symmetries[symmetry], self.permutations[symmetry][0].of(duel.set));
        Duel { set, mover: images[usize::from(duel.mover)] as u8, rival: images[usize::from(duel.rival)] as u8, ..duel }
    }

    /// `block` must be the duel's.
    pub fn is_lost(&self, block: &Block, duel: Duel) -> bool {
        let (inner, rows) = (duel.set & span(0, self.region.inner), duel.set.count_ones() as usize);
        let size = inner.count_ones() as usize;
        let place = usize::from(self.ranks[inner as usize]) * self.copies + usize::from(duel.spares);
        let lane = before(
            duel.set.rotate_right(self.region.inner as u32),
            (usize::from(duel.mover) + MAX_SQUARES - self.region.inner) % MAX_SQUARES,
        );
        block[self.start(rows - size, size) + place * rows + lane] >> duel.rival & 1 != 0
    }

    /// Where the inner sets of one size start, in a block with this many outer and fixed members.
    fn start(&self, others: usize, size: usize) -> usize {
        self.inner_sets[..size].iter().zip(others..).map(|(sets, rows)| sets.len() * rows * self.copies).sum()
    }

    /// `None` if memory has run out.
    fn blank(&self, others: usize) -> Option<Block> {
        let (mut block, length) = (Vec::new(), self.start(others, self.inner_sets.len()) + MARGIN);
        block.try_reserve_exact(length).ok()?;
        block.resize(length, 0);
        Some(block)
    }

    /// The block of `outer`, from the block of its image under a symmetry.
    pub fn mirrored(&self, outer: Row, symmetry: usize, image: &Block) -> Option<Block> {
        let ([there, back], images) = (&self.permutations[symmetry], &self.region.symmetries[symmetry]);
        let others = outer | self.region.fixed();
        let count = others.count_ones() as usize;
        let (mut block, mut lanes) = (self.blank(count)?, [0; MAX_SQUARES]);
        for (lane, member) in lanes.iter_mut().zip(members(others)) {
            *lane = before(there.of(others), images[member]);
        }
        self.cpu.run(
            #[inline(always)]
            || {
                for (size, sets) in self.inner_sets.iter().enumerate() {
                    let (start, rows) = (self.start(count, size), count + size);
                    for (rank, inner) in sets.iter().enumerate() {
                        let moved = there.of(inner.set);
                        for (lane, member) in lanes[count..].iter_mut().zip(members(inner.set)) {
                            *lane = count + before(moved, images[member]);
                        }
                        for spares in 0..self.copies {
                            let first = |rank: usize| start + (rank * self.copies + spares) * rows;
                            let source = &image[first(self.ranks[moved as usize].into())..][..MAX_SQUARES];
                            for (row, lane) in block[first(rank)..][..rows].iter_mut().zip(&lanes) {
                                *row = back.of(source[lane % MAX_SQUARES]);
                            }
                        }
                    }
                }
            },
        );
        Some(block)
    }

    /// Works out the block of `outer` from `smaller`: the blocks without each of its members in turn.
    pub fn work_out(&self, outer: Row, smaller: &[&[Row]]) -> Option<Block> {
        let others = outer | self.region.fixed();
        let count = others.count_ones() as usize;
        let mut block = self.blank(count)?;
        self.cpu.run(
            #[inline(always)]
            || {
                for size in 0..self.inner_sets.len() {
                    match count + size {
                        ..=8 => self.fill::<2>(others, size, smaller, &mut block),
                        9..=12 => self.fill::<3>(others, size, smaller, &mut block),
                        13..=16 => self.fill::<4>(others, size, smaller, &mut block),
                        17..=20 => self.fill::<5>(others, size, smaller, &mut block),
                        _ => self.fill::<8>(others, size, smaller, &mut block),
                    }
                }
            },
        );
        Some(block)
    }

    /// Fills in the inner sets of one size. Lanes past the last member mean nothing.
    #[inline(always)]
    fn fill<const VECTORS: usize>(&self, others: Row, size: usize, smaller: &[&[Row]], block: &mut [Row]) {
        let count = others.count_ones() as usize;
        let (rows, fewer) = (count + size, (count + size).saturating_sub(1));
        let (start, outer_start) = (self.start(count, size), self.start(count.saturating_sub(1), size));
        let inner_start = self.start(count, size.saturating_sub(1));
        let [mut bits, mut around] = [[0; MAX_SQUARES + MAX_INNER]; 2];
        for (lane, member) in members(others).enumerate() {
            (bits[lane], around[lane]) = (1 << member, self.region.neighbours[member]);
        }
        for (rank, inner) in self.inner_sets[size].iter().enumerate() {
            bits[count..][..MAX_INNER].copy_from_slice(&inner.bits);
            around[count..][..MAX_INNER].copy_from_slice(&inner.around);
            let mut losses = Lanes::<VECTORS>::NONE;
            for spares in 0..self.copies {
                let place = |rank: usize| rank * self.copies + spares;
                // Crossing a spare leads to the rows just worked out.
                let mut steps = WinningSteps::new(losses);
                steps.add_smaller(
                    rows,
                    #[inline(always)]
                    |lane| match lane.checked_sub(count) {
                        None => smaller.get(lane).map(|without| &without[outer_start + place(rank) * fewer..]),
                        Some(member) => Some(&block[inner_start + place(inner.ranks_without[member].into()) * fewer..]),
                    },
                );
                losses = steps.losses(rows, &bits, &around);
                losses.write(&mut block[start + place(rank) * rows..]);
            }
        }
    }
}

/// How many of a set's members come before a square.
#[inline(always)]
fn before(set: Row, square: usize) -> usize {
    (set & ((1 << square) - 1)).count_ones() as usize
}
