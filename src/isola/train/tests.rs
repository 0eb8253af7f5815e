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

/// `train isola-tiny` solves its board twice, which takes minutes on 5x6.
#[test]
fn the_recipe_for_tiny_boards_runs_to_the_end_and_its_loss_falls() {
    let mut losses = Vec::new();
    let file = tiny_on(Shape::flat(3, 4), 2, &mut |_, loss| losses.push(loss)).unwrap();
    assert!(Network::<HIDDEN, { Layout::TINY.rows() }>::from_bytes(&file).is_ok());
    assert!(matches!(losses[..], [first, second] if second < first), "{losses:?}");
}

#[test]
fn exact_labels_agree_with_minimax() {
    let (recipe, mut samples, mut oracle) = (recipe(Layout::TINY, [3, 4, 1]), Samples::new(), Oracle::default());
    let rules = &recipe.boards[0];
    recipe.play(
        0,
        &AnyEvaluator::new(rules, true),
        &Memory::new(MEGABYTE).unwrap(),
        PLY,
        &mut samples,
        &mut SeededRng::new(1),
    );
    exact::relabel(rules, &mut samples).unwrap();
    for (_, Sample { position, has_stepped, value }) in samples {
        let wins = match has_stepped {
            true => {
                rules.crosses(&position).into_iter().any(|cross| !oracle.value(rules, &rules.cross(position, cross)).0)
            }
            false => oracle.value(rules, &position).0,
        };
        assert_eq!(value > 0.0, wins);
    }
}
