//! Isola's files: the handout's four Prolog representations, and the facts that they leave out.

mod read;
mod write;

pub use read::read;
pub use write::{Format, write};
