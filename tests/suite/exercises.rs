//! `generate` and `grade`.
