//! How soon a duel can be forced to end, by trying every move.

use super::results::Status;
use super::rules::Position;

const MAX_POSITIONS: usize = 10_000;

/// [`Position::ends_within`], where there are few enough moves. `wins_at_once` tries the last one quickly.
pub fn ends_within<P: Position>(position: &P, plies: usize, wins_at_once: fn(&P) -> bool) -> Option<bool> {
    let least = position.legal_moves().len().checked_pow(plies as u32 / 2);
    least
        .filter(|&least| least < MAX_POSITIONS)
        .and_then(|_| ends(position, plies, wins_at_once, &mut MAX_POSITIONS.clone()))
}

fn ends<P: Position>(position: &P, plies: usize, wins_at_once: fn(&P) -> bool, left: &mut usize) -> Option<bool> {
    *left = left.checked_sub(1)?;
    let is_attacker = plies % 2 == 1;
    match position.standing() {
        Status::Turn(_) if plies == 1 => return Some(wins_at_once(position)),
        Status::Turn(_) if plies > 1 => {}
        standing => return Some(matches!(standing, Status::Winner(_)) && !is_attacker),
    }
    for legal in position.legal_moves() {
        if ends(&position.after(legal), plies - 1, wins_at_once, left)? == is_attacker {
            return Some(is_attacker);
        }
    }
    Some(!is_attacker)
}
