//! The small networks that both games use, and their trainer.

mod network;
mod trainer;

pub use network::{LOGIT, Network, Row, output};
pub use trainer::Trainer;
