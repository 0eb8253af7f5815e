//! Walks the sets of one size in colexicographic order, and does a set's share of induction.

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

/// `BEFORE[lane]` masks the lanes before that one.
static BEFORE: [[[Row; 4]; MAX_SQUARES / 4]; MAX_SQUARES + 1] = {
    let (mut masks, mut lane) = ([[[0; 4]; MAX_SQUARES / 4]; MAX_SQUARES + 1], 0);
    while lane < MAX_SQUARES {
        masks[lane + 1] = masks[lane];
        masks[lane + 1][lane / 4][lane % 4] = Row::MAX;
        lane += 1;
    }
    masks
};

/// A row for each member of a set, in vectors of four lanes. Lanes past the last member mean nothing.
#[derive(Clone, Copy)]
pub struct Rows<const VECTORS: usize>([u32x4; VECTORS]);

impl<const VECTORS: usize> Rows<VECTORS> {
    pub const NONE: Self = Self([u32x4::ZERO; VECTORS]);

    /// Adds the rows of the set that lacks the lane `crossed`. They start at `rows[1]`.
    #[inline(always)]
    pub fn add_smaller(&mut self, crossed: usize, rows: &[Row]) {
        let (shifted, same) = (rows[..4 * VECTORS].as_chunks().0, rows[1..=4 * VECTORS].as_chunks().0);
        for (at, sum) in self.0.iter_mut().enumerate() {
            let (before, after) = (u32x4::from_array(BEFORE[crossed][at]), !u32x4::from_array(BEFORE[crossed + 1][at]));
            *sum |= (u32x4::from_array(same[at]) & before) | (u32x4::from_array(shifted[at]) & after);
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
    neighbours: &'a [Row; MAX_SQUARES],
    members: [usize; MAX_SQUARES],
    around: [Row; MAX_SQUARES],
    ranks_without: [usize; MAX_SQUARES],
}

impl<'a> Subset<'a> {
    pub fn first(size: usize, crossable: usize, neighbours: &'a [Row; MAX_SQUARES]) -> Self {
        let members = std::array::from_fn(|lane| if lane < size { lane } else { crossable + lane - size });
        let around = members.map(|member| neighbours[member % MAX_SQUARES]);
        let mut set = Self { size, neighbours, members, around, ranks_without: [0; MAX_SQUARES] };
        set.renew_ranks(size);
        set
    }

    /// For each crossable member, the rank of the set without it, less the set's own rank, wrapping.
    #[inline(always)]
    pub fn ranks_without(&self) -> &[usize] {
        &self.ranks_without[..self.size]
    }

    /// Moves on to the next set. Most steps change only the first member or two.
    #[inline(always)]
    pub fn advance(&mut self) {
        for lane in 0..self.size {
            let has_room = lane + 1 == self.size || self.members[lane + 1] > self.members[lane] + 1;
            self.members[lane] = if has_room { self.members[lane] + 1 } else { lane };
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
        for (&steps, &rival) in winning_steps.as_flattened().iter().zip(&self.members[..rows]) {
            let steps = steps & !(1 << rival);
            for (loss, &around) in losses.0.iter_mut().zip(around) {
                *loss |=
                    (u32x4::from_array(around) & u32x4::splat(steps)).simd_eq(u32x4::ZERO) & u32x4::splat(1 << rival);
            }
        }
        losses
    }
}
