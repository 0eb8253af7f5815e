//! Gives Isola's searches their budgets and tables.

use crate::error::Result;
use crate::game::choose::{Call, SearchContext};
use crate::game::game::{Candidate, Game as _};
use crate::game::options::Options;
use crate::game::reply::{Outcome, Solution};
use crate::game::state::GameState;
use crate::isola::{self, Game, Searcher, Turn};
use crate::search::Limits;

fn searcher<'a>(
    tables: &'a mut Option<Searcher>,
    game: &Game,
    options: &Options,
    bytes: usize,
) -> Result<&'a mut Searcher> {
    let kept = tables.take().filter(|searcher| searcher.suits(game, bytes, options.network));
    Ok(tables.insert(match kept {
        Some(kept) => kept,
        None => Searcher::new(game, bytes, options.network)?,
    }))
}

pub fn best_lines(
    game: &Game,
    tables: &mut Option<Searcher>,
    context: &SearchContext<Turn>,
) -> Result<Vec<Candidate<Turn>>> {
    let (plan, options) = (&context.plan, context.options);
    let speed = Searcher::nodes_per_second(game, options.network);
    let params = context.params(speed, (game.position().empty.count() as u32 / 4).clamp(3, 40));
    let searcher = searcher(tables, game, options, context.table_bytes(&params, speed, 4))?;
    if !game.is_duel() && (plan.wants_chances || (plan.handicap.is_none() && plan.limits.depth.is_none())) {
        return Ok(searcher.sample(game, &params));
    }
    Ok(searcher.choose(game, &params, options.hash_bytes).into_iter().map(|line| (line, Vec::new())).collect())
}

impl GameState<Game> {
    pub fn solve(&mut self, limits: &Limits, call: Call) -> Result<Solution> {
        let (game, tables) = self.for_analysis();
        game.require_unfinished()?;
        let speed = Searcher::proof_nodes_per_second(game, call.options.network);
        let searcher = searcher(tables, game, call.options, call.options.hash_bytes)?;
        let (result, bestmove) =
            match call.prove(|job| searcher.solve(game, call.proof_budget(limits, job, speed), call.options.threads)) {
                isola::Outcome::Win(turn) => (Outcome::Win, game.spell(&[turn]).pop()),
                isola::Outcome::Loss => (Outcome::Loss, None),
                isola::Outcome::Unknown => (Outcome::Unknown, None),
            };
        Ok(Solution { result, score: None, bestmove })
    }
}
