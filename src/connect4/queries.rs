//! The handout's three yes-or-no queries, and perft.

use super::board::Board;
use super::grid::{Cell, Spot};
use crate::search::Meter;

/// Whether the counts of columns and players are both odd or both even.
pub fn columns_and_players(board: &Board) -> bool {
    board.grid().width() % 2 == usize::from(board.rules().players) % 2
}

pub fn stacked_teammates(board: &Board) -> Vec<(Spot, Spot)> {
    touching_teammates(board, &[(0, 1)])
}

pub fn diagonal_teammates(board: &Board) -> Vec<(Spot, Spot)> {
    touching_teammates(board, &[(1, -1), (1, 1)])
}

/// Each pair once, in order of column and then row.
fn touching_teammates(board: &Board, directions: &[(isize, isize)]) -> Vec<(Spot, Spot)> {
    let grid = board.grid();
    let pairs = grid.spots().flat_map(|spot| {
        directions.iter().filter_map(move |&direction| Some((spot, grid.offset(spot, direction, 1)?)))
    });
    pairs
        .filter(|&(spot, next)| matches!(grid[spot], Cell::Piece(player) if board.belongs_to_team_of(next, player)))
        .collect()
}

/// How many sequences of `depth` drops there are, unless the meter expires.
pub fn perft(board: &mut Board, depth: usize, meter: &mut Meter) -> Option<u128> {
    match depth {
        0 => return Some(1),
        1 => return Some(board.playable().count() as u128),
        _ if board.is_over() || depth > board.fillable() => return Some(0),
        _ if meter.spend(4) => return None,
        _ => {}
    }
    let mut total = 0;
    for column in 0..board.grid().width() {
        if !board.is_full(column) {
            board.play(column);
            let count = perft(board, depth - 1, meter);
            board.take_back(column);
            total += count?;
        }
    }
    Some(total)
}
