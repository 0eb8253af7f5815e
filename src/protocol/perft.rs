//! The reply to either game's `perft`.

use super::{Out, say};
use crate::error::{Result, in_range};

/// The depth bounds the recursion, and so the stack.
const MAX_DEPTH: usize = 200;

/// `count` gives `None` when it is stopped, and then there is no total.
pub fn run(out: Out, depth: u64, count: impl FnOnce(usize) -> Option<u128>) -> Result<()> {
    match count(in_range("the depth", depth, 0..=MAX_DEPTH)?) {
        Some(count) => say!(out, "nodes {count}"),
        None => say!(out, "stopped"),
    }
    Ok(())
}
