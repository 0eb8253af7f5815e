//! Random games that look played: nobody gives away a win in one while there is another choice.

use super::board::Board;
use crate::platform::SeededRng;

/// Whether the mover can win with this drop.
pub fn has_win(board: &Board) -> bool {
    board.playable().any(|column| board.wins_at(column, board.turn()))
}

/// Whether a drop leaves the game open, and the next player without a win in one.
pub fn is_safe(board: &mut Board, column: usize) -> bool {
    board.play(column);
    let is_safe = !board.is_over() && !has_win(board);
    board.take_back(column);
    is_safe
}

/// Up to `drops` columns, played from `start`. It ends early, before the last drop, when the game is about to end.
pub fn playout(start: &Board, drops: usize, rng: &mut SeededRng) -> Vec<usize> {
    let (mut played, mut board) = (Vec::new(), start.clone());
    for _ in 0..drops {
        if board.fillable() < 2 || board.is_over() || has_win(&board) {
            break;
        }
        let mut columns: Vec<usize> = board.playable().collect();
        rng.shuffle(&mut columns);
        let column = columns.iter().copied().find(|&column| is_safe(&mut board, column)).unwrap_or(columns[0]);
        board.play(column);
        played.push(column);
    }
    played
}
