//! The handout's four queries.

use crate::connect4::fewest::FewestDrops;
use crate::connect4::{Board, Game, Spot, queries};
use crate::error::Result;
use crate::game::notation::Large;
use crate::game::reply::{Answer, Event, PathCount};
use crate::game::request::Query;
use crate::search::Signal;

/// Paths between looks at the stop flag. A list shorter than this is never cut.
const PATHS_A_POLL: u64 = 1024;

/// The paths of `fewestdrops` come as events, since there can be too many to hold.
pub fn answer_query(game: &Game, query: Query, signal: &Signal, on_event: &dyn Fn(Event)) -> Result<Answer> {
    let (answer, fewest) = evaluate(game.board(), query)?;
    if let Some(rules) = game.rules_without_comment {
        let as_prolog_sees_it = Board::new(game.board().grid().clone(), rules, 1);
        if !evaluate(&as_prolog_sees_it, query).is_ok_and(|(other, _)| other == answer) {
            log::warn!("this answer rests on the file's crossdrop comment, which a Prolog program does not see");
        }
    }
    let (Some(fewest), Query::FewestDrops { limit, .. }) = (fewest, query) else { return Ok(answer) };
    answer.paths.iter().for_each(|count| on_event(Event::PathCount(count.clone())));
    for (path, place) in fewest.paths().zip(1..=limit.unwrap_or(u64::MAX)) {
        if place % PATHS_A_POLL == 0 && signal.is_stopped() {
            return Ok(Answer { result: None, stopped: true, ..answer });
        }
        on_event(Event::Path { path });
    }
    Ok(answer)
}

fn evaluate(board: &Board, query: Query) -> Result<(Answer, Option<FewestDrops>)> {
    let plain = |truth| Answer { result: Some(truth), ..Answer::default() };
    let touching = |pairs: Vec<(Spot, Spot)>| {
        let cells = |&(one, other): &(Spot, Spot)| [one, other].map(|(column, row)| [column + 1, row + 1]);
        Answer { pairs: Some(pairs.iter().map(cells).collect()), ..plain(pairs.is_empty()) }
    };
    Ok(match query {
        Query::ColumnsAndPlayers => (plain(queries::columns_and_players(board)), None),
        Query::NotStackedTeammates => (touching(queries::stacked_teammates(board)), None),
        Query::NotDiagonalTeammates => (touching(queries::diagonal_teammates(board)), None),
        Query::FewestDrops { player, .. } => {
            let fewest = FewestDrops::find(board, board.rules().player(player)?);
            let paths = fewest.as_ref().map(|fewest| PathCount { drops: fewest.drops, count: Large(fewest.count()) });
            (Answer { paths, ..plain(fewest.is_some()) }, fewest)
        }
    })
}
