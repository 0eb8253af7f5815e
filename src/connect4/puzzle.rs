//! Positions in which exactly one column wins, found by walking back from the end of random games.

use std::ops::RangeInclusive;

use super::board::Board;
use super::game::Game;
use super::playout::{has_win, is_safe, playout};
use super::solver::{Bounds, STRONG, Solver, win_with};
use crate::error::{Result, in_range};
use crate::platform::{MEGABYTE, SeededRng};
use crate::search::Budget;

/// For each difficulty, how many of the winner's drops the win takes against the best defence.
const DISTANCES: [RangeInclusive<i32>; 5] = [1..=2, 3..=4, 5..=6, 7..=9, 10..=i32::MAX];
const GAMES: usize = 3000;
const NODES_A_POSITION: u64 = 150_000;
const NODES_IN_ALL: u64 = 100_000_000;
const TABLE_BYTES: usize = 4 * MEGABYTE;

/// A puzzle with the size, walls and rules of `like` if the solver takes them: its start, its drops and its winning column.
/// `None` if the board seems to have none of that difficulty, or the budget ends.
pub fn find(
    like: &Game,
    difficulty: usize,
    rng: &mut SeededRng,
    budget: Budget,
) -> Result<Option<(Game, Vec<usize>, usize)>> {
    let distances = &DISTANCES[in_range("the difficulty", difficulty as u64, 1..=DISTANCES.len())? - 1];
    let start = if Solver::check(like.board()).is_ok() { like.emptied() } else { Game::standard() };
    // A table of its own makes the puzzle depend on the seed alone.
    let (solver, budget) = (Solver::new(start.board(), TABLE_BYTES)?, budget.with_nodes(NODES_IN_ALL));
    for _ in 0..GAMES {
        if budget.is_spent() {
            break;
        }
        let mut drops = playout(start.board(), start.board().fillable(), rng);
        let mut board = drops.iter().fold(start.board().clone(), |board, &column| board.after(column));
        while let Some(&last) = drops.last() {
            let allowance = budget.with_nodes(NODES_A_POSITION);
            if let Some(column) = only_win(&solver, &board, distances, allowance) {
                return Ok(Some((start, drops, column)));
            }
            // Earlier positions are harder still.
            if allowance.is_spent() {
                break;
            }
            board.take_back(last);
            drops.pop();
        }
    }
    Ok(None)
}

/// The winning column, if it is proved that there is one alone and that its win is at one of `distances`.
fn only_win(solver: &Solver, board: &Board, distances: &RangeInclusive<i32>, budget: Budget) -> Option<usize> {
    let left = board.fillable() as i32;
    let score_at = |distance: i32| win_with(left) - (distance - 1);
    let (quickest, slowest) = (score_at(*distances.start()), score_at(*distances.end()).max(1));
    let mut scratch = board.clone();
    // Where only one drop does not lose at once, there is nothing to find.
    let is_forced = !has_win(board) && board.playable().filter(|&column| is_safe(&mut scratch, column)).count() < 2;
    if quickest < slowest || is_forced || board.playable().count() < 2 {
        return None;
    }
    let reaches = |score| Bounds { low: score - 1, high: score };
    if solver.solve(board, reaches(slowest), budget).low < slowest
        || solver.solve(board, STRONG, budget).high > quickest
    {
        return None;
    }
    let mut winner = None;
    for column in board.playable() {
        let bounds = solver.solve_column(board, column, reaches(1), budget);
        if bounds.high >= 1 && (bounds.low < 1 || winner.replace(column).is_some()) {
            return None;
        }
    }
    winner
}
