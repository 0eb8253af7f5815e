//! What differs between machines: the clock, table memory, threads, the instruction set and entropy.

mod cpu;
mod entropy;
mod memory;
mod threads;

pub use cpu::Cpu;
#[cfg(feature = "cli")]
pub use entropy::secret;
pub use entropy::{SeededRng, fresh_seed};
pub use memory::{MEGABYTE, Memory, mix};
pub use threads::{MAX_THREADS, RaiseOnDrop, cores, on_worker, with_helpers};
pub use web_time::Instant;
