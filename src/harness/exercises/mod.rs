//! Exercises for a class, their marking, and labelled positions.

pub mod answer;
pub mod arrays;
pub mod boards;
pub mod marking;
pub mod positions;
mod seen;
