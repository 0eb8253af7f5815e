//! Induction against minimax and against itself without symmetries, on regions chosen to reach each of its paths.

use super::*;
use crate::board::Shape;
use crate::isola::rules::{Player, start_position};
use crate::isola::tests::Oracle;
use crate::platform::{MEGABYTE, SeededRng};
use crate::search::Job;

/// An uncrossed board with pieces and `fixed` homes on random squares.
fn scattered(shape: Shape, fixed: usize, rng: &mut SeededRng) -> (Rules<1>, Position<1>) {
    let mut squares: Vec<Square> = shape.all().collect();
    rng.shuffle(&mut squares);
    let rules = Rules::new(shape, 2, squares[..fixed].iter().copied());
    rng.shuffle(&mut squares);
    let mut position = start_position(&rules, Player(0));
    position.pieces[..2].copy_from_slice(&squares[..2]);
    position.empty = squares[2..].iter().copied().collect();
    (rules, position)
}

fn winning_turns(rules: &Rules<1>, position: &Position<1>, cpu: Cpu) -> Vec<Turn> {
    let (plan, job) = (Induction::within(rules, position, usize::MAX).unwrap(), Job::unattended());
    let turns = plan.winning_turns(&mut job.unlimited().meter(), cpu).unwrap();
    assert_eq!(job.nodes(), plan.nodes());
    turns
}

/// Fixed homes make wide sets in a game that minimax can still finish.
#[test]
fn sets_of_every_width_agree_with_minimax() {
    let (mut rng, mut mixed) = (SeededRng::new(1), 0);
    for [width, height] in [[2, 4], [2, 6], [2, 8], [2, 10], [1, 26], [2, 12], [2, 14], [2, 16], [4, 8]] {
        for cpu in Cpu::available() {
            let (rules, mut position) = scattered(Shape::flat(width, height), width * height - 7, &mut rng);
            // With all seven to cross the mover nearly always has the last turn, so vary their number.
            position.empty = rules
                .crosses(&position)
                .into_iter()
                .take(rng.below(2))
                .fold(position.empty, |set, square| set.without(square));
            let mut oracle = Oracle::default();
            let wins = |&turn: &Turn| !oracle.value(&rules, &rules.play(&position, turn)).0;
            let expected: Vec<Turn> = rules.turns(&position).filter(wins).collect();
            assert_eq!(winning_turns(&rules, &position, cpu), expected, "{position:?} with {:?}", rules.fixed());
            mixed += usize::from(width * height > 20 && (1..rules.turns(&position).count()).contains(&expected.len()));
        }
    }
    assert!(mixed > 0, "no wide case had both winning and losing turns");
}

#[test]
fn symmetries_change_no_answer() {
    let (mut rng, job) = (SeededRng::new(2), Job::unattended());
    for ([width, height, depth], symmetries) in [([3, 5, 1], 4), ([4, 4, 1], 8), ([2, 7, 1], 4), ([2, 2, 4], 16)] {
        for round in 0..4 {
            let (mut rules, mut position) = scattered(Shape { width, height, depth }, 0, &mut rng);
            if round == 0 {
                assert_eq!(Region::of(&rules, &position).unwrap().symmetries.len(), symmetries);
            } else if round == 1 {
                rules = Rules::new(rules.shape(), 2, [0, rules.shape().opposite(0)]);
            } else if round == 2 && depth == 1 {
                // Two more rows: a crossed one, and one of spares.
                rules = Rules::new(Shape::flat(width, height + 2), 2, []);
                position.empty = position.empty.with(rules.shape().opposite(0));
            }
            let mut plain = Induction::within(&rules, &position, usize::MAX).unwrap();
            plain.region.symmetries.truncate(1);
            let expected = plain.winning_turns(&mut job.unlimited().meter(), Cpu::best()).unwrap();
            assert_eq!(winning_turns(&rules, &position, Cpu::best()), expected, "{} {position:?}", rules.shape());
        }
    }
}

#[test]
fn two_threads_prove_the_start_of_4x6_lost_in_the_memory_planned() {
    let (rules, job) = (Rules::<1>::new(Shape::flat(4, 6), 2, []), Job::unattended());
    let plan = Induction::within(&rules, &start_position(&rules, Player(0)), 64 * MEGABYTE).unwrap().with_threads(2);
    let (duels, mut peak) = (plan.turns.iter().map(|&(_, duel)| duel).collect(), 0);
    let lost = plan.sweep(duels, &mut job.unlimited().meter(), Cpu::best(), &mut |held| peak = held.max(peak));
    assert_eq!(lost, Some(vec![false; 5 * 22]));
    assert!((plan.bytes() / 2..=plan.bytes()).contains(&(peak as u64)), "{peak} of {}", plan.bytes());
}
