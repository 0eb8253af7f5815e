//! Thin wrappers for other languages.

#[cfg(feature = "python")]
mod python;
#[cfg(feature = "wasm")]
mod wasm;
