//! Isola: step, cross, and be the last who can move.

mod brain;
mod eval;
pub mod fen;
pub mod file;
mod forced;
mod game;
pub mod picture;
mod proof;
mod rules;
mod search;
#[cfg(test)]
mod tests;
pub mod train;

pub use brain::{Brain, Outcome, perft};
pub use game::{Cell, Game, Squares, TypedTurn};
pub use rules::{Player, Status, Turn};
