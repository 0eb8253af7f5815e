//! An operating system as the host.

use std::io;
use std::sync::LazyLock;

pub use memmap2::MmapMut as Block;

use super::MEGABYTE;

pub const HAS_THREADS: bool = true;
pub const EMBEDS_BOOK: bool = true;
pub const FETCHES_FILES: bool = false;
/// Tables start on a huge page.
pub const ALIGNMENT: usize = 2 * MEGABYTE;
/// Enough for a search thread's stack, a few smallest tables and ordinary allocations.
pub const HEADROOM: usize = 96 * MEGABYTE;

/// Memory that costs nothing until it is touched. Table reads are nearly all cache misses, so it asks for huge pages.
pub fn zeroed(bytes: usize) -> io::Result<Block> {
    let block = Block::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    if let Err(cause) = block.advise(memmap2::Advice::HugePage) {
        log::debug!("no huge pages: {cause}");
    }
    Ok(block)
}

/// What the container had left when first asked. Mapping more succeeds, and touching it kills the process.
pub fn memory_limit() -> usize {
    static LIMIT: LazyLock<usize> = LazyLock::new(|| container_room().unwrap_or(usize::MAX));
    *LIMIT
}

#[cfg(target_os = "linux")]
fn container_room() -> Option<usize> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
    let (mut system, own) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing);
    let limits = system.process(own)?.cgroup_limits()?;
    // `free_memory` would count cached files as used.
    limits.total_memory.saturating_sub(limits.rss).try_into().ok()
}

#[cfg(not(target_os = "linux"))]
fn container_room() -> Option<usize> {
    None
}

/// Here another thread stops a search, through its flag.
#[inline(always)]
pub fn host_wants_stop() -> bool {
    false
}

/// Here every file is embedded, so there is none to fetch.
pub fn fetch(_name: &str) -> Vec<u8> {
    Vec::new()
}
