//! Every line that the search reports, and the turn that it plays, against plain minimax.

use std::cell::RefCell;

use crate::isola::rules::Status;
use crate::isola::tests::{Oracle, random_game};
use crate::isola::{Game, Searcher, Turn, fen};
use crate::platform::{MEGABYTE, SeededRng};
use crate::search::{Job, Report, ScoredLine, SearchParams, Verdict};

#[derive(Clone, Debug)]
struct Ask {
    nodes: u64,
    lines: usize,
    only: Vec<Turn>,
    threads: usize,
    proofs: bool,
    /// Without memory to spare there is no induction.
    spare_bytes: usize,
}

impl Ask {
    fn random(game: &Game, rng: &mut SeededRng) -> Self {
        let restricted = rng.percent(35);
        Self {
            nodes: rng.pick(&[0, 100, 500, 3000, 20_000]),
            lines: rng.pick(&[1, 1, 3, 50]),
            only: game.rules().turns(game.position()).filter(|_| restricted && rng.percent(30)).collect(),
            threads: rng.pick(&[1, 1, 1, 2]),
            proofs: rng.percent(75),
            spare_bytes: rng.pick(&[0, 16 * MEGABYTE]),
        }
    }

    /// The final lines, and every report on the way.
    fn run(&self, game: &Game) -> (Vec<ScoredLine<Turn>>, Vec<Report<Turn>>) {
        let (job, reports) = (Job::unattended(), RefCell::new(Vec::new()));
        let (budget, report) = (job.unlimited().with_nodes(self.nodes), &|line| reports.borrow_mut().push(line));
        let Self { lines, threads, proofs, ref only, .. } = *self;
        let params = SearchParams { budget, soft_budget: budget, depth: 30, lines, only, threads, proofs, report };
        let lines = Searcher::new(game, MEGABYTE, true).unwrap().choose(game, &params, self.spare_bytes);
        (lines, reports.into_inner())
    }
}

/// The mover's own turns until the end, with best play after `turn`. Negative for a loss.
fn true_mate(oracle: &mut Oracle, game: &Game, turn: Turn) -> i32 {
    let rules = game.rules().resized::<1>();
    let (rival_wins, turns) = oracle.value(&rules, &rules.play(&game.position().resized(), turn));
    (turns / 2 + 1) * if rival_wins { -1 } else { 1 }
}

fn status_after(game: &Game, line: &[Turn]) -> Status {
    let rules = game.rules();
    rules.status(&line.iter().fold(*game.position(), |position, &turn| {
        assert!(rules.turns(&position).any(|legal| legal == turn), "{line:?}");
        rules.play(&position, turn)
    }))
}

fn assert_runs_to_the_end(game: &Game, line: &ScoredLine<Turn>) {
    let (Verdict::Mate(turns), position) = (line.verdict, game.position()) else { panic!("unproved: {line:?}") };
    let winner = if turns > 0 { position.mover } else { position.next_player() };
    assert_eq!(status_after(game, &line.moves), Status::Winner(winner), "{} {line:?}", fen::write(game, true));
    assert!(line.moves.len() as i32 <= 2 * turns.abs(), "{} {line:?}", fen::write(game, true));
}

#[test]
fn the_turn_played_is_as_good_as_anything_that_was_proved() {
    let (mut rng, mut proved) = (SeededRng::new(11), 0);
    for _ in 0..150 {
        let (game, mut oracle) = (random_game(&mut rng, [6, 5, 1], 2, 10), Oracle::default());
        for _ in 0..4 {
            let ask = Ask::random(&game, &mut rng);
            let ((lines, reports), case) = (ask.run(&game), format!("{} {ask:?}", fen::write(&game, true)));
            assert!(ask.only.is_empty() || ask.only.contains(&lines[0].moves[0]), "{case}");
            for Report { line, .. } in &reports {
                let Verdict::Mate(claim) = line.verdict else { continue };
                let truth = true_mate(&mut oracle, &game, line.moves[0]);
                assert!(truth.signum() == claim.signum() && truth.abs() <= claim.abs(), "{case} {line:?}");
                assert!(
                    claim < 0 || matches!(lines[0].verdict, Verdict::Mate(kept) if (1..=claim).contains(&kept)),
                    "{case}"
                );
                proved += 1;
            }
            // The first line is lost only if every turn is.
            if matches!(lines[0].verdict, Verdict::Mate(..0)) {
                let mut allowed =
                    game.rules().turns(game.position()).filter(|turn| ask.only.is_empty() || ask.only.contains(turn));
                assert!(allowed.all(|turn| true_mate(&mut oracle, &game, turn) < 0), "{case}");
            }
        }
    }
    assert!(proved > 1000, "{proved}");
}

#[test]
fn with_enough_nodes_each_line_is_proved_and_runs_to_the_end() {
    let mut rng = SeededRng::new(12);
    for _ in 0..150 {
        let game = random_game(&mut rng, [6, 6, 1], 2, 11);
        let ask = Ask { nodes: 50_000_000, proofs: true, lines: 1 + rng.below(3), ..Ask::random(&game, &mut rng) };
        ask.run(&game).0.iter().for_each(|line| assert_runs_to_the_end(&game, line));
    }
}

#[test]
fn a_line_has_a_legal_reply_on_any_board_and_budget() {
    let mut rng = SeededRng::new(13);
    for _ in 0..80 {
        let game = random_game(&mut rng, [10, 9, 2], 2, 180);
        let ask = Ask { nodes: rng.pick(&[0, 400]), lines: 2, ..Ask::random(&game, &mut rng) };
        for Report { line, depth, seldepth, .. } in ask.run(&game).1 {
            let is_over = matches!(status_after(&game, &line.moves), Status::Winner(_));
            assert!((is_over || line.moves.len() > 1) && seldepth >= depth, "{}", fen::write(&game, true));
        }
    }
}
