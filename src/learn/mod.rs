//! The small networks that both games use, and their trainer.

mod network;
mod pooled;
mod siblings;
mod trainer;

pub(crate) use network::embedded;
pub use network::{LOGIT, Network, Row, output};
pub use pooled::{Active, Part};
pub use siblings::Shared;
pub use trainer::Trainer;
