//! Plays the games that a network learns from, and labels their positions.

use crate::board::Square;
use crate::isola::rules::{Player, Position, Rules, start_position};
use crate::isola::search::tree::{PLY, Tree};
use crate::platform::SeededRng;
use crate::search::{DECIDED, WIN};

/// How much of a label comes from later plies rather than from its own search.
const LOOK_AHEAD: f32 = 0.6;
/// Each ply pulls a label towards even, so that quick wins score higher. Proofs rely on that order.
const DISCOUNT: f32 = 0.994;
/// How far chance may shift a guess, in picking the most even move.
const BLUR: usize = 60;

#[derive(Clone, Copy)]
pub struct Sample<const N: usize> {
    pub position: Position<N>,
    pub has_stepped: bool,
    /// The mover's expected result, from -1 to 1.
    pub value: f32,
}

pub fn expected_result(logit: f32) -> f32 {
    2.0 / (1.0 + (-logit).exp()) - 1.0
}

/// Up to `levelling` percent of the plies keep the game even. A search is decided in even positions, which
/// good play alone soon leaves behind.
pub fn play_game<const N: usize>(
    tree: &mut Tree<N>,
    opening: Position<N>,
    depth: i32,
    levelling: usize,
    rng: &mut SeededRng,
) -> Vec<Sample<N>> {
    let mut node = tree.root(opening);
    let mut game = Vec::new();
    let mut was_best = Vec::new();
    let exploration = rng.pick(&[4, 8, 8, 20]);
    let levelling = if levelling > 0 { rng.below(levelling) } else { 0 };
    while tree.legal(&node).any() {
        node.ply = 0;
        let (score, best) = tree.search(&node, depth, -WIN, WIN);
        let value = match score.abs() > DECIDED {
            true => score.signum() as f32 * DISCOUNT.powi(WIN - score.abs()),
            false => expected_result(score as f32 / 100.0) * DISCOUNT.powi(depth / PLY),
        };
        game.push(Sample { position: node.position, has_stepped: node.left.is_some(), value });
        // The search asks about bad moves too, so the network must have seen some.
        let square = if rng.percent(if game.len() <= 6 { 30 } else { exploration }) {
            let likely =
                node.left.filter(|_| rng.percent(70)).map(|left| tree.likely_crosses(&node.position, left, PLY * 2));
            rng.pick(&likely.unwrap_or(tree.legal(&node)).into_iter().collect::<Vec<Square>>())
        } else if levelling > 0 && rng.percent(levelling) {
            let guesses = tree.guesses(&node, tree.legal(&node));
            let evenest =
                guesses.iter().min_by_key(|candidate| candidate.guess.unsigned_abs() as usize + rng.below(BLUR));
            evenest.map_or(best, |candidate| candidate.square)
        } else {
            best
        };
        was_best.push(square == best);
        node = tree.child(&node, square);
    }
    game.push(Sample { position: node.position, has_stepped: false, value: -1.0 });
    for ply in (0..was_best.len()).rev().filter(|&ply| was_best[ply]) {
        let next = DISCOUNT * if game[ply].has_stepped { -game[ply + 1].value } else { game[ply + 1].value };
        game[ply].value += LOOK_AHEAD * (next - game[ply].value);
    }
    game
}

/// On 7x7: mostly the usual start; else a smaller board inside a crossed border, or scattered pieces and crosses.
pub fn small_opening(rules: &Rules<1>, rng: &mut SeededRng) -> Position<1> {
    let (shape, mut position) = (rules.shape(), start_position(rules, Player(0)));
    if rng.percent(65) {
        return position;
    }
    let mut squares: Vec<Square> = shape.all().collect();
    if rng.percent(60) {
        let [width, height] = [(); 2].map(|()| rng.pick(&[4, 5, 5, 6, 6, 6, 7]));
        let inside = |at: usize, side: usize| ((7 - side) / 2..(7 - side) / 2 + side).contains(&at);
        squares.retain(|&square| {
            inside(shape.coordinates(square)[0], width) && inside(shape.coordinates(square)[1], height)
        });
    }
    rng.shuffle(&mut squares);
    let crosses = rng.below(squares.len() / 3).saturating_sub(rng.below(6));
    position.pieces[..2].copy_from_slice(&squares[..2]);
    position.empty = squares[2 + crosses..].iter().copied().collect();
    position
}

/// The usual start, or scattered pieces and crosses. A 3-D game is long and is decided late, so most start late.
pub fn any_opening<const N: usize>(rules: &Rules<N>, rng: &mut SeededRng) -> Position<N> {
    let mut position = start_position(rules, Player(0));
    let (from_start, most_crossed) = if rules.shape().depth > 1 { (30, 65) } else { (65, 25) };
    if rng.percent(from_start) {
        return position;
    }
    let mut squares: Vec<Square> = rules.crossable.into_iter().collect();
    rng.shuffle(&mut squares);
    let crosses = rng.below(squares.len() * most_crossed / 100);
    position.pieces[..2].copy_from_slice(&squares[..2]);
    position.empty = rules.fixed() | squares[2 + crosses..].iter().copied().collect();
    position
}
