//! What both games' searches share: limits, stop flags, scores, tables, and the search for many players.

mod budget;
pub mod crowd;
mod limits;
mod odds;
mod params;
mod root;
mod score;
mod table;
#[cfg(test)]
mod tests;

pub use budget::{Budget, Job, Meter, Signal};
pub use limits::{Level, Limits, MAX_DEPTH};
pub use odds::{exp, logit};
pub use params::{Report, ScoredLine, SearchParams};
pub use root::{RootMove, leaders, promote_proved, rank_moves};
pub use score::{DECIDED, MAX_GUESS, Proved, Score, Verdict, WIN};
pub use table::{Entry, Table};
