//! Searching for a move, in either game and at any level.

use super::context::{Call, Plan, SearchContext, Tables};
use super::level::Handicap;
use super::reply::{Event, Info};
use super::request::SearchRequest;
use super::results::Score;
use super::rules::{Candidate, Position};
use crate::error::Result;
use crate::platform::SeededRng;
use crate::search::{Job, Level, Report};

/// Searches an unfinished game, and sends the plan's lines as events.
pub fn search<P: Position>(
    position: &P,
    tables: &mut Tables<P::Tables>,
    plan: Plan<P::Move>,
    call: Call,
) -> Result<Vec<Candidate<P::Move>>> {
    timed_search(position, tables, plan, call).map(|(lines, _)| lines)
}

/// Also gives the microseconds that its nodes are worth, which unlike a clock's are the same on every run.
pub fn timed_search<P: Position>(
    position: &P,
    tables: &mut Tables<P::Tables>,
    plan: Plan<P::Move>,
    call: Call,
) -> Result<(Vec<Candidate<P::Move>>, u64)> {
    let report = |Report { depth, seldepth, rank, nodes, line }: Report<P::Move>| {
        if rank <= plan.lines {
            let (multipv, pv) = ((plan.lines > 1).then_some(rank), position.spell(&line.moves));
            let score = Score::told(line.verdict);
            (call.on_event)(Event::Info(Info::Line { depth, seldepth, multipv, score, nodes, pv }));
        }
    };
    let (job, seat) = (Job::new(call.signal, &|_| ()), position.mover());
    let context = SearchContext { plan, options: call.options, seat, speed: 1.into(), job: &job, report: &report };
    let lines = position.search(tables, &context)?;
    Ok((lines, job.nodes().saturating_mul(1_000_000) / context.speed.get()))
}

/// The move to play at `level`, and the play expected after it.
pub fn choose<P: Position>(
    position: &P,
    tables: &mut Tables<P::Tables>,
    rng: &mut SeededRng,
    (request, level): (&SearchRequest, Level),
    call: Call,
) -> Result<Vec<P::Move>> {
    position.require_unfinished()?;
    let mut only =
        position.regrouped(&request.only).iter().map(|parsed| position.check(parsed)).collect::<Result<Vec<_>>>()?;
    let moves = if request.random || level == Level::Random {
        vec![if only.is_empty() { position.random_move(rng) } else { rng.pick(&only) }]
    } else {
        only.sort_unstable();
        only.dedup();
        let handicap = Handicap::of(level, P::KIND);
        let plan = Plan { only: &only, handicap, ..Plan::new(&request.limits, call.options.lines) };
        let mut lines = search(position, tables, plan, call)?;
        let verdicts = lines.iter().map(|(line, _)| line.verdict);
        let chosen = handicap.map_or(0, |handicap| handicap.pick(verdicts.take(handicap.lines), rng));
        lines.swap_remove(chosen).0.moves
    };
    request.limits.wait_for_release(call.signal);
    Ok(moves)
}
