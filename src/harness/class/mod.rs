//! Marking a class's Prolog submissions.

mod assignment;
mod attempt;
mod folder;
mod isola;
mod prolog;
mod question;
mod submissions;

pub use assignment::{Assignment, Part};
pub use attempt::{Exam, PartMark};
pub use folder::Folder;
pub use prolog::{Prolog, isola_bot};
pub use question::Board;
pub use submissions::{Class, Source, Student};
