//! JavaScript as the host: one thread, and memory that is paid for at once.

use std::cell::Cell;
use std::io;

pub type Block = Vec<u8>;

pub const HAS_THREADS: bool = false;
/// A page starts without the book, and fetches it later.
pub const EMBEDS_BOOK: bool = false;
/// Our own binding fetches each large network when a search first needs it.
pub const FETCHES_FILES: bool = cfg!(feature = "wasm");
/// Tables start on a cache line.
pub const ALIGNMENT: usize = 64;
/// The stack is fixed, and memory that was only tried is never given back.
pub const HEADROOM: usize = 0;

pub fn zeroed(bytes: usize) -> io::Result<Block> {
    let mut block = Vec::new();
    block.try_reserve_exact(bytes)?;
    block.resize(bytes, 0);
    Ok(block)
}

pub fn memory_limit() -> usize {
    usize::MAX
}

thread_local! {
    static ASK_HOST: Cell<fn() -> bool> = const { Cell::new(|| false) };
    static FETCH: Cell<fn(&str) -> Vec<u8>> = const { Cell::new(|_| Vec::new()) };
}

/// No other thread can set a search's stop flag, so the search asks the host whenever it looks at that flag.
pub fn host_wants_stop() -> bool {
    ASK_HOST.get()()
}

pub fn fetch(name: &str) -> Vec<u8> {
    FETCH.get()(name)
}

#[cfg(feature = "wasm")]
pub fn listen_to_host(wants_stop: fn() -> bool, fetch: fn(&str) -> Vec<u8>) {
    FETCH.set(fetch);
    ASK_HOST.set(wants_stop);
}
