//! `crossdrop train`: rebuilds an embedded network. It is for contributors, and may change.

use std::path::PathBuf;

use super::output::Progress;
use crate::error::Result;
use crate::text::files;
use crate::{connect4, isola};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Network {
    /// Isola's evaluation, src/isola/eval/isola.net
    Isola,
    /// Connect Four's move ordering, src/connect4/solver/order.net
    C4,
}

#[derive(clap::Args)]
pub struct Arguments {
    network: Network,
    /// The file to write
    output: PathBuf,
    /// Rounds of self-play for isola, or labelled nodes for c4; by default as for the embedded file
    #[arg(long)]
    effort: Option<usize>,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let bytes = match arguments.network {
        Network::Isola => {
            let rounds = arguments.effort.unwrap_or(320);
            let progress = Progress::new(Some(rounds));
            isola::train::train(rounds, |round, loss| {
                progress.set_done(round);
                progress.set_note(format_args!("loss {loss:.4}"));
            })?
        }
        Network::C4 => {
            let samples = arguments.effort.unwrap_or(100_000);
            let progress = Progress::new(Some(samples));
            connect4::solver::train::train(samples, |labelled| progress.set_done(labelled))?
        }
    };
    files::replace(files::here(), &arguments.output, &bytes).map(|()| true)
}
