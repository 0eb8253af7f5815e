//! Gives Connect Four's search and solver their budgets and tables.

use crate::connect4::solver::{STRONG, Solver, WEAK};
use crate::connect4::{Board, Game, play};
use crate::error::Result;
use crate::game::choose::{Call, SearchContext, table_bytes};
use crate::game::game::{Candidate, Game as _};
use crate::game::options::Options;
use crate::game::reply::{ColumnScore, Event, Outcome, Solution};
use crate::game::state::GameState;
use crate::platform::{MEGABYTE, Memory};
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

/// A solver, with the bytes that it was given.
#[derive(Default)]
pub struct Tables(Option<(Solver, usize)>);

impl Tables {
    fn solver(&mut self, board: &Board, options: &Options, bytes: usize) -> Result<&mut Solver> {
        Solver::check(board)?;
        let kept = self.0.take().filter(|(solver, size)| solver.suits(board) && *size >= bytes);
        let (solver, _) = self.0.insert(match kept {
            Some(kept) => kept,
            None => (Solver::new(board, bytes)?, bytes),
        });
        solver.set_threads(options.threads);
        solver.book = options.book();
        Ok(solver)
    }
}

pub fn best_lines(board: &Board, tables: &mut Tables, context: &SearchContext<usize>) -> Result<Vec<Candidate<usize>>> {
    let handicap = context.plan.handicap;
    let with_solver = handicap.is_none_or(|handicap| handicap.solves) && Solver::check(board).is_ok();
    let speed = play::nodes_per_second(board, with_solver);
    // Small games are solved early, so their time belongs to the opening.
    let turns_left = (board.fillable() as u32 / if with_solver { 6 } else { 3 }).clamp(4, 40);
    let bytes = context.table_bytes(&context.params(speed, turns_left), speed, BYTES_PER_NODE);
    let patience = if with_solver && handicap.is_none() && is_easy(board, context.options) { PATIENCE } else { 1 };
    let params = context.params(speed * patience, turns_left);
    let mut solver = with_solver.then(|| tables.solver(board, context.options, bytes)).transpose()?;
    if let (Some(solver), Some(_)) = (&mut solver, handicap) {
        solver.book = None;
        solver.set_threads(1);
    }
    let params = SearchParams { proofs: with_solver || handicap.is_none(), ..params };
    let memory = Memory::at_most(if with_solver { MEGABYTE } else { bytes })?;
    let lines = play::choose(board, solver.as_deref(), Table { memory: &memory, age: 0 }, &params);
    Ok(lines.into_iter().map(|line| (line, Vec::new())).collect())
}

impl GameState<Game> {
    fn prove<R>(&mut self, limits: &Limits, call: Call, work: impl FnOnce(&Game, &Solver, Budget) -> R) -> Result<R> {
        let (game, tables) = self.for_analysis();
        game.require_unfinished()?;
        let speed = play::nodes_per_second(game.board(), true);
        call.prove(|job| {
            let budget = call.proof_budget(limits, job, speed);
            let bytes = table_bytes(budget.reach(speed * call.options.threads as u64), BYTES_PER_NODE, call.options);
            let bytes = if is_easy(game.board(), call.options) { bytes.min(EASY_BYTES) } else { bytes };
            Ok(work(game, tables.solver(game.board(), call.options, bytes)?, budget))
        })
    }

    /// A weak score is 1, 0 or -1.
    pub fn solve(&mut self, limits: &Limits, weak: bool, call: Call) -> Result<Solution> {
        let window = if weak { WEAK } else { STRONG };
        let solution = self.prove(limits, call, |game, solver, budget| {
            let bounds = solver.solve(game.board(), window, budget);
            let score = bounds.within(window)?;
            let column = solver.column_reaching(game.board(), &game.legal_moves(), bounds.low, budget)?;
            let result = [Outcome::Loss, Outcome::Draw, Outcome::Win][(score.signum() + 1) as usize];
            Some(Solution { result, score: Some(score), bestmove: game.spell(&[column]).pop() })
        })?;
        Ok(solution.unwrap_or(Solution { result: Outcome::Unknown, score: None, bestmove: None }))
    }

    /// Each score is also sent as an event, as soon as it is known.
    pub fn column_scores(&mut self, limits: &Limits, call: Call) -> Result<Vec<ColumnScore>> {
        self.prove(limits, call, |game, solver, budget| {
            let score = |column| solver.solve_column(game.board(), column, STRONG, budget).score();
            let scores = game.board().playable().map(|column| ColumnScore { column: column + 1, score: score(column) });
            scores.inspect(|&score| (call.on_event)(Event::Column(score))).collect()
        })
    }
}
