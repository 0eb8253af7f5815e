use super::*;
use crate::isola::eval::{Evaluator, Viewpoint};
use crate::isola::rules::Player;
use crate::isola::rules::start_position;
use crate::isola::tests::Oracle;
use crate::learn::Network;

fn recipe(model: Layout, size: [usize; 3]) -> Recipe<1, HIDDEN, Layout> {
    let boards = boards(&[size], &[]).iter().map(Rules::resized).collect();
    Recipe {
        model,
        boards,
        opening: games::any_opening,
        start: Vec::new(),
        plies: [2.0; 2],
        levelling: 50,
        round_samples: 4000,
        rate: 0.004,
    }
}

/// Random weights, or none, are right about half of the time at best.
#[test]
fn a_short_run_learns_who_wins() {
    let recipe = recipe(Layout::FLAT, [4, 4, 1]);
    let file = recipe.train::<{ Layout::FLAT.rows() }>(4, &mut |_, _| ()).unwrap().to_bytes();
    let network = Network::<HIDDEN, { Layout::FLAT.rows() }>::from_bytes(&file).unwrap();
    let (rules, mut rng, mut oracle) = (&recipe.boards[0], SeededRng::new(9), Oracle::default());
    let evaluator = Learned::with_weights(rules, recipe.model, &network.rows[..]);
    // By who wins: how many were guessed wrongly, and how many rightly.
    let mut counts = [[0; 2]; 2];
    for _ in 0..300 {
        let mut position = start_position(rules, Player(0));
        for _ in 0..7 {
            let turns: Vec<_> = rules.turns(&position).collect();
            position = if turns.is_empty() { position } else { rules.play(&position, rng.pick(&turns)) };
        }
        let Some(step) = rules.steps(&position).first() else { continue };
        let stepped = position.stepped(step);
        let at = Viewpoint { position: &stepped, state: &evaluator.state(&stepped) };
        evaluator.guess_crosses(at, rules.crosses(&stepped), |cross| {
            let wins = !oracle.value(rules, &rules.cross(stepped, cross.square)).0;
            counts[usize::from(wins)][usize::from(if wins { cross.guess > 0 } else { cross.guess < 0 })] += 1;
            false
        });
    }
    assert!(counts.iter().all(|[wrong, right]| 2 * right > 3 * wrong), "{counts:?}");
}

/// `train isola-tiny` solves its board three times, which takes minutes on 5x6.
#[test]
fn the_recipe_for_tiny_boards_learns_nearly_every_result_of_a_small_one() {
    let (rules, mut rng) = (Rules::new(Shape::flat(3, 4), 2, []), SeededRng::new(9));
    let network = exact::train(rules.shape(), 1, &mut |_, _| ()).unwrap();
    assert!(share_guessed_right(&rules, &network.rows[..], &mut rng) > 0.95);
}

#[test]
fn the_embedded_network_knows_who_wins_on_a_tiny_board() {
    let rules = Rules::new(Shape::flat(4, 5), 2, []);
    let share = share_guessed_right(&rules, embedded(rules.shape()), &mut SeededRng::new(9));
    assert!(share > 0.9, "{share}");
}

/// Of the crosses in some games between hand-written evaluations.
fn share_guessed_right(rules: &Rules<1>, weights: &[Row<HIDDEN>], rng: &mut SeededRng) -> f32 {
    let (evaluator, mut counts) = (Learned::with_weights(rules, Layout::TINY, weights), [0.0; 2]);
    for exact::Sample { stepped, wins } in exact::samples(rules, &AnyEvaluator::new(rules, false), 1000, rng).unwrap() {
        let at = Viewpoint { position: &stepped, state: &evaluator.state(&stepped) };
        evaluator.guess_crosses(at, stepped.empty, |cross| {
            counts[usize::from((cross.guess > 0) == wins.contains(cross.square))] += 1.0;
            false
        });
    }
    counts[1] / (counts[0] + counts[1])
}

#[test]
fn exact_labels_agree_with_minimax() {
    let (rules, mut oracle) = (&Rules::new(Shape::flat(3, 4), 2, []), Oracle::default());
    let samples = exact::samples(rules, &AnyEvaluator::new(rules, true), 1000, &mut SeededRng::new(1)).unwrap();
    assert!(samples.len() >= 1000);
    for exact::Sample { stepped, wins } in samples {
        let does_win = |&cross: &_| !oracle.value(rules, &rules.cross(stepped, cross)).0;
        assert_eq!(wins, rules.crosses(&stepped).into_iter().filter(does_win).collect());
    }
}
