//! Connect Four with walls, teams and up to nine players.

mod board;
pub mod book;
pub mod crowd;
mod exact;
pub mod fen;
pub mod fewest;
pub mod file;
mod game;
mod grid;
pub mod notation;
pub mod play;
pub mod playout;
pub mod puzzle;
pub mod queries;
mod rules;
pub mod solver;
#[cfg(test)]
mod tests;
pub mod threats;

pub use board::{Board, Status};
pub use game::Game;
pub use grid::{Cell, Grid, Spot};
pub use notation::parse_drops;
pub use rules::{Rules, Teams};
