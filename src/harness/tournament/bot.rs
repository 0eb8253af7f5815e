//! A program that is run once a move, on a saved position.

use std::path::Path;

use super::clock::Turn;
use super::outcome::{Forfeit, Reason};
use super::remote::Fault;
use crate::harness::process::{Allowance, Failure, Program};

const MAX_OUTPUT_BYTES: usize = 1 << 20;

/// The last line that the bot prints, so that it may think aloud before it.
pub fn ask(program: &Program, board: &Path, turn: &Turn, seed: u64) -> Result<String, Fault> {
    let program = program
        .with_path(board)
        .with_variable("CROSSDROP_TIME_MS", turn.stated_ms)
        .with_variable("CROSSDROP_SEED", seed);
    let run = program.run(None, Allowance::new(turn.allowed, MAX_OUTPUT_BYTES))?;
    let answer = run.output.lines().map(str::trim).rfind(|line| !line.is_empty());
    let forfeit = match (run.end, answer) {
        (Ok(status), Some(answer)) if status.success() => return Ok(answer.into()),
        (Ok(status), None) if status.success() => Forfeit::new(Reason::Illegal, "printed no move").citing(&run.errors),
        (Ok(status), _) => Forfeit::on_move(Failure::Ended(status), turn.allowed, &run.errors),
        (Err(failure), _) => Forfeit::on_move(failure, turn.allowed, &run.errors),
    };
    Err(Fault::Forfeit(forfeit))
}
