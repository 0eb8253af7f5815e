//! Placing a piece in a duel whose later turns choose a cross. The searches of such duels start once both are placed.

use std::cmp::Reverse;

use super::game::Game;
use super::rules::Turn;
use crate::search::{MAX_GUESS, Score, ScoredLine, SearchParams, Verdict};

/// At least this many placements that do not lose are searched.
const SEARCHED: usize = 3;
/// What each place further down the order costs a placement that is not searched.
const RANK_COST: Score = 4;

/// The placements with the most exits come first, and of those the most central.
fn ordered(game: &Game, only: &[Turn]) -> Vec<Turn> {
    let (rules, shape) = (game.rules(), game.shape());
    let mut turns: Vec<Turn> = if only.is_empty() { rules.turns(game.position()).collect() } else { only.to_vec() };
    turns.sort_by_cached_key(|turn| {
        let [here, opposite] = [turn.step, shape.opposite(turn.step)].map(|square| shape.coordinates(square));
        let off_centre: usize = (0..3).map(|axis| here[axis].abs_diff(opposite[axis]).pow(2)).sum();
        (Reverse(rules.moves.from(turn.step, game.position().empty).count()), off_centre)
    });
    turns
}

/// The game after a turn, unless that wins it.
fn after(game: &Game, turn: Turn) -> Option<Game> {
    let mut next = game.clone();
    next.play(turn);
    next.require_unfinished().is_ok().then_some(next)
}

/// The best lines, given a `search` for the best line of the game after a placement.
pub fn choose(
    game: &Game,
    params: &SearchParams<Turn>,
    search: &mut dyn FnMut(&Game, &SearchParams<Turn>) -> ScoredLine<Turn>,
) -> Vec<ScoredLine<Turn>> {
    let (mut lines, mut wanted, mut worst) = (Vec::new(), params.lines.max(SEARCHED) as u32, 0);
    for turn in ordered(game, params.only) {
        let (verdict, rest) = match after(game, turn) {
            None => (Verdict::Mate(1), Vec::new()),
            Some(next) if wanted > 0 && params.depth > 1 && !params.soft_budget.is_spent() => {
                let [budget, soft_budget] = [params.budget, params.soft_budget].map(|all| all.share(100 / wanted));
                let (depth, report) = (params.depth - 1, &|_| ());
                let reply =
                    search(&next, &SearchParams { budget, soft_budget, depth, lines: 1, only: &[], report, ..*params });
                wanted -= u32::from(!matches!(reply.verdict, Verdict::Mate(1..)));
                (for_the_other(reply.verdict), reply.moves)
            }
            Some(_) => (Verdict::Guess((worst - RANK_COST).max(-MAX_GUESS)), Vec::new()),
        };
        if let Verdict::Guess(score) = verdict {
            worst = worst.min(score);
        }
        lines.push(ScoredLine { verdict, moves: [vec![turn], rest].concat() });
    }
    lines.sort_by_key(|line| match line.verdict {
        Verdict::Mate(turns) => turns - turns.signum() * 10 * MAX_GUESS,
        Verdict::Guess(score) => -score,
        Verdict::Draw => 0,
    });
    lines.truncate(params.lines);
    params.announce(1, 1, &lines);
    lines
}

fn for_the_other(reply: Verdict) -> Verdict {
    match reply {
        Verdict::Mate(turns) => Verdict::Mate(i32::from(turns < 0) - turns),
        Verdict::Guess(score) => Verdict::Guess(-score),
        Verdict::Draw => Verdict::Draw,
    }
}

/// A placement that wins, if there is one, given whether the mover `wins` each game after one.
/// `None` if that is not known.
pub fn solve(game: &Game, wins: &mut dyn FnMut(&Game) -> Option<bool>) -> Option<Option<Turn>> {
    for turn in ordered(game, &[]) {
        if !after(game, turn).map_or(Some(false), |next| wins(&next))? {
            return Some(Some(turn));
        }
    }
    Some(None)
}
