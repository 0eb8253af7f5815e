//! Trains on positions that share most of their rows, such as those after each move from one position.
//!
//! The shared rows are summed once and blamed once, so a position costs only the few rows that are its own.

use super::trainer::{Pass, Trainer, total};

/// The rows that some positions share.
pub struct Shared<'a, const WIDTH: usize> {
    rows: &'a [u16],
    sums: [f32; WIDTH],
    /// The derivative of their loss by `sums`.
    blame: [f32; WIDTH],
}

impl<const WIDTH: usize> Trainer<WIDTH> {
    #[inline(always)]
    pub fn share<'a>(&self, rows: &'a [u16]) -> Shared<'a, WIDTH> {
        Shared { rows, sums: self.sum([0.0; WIDTH], rows), blame: [0.0; WIDTH] }
    }

    /// As [`Self::forward`], for the shared rows and a position's `own`.
    #[inline(always)]
    pub fn forward_from(&self, shared: &Shared<WIDTH>, own: &[u16], head: usize) -> Pass<WIDTH> {
        let mut hidden = self.sum(shared.sums, own);
        Pass { output: total(self.read(&mut hidden, head)), hidden }
    }

    /// As [`Self::backward`]. The shared rows get their part from [`Self::settle`].
    #[inline(always)]
    pub fn backward_to(
        &mut self,
        shared: &mut Shared<WIDTH>,
        own: &[u16],
        head: usize,
        pass: &Pass<WIDTH>,
        slope: f32,
    ) {
        let mut inner = [0.0; WIDTH];
        self.blame_head(&pass.hidden, head, slope, &mut inner);
        self.blame_rows(own, &inner);
        for (blame, part) in shared.blame.iter_mut().zip(inner) {
            *blame += part;
        }
    }

    #[inline(always)]
    pub fn settle(&mut self, shared: &Shared<WIDTH>) {
        self.blame_rows(shared.rows, &shared.blame);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::SeededRng;

    #[test]
    fn sharing_rows_gives_the_gradients_of_separate_positions() {
        let [mut apart, mut together] = [(); 2].map(|()| Trainer::<32>::new(7, 5, &mut SeededRng::new(1)));
        let mut shared = together.share(&[0, 1]);
        for (own, head, slope) in [(2, 5, 0.5), (3, 6, -1.0), (4, 5, 0.25)] {
            let (pass, sibling) = (apart.forward(&[0, 1, own], head), together.forward_from(&shared, &[own], head));
            assert!((pass.output - sibling.output).abs() < 1e-6);
            apart.backward(&[0, 1, own], head, &pass, slope);
            together.backward_to(&mut shared, &[own], head, &sibling, slope);
        }
        together.settle(&shared);
        assert_eq!(together.gradients, apart.gradients);
        assert_ne!(together.gradients[0], [0.0; 32]);
    }
}
