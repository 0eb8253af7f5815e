//! The solver against plain negamax, where its shortcuts are most likely to be wrong: odd heights,
//! walls, floating pieces, other line lengths, and either player to move.

use std::collections::{HashMap, HashSet};

use super::follow_up::Target;
use super::guide::Guide;
use super::*;
use crate::connect4::tests::{Oracle, random_board};
use crate::connect4::{Rules, Teams};
use crate::platform::SeededRng;
use crate::search::Job;

/// Every layout, at its limits too. The first seven have a byte a column.
#[rustfmt::skip]
const SIZES: [(u64, u64); 28] = [
    (7, 6), (7, 6), (4, 4), (5, 5), (6, 3), (8, 7), (4, 7),
    (8, 4), (11, 4), (12, 4), (13, 4),
    (9, 4), (9, 5), (9, 6), (16, 3), (3, 12), (3, 19), (12, 1),
    (10, 6), (14, 4), (8, 8), (16, 7), (9, 13), (6, 19),
    (20, 2), (2, 63), (64, 1), (3, 20),
];

#[test]
fn every_column_scores_as_in_plain_negamax_on_every_processor() {
    let (mut rng, job) = (SeededRng::new(1), Job::unattended());
    for _ in 0..500 {
        let rules = Rules::new(2, rng.pick(&[4, 4, 4, 4, 3, 5, 6, 7]), &Teams::None).unwrap();
        let board = random_board(&mut rng, &SIZES[..if rules.connect == 3 { 7 } else { SIZES.len() }], rules, 10);
        let mut oracle = Oracle::default();
        for cpu in Cpu::available() {
            let solver = Solver { cpu, ..Solver::new(&board, MEGABYTE).unwrap() };
            let context = crate::connect4::file::framed_rows(board.grid());
            assert_eq!(
                solver.solve(&board, WEAK, job.unlimited()).within(WEAK),
                Some(oracle.score(&board).signum()),
                "{context:#?}"
            );
            for column in board.playable() {
                let score = solver.solve_column(&board, column, STRONG, job.unlimited()).score();
                assert_eq!(score, Some(oracle.column(&board, column)), "{context:#?} {rules:?} {column}");
            }
        }
    }
}

#[test]
fn each_layout_mirrors_as_the_grid_does() {
    fn check<W: Word>(width: usize, height: usize, rng: &mut SeededRng) {
        if Layout::<W>::fits(width, height, 4) {
            let layout = Layout::<W>::new(width, height, 4, std::iter::empty());
            let spots: Vec<_> = (0..width * height).map(|_| (rng.below(width), rng.below(height + 1))).collect();
            let image = layout.set(spots.iter().map(|&(column, row)| (width - 1 - column, row)));
            assert!(layout.mirror(layout.set(spots.into_iter())) == image, "{width}x{height}");
        }
    }
    let mut rng = SeededRng::new(5);
    for (width, height) in (1..=64).flat_map(|width| (1..128 / width).map(move |height| (width, height))) {
        for check in [check::<Bytes>, check::<Packed>, check::<Double>, check::<General>] {
            check(width, height, &mut rng);
        }
    }
}

#[test]
fn follow_up_play_never_promises_too_much() {
    // How often claimeven held with an even and an odd count, how often it won, and how often delay held.
    let (mut rng, mut fired) = (SeededRng::new(2), [0; 4]);
    for round in 0..6000 {
        let rules = Rules::new(2, if round % 8 == 0 { 3 } else { 4 }, &Teams::None).unwrap();
        let board = random_board(&mut rng, &SIZES[..7], rules, 11);
        let layout = layout_of::<General>(&board).unwrap();
        let node = root_node(&layout, &board);
        let is_quiet = !((node.mover_threats | node.waiting_threats) & layout.playable(node.empty)).any();
        let outlook = node.follow_up(&layout, Target::new(&layout, 1 + rng.below(3) as i32));
        if is_quiet && outlook.leaks == 0 {
            assert!(i64::from(Oracle::default().score(&board)) <= outlook.high, "{board:?}");
            fired[if outlook.is_claimeven { board.fillable() % 2 } else { 3 }] += 1;
            fired[2] += usize::from(outlook.high < 0);
        }
    }
    assert!(fired.iter().all(|&count| count > 20), "{fired:?}");
}

/// Positions with one key are found by playing every game from a few starts, and plain negamax scores each.
#[test]
fn positions_with_the_same_parts_have_the_same_score() {
    let (mut rng, mut shared) = (SeededRng::new(6), 0);
    for width in [8, 9, 11, 13] {
        let mut seen = HashMap::new();
        for _ in 0..60 {
            let (mut boards, mut oracle) =
                (vec![random_board(&mut rng, &[(width, 4)], Rules::STANDARD, 9)], Oracle::default());
            let (layout, mut visited) = (layout_of::<FourRows>(&boards[0]).unwrap(), HashSet::new());
            while let Some(board) = boards.pop() {
                let node = root_node(&layout, &board);
                if board.is_over() || !visited.insert([node.mover.bits(), node.waiting.bits()]) {
                    continue;
                }
                boards.extend(board.playable().map(|column| board.after(column)));
                if !((node.mover_threats | node.waiting_threats) & layout.playable(node.empty)).any() {
                    let score = oracle.score(&board);
                    let (first, expected) =
                        *seen.entry(node.key_of_parts(&layout).bits()).or_insert((node.empty, score));
                    assert_eq!(score, expected, "{board:?}");
                    shared += usize::from(score != 0 && first != node.empty && first != layout.mirror(node.empty));
                }
            }
        }
    }
    assert!(shared > 500, "{shared}");
}

#[test]
fn a_solve_that_is_ended_goes_on_from_its_checkpoint() {
    for (width, height, drops) in [(8, 4, &[3, 3][..]), (7, 5, &[3, 3, 2, 4])] {
        let board = drops.iter().fold(Board::duel(width, height, 4).unwrap(), |board, &column| board.after(column));
        let run = |saved: Option<&[u8]>, megabytes, nodes| {
            let (mut solver, job) = (Solver::new(&board, megabytes * MEGABYTE).unwrap(), Job::unattended());
            solver.keep_proofs(saved).unwrap();
            let score = solver.solve(&board, STRONG, job.unlimited().with_nodes(nodes)).score();
            (score, job.nodes(), solver.kept_proofs().unwrap())
        };
        let (score, nodes, whole) = run(None, 8, u64::MAX);
        let (unknown, _, part) = run(None, 8, nodes * 3 / 4);
        let (resumed, rest, _) = run(Some(&part), 5, u64::MAX);
        assert!(score.is_some() && unknown.is_none() && resumed == score && rest < nodes * 3 / 4, "{rest} of {nodes}");
        let (again, few, same) = run(Some(&whole), 8, u64::MAX);
        assert!(again == score && few < nodes / 8 && same == whole, "{few} of {nodes}");
    }
}

#[test]
fn layouts_processors_and_threads_agree_on_deep_positions() {
    let (mut rng, job) = (SeededRng::new(3), Job::unattended());
    for _ in 0..40 {
        let board =
            random_board(&mut rng, &[(7, 6), (7, 6), (6, 7), (8, 5), (10, 4), (13, 4), (14, 4)], Rules::STANDARD, 22);
        let run = |change: &dyn Fn(&mut Solver)| {
            let (mut solver, before) = (Solver::new(&board, MEGABYTE).unwrap(), job.nodes());
            change(&mut solver);
            (solver.solve(&board, STRONG, job.unlimited()).score().unwrap(), job.nodes() - before)
        };
        let expected = run(&|_| ());
        Cpu::available().into_iter().for_each(|cpu| assert_eq!(run(&|solver| solver.cpu = cpu), expected));
        assert_eq!(run(&|solver| solver.set_threads(3)).0, expected.0);
        let layouts = [
            layout_of(&board).map(AnyLayout::Packed),
            layout_of(&board).map(AnyLayout::Double),
            layout_of(&board).map(AnyLayout::General),
        ];
        for layout in layouts.into_iter().flatten() {
            assert_eq!(run(&|solver| solver.layout = layout).0, expected.0, "{board:?}");
        }
    }
}

/// The nodes for tests near a draw, with the guide and without, after some random drops.
fn nodes_with_and_without_guide<W: Word, const LANES: usize>(width: usize, height: usize, drops: usize) -> [u64; 2] {
    let (mut rng, layout) = (SeededRng::new(4), Layout::<W>::new(width, height, 4, std::iter::empty()));
    let mut random_root = || {
        (0..drops).try_fold(Node::new(&layout, W::ZERO, W::ZERO), |node, _| {
            let cell = node.safe_moves(&layout) & layout.column_of(layout.set([(rng.below(width), 0)].into_iter()));
            cell.any().then(|| node.after(&layout, cell))
        })
    };
    let roots: Vec<_> = (0..150).filter_map(|_| random_root()).collect();
    [Guide::new(Cpu::best()), Guide::silent(Cpu::best())].map(|guide| {
        let (memory, job) = (Memory::new(16 * MEGABYTE).unwrap(), Job::unattended());
        let mut prover = Prover::<W, LANES>::new(layout, Tables::single(&memory), job.unlimited().meter(), Cpu::best());
        prover.guide = guide;
        roots.iter().for_each(|root| _ = prover.test(root, 0));
        prover.meter.counted()
    })
}

#[test]
fn the_embedded_networks_save_nodes_on_sizes_that_they_never_saw() {
    for [guided, plain] in
        [nodes_with_and_without_guide::<Bytes, 8>(8, 5, 12), nodes_with_and_without_guide::<FourRows, 16>(13, 4, 20)]
    {
        assert!(10 * guided < 9 * plain, "{guided} against {plain}");
    }
}

#[test]
fn a_narrowed_board_never_promises_too_much() {
    // How often it proved a draw, a loss, and a loss from a draw.
    let (mut rng, mut fired, job) = (SeededRng::new(7), [0; 3], Job::unattended());
    for _ in 0..1500 {
        let board = random_board(&mut rng, &[(8, 4), (9, 4), (11, 4), (13, 4)], Rules::STANDARD, 11);
        let layout = layout_of::<FourRows>(&board).unwrap();
        let node = root_node(&layout, &board);
        if ((node.mover_threats | node.waiting_threats) & layout.playable(node.empty)).any() {
            continue;
        }
        let (truth, memory) = (Oracle::default().score(&board), Memory::new(MEGABYTE / 4).unwrap());
        let mut prover = Prover::<_, 16>::new(layout, Tables::single(&memory), job.unlimited().meter(), Cpu::best());
        for beta in -2..=2 {
            for narrowed in node.narrowings(&layout, beta) {
                let score = prover.test(&narrowed.node, narrowed.beta);
                if let Some(bound) = narrowed.bound(score) {
                    assert!(truth <= bound && bound < beta, "{board:?} {beta}");
                    fired[usize::from(bound < 0) + usize::from(bound < score)] += 1;
                }
            }
        }
    }
    assert!(fired.iter().all(|&count| count > 10), "{fired:?}");
}

#[test]
fn a_batch_ends_when_its_budget_is_spent() {
    for threads in [1, 3] {
        let (mut solver, job) = (Solver::new(&Board::standard(), MEGABYTE).unwrap(), Job::unattended());
        solver.set_threads(threads);
        let items = (0..3).map(|item| (item, vec![Question { board: Board::standard(), column: None }]));
        solver.solve_in_order(items, STRONG, job.unlimited().with_nodes(500), |item, _| panic!("{item} has no score"));
        assert!(job.nodes() >= 500);
    }
}
