//! Saving and recording lose nothing.
