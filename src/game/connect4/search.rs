//! Gives Connect Four's search and solver their budgets and tables.

use crate::connect4::solver::{Bounds, STRONG, Solver, WEAK, win_with};
use crate::connect4::{Board, crowd, play};
use crate::error::Result;
use crate::game::context::{Call, SearchContext, Tables, search_bytes, table_bytes};
use crate::game::options::Options;
use crate::game::reply::{ColumnScore, Event};
use crate::game::results::{Outcome, Solution};
use crate::game::rules::Candidate;
use crate::platform::{MEGABYTE, Memory};
use crate::search::crowd::NODES_PER_SECOND;
use crate::search::{Budget, Limits, SearchParams, Table};

const BYTES_PER_NODE: u64 = 16;
/// With this few cells left on 7x6, where the built-in book ends, every proof is quick.
const EASY_CELLS: usize = 30;
/// There, a bare search may take this many times its usual nodes. That is ample for a proof, so it plays perfectly.
const PATIENCE: u64 = 1000;
/// There, a larger table would cost more to touch than it saves.
const EASY_BYTES: usize = 16 * MEGABYTE;

/// Whether the position is within [`EASY_CELLS`], or the book covers the way there.
fn is_easy(board: &Board, options: &Options) -> bool {
    let by_book = || options.book().and_then(|book| book.drops_covered(board)).unwrap_or(0);
    (board.grid().width(), board.grid().height()) == (7, 6) && board.fillable() <= EASY_CELLS + by_book()
}

/// What is kept from one search to the next.
pub enum Searchers {
    Solver(Box<Solver>),
    Crowd(Box<crowd::Searcher>),
}

fn solver<'a>(
    tables: &'a mut Tables<Searchers>,
    board: &Board,
    options: &Options,
    bytes: usize,
) -> Result<&'a mut Solver> {
    Solver::check(board)?;
    let suits = |kept: &Searchers| matches!(kept, Searchers::Solver(solver) if solver.suits(board));
    let make = |bytes| Ok(Searchers::Solver(Solver::new(board, bytes)?.into()));
    let Searchers::Solver(solver) = tables.get(bytes, suits, make)? else { unreachable!("nothing else suits") };
    solver.set_threads(options.threads);
    solver.book = options.book();
    Ok(solver)
}

/// The lines of the tree search.
fn sampled_lines(
    board: &Board,
    tables: &mut Tables<Searchers>,
    context: &SearchContext<usize>,
) -> Result<Vec<Candidate<usize>>> {
    let turns_left = (board.fillable() / usize::from(board.rules().players + 1)).clamp(4, 40);
    let careful;
    let mut params = context.params(NODES_PER_SECOND, turns_left as u32);
    if let Some(handicap) = context.plan.handicap {
        careful = play::careful_drops(board, &play::allowed(board, params.only));
        // The levels that have the solver's help in a duel get more playouts instead.
        let depth = params.depth.min(handicap.depth / 2 + 2 * u32::from(handicap.solves));
        params = SearchParams { depth, only: &careful, proofs: false, ..params };
    }
    let suits = |kept: &Searchers| matches!(kept, Searchers::Crowd(_));
    let make = |bytes| Ok(Searchers::Crowd(crowd::Searcher::new(bytes).into()));
    let kept = tables.get(search_bytes(&params, NODES_PER_SECOND, BYTES_PER_NODE), suits, make)?;
    let Searchers::Crowd(searcher) = kept else { unreachable!("nothing else suits") };
    Ok(searcher.choose(board, &params))
}

pub fn best_lines(
    board: &Board,
    tables: &mut Tables<Searchers>,
    context: &SearchContext<usize>,
) -> Result<Vec<Candidate<usize>>> {
    if !board.rules().is_duel() {
        return sampled_lines(board, tables, context);
    }
    let handicap = context.plan.handicap;
    let with_solver = handicap.is_none_or(|handicap| handicap.solves) && Solver::check(board).is_ok();
    let speed = play::nodes_per_second(board, with_solver);
    // Small games are solved early, so their time belongs to the opening.
    let turns_left = (board.fillable() as u32 / if with_solver { 6 } else { 3 }).clamp(4, 40);
    let bytes = search_bytes(&context.params(speed, turns_left), speed, BYTES_PER_NODE);
    let spare_bytes = bytes.min(tables.room() - tables.bytes());
    let patience = if with_solver && handicap.is_none() && is_easy(board, context.options) { PATIENCE } else { 1 };
    let params = context.params(speed * patience, turns_left);
    let mut solver = with_solver.then(|| solver(tables, board, context.options, bytes)).transpose()?;
    if let (Some(solver), Some(_)) = (&mut solver, handicap) {
        solver.book = None;
        solver.set_threads(1);
    }
    let params = SearchParams { proofs: with_solver || handicap.is_none(), ..params };
    let memory = Memory::at_most(if with_solver { MEGABYTE } else { spare_bytes })?;
    let lines = play::choose(board, solver.as_deref(), Table { memory: &memory, age: 0 }, &params);
    Ok(lines.into_iter().map(|line| (line, Vec::new())).collect())
}

fn prove<R>(
    board: &Board,
    tables: &mut Tables<Searchers>,
    limits: &Limits,
    call: Call,
    work: impl FnOnce(&Solver, Budget) -> R,
) -> Result<R> {
    board.require_unfinished()?;
    let speed = play::proof_nodes_per_second(board);
    call.prove(limits, speed, |budget| {
        let bytes = table_bytes(budget.reach(speed * call.options.threads as u64), BYTES_PER_NODE);
        let bytes = if is_easy(board, call.options) { bytes.min(EASY_BYTES) } else { bytes };
        Ok(work(solver(tables, board, call.options, bytes)?, budget))
    })
}

/// A weak score is 1, 0 or -1.
pub fn solve(
    board: &Board,
    tables: &mut Tables<Searchers>,
    limits: &Limits,
    weak: bool,
    call: Call,
) -> Result<Solution<usize>> {
    let window = if weak { WEAK } else { STRONG };
    let solution = prove(board, tables, limits, call, |solver, budget| {
        let bounds = solver.solve(board, window, budget);
        let score = bounds.within(window)?;
        let column = solver.column_reaching(board, &Vec::from_iter(board.playable()), bounds.low, budget)?;
        let outcome = match score {
            ..0 => Outcome::Loss,
            0 => Outcome::Draw,
            1.. => Outcome::Win,
        };
        Some(Solution { outcome, score: Some(score), best_move: Some(column) })
    })?;
    Ok(solution.unwrap_or(Solution::bare(Outcome::Unknown)))
}

/// Whether the side that makes the last of `plies` drops can force a win by then.
pub fn ends_within(
    board: &Board,
    tables: &mut Tables<Searchers>,
    plies: usize,
    limits: &Limits,
    call: Call,
) -> Result<Option<bool>> {
    /// The searches that it checks have left most of the proof in the table.
    const NODES: u64 = 1 << 20;
    let score = win_with(board.fillable() as i32 + 1 - plies as i32).max(1);
    let (low, is_movers) = if plies % 2 == 1 { (score - 1, true) } else { (-score, false) };
    let limits = Limits { nodes: Some(limits.nodes.unwrap_or(0).max(NODES)), ..Limits::default() };
    let bounds = prove(board, tables, &limits, Call { on_event: &|_| (), ..call }, |solver, budget| {
        solver.solve(board, Bounds { low, high: low + 1 }, budget)
    })?;
    Ok((bounds.low > low || bounds.high <= low).then_some((bounds.low > low) == is_movers))
}

/// Each score is also sent as an event, as soon as it is known.
pub fn column_scores(
    board: &Board,
    tables: &mut Tables<Searchers>,
    limits: &Limits,
    call: Call,
) -> Result<Vec<ColumnScore>> {
    prove(board, tables, limits, call, |solver, budget| {
        let score = |column| solver.solve_column(board, column, STRONG, budget).score();
        let scores = board.playable().map(|column| ColumnScore { column: column + 1, score: score(column) });
        scores.inspect(|&score| (call.on_event)(Event::Column(score))).collect()
    })
}
