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
        let (step, off_low, off_high) = self.axes[axis];
        // Steps within a layer are under 64, and saying so lets the word arithmetic fold away.
        let (up, down) = set.shifted(if axis < 2 { step % 64 } else { step });
        set | (up & off_low) | (down & off_high)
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
                for square in shape.all().step_by(3) {
                    let touches = |other: &Square| {
                        let gaps = shape.coordinates(square).into_iter().zip(shape.coordinates(*other));
                        gaps.map(|(a, b)| a.abs_diff(b)).max() == Some(1)
                    };
                    assert!(geometry.neighbours(square).into_iter().eq(shape.all().filter(touches)), "{shape} {square}");
                }
            });
        }
    }
}
