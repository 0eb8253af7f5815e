//! The networks' quick guesses against the plain sums that training sees.

use super::*;
use crate::isola::rules::Rules;
use crate::isola::tests::random_game;
use crate::learn::Row;
use crate::platform::SeededRng;

fn check<const WIDTH: usize>(
    network: &AnyEvaluator<2>,
    weights: &[Row<WIDTH>],
    rules: &Rules<2>,
    position: Position<2>,
) {
    let plain = |position: &Position<2>, has_stepped| {
        let mut views = Views::default();
        network.write_views(position, has_stepped, &mut views);
        let [own, other] = views.map(|(rows, head)| {
            let mut sum = Row::ZERO;
            rows.iter().for_each(|&row| sum.add(&weights[usize::from(row)]));
            sum.output_with(&Row::ZERO, &weights[head])
        });
        to_score(own, other)
    };
    let (state, memo) = (network.state(&position), Memo::default());
    for cpu in Cpu::available() {
        let guesses = |position: &Position<2>, state: &State, has_stepped, squares| {
            let (at, mut found) = (Viewpoint { position, state }, Vec::new());
            network.push_guesses((cpu, &memo), at, has_stepped, (squares, Score::MAX), &mut found);
            found
        };
        for step in guesses(&position, &state, false, rules.steps(&position)) {
            let stepped = position.stepped(step.square);
            assert_eq!(step.guess, plain(&stepped, true));
            for cross in guesses(&stepped, &network.after_step(&memo, &state, &stepped), true, rules.crosses(&stepped))
            {
                assert_eq!(cross.guess, -plain(&rules.cross(stepped, cross.square), false));
            }
        }
    }
}

#[test]
fn a_guess_is_the_plain_sum_of_the_rows_that_training_sees() {
    let mut rng = SeededRng::new(1);
    for round in 0..64 {
        let game = random_game(&mut rng, [[7, 7, 1], [11, 11, 1], [6, 7, 3], [6, 5, 1]][round % 4], 2, 10 + 2 * round);
        let (rules, position) = (&game.rules().resized(), game.position().resized());
        match game.shape().depth {
            1 => check(&AnyEvaluator::new(rules, true), network::embedded(game.shape()), rules, position),
            _ => check(&AnyEvaluator::new(rules, true), &counts::EMBEDDED.rows[..], rules, position),
        }
    }
}
