//! `crossdrop match`.

use crate::error::{Result, refuse};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Result<bool> {
    refuse!(State, "this subcommand is not built yet")
}
