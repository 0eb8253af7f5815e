//! Boards from other programs.
