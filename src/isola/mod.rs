//! Isola: step, cross, and be the last who can move.

pub mod crowd;
mod eval;
pub mod fen;
pub mod file;
mod forced;
mod game;
pub mod picture;
mod placing;
mod proof;
pub mod puzzle;
pub mod room;
mod rules;
mod search;
mod searcher;
#[cfg(test)]
mod tests;
mod trail;
pub mod train;

#[cfg(feature = "python")]
pub use game::Setup;
pub use game::{Cell, Game, ParsedTurn};
pub use rules::{Cross, Player, Start, Status, Style, Turn};
#[cfg(feature = "cli")]
pub use rules::{Position, Rules};
pub use searcher::{Outcome, Searcher, perft};
