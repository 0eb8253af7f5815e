//! `crossdrop train`: rebuilds an embedded network. It is for contributors, and may change.

use std::path::PathBuf;

use super::output::Progress;
use crate::error::Result;
use crate::text::files;
use crate::{connect4, isola};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Network {
    /// Isola's evaluation up to 7x7, src/isola/eval/isola.net
    Isola,
    /// The same up to 5x6, src/isola/eval/isola-tiny.net
    IsolaTiny,
    /// The same for larger flat boards, src/isola/eval/isola-flat.net
    IsolaFlat,
    /// The same for 3-D boards, src/isola/eval/isola-solid.net
    IsolaSolid,
    /// The Connect Four solver's forecasts, src/connect4/solver/forecast.net
    C4,
    /// The same on four rows, src/connect4/solver/forecast-four-rows.net
    C4FourRows,
    /// Isola's chances among three or more players, src/isola/crowd/judge.net
    IsolaCrowd,
    /// Connect Four's playouts, src/connect4/crowd/policy.net
    C4Crowd,
}

#[derive(clap::Args)]
pub struct Arguments {
    network: Network,
    /// The file to write
    output: PathBuf,
    /// Rounds of self-play; by default as for the embedded file
    #[arg(long)]
    effort: Option<usize>,
}

/// Runs some rounds, reports each, and gives the network's bytes.
type Trainer = fn(usize, &dyn Fn(usize)) -> Result<Vec<u8>>;

pub fn run(arguments: &Arguments) -> Result<bool> {
    files::check_writable(&arguments.output, &files::Kind::Network)?;
    let self_play = |train: fn(usize, isola::train::Report) -> Result<Vec<u8>>, embedded_rounds| {
        let rounds = arguments.effort.unwrap_or(embedded_rounds);
        let progress = Progress::new(Some(rounds));
        train(rounds, &mut |round, loss| {
            progress.set_done(round);
            progress.set_note(format_args!("loss {loss:.4}"));
        })
    };
    let in_rounds = |train: Trainer, embedded_rounds| {
        let rounds = arguments.effort.unwrap_or(embedded_rounds);
        let progress = Progress::new(Some(rounds));
        train(rounds, &|round| progress.set_done(round))
    };
    let bytes = match arguments.network {
        Network::Isola => self_play(isola::train::small, 1200)?,
        Network::IsolaTiny => self_play(isola::train::tiny, 1800)?,
        Network::IsolaFlat => self_play(isola::train::flat, 400)?,
        Network::IsolaSolid => self_play(isola::train::solid, 640)?,
        Network::IsolaCrowd => in_rounds(isola::crowd::train::train, 500)?,
        Network::C4Crowd => in_rounds(connect4::crowd::train::train, 300)?,
        Network::C4 => in_rounds(connect4::solver::train::any_board, 6000)?,
        Network::C4FourRows => in_rounds(connect4::solver::train::four_rows, 5000)?,
    };
    files::replace(files::here(), &arguments.output, &bytes).map(|()| true)
}
