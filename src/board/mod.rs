//! Squares, shapes and bit sets. A flat board is a 3-D board of depth one.

mod bits;
mod geometry;
mod shape;
mod steps;

pub(crate) use bits::with_words;
pub use bits::{Bits, MAX_WORDS};
pub use geometry::{Geometry, Tally};
pub use shape::{Point, Shape, Square};
pub use steps::{Step, Steps};
