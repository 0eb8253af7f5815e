//! Every line that the search reports, and the drop that it plays, against plain negamax.

use std::cell::RefCell;

use super::*;
use crate::connect4::solver::{ExactScore, win_with};
use crate::connect4::tests::{Oracle, random_board};
use crate::connect4::{Rules, Status};
use crate::platform::{MEGABYTE, Memory, SeededRng};
use crate::search::{Job, Report};

#[derive(Clone, Debug)]
struct Ask {
    nodes: u64,
    depth: u32,
    lines: usize,
    only: Vec<usize>,
    proofs: bool,
}

impl Ask {
    fn random(board: &Board, rng: &mut SeededRng) -> Self {
        let restricted = rng.percent(35);
        Self {
            nodes: rng.pick(&[0, 30, 300, 1500, 5000, 20_000]),
            depth: rng.pick(&[1, 3, 100, 100]),
            lines: rng.pick(&[1, 1, 2, 3, 9]),
            only: board.playable().filter(|_| restricted && rng.percent(50)).collect(),
            proofs: rng.percent(75),
        }
    }

    /// The final lines, and every report on the way.
    fn run(&self, board: &Board) -> (Vec<ScoredLine<usize>>, Vec<Report<usize>>) {
        let (job, memory, reports) = (Job::unattended(), Memory::new(MEGABYTE).unwrap(), RefCell::new(Vec::new()));
        let (budget, report) = (job.unlimited().with_nodes(self.nodes), &|line| reports.borrow_mut().push(line));
        let Self { depth, lines, proofs, ref only, .. } = *self;
        let params = SearchParams { budget, soft_budget: budget, depth, lines, only, threads: 1, proofs, report };
        let lines =
            choose(board, Solver::new(board, MEGABYTE).ok().as_ref(), Table { memory: &memory, age: 0 }, &params);
        (lines, reports.into_inner())
    }
}

/// The score of a game that ends just as the verdict allows.
fn claimed(board: &Board, verdict: Verdict) -> Option<ExactScore> {
    let left = board.fillable() as i32;
    match verdict {
        Verdict::Guess(_) => None,
        Verdict::Draw => Some(0),
        Verdict::Mate(turns @ 1..) => Some(win_with(left + 2 - 2 * turns)),
        Verdict::Mate(turns) => Some(-win_with(left + 1 + 2 * turns)),
    }
}

fn played_out(board: &Board, line: &ScoredLine<usize>) -> Board {
    line.moves.iter().fold(board.clone(), |board, &column| {
        assert!(board.playable().any(|legal| legal == column), "{line:?}");
        board.after(column)
    })
}

fn small_board(rng: &mut SeededRng) -> Board {
    random_board(rng, &[(7, 6), (5, 4), (9, 3), (4, 5)], Rules::STANDARD, 12)
}

#[test]
fn the_drop_played_is_as_good_as_anything_that_was_proved() {
    let (mut rng, mut proved) = (SeededRng::new(11), 0);
    for _ in 0..150 {
        let (board, mut oracle) = (small_board(&mut rng), Oracle::default());
        for _ in 0..6 {
            let ask = Ask::random(&board, &mut rng);
            let (lines, reports) = ask.run(&board);
            let played = oracle.column(&board, lines[0].moves[0]);
            assert!(ask.only.is_empty() || ask.only.contains(&lines[0].moves[0]));
            for Report { line, seldepth, depth, .. } in &reports {
                assert!(seldepth >= depth && (line.moves.len() > 1) != board.after(line.moves[0]).is_over());
                played_out(&board, line);
                let Some(claim) = claimed(&board, line.verdict) else { continue };
                let truth = oracle.column(&board, line.moves[0]);
                assert!(truth.signum() == claim.signum() && truth.abs() >= claim.abs(), "{board:?} {ask:?} {line:?}");
                assert!(claim < 0 || played >= claim, "{board:?} {ask:?} {line:?}");
                assert!(claim <= 0 || claimed(&board, lines[0].verdict) >= Some(claim), "{board:?} {ask:?}");
                proved += 1;
            }
        }
    }
    assert!(proved > 800, "{proved}");
}

#[test]
fn with_enough_nodes_each_line_is_exact_and_runs_to_the_end() {
    let mut rng = SeededRng::new(12);
    for _ in 0..200 {
        let (board, mut oracle) = (small_board(&mut rng), Oracle::default());
        let ask = Ask { nodes: 10_000_000, depth: 100, proofs: true, ..Ask::random(&board, &mut rng) };
        let columns = if ask.only.is_empty() { board.playable().collect() } else { ask.only.clone() };
        let mut best: Vec<_> = columns.iter().map(|&column| Some(oracle.column(&board, column))).collect();
        best.sort_by(|a, b| b.cmp(a));
        best.truncate(ask.lines);
        let lines = ask.run(&board).0;
        assert_eq!(
            lines.iter().map(|line| claimed(&board, line.verdict)).collect::<Vec<_>>(),
            best,
            "{board:?} {ask:?}"
        );
        for line in &lines {
            let (status, drops) = match line.verdict {
                Verdict::Mate(turns @ 1..) => (Status::Winner(board.turn()), 2 * turns - 1),
                Verdict::Mate(turns) => (Status::Winner(3 - board.turn()), -2 * turns),
                _ => (Status::Draw, board.fillable() as i32),
            };
            assert_eq!((played_out(&board, line).status(), line.moves.len() as i32), (status, drops), "{board:?}");
        }
    }
}

#[test]
fn a_mate_beyond_the_solver_runs_to_the_end() {
    let (mut rng, mut long_mates) = (SeededRng::new(13), 0);
    let boards = std::iter::repeat_with(|| random_board(&mut rng, &[(12, 11)], Rules::STANDARD, 118));
    for board in boards.filter(|board| careful_drops(board, &board.playable().collect::<Vec<_>>()).len() > 2).take(80) {
        let line = Ask { nodes: 3000, depth: 100, lines: 1, only: Vec::new(), proofs: true }.run(&board).0.remove(0);
        if let Verdict::Mate(turns) = line.verdict {
            let winner = if turns > 0 { board.turn() } else { 3 - board.turn() };
            assert_eq!(played_out(&board, &line).status(), Status::Winner(winner), "{board:?}");
            assert!(line.moves.len() as i32 <= 2 * turns.abs());
            long_mates += usize::from(turns.abs() > 2);
        }
    }
    assert!(long_mates > 3, "{long_mates}");
}

#[test]
fn without_proofs_every_line_is_a_careful_drop() {
    let mut rng = SeededRng::new(14);
    for _ in 0..200 {
        let board = random_board(&mut rng, &[(7, 6)], Rules::STANDARD, 30);
        let lines = Ask { nodes: 200, depth: 3, lines: 7, only: Vec::new(), proofs: false }.run(&board).0;
        let mut offered: Vec<_> = lines.iter().map(|line| line.moves[0]).collect();
        offered.sort_unstable();
        assert_eq!(offered, careful_drops(&board, &board.playable().collect::<Vec<_>>()));
    }
}
