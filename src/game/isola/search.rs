//! Gives Isola's searches their budgets and tables.

use crate::error::Result;
use crate::game::context::{Call, SearchContext, Tables, search_bytes};
use crate::game::options::Options;
use crate::game::results::{Outcome, Solution};
use crate::game::rules::Candidate;
use crate::isola::{self, Game, Searcher, Turn};
use crate::search::{Limits, crowd};

fn searcher<'a>(
    tables: &'a mut Tables<Searcher>,
    game: &Game,
    options: &Options,
    bytes: usize,
) -> Result<&'a mut Searcher> {
    tables.get(bytes, |kept| kept.suits(game, options.network), |bytes| Searcher::new(game, bytes, options.network))
}

pub fn best_lines(
    game: &Game,
    tables: &mut Tables<Searcher>,
    context: &SearchContext<Turn>,
) -> Result<Vec<Candidate<Turn>>> {
    let (options, room) = (context.options, tables.room());
    let is_duel = game.position().is_duel();
    let speed = if is_duel { Searcher::nodes_per_second(game, options.network) } else { crowd::NODES_PER_SECOND };
    let params = context.params(speed, (game.position().empty.count() as u32 / 4).clamp(3, 40));
    let searcher = searcher(tables, game, options, search_bytes(&params, speed, if is_duel { 4 } else { 8 }))?;
    if !is_duel {
        return searcher.sample(game, &params);
    }
    Ok(searcher.choose(game, &params, room).into_iter().map(|line| (line, Vec::new())).collect())
}

pub fn solve(game: &Game, tables: &mut Tables<Searcher>, limits: &Limits, call: Call) -> Result<Solution<Turn>> {
    let speed = Searcher::proof_nodes_per_second(game, call.options.network);
    let searcher = searcher(tables, game, call.options, usize::MAX)?;
    Ok(match call.prove(limits, speed, |budget| searcher.solve(game, budget, call.options.threads)) {
        isola::Outcome::Win(turn) => Solution { best_move: Some(turn), ..Solution::bare(Outcome::Win) },
        isola::Outcome::Loss => Solution::bare(Outcome::Loss),
        isola::Outcome::Unknown => Solution::bare(Outcome::Unknown),
    })
}
