//! Text in and out: the commands, their parser, the replies of each dialect, and the loop.

pub mod command;
mod engine;
mod executor;
mod gui;
#[cfg(any(feature = "cli", feature = "wasm"))]
pub mod messages;
mod methods;
mod options;
pub mod parse;
pub mod record;
mod render;
#[cfg(test)]
mod schema;
pub mod session;
pub mod source;

pub use engine::{Engine, serve};
pub use executor::Executor;
pub use render::{Out, handout_answer, json};
