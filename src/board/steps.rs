//! Where a king, a knight or a queen can go.

use super::bits::Bits;
use super::geometry::Geometry;
use super::shape::{Shape, Square};

/// How a piece moves. [`IsolaRules`](crate::IsolaRules) has an example.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[non_exhaustive]
#[strum(serialize_all = "lowercase")]
pub enum Step {
    /// To a square that touches its own.
    #[default]
    King,
    /// Two squares along one axis and one along another, over anything.
    Knight,
    /// Any distance in a king's direction, over empty squares only.
    Queen,
}

impl Step {
    /// A king's or a knight's steps, or a queen's directions, that fit on a board.
    pub fn offsets(self, shape: Shape) -> impl Iterator<Item = [isize; 3]> {
        let span = |side: usize| {
            let most = (side as isize - 1).min(2);
            -most..=most
        };
        let plane = move |z| span(shape.height).flat_map(move |y| span(shape.width).map(move |x| [x, y, z]));
        // A knight's step is the only one whose length is the root of 5.
        let lengths = if self == Self::Knight { 5..=5 } else { 1..=3 };
        span(shape.depth).flat_map(plane).filter(move |[x, y, z]| lengths.contains(&(x * x + y * y + z * z)))
    }
}

/// The steps of one kind of piece on one board.
#[derive(Clone, Debug)]
pub struct Steps<const N: usize> {
    shape: Shape,
    offsets: Vec<[isize; 3]>,
    /// By square. A queen has none, so the one bounds check tells a leap from every other case.
    leaps: Vec<Bits<N>>,
    /// A queen's lines through each square in turn, as their lower and upper halves. Only for up to two words.
    lines: Vec<[Bits<N>; 2]>,
}

impl<const N: usize> Steps<N> {
    pub fn new(geometry: &Geometry<N>, step: Step) -> Self {
        let shape = geometry.shape;
        let offsets: Vec<_> = step.offsets(shape).collect();
        let jumps = |from| offsets.iter().filter_map(|&offset| shape.ray(from, offset).next()).collect();
        let leaps = match step {
            Step::King => shape.all().map(|from| geometry.neighbours(from)).collect(),
            Step::Knight => shape.all().map(jumps).collect(),
            Step::Queen => Vec::new(),
        };
        // The first half of the offsets lead down the numbering.
        let downward = if step == Step::Queen && N <= 2 { &offsets[..offsets.len() / 2] } else { &[] };
        let halves = |from, down: [isize; 3]| [down, down.map(|part| -part)].map(|way| shape.ray(from, way).collect());
        let lines = shape.all().flat_map(|from| downward.iter().map(move |&down| halves(from, down))).collect();
        Self { shape, offsets, leaps, lines }
    }

    /// The squares of `empty` that are one step from a square. A piece that is off the board reaches them all.
    #[inline(always)]
    pub fn from(&self, square: Square, empty: Bits<N>) -> Bits<N> {
        match self.leaps.get(usize::from(square)) {
            Some(&leaps) => leaps & empty,
            None => self.without_leaps(square, empty),
        }
    }

    #[cold]
    #[inline(never)]
    fn without_leaps(&self, from: Square, empty: Bits<N>) -> Bits<N> {
        if !self.shape.all().contains(&from) {
            return empty;
        }
        self.narrow_slides(from, empty).unwrap_or_else(|| {
            let slide = |&offset| self.shape.ray(from, offset).take_while(|&square| empty.contains(square));
            self.offsets.iter().flat_map(slide).collect()
        })
    }

    /// The quick way to a queen's steps, if this is a queen on a board of up to two words.
    #[inline(always)]
    pub fn narrow_slides(&self, from: Square, empty: Bits<N>) -> Option<Bits<N>> {
        let number = |set: Bits<N>| set.0.iter().rev().fold(0u128, |high, &word| high << 64 | u128::from(word));
        let count = self.offsets.len() / 2;
        let mut reached = 0;
        for &[lower, upper] in self.lines.get(usize::from(from) * count..(usize::from(from) + 1) * count)? {
            // The subtraction flips the bits from the nearest obstacle below to the nearest above.
            let (below, above) = (1 << (number(lower & !empty) | 1).ilog2(), number(upper & !empty));
            reached |= number(lower | upper) & (above ^ above.wrapping_sub(below));
        }
        Some(Bits([reached as u64, (reached >> 64) as u64]).resized() & empty)
    }

    /// The squares that must be empty for a step: its end, and those that a queen slides over.
    #[inline(always)]
    pub fn way(&self, from: Square, to: Square) -> Bits<N> {
        if self.leaps.is_empty() { self.slide(from, to) } else { Bits::NONE.with(to) }
    }

    #[cold]
    #[inline(never)]
    fn slide(&self, from: Square, to: Square) -> Bits<N> {
        let [start, end] = [from, to].map(|square| self.shape.coordinates(square));
        let offset = [0, 1, 2].map(|axis| end[axis].cmp(&start[axis]) as isize);
        self.shape.ray(from, offset).take_while(|&square| square != to).chain([to]).collect()
    }

    /// The squares of `empty` that are one step from any of `squares`.
    pub fn around(&self, squares: Bits<N>, empty: Bits<N>) -> Bits<N> {
        squares.into_iter().fold(Bits::NONE, |reached, square| reached | self.from(square, empty))
    }

    /// The squares of `empty` that a piece could reach in any number of steps, if nothing were crossed.
    pub fn region(&self, from: Square, empty: Bits<N>) -> Bits<N> {
        let (mut reached, mut fresh) = (Bits::NONE, self.from(from, empty));
        while fresh.any() {
            reached = reached | fresh;
            fresh = self.around(fresh, empty & !reached);
        }
        reached
    }
}
