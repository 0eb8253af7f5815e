//! The library's public face. Every name here is a promise.

mod connect4;
mod engine;
mod game;
mod isola;
mod results;
mod search;

pub use connect4::{Connect4, Connect4Rules, FewestDrops};
pub use engine::{Engine, serve};
pub use game::{Game, Rules};
pub use isola::{Format, Isola, IsolaRules, Square, Turn};
pub use results::{Cell, Grade, GradedMove, Line, Outcome, Review, Score, Solution, Status};
pub use search::{Progress, Search, Stop};
