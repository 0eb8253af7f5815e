//! Chooses a drop on any board: a bounded search, which the exact solver overrules when it can.

mod lines;
mod tree;

use tree::Tree;

use super::board::Board;
use super::solver::{self, Bounds, STRONG, Solver, win_with};
use crate::search::{Budget, DECIDED, ScoredLine, SearchParams, Table, Verdict, rank_moves};

/// The solver's nodes for each node of the bounded search.
const SOLVER_SHARE: u64 = 8;

/// About how many nodes a second's search of this board visits.
pub fn nodes_per_second(board: &Board, with_solver: bool) -> u64 {
    match Solver::is_vectorised(board) {
        true if with_solver => 3_000_000,
        _ => 25_000_000 / (board.grid().width().max(7) * board.rules().connect) as u64,
    }
}

/// The drops that do no immediate harm: a win if there is one, else those that leave the rivals'
/// first chance to win furthest off. This needs no search, so no budget is too small for it.
pub fn careful_drops(board: &Board, columns: &[usize]) -> Vec<usize> {
    let (rules, mover) = (board.rules(), board.turn());
    let respite = |column: usize| {
        if board.wins_at(column, mover) {
            return usize::MAX;
        }
        let next = board.after(column);
        let later_players = std::iter::successors(Some(next.turn()), |&player| Some(rules.after(player)))
            .take_while(|&player| player != mover);
        let can_win = |player: &u8| next.playable().any(|column| next.wins_at(column, *player));
        match later_players.zip(0..).find(|(player, _)| can_win(player)) {
            Some((player, turns)) if rules.team(player) != rules.team(mover) => turns,
            _ => usize::from(rules.players),
        }
    };
    let respites: Vec<usize> = columns.iter().map(|&column| respite(column)).collect();
    columns
        .iter()
        .zip(&respites)
        .filter(|&(_, respite)| Some(respite) == respites.iter().max())
        .map(|(&column, _)| column)
        .collect()
}

/// The best line of an unfinished game, however small the budget.
pub fn choose(
    board: &Board,
    solver: Option<&Solver>,
    table: Table,
    params: &SearchParams<usize>,
) -> Vec<ScoredLine<usize>> {
    let columns: Vec<usize> = if params.only.is_empty() { board.playable().collect() } else { params.only.to_vec() };
    let careful = careful_drops(board, &columns);
    let mut tree = Tree::new(board, table, params.budget.meter());
    let mut moves = tree.root_moves(if params.lines > 1 { &columns } else { &careful });
    moves.sort_by_key(|drop| !careful.contains(&drop.play));
    let solver = solver.filter(|_| params.proofs);
    for depth in 1.. {
        let started = tree.meter.counted();
        let complete = depth == 1
            || rank_moves(&mut moves, params.lines, |rank, drop, alpha| {
                tree.score_drop(drop.play, depth as i32, alpha, rank < params.lines)
            });
        tree.meter.poll();
        let mut lines: Vec<_> = moves.iter().take(params.lines).map(|drop| tree.line(drop.play, drop.score)).collect();
        let decided = moves.iter().take(params.lines).all(|drop| drop.score.abs() > DECIDED);
        let is_last = !complete || decided || depth >= params.depth || depth as usize > 2 * board.fillable();

        let allowance = SOLVER_SHARE * (tree.meter.counted() - started) + 1000;
        // Once the search has nothing to add, the solver gets all that is left, unless a depth was the limit.
        let budget = if is_last && depth < params.depth { params.budget } else { params.budget.with_nodes(allowance) };
        let proved = solver.and_then(|solver| proved_lines(board, solver, &columns, params.lines, budget));
        let is_exact = proved.as_ref().is_some_and(|&(_, is_exact)| is_exact);
        if let Some((proved, _)) = proved {
            lines = proved;
        }
        params.announce(depth, depth, &lines);
        if is_last || is_exact || params.soft_budget.is_spent() {
            return lines;
        }
    }
    unreachable!("the depth is bounded")
}

/// The best lines if the solver can tell them, and whether their scores are exact.
fn proved_lines(
    board: &Board,
    solver: &Solver,
    columns: &[usize],
    count: usize,
    budget: Budget,
) -> Option<(Vec<ScoredLine<usize>>, bool)> {
    let line = |column, score| ScoredLine {
        verdict: verdict(board, score),
        moves: best_play(board, solver, column, score, budget),
    };
    if count == 1 && columns.len() == board.playable().count() {
        let Bounds { low, high } = solver.solve(board, STRONG, budget.share(85));
        let column = (low == high || low > 0).then(|| solver.column_reaching(board, columns, low, budget))??;
        return Some((vec![line(column, low)], low == high));
    }
    let score_of = |&column: &usize| Some((column, solver.solve_column(board, column, STRONG, budget).score()?));
    let mut scores = columns.iter().map(score_of).collect::<Option<Vec<_>>>()?;
    scores.sort_by_key(|&(_, score)| -score);
    Some((scores.into_iter().take(count).map(|(column, score)| line(column, score)).collect(), true))
}

fn verdict(board: &Board, score: solver::ExactScore) -> Verdict {
    let left = board.fillable() as i32;
    match score {
        0 => Verdict::Draw,
        1.. => Verdict::Mate(win_with(left) - score + 1),
        _ => Verdict::Mate(-(win_with(left - 1) + score + 1)),
    }
}

/// A column and the best replies after it, for as long as they come cheaply.
fn best_play(
    board: &Board,
    solver: &Solver,
    first: usize,
    mut score: solver::ExactScore,
    budget: Budget,
) -> Vec<usize> {
    let (mut board, budget) = (board.clone(), budget.with_nodes(2000));
    let next = |&column: &usize| {
        board.play(column);
        score = -score;
        solver.column_reaching(&board, &board.playable().collect::<Vec<_>>(), score, budget)
    };
    std::iter::successors(Some(first), next).take(8).collect()
}
