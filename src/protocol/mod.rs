//! Text in and out: the commands, their parser, the replies of each dialect, and the loop.

pub mod command;
mod connect4;
mod executor;
mod gui;
pub mod help;
mod info;
mod isola;
pub mod parse;
mod perft;
pub mod session;

pub use connect4::handout_answer;
pub use executor::Executor;

/// Where a command's data lines go. Search threads may write to it.
#[derive(Clone, Copy)]
pub struct Out<'a>(pub &'a (dyn Fn(std::fmt::Arguments) + Sync));

/// Writes one line of a reply.
macro_rules! say {
    ($out:expr, $($line:tt)+) => {
        ($out.0)(format_args!($($line)+))
    };
}

use say;
