//! Where a king, a knight or a queen can go.

use super::bits::Bits;
use super::geometry::Geometry;
use super::shape::{Shape, Square};

/// How a piece moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames)]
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
        Self { shape, offsets, leaps }
    }

    /// The squares of `empty` that are one step from a square. A piece that is off the board reaches them all.
    #[inline(always)]
    pub fn from(&self, square: Square, empty: Bits<N>) -> Bits<N> {
        match self.leaps.get(usize::from(square)) {
            Some(&leaps) => leaps & empty,
            None => self.slides(square, empty),
        }
    }

    #[cold]
    #[inline(never)]
    fn slides(&self, from: Square, empty: Bits<N>) -> Bits<N> {
        if !self.shape.all().contains(&from) {
            return empty;
        }
        let slide = |&offset| self.shape.ray(from, offset).take_while(|&square| empty.contains(square));
        self.offsets.iter().flat_map(slide).collect()
    }

    /// The squares of `empty` that are one step from any of `squares`.
    pub fn from_any(&self, squares: Bits<N>, empty: Bits<N>) -> Bits<N> {
        squares.into_iter().fold(Bits::NONE, |reached, square| reached | self.from(square, empty))
    }

    /// The squares of `empty` that a piece could reach in any number of steps, if nothing were crossed.
    pub fn region(&self, from: Square, empty: Bits<N>) -> Bits<N> {
        let (mut reached, mut fresh) = (Bits::NONE, self.from(from, empty));
        while fresh.any() {
            reached = reached | fresh;
            fresh = self.from_any(fresh, empty & !reached);
        }
        reached
    }
}
