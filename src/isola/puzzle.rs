//! Finds positions in which exactly one turn wins.

use super::game::{Cell, Game, Setup, Squares};
use super::proof::Induction;
use super::rules::{Player, Turn};
use crate::board::Square;
use crate::error::Result;
use crate::platform::{Cpu, MEGABYTE, SeededRng};
use crate::search::Budget;

/// How many squares are uncrossed at each difficulty, those of the pieces included.
const SQUARES: [usize; 5] = [8, 11, 14, 17, 19];
const TRIES: usize = 400;
/// Enough for induction over the most squares.
const BYTES: usize = 32 * MEGABYTE;

/// A position and its one winning turn, on the board of `like` if that has two players and room for
/// one, and else on the standard board. `difficulty` is from 1 to 5. `None` if the budget ran out.
pub fn find(like: &Game, difficulty: usize, rng: &mut SeededRng, budget: Budget) -> Result<Option<(Game, Turn)>> {
    let squares = SQUARES[difficulty.clamp(1, SQUARES.len()) - 1];
    let suits = like.rules().players == 2 && like.shape().squares() >= squares;
    let (standard, mut meter) = (Game::standard(), budget.meter());
    for board in suits.then_some(like).into_iter().chain([&standard]) {
        for _ in 0..TRIES {
            let game = board.set_up(&scatter(board, squares, rng))?;
            // With one step there is little to find.
            if game.rules().steps(game.position()).count() < 2 {
                continue;
            }
            let Some(plan) = Induction::within(game.rules(), game.position(), BYTES) else { continue };
            match plan.winning_turns(&mut meter, Cpu::best()).as_deref() {
                None => return Ok(None),
                Some(&[turn]) if difficulty == 1 || !is_obvious(&game, turn) => return Ok(Some((game, turn))),
                Some(_) => {}
            }
        }
    }
    Ok(None)
}

/// Whether a turn ends the game.
fn is_obvious(game: &Game, turn: Turn) -> bool {
    !game.rules().steps(&game.rules().play(game.position(), turn)).any()
}

/// Two pieces in a connected region of `squares`. The rest of the board is crossed, but for its fixed homes.
fn scatter(board: &Game, squares: usize, rng: &mut SeededRng) -> Setup {
    let (shape, rules) = (board.shape(), board.rules());
    let mut region = vec![rng.below(shape.squares()) as Square];
    while region.len() < squares {
        let inside: Squares = region.iter().copied().collect();
        region.push(rng.pick(&(rules.geometry.spread(inside) & !inside).into_iter().collect::<Vec<_>>()));
    }
    rng.shuffle(&mut region);
    let fixed: Vec<Square> = if board.has_fixed_homes() { rules.fixed().into_iter().collect() } else { Vec::new() };
    let mut cells = vec![Cell::Crossed; shape.squares()];
    for &square in region.iter().chain(&fixed) {
        cells[usize::from(square)] = Cell::Empty;
    }
    for seat in 0..2 {
        cells[usize::from(region[usize::from(seat)])] = Cell::Piece(Player(seat));
    }
    Setup { shape, cells, mover: Player(0), out: Vec::new(), fixed, style: rules.style, seats: 2 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Shape;
    use crate::isola::tests::Oracle;
    use crate::search::Job;

    #[test]
    fn minimax_finds_the_one_winning_turn_and_no_other() {
        let job = Job::unattended();
        // The size, the players, whether homes are fixed, the difficulty, and whether the board suits.
        for ([width, height, depth], players, fixed, difficulty, suits) in [
            ([7, 7, 1], 2, false, 2, true),
            ([4, 5, 1], 2, true, 1, true),
            ([3, 3, 3], 2, false, 1, true),
            ([2, 3, 1], 2, false, 1, false),
            ([8, 8, 1], 3, false, 1, false),
        ] {
            let like = Game::standard().restarted(Shape { width, height, depth }, players, Player(0), fixed).unwrap();
            for seed in 0..3 {
                let find = || find(&like, difficulty, &mut SeededRng::new(seed), job.unlimited()).unwrap().unwrap();
                let (game, turn) = find();
                assert_eq!((game.position(), game.shape() == like.shape()), (find().0.position(), suits));
                let (rules, position, mut oracle) =
                    (game.rules().resized(), game.position().resized(), Oracle::default());
                let wins = |&turn: &Turn| !oracle.value(&rules, &rules.play(&position, turn)).0;
                assert_eq!(rules.turns(&position).filter(wins).collect::<Vec<_>>(), [turn]);
            }
        }
    }
}
