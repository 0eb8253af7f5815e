//! The queries and the player against slow, obvious versions, on seeded random boards.

use std::collections::HashMap;

use super::fewest::FewestDrops;
use super::solver::{ExactScore, Solver, win_with};
use super::*;
use crate::platform::{MEGABYTE, Memory, SeededRng};
use crate::search::{Job, SearchParams, Table, Verdict};

/// An unfinished board with at most `max_left` cells to fill. Some have walls and floating pieces.
pub fn random_board(rng: &mut SeededRng, sizes: &[(u64, u64)], rules: Rules, max_left: usize) -> Board {
    loop {
        let (width, height) = rng.pick(sizes);
        let mut grid = Grid::empty(width, height).unwrap();
        for _ in 0..rng.pick(&[0, 0, 0, 1, 2, 4]) {
            let spot = (rng.below(grid.width()), rng.below(grid.height()));
            grid[spot] = rng.pick(&[Cell::Wall, Cell::Wall, Cell::Piece(1), Cell::Piece(rules.players)]);
        }
        let mut board = Board::new(grid, rules, 1 + rng.below(rules.players.into()) as u8);
        while board.fillable() > max_left || rng.percent(30) {
            let quiet: Vec<_> = board.playable().filter(|&column| !board.wins_at(column, board.turn())).collect();
            if quiet.is_empty() {
                break;
            }
            let careful: Vec<_> = if rng.percent(85) { play::careful_drops(&board, &quiet) } else { quiet };
            board.play(rng.pick(&careful));
        }
        if !board.is_over() && board.fillable() <= max_left {
            return board;
        }
    }
}

/// Plain negamax on the rules' own board.
#[derive(Default)]
pub struct Oracle(HashMap<Vec<String>, ExactScore>);

impl Oracle {
    pub fn column(&mut self, board: &Board, column: usize) -> ExactScore {
        if board.wins_at(column, board.turn()) {
            win_with(board.fillable() as i32)
        } else {
            -self.score(&board.after(column))
        }
    }

    pub fn score(&mut self, board: &Board) -> ExactScore {
        let key = file::framed_rows(board.grid());
        if let Some(&score) = self.0.get(&key) {
            return score;
        }
        let score = board.playable().map(|column| self.column(board, column)).max().unwrap_or(0);
        *self.0.entry(key).or_insert(score)
    }
}

fn random_rules(rng: &mut SeededRng) -> Rules {
    Rules::new(
        1 + rng.below(4) as u64,
        3 + rng.below(3) as u64,
        &if rng.percent(40) { Teams::Parity } else { Teams::None },
    )
    .unwrap()
}

/// Every sequence of `drops` drops by the mover alone that wins at its last.
fn slow_paths(board: &Board, drops: usize) -> Vec<Vec<u8>> {
    let paths_after = |column: usize| {
        let mut next = board.after(column);
        (1..board.rules().players).for_each(|_| next.pass());
        let rests = match drops {
            1 => vec![Vec::new(); usize::from(board.wins_at(column, board.turn()))],
            _ => slow_paths(&next, drops - 1),
        };
        rests.into_iter().map(move |rest| [vec![column as u8 + 1], rest].concat())
    };
    board.playable().flat_map(paths_after).collect()
}

#[test]
fn fewest_drops_agrees_with_search() {
    let mut rng = SeededRng::new(1);
    for _ in 0..300 {
        let rules = random_rules(&mut rng);
        let board = random_board(&mut rng, &[(4, 4), (5, 3), (3, 6), (11, 1)], rules, 9);
        let slow = (1..=board.fillable()).map(|drops| slow_paths(&board, drops)).find(|paths| !paths.is_empty());
        let fast = FewestDrops::find(&board, board.turn());
        assert_eq!(fast.as_ref().map(|fewest| fewest.count()), slow.as_ref().map(|paths| paths.len().into()));
        assert_eq!(fast.map(|fewest| fewest.paths().collect::<Vec<_>>()), slow);
    }
}

#[test]
fn boards_survive_saving() {
    let mut rng = SeededRng::new(2);
    for _ in 0..400 {
        let rules = random_rules(&mut rng);
        let start = random_board(&mut rng, &[(7, 6), (1, 5), (2, 2), (12, 3), (3, 1)], rules, 40);
        let mut game = Game::new(start, 1, (0..rng.below(5)).map(|_| 1 + rng.below(20) as u64).collect());
        while !game.board().is_over() && rng.percent(90) {
            game.play(rng.pick(&game.board().playable().collect::<Vec<_>>()));
        }
        let copy = file::read(&file::write(&game), &file::Settings::default()).unwrap();
        assert_eq!((copy.board(), copy.listed()), (game.board(), game.listed()));
    }
}

fn choose(board: &Board, nodes: u64, proofs: bool) -> crate::search::ScoredLine<usize> {
    let (job, memory, solver) = (Job::unattended(), Memory::new(MEGABYTE).unwrap(), Solver::new(board, MEGABYTE).ok());
    let budget = job.unlimited().with_nodes(nodes);
    let params = SearchParams {
        budget,
        soft_budget: budget,
        depth: 100,
        lines: 1,
        only: &[],
        threads: 1,
        proofs,
        report: &|_| (),
    };
    if !board.rules().is_duel() {
        return crowd::Searcher::new(MEGABYTE).choose(board, &params).swap_remove(0).0;
    }
    play::choose(board, solver.as_ref(), Table { memory: &memory, age: 0 }, &params).swap_remove(0)
}

#[test]
fn the_player_is_perfect_with_a_proof_and_claims_nothing_false_without() {
    let mut rng = SeededRng::new(3);
    for _ in 0..150 {
        let board = random_board(&mut rng, &[(7, 6), (5, 4), (9, 3)], Rules::STANDARD, 10);
        let mut oracle = Oracle::default();
        assert_eq!(oracle.column(&board, choose(&board, 1_000_000, true).moves[0]), oracle.score(&board));
        let line = choose(&board, rng.pick(&[1, 50, 5000]), rng.percent(50));
        match (line.verdict, oracle.column(&board, line.moves[0])) {
            (Verdict::Mate(turns), score) => assert_eq!(turns.signum(), score.signum()),
            (Verdict::Draw, score) => assert_eq!(score, 0),
            (Verdict::Guess(_), _) => {}
        }
    }
}

#[test]
fn the_player_takes_a_win_and_makes_a_block_on_any_budget() {
    let (mut rng, mut blocks) = (SeededRng::new(4), 0);
    for _ in 0..600 {
        let (rules, left) = (random_rules(&mut rng), 36 + rng.below(60));
        let board = random_board(&mut rng, &[(7, 6), (30, 4), (10, 10)], rules, left);
        let column = choose(&board, rng.pick(&[0, 2000]), true).moves[0];
        let next_player = rules.after(board.turn());
        let can_win = |board: &Board, player| board.playable().any(|column| board.wins_at(column, player));
        let is_safe = |column| !can_win(&board.after(column), next_player);
        if can_win(&board, board.turn()) {
            assert!(board.wins_at(column, board.turn()));
        } else if rules.team(next_player) != rules.team(board.turn()) && board.playable().any(is_safe) {
            assert!(is_safe(column));
            blocks += usize::from(can_win(&board, next_player));
        }
    }
    assert!(blocks > 10);
}
