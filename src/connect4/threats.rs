//! Threats: empty cells that would complete a line, and the short wins that they force.

use super::board::Board;
use super::grid::Spot;
use super::playout::has_win;
use super::rules::Player;

/// A search for a run of threats looks at about this many cells, so that its cost is the same on any board.
const MAX_LOOKS: usize = 40_000;

/// The cells that a drop can still reach and that would complete `player`'s line, by column and row.
pub fn threats(board: &Board, player: Player) -> impl Iterator<Item = Spot> {
    board.grid().spots().filter(move |&spot| spot.1 >= board.top(spot.0) && board.makes_line(spot, player))
}

/// The columns in which `player` would win at once.
pub fn winning_drops(board: &Board, player: Player) -> impl Iterator<Item = usize> {
    board.playable().filter(move |&column| board.wins_at(column, player))
}

/// Whether two sides take turns, so that one drop must answer every threat.
pub fn alternates(board: &Board) -> bool {
    let rules = board.rules();
    let has_two_sides = |player| {
        let next = rules.after(player);
        rules.team(next) != rules.team(player) && rules.team(rules.after(next)) == rules.team(player)
    };
    (1..=rules.players).all(has_two_sides)
}

fn with_drop<R>(board: &mut Board, column: usize, look: impl FnOnce(&mut Board) -> R) -> R {
    board.play(column);
    let seen = look(board);
    board.take_back(column);
    seen
}

/// The drop that the mover must make, having no win of its own, to stop the next player's.
fn forced_block(board: &Board) -> Option<usize> {
    winning_drops(board, board.rules().after(board.turn())).next().filter(|_| !has_win(board))
}

/// Whether a drop threatens a win in one, and leaves another after the block.
pub fn is_double_threat(board: &mut Board, column: usize) -> bool {
    with_drop(board, column, |board| {
        forced_block(board).is_some_and(|block| with_drop(board, block, |board| has_win(board)))
    })
}

/// Whether nothing threatens the mover yet, but each of its drops would let the next player win on top.
pub fn is_out_of_safe_drops(board: &mut Board) -> bool {
    let is_quiet = !board.is_over() && !has_win(board) && forced_block(board).is_none();
    is_quiet
        && Vec::from_iter(board.playable()).into_iter().all(|column| with_drop(board, column, |board| has_win(board)))
}

/// Whether the mover wins by a run of threats that starts with `column`, each of which has one answer.
/// A long run on a wide board may be missed.
pub fn starts_forcing_win(board: &mut Board, column: usize) -> bool {
    forces(board, column, &mut MAX_LOOKS.clone())
}

fn forces(board: &mut Board, column: usize, looks: &mut usize) -> bool {
    *looks = looks.saturating_sub(2 * board.grid().width());
    let go_on = |board: &mut Board| {
        has_win(board)
            || Vec::from_iter(board.playable()).into_iter().any(|next| *looks > 0 && forces(board, next, looks))
    };
    with_drop(board, column, |board| forced_block(board).is_some_and(|block| with_drop(board, block, go_on)))
}
