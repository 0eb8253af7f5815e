//! Golden transcripts: recording them, running them, and comparing replies.

mod pattern;
mod record;
mod replay;
mod transcript;

pub use record::Recorder;
pub use replay::replay;
pub use transcript::{Mismatch, Transcript};

/// Comments that start so are for `check`: the seed, the folder of relative names, and a late `stop`.
const DIRECTIVE: &str = "# crossdrop ";
const SEED: &str = "seed ";
const FOLDER: &str = "folder ";
const WAIT: &str = "wait";
