//! Walks the sets of one size in colexicographic order, and does a set's share of induction.

use std::cmp::Ordering;

use wide::u32x4;

/// A bit for each square that a piece can reach.
pub type Row = u32;
pub const MAX_SQUARES: usize = Row::BITS as usize;

/// `CHOOSE[n][k]` is the number of ways to pick `k` of `n`.
pub static CHOOSE: [[usize; 64]; 64] = {
    let (mut ways, mut n) = ([[0; 64]; 64], 0);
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

/// A row for each member of a set, in vectors of four lanes. Lanes past the last member mean nothing.
#[derive(Clone, Copy)]
pub struct Rows<const VECTORS: usize>([u32x4; VECTORS]);

impl<const VECTORS: usize> Rows<VECTORS> {
    pub const NONE: Self = Self([u32x4::ZERO; VECTORS]);

    /// Adds the rows of each set that has one member fewer. In `below`, the first set's rows start
    /// at 1, and each set takes `stride`.
    #[inline(always)]
    pub fn add_smaller(&mut self, set: &Subset, below: &[Row], stride: usize) {
        // Spelt out so that every mask and choice is a constant: the compiler will not unroll a loop.
        macro_rules! each_member {
            ($($member:literal)+) => {$(
                if $member >= set.size.min(4 * VECTORS) {
                    return;
                }
                let rank = set.rank.wrapping_add(set.ranks_without[$member]);
                self.add_lacking($member, &below[rank * stride..][..4 * VECTORS + 1]);
            )+};
        }
        each_member!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
    }

    /// The rows after the missing one move up a lane.
    #[inline(always)]
    fn add_lacking(&mut self, member: usize, rows: &[Row]) {
        let (vector, lane) = (member / 4, member % 4);
        let (shifted, same) = (rows.as_chunks().0, rows[1..].as_chunks().0);
        let before = |lane| u32x4::from_array(std::array::from_fn(|at| if at < lane { Row::MAX } else { 0 }));
        for (at, sum) in self.0.iter_mut().enumerate() {
            let (same, shifted) = (u32x4::from_array(same[at]), u32x4::from_array(shifted[at]));
            *sum |= match at.cmp(&vector) {
                Ordering::Less => same,
                Ordering::Equal => (same & before(lane)) | (shifted & !before(lane + 1)),
                Ordering::Greater => shifted,
            };
        }
    }

    #[inline(always)]
    pub fn append_to(&self, layer: &mut Vec<Row>, rows: usize) {
        // A copy of fixed length is the quicker one.
        layer.extend_from_slice(self.0.map(u32x4::to_array).as_flattened());
        layer.truncate(layer.len() + rows - 4 * VECTORS);
    }
}

/// A set's members, a lane each: `size` crossable squares in rising order, then every fixed one.
pub struct Subset<'a> {
    size: usize,
    rank: usize,
    neighbours: &'a [Row; MAX_SQUARES],
    members: [usize; MAX_SQUARES],
    bits: [Row; MAX_SQUARES],
    around: [Row; MAX_SQUARES],
    /// The rank of the set without each crossable member, less the set's own rank, wrapping.
    ranks_without: [usize; MAX_SQUARES],
}

impl<'a> Subset<'a> {
    pub fn first(size: usize, crossable: usize, neighbours: &'a [Row; MAX_SQUARES]) -> Self {
        let members = std::array::from_fn(|lane| if lane < size { lane } else { crossable + lane - size });
        let bits = members.map(|member| 1 << (member % MAX_SQUARES));
        let around = members.map(|member| neighbours[member % MAX_SQUARES]);
        let mut set = Self { size, rank: 0, neighbours, members, bits, around, ranks_without: [0; MAX_SQUARES] };
        set.renew_ranks(size);
        set
    }

    /// Moves on to the next set. Most steps change only the first member or two.
    #[inline(always)]
    pub fn advance(&mut self) {
        self.rank += 1;
        for lane in 0..self.size {
            let has_room = lane + 1 == self.size || self.members[lane + 1] > self.members[lane] + 1;
            self.members[lane] = if has_room { self.members[lane] + 1 } else { lane };
            self.bits[lane] = 1 << (self.members[lane] % MAX_SQUARES);
            self.around[lane] = self.neighbours[self.members[lane] % MAX_SQUARES];
            if has_room {
                return self.renew_ranks(lane + 1);
            }
        }
    }

    /// A rank is the sum of `CHOOSE[member][lane + 1]`, and taking a member out moves each later one
    /// down a lane. Earlier members do not matter, so only the first `lanes` have changed.
    #[inline(always)]
    fn renew_ranks(&mut self, lanes: usize) {
        for lane in (0..lanes).rev() {
            let term = |at: usize| CHOOSE[self.members[at] % 64][lane + 1];
            let later =
                if lane + 1 < self.size { self.ranks_without[lane + 1].wrapping_add(term(lane + 1)) } else { 0 };
            self.ranks_without[lane] = later.wrapping_sub(term(lane));
        }
    }

    /// The set's rows, given the steps that win against a rival on each member. A mover loses where
    /// none of those is beside it. A row's bit for its own square means nothing, and is ignored.
    #[inline(always)]
    pub fn losses<const VECTORS: usize>(&self, rows: usize, winning_steps: &Rows<VECTORS>) -> Rows<VECTORS> {
        let (mut losses, around) = (Rows::<VECTORS>::NONE, self.around.as_chunks().0);
        let winning_steps = winning_steps.0.map(u32x4::to_array);
        for (&steps, &rival) in winning_steps.as_flattened().iter().zip(&self.bits[..rows]) {
            let steps = u32x4::splat(steps) & !u32x4::splat(rival);
            for (loss, &around) in losses.0.iter_mut().zip(around) {
                *loss |= (u32x4::from_array(around) & steps).simd_eq(u32x4::ZERO) & u32x4::splat(rival);
            }
        }
        losses
    }
}
