//! Thin wrappers for other languages.

#[cfg(any(feature = "cli", feature = "wasm"))]
pub mod messages;
#[cfg(feature = "python")]
mod python;
#[cfg(all(feature = "wasm", target_family = "wasm"))]
mod wasm;
