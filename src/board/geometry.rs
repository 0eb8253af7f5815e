//! Which squares touch which.

use super::bits::Bits;
use super::shape::{Shape, Square};

#[derive(Clone, Debug)]
pub struct Geometry<const N: usize> {
    pub shape: Shape,
    pub all: Bits<N>,
    /// For each axis: its step in the numbering, the squares off its low face, and those off its high face.
    axes: [(usize, Bits<N>, Bits<N>); 3],
    neighbours: Vec<Bits<N>>,
}

impl<const N: usize> Geometry<N> {
    pub fn new(shape: Shape) -> Self {
        let off_face =
            |axis: usize, face| shape.all().filter(|&square| shape.coordinates(square)[axis] != face).collect();
        let axis = |axis, step, side: usize| (step, off_face(axis, 0), off_face(axis, side - 1));
        let axes = [
            axis(0, 1, shape.width),
            axis(1, shape.width, shape.height),
            axis(2, shape.width * shape.height, shape.depth),
        ];
        let mut geometry = Self { shape, all: shape.all().collect(), axes, neighbours: Vec::new() };
        geometry.neighbours =
            shape.all().map(|square| geometry.spread(Bits::NONE.with(square)).without(square)).collect();
        geometry
    }

    #[inline(always)]
    pub fn neighbours(&self, square: Square) -> Bits<N> {
        self.neighbours[usize::from(square)]
    }

    /// `set` and every square that touches it.
    #[inline(always)]
    pub fn spread(&self, set: Bits<N>) -> Bits<N> {
        let flat = self.spread_along(1, self.spread_along(0, set));
        if self.shape.depth > 1 { self.spread_along(2, flat) } else { flat }
    }

    #[inline(always)]
    fn spread_along(&self, axis: usize, set: Bits<N>) -> Bits<N> {
        let (up, down) = self.moved_along(axis, set);
        set | up | down
    }

    #[inline(always)]
    fn moved_along(&self, axis: usize, set: Bits<N>) -> (Bits<N>, Bits<N>) {
        let (step, off_low, off_high) = self.axes[axis];
        // Nearly every step is under 64, and saying so lets the word arithmetic fold away.
        let (up, down) = if axis < 2 || step < 64 { set.shifted(step % 64) } else { set.shifted(step) };
        (up & off_low, down & off_high)
    }

    /// For every square at once, how many of `set` are on it or touch it.
    #[inline(always)]
    pub fn tally(&self, set: Bits<N>) -> Tally<N> {
        let mut digits = [Bits::NONE; 5];
        digits[0] = set;
        self.add_along::<1>(0, &mut digits);
        self.add_along::<2>(1, &mut digits);
        self.add_along::<4>(2, &mut digits);
        Tally(digits)
    }

    /// Adds to each square's number, of `DIGITS` digits so far, those on either side of it.
    #[inline(always)]
    fn add_along<const DIGITS: usize>(&self, axis: usize, digits: &mut [Bits<N>; 5]) {
        let add = |a: Bits<N>, b: Bits<N>, c: Bits<N>| (a ^ b ^ c, (a & b) | (c & (a | b)));
        let (mut first_carry, mut second_carry) = (Bits::NONE, Bits::NONE);
        for (place, digit) in digits.iter_mut().enumerate().take(DIGITS + 2) {
            let (up, down) = if place < DIGITS { self.moved_along(axis, *digit) } else { (Bits::NONE, Bits::NONE) };
            let (sum, carry) = add(*digit, up, down);
            (*digit, second_carry) = add(sum, first_carry, second_carry);
            first_carry = carry;
        }
    }
}

/// A number up to 27 for each square, as a set for each binary digit.
pub struct Tally<const N: usize>([Bits<N>; 5]);

impl<const N: usize> Tally<N> {
    #[inline(always)]
    pub fn sum(&self, squares: Bits<N>) -> usize {
        let mut sum = 0;
        for place in 0..self.0.len() {
            sum += (self.0[place] & squares).count() << place;
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::with_words;

    #[test]
    fn neighbours_are_the_squares_one_step_away() {
        for [width, height, depth] in
            [[1, 5, 1], [7, 7, 1], [8, 8, 1], [11, 11, 1], [4, 4, 4], [8, 8, 2], [26, 1, 9], [26, 26, 3]]
        {
            let shape = Shape::new(width, height, depth).unwrap();
            with_words!(shape.squares(), N => {
                let geometry = Geometry::<N>::new(shape);
                let pairs: usize = shape.all().map(|square| geometry.neighbours(square).count() + 1).sum();
                assert_eq!(geometry.tally(geometry.all).sum(geometry.all), pairs);
                for square in shape.all().step_by(3) {
                    let touches = |other: &Square| {
                        let gaps = shape.coordinates(square).into_iter().zip(shape.coordinates(*other));
                        gaps.map(|(a, b)| a.abs_diff(b)).max() == Some(1)
                    };
                    assert!(geometry.neighbours(square).into_iter().eq(shape.all().filter(touches)), "{shape} {square}");
                    let set = geometry.neighbours(square) | shape.all().step_by(7).collect();
                    let near = (geometry.neighbours(square).with(square) & set).count();
                    assert_eq!(geometry.tally(set).sum(Bits::NONE.with(square)), near, "{shape} {square}");
                }
            });
        }
    }
}
