//! Finds positions in which exactly one turn wins.

use super::game::{Cell, Game, Setup, Squares};
use super::proof::Induction;
use super::rules::{Cross, Player, Style, Turn};
use super::searcher::{Outcome, Searcher};
use crate::board::{Shape, Square, Step};
use crate::error::Result;
use crate::platform::{Cpu, MEGABYTE, SeededRng};
use crate::search::Budget;

const TRIES: usize = 400;
/// Enough for induction over the most squares.
const BYTES: usize = 32 * MEGABYTE;
/// Where induction does not apply, the prover tries each turn.
const PROVER_TRIES: usize = 4000;
const PROVER_BYTES: usize = 8 * MEGABYTE;

/// How many squares are uncrossed at each difficulty, those of the pieces included.
fn squares(style: Style) -> [usize; 5] {
    match (style.cross, style.step) {
        (Cross::Any, Step::Queen) => [7, 8, 9, 10, 11],
        (Cross::Trail, Step::Knight) => [10, 15, 20, 26, 32],
        _ => [8, 11, 14, 17, 19],
    }
}

/// A position and its one winning turn, on the board of `like` if that has two players and room for
/// one, and else on 7x7 with the same rules. `difficulty` is from 1 to 5. `None` if the budget ran out.
pub fn find(like: &Game, difficulty: usize, rng: &mut SeededRng, budget: Budget) -> Result<Option<(Game, Turn)>> {
    let style = like.rules().style;
    let squares = squares(style)[difficulty.clamp(1, 5) - 1];
    let suits = like.rules().players == 2 && like.shape().squares() >= squares;
    let (standard, mut meter) = (like.restarted(Shape::flat(7, 7), 2, Player(0), false)?, budget.meter());
    for board in suits.then_some(like).into_iter().chain([&standard]) {
        let is_isola = (style.step, style.cross) == (Step::King, Cross::Any);
        let mut searcher = (!is_isola).then(|| Searcher::new(board, PROVER_BYTES, false)).transpose()?;
        for _ in 0..if is_isola { TRIES } else { PROVER_TRIES } {
            let Some(setup) = scatter(board, squares, rng) else { continue };
            let game = board.set_up(&setup)?;
            // With one step there is little to find.
            if game.rules().steps(game.position()).count() < 2 {
                continue;
            }
            let wins = match &mut searcher {
                Some(searcher) => two_wins(&game, searcher, budget),
                None => match Induction::within(game.rules(), game.position(), BYTES) {
                    Some(plan) => plan.winning_turns(&mut meter, Cpu::best()),
                    None => continue,
                },
            };
            match wins.as_deref() {
                None => return Ok(None),
                Some(&[turn]) if difficulty == 1 || !is_obvious(&game, turn) => return Ok(Some((game, turn))),
                Some(_) => {}
            }
        }
    }
    Ok(None)
}

/// The winning turns, as far as the second. `None` if the budget ran out.
fn two_wins(game: &Game, searcher: &mut Searcher, budget: Budget) -> Option<Vec<Turn>> {
    let mut wins = Vec::new();
    for turn in game.rules().turns(game.position()) {
        let mut next = game.clone();
        next.play(turn);
        match if is_obvious(game, turn) { Outcome::Loss } else { searcher.solve(&next, budget, 1) } {
            Outcome::Unknown => return None,
            Outcome::Loss => wins.push(turn),
            Outcome::Win(_) => {}
        }
        if wins.len() == 2 {
            break;
        }
    }
    (!budget.is_spent()).then_some(wins)
}

/// Whether a turn ends the game.
fn is_obvious(game: &Game, turn: Turn) -> bool {
    !game.rules().steps(&game.rules().play(game.position(), turn)).any()
}

/// Two pieces in a connected region of `squares`. The rest of the board is crossed, but for its fixed homes.
/// `None` if the region cannot grow that large.
fn scatter(board: &Game, squares: usize, rng: &mut SeededRng) -> Option<Setup> {
    let (shape, rules) = (board.shape(), board.rules());
    let mut region = vec![rng.below(shape.squares()) as Square];
    while region.len() < squares {
        let inside: Squares = region.iter().copied().collect();
        let outside = rules.geometry.all & !inside;
        let border = match rules.style.step {
            Step::Knight => rules.moves.around(inside, outside),
            _ => rules.geometry.spread(inside) & outside,
        };
        region.push(border.any().then(|| rng.pick(&border.into_iter().collect::<Vec<_>>()))?);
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
    Some(Setup { shape, cells, mover: Player(0), out: Vec::new(), fixed, style: rules.style, seats: 2 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::isola::tests::{Oracle, styles};
    use crate::search::Job;

    #[test]
    fn minimax_finds_the_one_winning_turn_and_no_other() {
        // The size, the players, whether homes are fixed, the difficulty, and whether the board suits.
        for ([width, height, depth], players, fixed, difficulty, suits) in [
            ([7, 7, 1], 2, false, 2, true),
            ([4, 5, 1], 2, true, 1, true),
            ([3, 3, 3], 2, false, 1, true),
            ([2, 3, 1], 2, false, 1, false),
            ([8, 8, 1], 3, false, 1, false),
        ] {
            let like = Game::standard().restarted(Shape { width, height, depth }, players, Player(0), fixed).unwrap();
            (0..3).for_each(|seed| check(&like, difficulty, seed, suits));
        }
    }

    #[test]
    fn a_puzzle_keeps_the_rules_of_its_game() {
        for style in styles() {
            for players in [2, 3] {
                let like = Game::standard().restarted_as(style, Shape::flat(6, 6), players, Player(0), false).unwrap();
                check(&like, 1, players, players == 2);
            }
        }
    }

    fn check(like: &Game, difficulty: usize, seed: u64, suits: bool) {
        let job = Job::unattended();
        let find = || find(like, difficulty, &mut SeededRng::new(seed), job.unlimited()).unwrap().unwrap();
        let (game, turn) = find();
        assert_eq!((game.position(), game.shape() == like.shape()), (find().0.position(), suits));
        assert_eq!(game.rules().style, like.rules().style);
        let (rules, position, mut oracle) = (game.rules().resized(), game.position().resized(), Oracle::default());
        let wins = |&turn: &Turn| !oracle.value(&rules, &rules.play(&position, turn)).0;
        assert_eq!(rules.turns(&position).filter(wins).collect::<Vec<_>>(), [turn]);
    }
}
