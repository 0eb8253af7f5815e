//! Reading text as people save it, and writing files safely. Both games' files come through here.

mod cells;
mod decode;
mod document;
mod drawing;
pub mod fen;
pub mod files;
mod grid;
mod labels;
pub mod lines;
mod marks;
mod suggest;
mod terms;

pub use decode::{decode, plain_character};
pub use document::Document;
pub use marks::{Mark, Row, check_prose, common_width, counts_up, is_empty_mark};
pub use suggest::suggestion;
pub use terms::{Item, Term, Value};
