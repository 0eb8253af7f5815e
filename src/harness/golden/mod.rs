//! Golden transcripts: recording them, running them, and comparing replies.

mod compare;
mod external;
mod pattern;
mod record;
mod replay;
mod replies;
mod rewrite;
mod transcript;

pub use compare::{Comparison, Mismatch};
pub use external::replay_on;
pub use record::Recorder;
pub use replay::replay;
pub use rewrite::Rewriter;
pub use transcript::Transcript;

/// Comments that start so are for `check`: the seed, the folder of relative names, and a command that came late.
const DIRECTIVE: &str = "# crossdrop ";
const SEED: &str = "seed ";
const FOLDER: &str = "folder ";
const WAIT: &str = "wait";
