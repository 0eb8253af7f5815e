//! The networks' quick guesses against the plain sums that training sees.

use super::*;
use crate::isola::rules::Rules;
use crate::isola::tests::random_game;
use crate::learn::Row;
use crate::platform::SeededRng;

fn check<const WIDTH: usize>(
    network: &impl Trainable<2>,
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
    let (hero, state, memo) = (position.mover, network.state(&position), Default::default());
    network.guess_steps(
        &memo,
        Viewpoint { position: &position, state: &state, hero },
        rules.steps(&position),
        |step| {
            let stepped = position.stepped(step.square);
            assert_eq!(step.guess, plain(&stepped, true));
            let at = Viewpoint { position: &stepped, state: &network.after_step(&memo, &state, &stepped), hero };
            network.guess_crosses(at, rules.crosses(&stepped), |cross| {
                assert_eq!(cross.guess, -plain(&rules.cross(stepped, cross.square), false));
                false
            });
            false
        },
    );
}

#[test]
fn a_guess_is_the_plain_sum_of_the_rows_that_training_sees() {
    let mut rng = SeededRng::new(1);
    for round in 0..64 {
        let game = random_game(&mut rng, [[7, 7, 1], [11, 11, 1], [6, 7, 3], [6, 5, 1]][round % 4], 2, 10 + 2 * round);
        let (rules, position) = (&game.rules().resized(), game.position().resized());
        match game.shape().depth {
            1 => check(&Learned::new(rules), network::embedded(game.shape()), rules, position),
            _ => check(&Counted::new(rules), &counts::EMBEDDED.rows[..], rules, position),
        }
    }
}
