//! An engine for Isola and Connect Four.
//!
//! [`Isola`] and [`Connect4`] are the games, and [`Game`] lists what both can do:
//!
//! ```
//! use crossdrop::{Connect4, Isola, Outcome, Search, Status, Turn};
//!
//! let mut connect4 = Connect4::from_moves("4453")?;
//! assert_eq!(connect4.solve(&Search::new())?.outcome, Outcome::Loss);
//!
//! let mut isola = Isola::default();
//! isola.play(Turn::new((5, 2), (4, 6)))?;
//! let reply = isola.best_move(&Search::new().nodes(100_000))?;
//! isola.play(reply)?;
//! assert_eq!(isola.status(), Status::Turn(1));
//! # Ok::<(), crossdrop::Error>(())
//! ```
//!
//! An [`Engine`] takes the text commands of `protocol.md` one at a time, and [`serve`] speaks the whole protocol,
//! `stop` included, over any pair of streams.
//!
//! The default feature `cli` adds the `crossdrop` program. Without it the library has no terminal dependencies, and
//! builds for WebAssembly.

#![deny(unsafe_code)]
#![warn(missing_docs)]
// Much of the crate serves only the program, and the default build still reports what nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod bindings;
mod board;
#[cfg(feature = "cli")]
mod cli;
mod connect4;
#[cfg(feature = "cli")]
mod envs;
mod error;
#[cfg(fuzzing)]
pub mod fuzz;
mod game;
#[cfg(feature = "cli")]
mod harness;
mod isola;
mod learn;
mod platform;
mod protocol;
mod search;
mod text;
#[cfg(feature = "cli")]
mod web;

pub use board::Step;
#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use error::{Error, ErrorCode};
pub use game::{
    Cell, Comment, Connect4, Connect4Rules, FewestDrops, Game, Grade, GradedMove, Isola, IsolaRules, Line, Node,
    Outcome, Progress, Reason, Review, Rules, Score, Search, Solution, Square, Status, Stop, Tree, Turn,
};
pub use isola::file::Format;
pub use isola::{Cross, Start};
pub use protocol::{Engine, serve};
