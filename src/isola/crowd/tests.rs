use super::judge::{JUDGE, Judge};
use super::playout::{EXPECTED, Playout};
use super::*;
use crate::board::Shape;
use crate::isola::forced::Question;
use crate::isola::rules::{Player, Status, start_position};
use crate::isola::tests::{random_game_of, styles};
use crate::platform::{MEGABYTE, SeededRng};
use crate::search::crowd::Noise;
use crate::search::crowd::tests::{Ask, sums_to_one};
use crate::search::{Job, Verdict};

#[test]
fn lines_are_legal_and_repeatable_in_every_style_and_only_a_proof_gives_a_result() {
    let (mut rng, mut mates, job) = (SeededRng::new(1), [0; 2], Job::unattended());
    for (style, round) in styles().cycle().zip(0..900) {
        let game = random_game_of(style, &mut rng, [5, 5, 2], 6, if round % 5 < 3 { 4 } else { 50 });
        let (rules, position) = (game.rules().resized::<1>(), game.position().resized());
        if position.is_duel() {
            continue;
        }
        let legal: Vec<Turn> = rules.turns(&position).collect();
        let search = |ask: &Ask<Turn>| ask.run(|params| Sampler::default().choose(&rules, &position, params, MEGABYTE));
        let ask = Ask::random(&legal, &mut rng);
        let lines = search(&ask);
        ask.check(&legal, &lines, search);
        let wins = |turn: &Turn| rules.status(&rules.play(&position, *turn)) == Status::Winner(position.mover);
        let allowed = if ask.only.is_empty() { &legal } else { &ask.only };
        assert!(!ask.only.is_empty() || wins(&lines[0].0.moves[0]) == allowed.iter().any(wins), "{game:?} {lines:?}");
        for (line, chances) in lines {
            assert!(sums_to_one(&chances) && game.out().all(|player| chances[player.index()] == 0.0));
            let end = line.moves.iter().fold(position, |before, &turn| {
                assert!(rules.turns(&before).any(|legal| legal == turn));
                rules.play(&before, turn)
            });
            assert!(line.moves.len() > 1 || !rules.steps(&end).any());
            assert_eq!(line.verdict == Verdict::Mate(1), wins(&line.moves[0]));
            if let Verdict::Mate(turns) = line.verdict {
                let question = Question { rules: &rules, hero: position.mover, helped: false };
                let next = rules.play(&position, line.moves[0]);
                assert_eq!(question.can_win(&next, 1, &mut job.unlimited().meter()), Some(turns > 0));
                assert_eq!(rules.status(&end) == Status::Winner(position.mover), turns > 0);
                mates[usize::from(turns > 0)] += 1;
            }
        }
    }
    assert!(mates.iter().all(|&count| count > 10), "{mates:?}");
}

#[test]
fn the_search_wins_most_games_alone_against_greedy_turns() {
    let rules = &Rules::<1>::new(Shape::flat(6, 6), 3, []);
    let wins = |round: &u8| {
        let (mut sampler, searcher) = (Sampler::default(), Player(round % 3));
        let mut playout = Playout { rules, noise: &mut Noise(u64::from(*round) << 32), blur: EXPECTED };
        let mut position = start_position(rules, Player(0));
        while let Some(mut turn) = playout.turn(&position) {
            if position.mover == searcher {
                turn = Ask::nodes(5000).run(|params| sampler.choose(rules, &position, params, MEGABYTE))[0].0.moves[0];
            }
            position = rules.play(&position, turn);
        }
        rules.status(&position) == Status::Winner(searcher)
    };
    assert!((0..45).filter(wins).count() > 24);
}

#[test]
fn a_trained_judge_prefers_room() {
    let rules = Rules::<1>::new(Shape::flat(7, 7), 3, []);
    let mut position = start_position(&rules, Player(0));
    let hemmed = rules.exits(&position, Player(1));
    position.empty = (position.empty & !hemmed).with(hemmed.first().unwrap());
    for judge in [&*JUDGE, &Judge::from_bytes(&train::train(4, &|_| ()).unwrap()).unwrap()] {
        let chances = judge::chances(judge, &rules, &position);
        assert!(sums_to_one(&chances) && 2.0 * chances[1] < chances[0].min(chances[2]), "{chances:?}");
    }
}
