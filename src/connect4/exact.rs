//! What the solver and the books share: exact scores, and the boards that can have them.

use super::board::Board;
use crate::error::{Result, refuse};

/// 0 for a draw, else half the empty cells before the winning drop, rounded up; negative for a loss.
pub type ExactScore = i32;

/// The score of a win made when `left` cells are empty.
#[inline(always)]
pub fn win_with(left: i32) -> ExactScore {
    (left + 1).max(0) / 2
}

/// Says why `board` is beyond the solver, if it is.
pub fn check_solvable(board: &Board) -> Result<()> {
    let (width, height) = (board.grid().width(), board.grid().height());
    if !board.rules().is_duel() {
        refuse!(Limit, "the solver takes two players on opposite sides");
    }
    if width * (height + 1) > 128 {
        refuse!(Limit, "the solver takes boards with width x (height + 1) up to 128, and {width}x{height} is larger");
    }
    Ok(())
}
