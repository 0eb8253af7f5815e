//! Counts blunders: moves that the solver proves to turn a win into less, or a draw into a loss.

use crate::game::{DEFAULT_HASH_MB, Game, History, Outcome, Position, Search, Status};

/// Earlier positions are harder, so the solver stops after failing on so many in a row.
const MAX_FAILURES: usize = 2;
const NODES_PER_MEGABYTE: u64 = 1 << 16;

/// For each move of a game of two but the first `skipped`, whether it is a blunder. It is `None` if the solver did not
/// settle that within `nodes` a position, or if the mover had already lost.
pub fn judge<P: Position>(history: &History<P>, skipped: usize, nodes: u64) -> Vec<Option<bool>> {
    if nodes == 0 || history.position().players() != 2 {
        return Vec::new();
    }
    let positions = &history.positions()[skipped..];
    let values = values(Game::with_history(history.clone()), positions, nodes);
    let verdict = |(position, two): (&P, &[Option<i8>])| {
        let [before, after] = [two[0]?, two[1]?].map(|value| value * sign(position.mover()));
        (before >= 0).then_some(after < before)
    };
    positions.iter().zip(values.windows(2)).map(verdict).collect()
}

fn sign(seat: usize) -> i8 {
    if seat == 0 { 1 } else { -1 }
}

/// The result for the first seat of each of the game's last `positions`. It works backwards, so that each proof helps
/// the one before it.
fn values<P: Position>(mut game: Game<P>, positions: &[P], nodes: u64) -> Vec<Option<i8>> {
    let megabytes = (nodes / NODES_PER_MEGABYTE).clamp(1, DEFAULT_HASH_MB as u64) as usize;
    let search = Search::new().nodes(nodes).hash_mb(megabytes).weak(true);
    let (mut values, mut later, mut failures) = (vec![None; positions.len()], None, 0);
    for (value, position) in values.iter_mut().zip(positions).rev() {
        *value = match position.standing() {
            Status::Winner(seat) => Some(sign(seat)),
            Status::Draw => Some(0),
            Status::Turn(seat) if later == Some(sign(seat)) => later,
            Status::Turn(seat) => match game.solve(&search).map(|solution| solution.outcome) {
                Ok(Outcome::Win) => Some(sign(seat)),
                Ok(Outcome::Draw) => Some(0),
                Ok(Outcome::Loss) => Some(-sign(seat)),
                // An error is a board that the solver does not take.
                Ok(Outcome::Unknown) | Err(_) => None,
            },
        };
        (later, failures) = (*value, if value.is_some() { 0 } else { failures + 1 });
        if failures == MAX_FAILURES || game.undo(1).is_err() {
            break;
        }
    }
    values
}
