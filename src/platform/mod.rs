//! What differs between machines: the clock, table memory, threads, the instruction set and entropy.

mod cpu;
mod entropy;
#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
mod host;
mod memory;
#[cfg(feature = "cli")]
pub mod process;
mod threads;

pub use cpu::Cpu;
#[cfg(feature = "cli")]
pub use entropy::secret;
pub use entropy::{SeededRng, fresh_seed};
#[cfg(all(feature = "wasm", target_family = "wasm"))]
pub use host::listen_to_host;
pub use host::{EMBEDS_BOOK, FETCHES_FILES, HAS_THREADS, fetch, host_wants_stop};
pub use memory::{MEGABYTE, Memory, mix};
pub use threads::{MAX_THREADS, RaiseOnDrop, cores, on_worker, with_helpers};
pub use web_time::Instant;
