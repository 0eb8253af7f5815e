//! An engine for Isola and Connect Four, behind a line-oriented text protocol.
//!
//! The commands and replies are those of `protocol.md`. An [`Engine`] takes them one at a time:
//!
//! ```
//! let mut engine = crossdrop::Engine::with_seed(7);
//! assert_eq!(engine.execute("move 5 2 cross 4 6")?, ["turn h"]);
//! assert_eq!(engine.execute("move 4 6 cross 1 1").unwrap_err().code(), crossdrop::ErrorCode::Illegal);
//!
//! engine.execute("c4 position 4453")?;
//! assert_eq!(engine.execute("c4 solve")?[..2], ["result loss", "score -2"]);
//! # Ok::<(), crossdrop::Error>(())
//! ```
//!
//! [`serve`] speaks the whole protocol, `stop` included, over any pair of streams.

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod api;
mod bindings;
mod board;
#[cfg(feature = "cli")]
mod cli;
mod connect4;
mod engine;
mod error;
#[cfg(fuzzing)]
pub mod fuzz;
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

pub use api::{Engine, serve};
#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use error::{Error, ErrorCode};
