//! The engine's Connect Four game, with its generator, level and solver.

use std::path::Path;

use super::choose::{ParsedMove, SearchContext, SearchRequest, proof_budget};
use super::{Opening, Shared};
use crate::connect4::solver::{ExactScore, STRONG, Solver, WEAK};
use crate::connect4::{Board, Game, Grid, Rules, Teams, fen, file, play};
use crate::error::{Result, refuse};
use crate::platform::{MEGABYTE, Memory, SeededRng};
use crate::search::{Budget, Job, Level, Limits, Report, ScoredLine, Table, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewConnect4 {
    pub size: [u64; 2],
    pub players: u64,
    pub connect: u64,
    pub teams: Teams,
    /// `None` tosses for it.
    pub first: Option<u64>,
    pub seed: Option<u64>,
    pub level: Option<Level>,
}

impl Default for NewConnect4 {
    fn default() -> Self {
        Self { size: [7, 6], players: 2, connect: 4, teams: Teams::None, first: Some(1), seed: None, level: None }
    }
}

/// A proved score for the mover, and a column that reaches it.
pub struct Solution {
    pub score: ExactScore,
    pub column: usize,
}

pub struct Connect4 {
    pub game: Game,
    /// This game's own level, in place of the option.
    pub level: Option<Level>,
    /// Seeded by `c4 new`, or else when first needed.
    rng: Option<SeededRng>,
    /// With the bytes that it was given.
    solver: Option<(Solver, usize)>,
}

impl Default for Connect4 {
    fn default() -> Self {
        Self { game: Game::standard(), level: None, rng: None, solver: None }
    }
}

impl Connect4 {
    pub(super) fn forget(&mut self) {
        self.solver = None;
    }

    pub fn new_game(&mut self, shared: &mut Shared, request: &NewConnect4) -> Result<()> {
        let grid = Grid::empty(request.size[0], request.size[1])?;
        let rules = Rules::new(request.players, request.connect, &request.teams)?;
        let first = request.first.map(|first| rules.player(first)).transpose()?;
        let mut rng = SeededRng::new(shared.take_seed(request.seed));
        let first = first.unwrap_or_else(|| 1 + rng.below(rules.players.into()) as u8);
        let game = Game::new(Board::new(grid, rules, first), first, Vec::new());
        *self = Self { game, level: request.level, rng: Some(rng), solver: None };
        Ok(())
    }

    /// Empties the board, keeping its walls, and plays typed columns.
    pub fn set_drops(&mut self, columns: &[u64]) -> Result<()> {
        let mut game = self.game.emptied();
        game.drop_all(columns)?;
        self.game = game;
        Ok(())
    }

    /// A GUI's `position`.
    pub fn set_position(&mut self, opening: &Opening, moves: &[ParsedMove]) -> Result<()> {
        let mut game = match opening {
            Opening::Start => Game::standard(),
            Opening::Fen(text) => fen::read(text)?,
        };
        for (typed, place) in moves.iter().zip(1..) {
            game.play(legal_move(game.board(), typed).map_err(|cause| cause.within(format_args!("move {place}")))?);
        }
        self.game = game;
        Ok(())
    }

    pub fn load(&mut self, shared: &Shared, path: &Path, settings: &file::Settings) -> Result<()> {
        self.game = shared.load(path, |text| file::read(text, settings))?;
        Ok(())
    }

    pub fn save(&self, shared: &Shared, path: &Path) -> Result<()> {
        shared.save(path, &file::write(&self.game))
    }

    fn solver<'a>(
        solver: &'a mut Option<(Solver, usize)>,
        board: &Board,
        shared: &Shared,
        bytes: usize,
    ) -> Result<&'a Solver> {
        Solver::check(board)?;
        let kept = solver.take().filter(|(solver, size)| solver.suits(board) && *size >= bytes);
        let (solver, _) = solver.insert(match kept {
            Some(kept) => kept,
            None => (Solver::new(board, bytes)?, bytes),
        });
        solver.set_threads(shared.options.threads);
        solver.book = shared.options.book();
        Ok(solver)
    }

    /// Chooses a column without playing it. A hint leaves the generator as they were.
    pub fn choose(
        &mut self,
        shared: &Shared,
        request: &SearchRequest,
        is_hint: bool,
        job: &Job,
        report: &dyn Fn(&Board, Report<usize>),
    ) -> Result<ScoredLine<usize>> {
        let board = self.game.board();
        board.require_unfinished()?;
        let mut only = request.only.iter().map(|typed| legal_move(board, typed)).collect::<Result<Vec<_>>>()?;
        let mut rng = self.rng.clone().unwrap_or_else(|| SeededRng::new(shared.next_seed(None)));
        let level = request.level(self.level, &shared.options);
        let with_solver = level == Level::BEST && Solver::check(board).is_ok();
        let context = SearchContext {
            options: &shared.options,
            request,
            job,
            level,
            seat: usize::from(board.turn() - 1),
            // Small games are solved early, so their time belongs to the opening.
            turns_left: (board.fillable() as u32 / if with_solver { 6 } else { 3 }).clamp(4, 40),
            nodes_per_second: play::nodes_per_second(board, with_solver),
        };
        if context.is_random() || context.is_careless(&mut rng) {
            let columns = if only.is_empty() { board.playable().collect() } else { only };
            only = vec![rng.pick(&if context.is_random() { columns } else { play::careful_drops(board, &columns) })];
        }
        let line = if context.is_random() {
            ScoredLine { verdict: Verdict::Guess(0), moves: only }
        } else {
            let report = |line| report(board, line);
            let params = context.params(&only, &report);
            let bytes = context.table_bytes(&params, 16);
            let solver = with_solver.then(|| Self::solver(&mut self.solver, board, shared, bytes)).transpose()?;
            let memory = Memory::at_most(if with_solver { MEGABYTE } else { bytes })?;
            play::choose(board, solver, Table { memory: &memory, age: 0 }, &params).swap_remove(0)
        };
        request.limits.wait_for_release(job.signal());
        if !is_hint {
            self.rng = Some(rng);
        }
        Ok(line)
    }

    fn prepare_proof<'a>(
        &'a mut self,
        shared: &Shared,
        limits: &Limits,
        job: &'a Job,
    ) -> Result<(&'a Solver, &'a Board, Budget<'a>)> {
        let board = self.game.board();
        board.require_unfinished()?;
        let budget = proof_budget(&shared.options, limits, job, play::nodes_per_second(board, true));
        Ok((Self::solver(&mut self.solver, board, shared, shared.options.hash_bytes)?, board, budget))
    }

    /// `None` if the budget ends first. A weak score is 1, 0 or -1.
    pub fn solve(&mut self, shared: &Shared, limits: &Limits, weak: bool, job: &Job) -> Result<Option<Solution>> {
        let (solver, board, budget) = self.prepare_proof(shared, limits, job)?;
        let window = if weak { WEAK } else { STRONG };
        let bounds = solver.solve(board, window, budget);
        let columns: Vec<usize> = board.playable().collect();
        let solution =
            |score| Some(Solution { score, column: solver.column_reaching(board, &columns, bounds.low, budget)? });
        Ok(bounds.within(window).and_then(solution))
    }

    /// Reports each playable column's score, or `None` once the budget has ended.
    pub fn analyze(
        &mut self,
        shared: &Shared,
        limits: &Limits,
        job: &Job,
        report: impl Fn(usize, Option<ExactScore>),
    ) -> Result<()> {
        let (solver, board, budget) = self.prepare_proof(shared, limits, job)?;
        board.playable().for_each(|column| report(column, solver.solve_column(board, column, STRONG, budget).score()));
        Ok(())
    }
}

fn legal_move(board: &Board, typed: &ParsedMove) -> Result<usize> {
    match typed {
        ParsedMove::Drop(cell) => fen::legal_drop(board, *cell),
        ParsedMove::Turn(_) => refuse!(Illegal, "a step is no move in Connect Four; a drop looks like P@d1"),
    }
}
