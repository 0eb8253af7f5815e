use super::*;
use crate::board::Shape;
use crate::isola::rules::{Player, start_position};
use crate::isola::tests::random_game;
use crate::platform::{MEGABYTE, SeededRng};
use crate::search::{Job, MAX_DEPTH};

fn sample<const N: usize>(
    rules: &Rules<N>,
    position: &Position<N>,
    nodes: u64,
    lines: usize,
    only: &[Turn],
) -> Vec<SampledLine> {
    let job = Job::unattended();
    let (budget, depth) = (job.unlimited().with_nodes(nodes), MAX_DEPTH);
    let params =
        SearchParams { budget, soft_budget: budget, depth, lines, only, threads: 1, proofs: true, report: &|_| () };
    choose(rules, position, &params, MEGABYTE)
}

#[test]
fn lines_are_legal_distinct_ranked_and_repeatable() {
    let (mut rng, mut mates) = (SeededRng::new(1), 0);
    for round in 0..400 {
        let game = random_game(&mut rng, [5, 5, 2], 8, if round % 2 == 0 { 4 } else { 50 });
        let (rules, position) = (game.rules().resized::<1>(), game.position().resized());
        if position.is_duel() {
            continue;
        }
        let legal: Vec<Turn> = rules.turns(&position).collect();
        let only: Vec<Turn> = legal.iter().copied().filter(|_| round % 3 == 0 && rng.percent(30)).collect();
        let allowed = if only.is_empty() { &legal } else { &only };
        let (nodes, count) = (rng.pick(&[0, 100, 3000]), rng.pick(&[1, 1, 3, 500]));
        let lines = sample(&rules, &position, nodes, count, &only);
        assert_eq!(format!("{lines:?}"), format!("{:?}", sample(&rules, &position, nodes, count, &only)));
        assert_eq!(lines.len(), count.min(allowed.len()));
        assert!(lines.is_sorted_by_key(|(_, chances)| -chances[position.mover.index()]));
        let wins = |turn: Turn| rules.status(&rules.play(&position, turn)) == Status::Winner(position.mover);
        assert_eq!(wins(lines[0].0.moves[0]), allowed.iter().any(|&turn| wins(turn)));
        for (rank, (line, chances)) in lines.iter().enumerate() {
            let first = line.moves[0];
            assert!(allowed.contains(&first) && lines[..rank].iter().all(|(other, _)| other.moves[0] != first));
            assert_eq!(matches!(line.verdict, Verdict::Mate(_)), wins(first));
            mates += usize::from(wins(first));
            assert!((chances.iter().sum::<f32>() - 1.0).abs() < 1e-4);
            assert!(game.out().all(|player| chances[player.index()] == 0.0));
            let end = line.moves.iter().fold(position, |before, &turn| {
                assert!(rules.turns(&before).any(|legal| legal == turn));
                rules.play(&before, turn)
            });
            assert!(line.moves.len() > 1 || !rules.steps(&end).any());
        }
    }
    assert!(mates > 10);
}

#[test]
fn more_nodes_win_more_than_an_equal_share() {
    let rules = Rules::<1>::new(Shape::flat(6, 6), 3, []);
    let wins = |round: &u8| {
        let (mut rng, strong) = (SeededRng::new((round / 3).into()), Player(round % 3));
        let mut position = start_position(&rules, Player(0));
        for _ in 0..3 {
            position = rules.play(&position, rng.pick(&rules.turns(&position).collect::<Vec<_>>()));
        }
        while let Status::Turn(mover) = rules.status(&position) {
            let lines = sample(&rules, &position, if mover == strong { 10_000 } else { 100 }, 1, &[]);
            position = rules.play(&position, lines[0].0.moves[0]);
        }
        rules.status(&position) == Status::Winner(strong)
    };
    assert!((0..60).filter(wins).count() > 30);
}
