//! Thin wrappers for other languages.

#[cfg(feature = "python")]
mod python;
#[cfg(all(feature = "wasm", target_family = "wasm"))]
mod wasm;
