//! Driving other programs: golden files, matches and grading.

pub mod class;
pub mod conform;
pub mod exercises;
pub mod golden;
pub mod process;
pub mod tournament;
