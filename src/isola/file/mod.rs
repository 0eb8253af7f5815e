//! Isola's files: the handout's four Prolog representations, and the facts that they leave out.

mod read;
mod squares;
mod write;

pub use read::{KEYS, read, read_with};
pub use write::{Format, write};
