//! Connect Four with walls, teams and up to nine players.

mod board;
pub mod book;
pub mod fen;
pub mod fewest;
pub mod file;
mod game;
mod grid;
pub mod play;
pub mod queries;
mod rules;
pub mod solver;
#[cfg(test)]
mod tests;

pub use board::{Board, Status};
pub use game::{Game, parse_drops};
pub use grid::{Cell, Grid, Spot};
pub use rules::{Rules, Teams};
