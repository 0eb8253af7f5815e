//! Keeps the searches' machine code small on boards of many words.
//!
//! On a narrow board a whole node is inlined, and compiled once for each instruction set. On a wide
//! one nearly all the time goes into the evaluation, so only that is, and the rest is plain calls.

use crate::platform::Cpu;

/// The most words of a narrow board: 11x11 and 5x5x5 take two.
pub const NARROW: usize = 2;

/// Runs `work` with the instructions of `cpu` if the board is narrow.
#[inline(always)]
pub fn vectorised_if_narrow<const N: usize, R>(cpu: Cpu, work: impl FnOnce() -> R) -> R {
    if const { N <= NARROW } { cpu.run(work) } else { called(work) }
}

/// For a piece of an evaluation. On a wide board its callers share one copy for each instruction set.
#[inline(always)]
pub fn vectorised_if_wide<const N: usize, R>(cpu: Cpu, work: impl FnOnce() -> R) -> R {
    if const { N <= NARROW } { work() } else { cpu.run(work) }
}

#[inline(always)]
pub fn inlined_if_narrow<const N: usize, R>(work: impl FnOnce() -> R) -> R {
    if const { N <= NARROW } { work() } else { called(work) }
}

#[inline(never)]
fn called<R>(work: impl FnOnce() -> R) -> R {
    work()
}
