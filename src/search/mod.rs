//! What both games' searches share: limits, stop flags, scores, tables, threads and dice.

mod budget;
mod cpu;
mod dice;
mod limits;
mod memory;
mod root;
mod score;
mod table;
mod threads;

pub use budget::{Budget, Job, Meter, Signal};
pub use cpu::Cpu;
pub use dice::Dice;
pub use limits::{Level, Limits, MAX_DEPTH};
pub use memory::{MEGABYTE, Memory, mix};
pub use root::{Line, Order, Report, RootMove, rank_moves};
pub use score::{DECIDED, MAX_GUESS, Score, Verdict, WIN};
pub use table::{Entry, Table};
pub use threads::{MAX_THREADS, RaiseOnDrop, on_worker, with_helpers};
