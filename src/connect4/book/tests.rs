//! Books against plain negamax, the solver and their own children.

use std::collections::HashMap;

use super::*;
use crate::connect4::solver::{STRONG, Solver};
use crate::connect4::tests::Oracle;
use crate::connect4::{Cell, Grid, Rules};
use crate::platform::{MEGABYTE, SeededRng};
use crate::search::Job;
use crate::text::files::Envelope;

const KEYED: &[u8] = include_bytes!("../../../tests/data/formats/5x4-1.book");
const KEYLESS: &[u8] = include_bytes!("../../../tests/data/formats/5x4-2.book");

/// Visits each unfinished position of up to `drops` more pieces, once for each way to reach it.
fn walk(board: &Board, drops: usize, visit: &mut impl FnMut(&Board)) {
    if !board.is_over() {
        visit(board);
        board.playable().filter(|_| drops > 0).for_each(|column| walk(&board.after(column), drops - 1, visit));
    }
}

#[test]
fn only_mirror_images_share_a_slot() {
    for (width, height, depth) in [(7, 6, 4), (4, 2, 8), (1, 9, 9), (2, 20, 11), (20, 1, 3), (3, 3, 9)] {
        let empty = Board::duel(width, height, 4).unwrap();
        let (numbering, mut owners) = (Numbering::new(Scope::new(&empty, depth).unwrap()), HashMap::new());
        let mut slots = HashMap::new();
        walk(&empty, depth as usize, &mut |board| {
            let column =
                |column| (0..board.top(column)).map(|row| board.belongs_to_team_of((column, row), 1)).collect();
            let columns: Vec<Vec<bool>> = (0..width as usize).map(column).collect();
            let position = columns.clone().min(columns.into_iter().rev().collect());
            let slot = numbering.slot(board).unwrap();
            assert!((slot as u64) < numbering.slots());
            assert_eq!(*slots.entry(position.clone()).or_insert(slot), slot);
            assert_eq!(*owners.entry(slot).or_insert(position.clone()), position);
        });
    }
}

#[test]
fn a_built_book_scores_as_plain_negamax_after_saving() {
    for (width, height, connect, depth) in [(4, 2, 4, 5), (3, 3, 3, 6), (2, 5, 4, 12), (3, 3, 3, 0)] {
        let (empty, mut oracle) = (Board::duel(width, height, connect).unwrap(), Oracle::default());
        let scope = Scope::new(&empty, depth).unwrap();
        let (plan, mut book) = (Plan::new(scope).unwrap(), Book::empty(scope));
        plan.shard(0, 1).map(|leaf| plan.leaf(leaf)).for_each(|leaf| book.insert(&leaf, oracle.score(&leaf)));
        assert_eq!(plan.finish(&mut book), 0);
        let book = Book::from_bytes(&book.to_bytes()).unwrap();
        walk(&empty, depth as usize, &mut |board| assert_eq!(book.score(board), Some(oracle.score(board))));
    }
}

#[test]
fn a_position_that_no_game_reaches_has_no_score() {
    let book = Book::embedded().unwrap();
    let (first, second) = (Cell::Piece(1), Cell::Piece(2));
    for cells in
        [&[((3, 0), Cell::Wall)][..], &[((3, 1), second)], &[((3, 0), first)], &[((0, 0), second), ((1, 0), second)]]
    {
        let mut grid = Grid::standard();
        cells.iter().for_each(|&(spot, cell)| grid[spot] = cell);
        assert_eq!(book.score(&Board::new(grid, Rules::STANDARD, 1)), None, "{cells:?}");
    }
}

#[test]
fn only_quick_wins_are_left_out() {
    let (full, empty) = (Book::from_bytes(KEYED).unwrap(), Board::duel(5, 4, 4).unwrap());
    let mut quick = Book::empty(Scope::new(&Board::duel(4, 3, 3).unwrap(), 5).unwrap());
    let (small, mut oracle) = (Board::duel(4, 3, 3).unwrap(), Oracle::default());
    walk(&small, 5, &mut |board| quick.insert(board, oracle.score(board)));
    for (book, empty) in [(full, empty), (quick, small)] {
        let trimmed = book.without_quick_wins();
        walk(&empty, book.scope().depth, &mut |board| {
            let kept = book.score(board).filter(|_| quick_win(&mut board.clone(), 6).is_none());
            assert_eq!(trimmed.score(board), kept, "{board:?}");
        });
    }
}

/// The score, if best play ends in a win within this many drops.
fn quick_win(board: &mut Board, drops: usize) -> Option<ExactScore> {
    let columns: Vec<usize> = board.playable().filter(|_| drops > 0).collect();
    if columns.iter().any(|&column| board.wins_at(column, board.turn())) {
        return Some(win_with(board.fillable() as i32));
    }
    let score_of = |column| {
        board.play(column);
        let score = quick_win(board, drops - 1).map_or(0, |score| -score);
        board.take_back(column);
        score
    };
    columns.into_iter().map(score_of).max().filter(|&score| score != 0)
}

/// A position that was left out is scored by its children too, or at the last depth by the solver.
#[test]
fn each_inner_entry_follows_from_its_children() {
    fn check(book: &Book, solver: &Solver, board: &mut Board, checked: &mut [Option<i8>]) -> ExactScore {
        let (slot, left) = (book.numbering.slot(board).unwrap(), board.fillable());
        if let Some(score) = checked[slot] {
            return score.into();
        }
        let (entry, is_leaf) = (book.get(slot), left + book.scope().depth == 42);
        let score_of = |board: &mut Board, checked: &mut [Option<i8>], column| {
            if board.wins_at(column, board.turn()) {
                return win_with(left as i32);
            }
            board.play(column);
            let score = -check(book, solver, board, checked);
            board.take_back(column);
            score
        };
        let score = if is_leaf {
            entry.or_else(|| solver.solve(board, STRONG, Job::unattended().unlimited().with_nodes(20_000)).score())
        } else {
            board.playable().collect::<Vec<_>>().into_iter().map(|column| score_of(board, checked, column)).max()
        };
        let score = score.unwrap();
        assert!(entry.map_or(score.abs() >= win_with(left as i32 - 5), |entry| entry == score), "{board:?}");
        checked[slot] = Some(score as i8);
        score
    }
    let (book, solver) = (Book::embedded().unwrap(), Solver::new(&Board::standard(), MEGABYTE).unwrap());
    let mut checked = vec![None; book.numbering.slots() as usize];
    assert_eq!(check(&book, &solver, &mut Board::standard(), &mut checked), 1);
}

#[test]
fn a_sample_of_leaves_solves_to_the_same_scores() {
    let (book, job, mut rng) = (Book::embedded().unwrap(), Job::unattended(), SeededRng::new(5));
    let solver = Solver::new(&Board::standard(), 64 * MEGABYTE).unwrap();
    let leaves = std::iter::repeat_with(|| {
        let drop = |board: Board, _| {
            Some(board.after(rng.pick(&board.playable().collect::<Vec<_>>()))).filter(|next| !next.is_over())
        };
        (0..book.scope().depth).try_fold(Board::standard(), drop)
    });
    for (score, leaf) in leaves.flatten().filter_map(|leaf| Some((book.score(&leaf)?, leaf))).take(200) {
        assert_eq!(solver.solve(&leaf, STRONG, job.unlimited()).score(), Some(score));
    }
}

#[test]
fn both_versions_open_to_the_same_scores() {
    let book = Book::from_bytes(KEYED).unwrap();
    assert_eq!(book.score(&Board::duel(5, 4, 4).unwrap()), Some(0));
    assert_eq!(Book::from_bytes(KEYLESS), Ok(book));
}

#[test]
fn a_damaged_book_is_refused() {
    for bytes in [KEYED, KEYLESS] {
        for place in 0..bytes.len() {
            let mut damaged = bytes.to_vec();
            damaged[place] ^= 3;
            assert!(Book::from_bytes(&damaged).is_err() && Book::from_bytes(&bytes[..place]).is_err());
        }
    }
}

#[test]
fn nonsense_under_a_sound_checksum_gives_no_score() {
    let open = |version, entries: &[u8]| {
        let envelope = Envelope { magic: b"XDROPBK\n", version, noun: "book" };
        Book::from_bytes(&envelope.seal(&[&[5, 4, 4, 2], entries].concat()))
    };
    // A block past the end, a repeated one, a short one; a score too large, and too many pieces.
    for (version, entries) in [(2, &[9, 0][..]), (2, &[0, 0, 0, 0]), (2, &[0, 5, 1]), (1, &[0, 99]), (1, &[40, 0])] {
        assert!(open(version, entries).is_err(), "{entries:?}");
    }
    assert_eq!(open(2, &[0, 3, 255, 255, 255]).unwrap().len(), 0);
}

#[test]
fn a_scope_past_the_limit_is_refused_before_any_listing() {
    assert!(Scope::new(&Board::standard(), 13).is_ok() && Scope::new(&Board::standard(), 14).is_err());
    assert!(Scope::new(&Board::duel(64, 1, 3).unwrap(), 16).is_err());
}
