//! What both games' searches share: limits, stop flags, scores and tables.

mod budget;
mod limits;
mod root;
mod score;
mod table;

pub use budget::{Budget, Job, Meter, Signal};
pub use limits::{Level, Limits, MAX_DEPTH};
pub use root::{Report, RootMove, ScoredLine, SearchParams, rank_moves};
pub use score::{DECIDED, MAX_GUESS, Score, Verdict, WIN};
pub use table::{Entry, Table};
