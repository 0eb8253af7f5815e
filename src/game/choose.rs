//! Choosing a move, in either game: levels, limits and table sizes.

use super::game::{Candidate, Game};
use super::level::Handicap;
use super::notation::ByPlayer;
use super::options::Options;
use super::reply::{Event, Info, Line};
use super::request::SearchRequest;
use crate::error::Result;
use crate::platform::{MEGABYTE, SeededRng};
use crate::search::{Budget, Job, Level, Limits, MAX_DEPTH, Report, SearchParams, Signal};

/// What a caller brings to a long request.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub options: &'a Options,
    /// The stop flag and the clock.
    pub signal: &'a Signal,
    /// Search threads may call it.
    pub on_event: &'a (dyn Fn(Event) + Sync),
}

impl Call<'_> {
    /// Runs a proof, which sends a heartbeat.
    pub(super) fn prove<R>(&self, work: impl FnOnce(&Job) -> R) -> R {
        work(&Job::new(self.signal, &|nodes| (self.on_event)(Event::Info(Info::Nodes { nodes }))))
    }

    /// The budget of a proof. A bare one gets about a minute's nodes.
    pub(super) fn proof_budget<'a>(&self, limits: &Limits, job: &'a Job, nodes_per_second: u64) -> Budget<'a> {
        limits.bound(job.unlimited(), 60 * nodes_per_second, self.options.overhead)
    }
}

/// What one search is to do.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a, M> {
    pub limits: &'a Limits,
    pub lines: usize,
    /// Distinct legal moves; empty for all.
    pub only: &'a [M],
    pub handicap: Option<Handicap>,
    /// Without limits, it gets the nodes of this many bare searches.
    pub effort: u64,
    pub wants_chances: bool,
}

impl<'a, M> Plan<'a, M> {
    /// Full strength, among all moves.
    pub fn new(limits: &'a Limits, lines: usize) -> Self {
        Self { limits, lines, only: &[], handicap: None, effort: 1, wants_chances: false }
    }
}

/// A plan and its means, from which a game makes the parameters of its own search.
pub struct SearchContext<'a, M> {
    pub(super) plan: Plan<'a, M>,
    pub(super) options: &'a Options,
    seat: usize,
    job: &'a Job<'a>,
    report: &'a dyn Fn(Report<M>),
}

impl<'a, M> SearchContext<'a, M> {
    /// For a mover who expects `turns_left` more turns, in a search of about `nodes_per_second`.
    pub(super) fn params(&self, nodes_per_second: u64, turns_left: u32) -> SearchParams<'a, M> {
        let Plan { limits, lines, only, handicap, effort, .. } = self.plan;
        let bare_nodes = nodes_per_second / 10 * effort;
        let budget = self.job.unlimited().with_nodes(if handicap.is_some() { bare_nodes } else { u64::MAX });
        let (budget, soft_budget) = limits.for_move(budget, bare_nodes, self.options.overhead, self.seat, turns_left);
        let max_depth = handicap.map_or(MAX_DEPTH, |handicap| handicap.depth);
        SearchParams {
            budget,
            soft_budget,
            depth: limits.depth.map_or(max_depth, |depth| depth.clamp(1, max_depth.into()) as u32),
            lines: handicap.map_or(lines, |handicap| handicap.lines.max(lines)),
            only,
            threads: if handicap.is_some() { 1 } else { self.options.threads },
            proofs: handicap.is_none_or(|handicap| handicap.solves),
            report: self.report,
        }
    }

    /// Table memory for a search that stores `bytes_per_node`.
    pub(super) fn table_bytes(&self, params: &SearchParams<M>, nodes_per_second: u64, bytes_per_node: u64) -> usize {
        let nodes = params.budget.reach(nodes_per_second * params.threads as u64);
        table_bytes(nodes.min(8u64.saturating_pow(params.depth + 2)), bytes_per_node, self.options)
    }
}

/// Touching all of a large table for the first time would take a short search most of its time.
pub(super) fn table_bytes(nodes: u64, bytes_per_node: u64, options: &Options) -> usize {
    let wanted = nodes.saturating_mul(bytes_per_node).checked_next_power_of_two();
    wanted.and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX).max(4 * MEGABYTE).min(options.hash_bytes)
}

/// Searches an unfinished game, and sends the plan's lines as events.
pub(super) fn search<G: Game>(
    game: &G,
    tables: &mut G::Tables,
    plan: Plan<G::Move>,
    call: Call,
) -> Result<Vec<Candidate<G::Move>>> {
    let report = |Report { depth, seldepth, rank, nodes, line }: Report<G::Move>| {
        if rank <= plan.lines {
            let (multipv, score, pv) = ((plan.lines > 1).then_some(rank), line.verdict.into(), game.spell(&line.moves));
            (call.on_event)(Event::Info(Info::Line { depth, seldepth, multipv, score, nodes, pv }));
        }
    };
    let job = Job::new(call.signal, &|_| ());
    game.search(tables, &SearchContext { plan, options: call.options, seat: game.mover(), job: &job, report: &report })
}

/// The move to play at `level`, and the play expected after it.
pub(super) fn choose<G: Game>(
    game: &G,
    tables: &mut G::Tables,
    rng: &mut SeededRng,
    (request, level): (&SearchRequest, Level),
    call: Call,
) -> Result<Vec<G::Move>> {
    game.require_unfinished()?;
    let mut only = request.only.iter().map(|parsed| game.check(parsed)).collect::<Result<Vec<_>>>()?;
    let moves = if request.random || level == Level::Random {
        vec![if only.is_empty() { game.random_move(rng) } else { rng.pick(&only) }]
    } else {
        only.sort_unstable();
        only.dedup();
        let handicap = Handicap::of(level, G::KIND);
        let plan = Plan { only: &only, handicap, ..Plan::new(&request.limits, call.options.lines) };
        let mut lines = search(game, tables, plan, call)?;
        let verdicts = lines.iter().map(|(line, _)| line.verdict);
        let chosen = handicap.map_or(0, |handicap| handicap.pick(verdicts.take(handicap.lines), rng));
        lines.swap_remove(chosen).0.moves
    };
    request.limits.wait_for_release(call.signal);
    Ok(moves)
}

/// The best `count` lines at full strength.
pub(super) fn analyze<G: Game>(
    game: &G,
    tables: &mut G::Tables,
    limits: &Limits,
    count: usize,
    call: Call,
) -> Result<Vec<Line>> {
    /// A bare analysis gets about a second.
    const EFFORT: u64 = 10;
    game.require_unfinished()?;
    let lines = search(game, tables, Plan { effort: EFFORT, wants_chances: true, ..Plan::new(limits, count) }, call)?;
    limits.wait_for_release(call.signal);
    let name = |(line, chances): Candidate<G::Move>| {
        let pv = game.spell(&line.moves);
        let chances = chances.iter().enumerate().map(|(seat, &chance)| (G::name(seat), thousandths(chance.into())));
        Line { first: pv[0], score: line.verdict.into(), pv, chances: ByPlayer(chances.collect()) }
    };
    Ok(lines.into_iter().map(name).collect())
}

pub(super) fn thousandths(fraction: f64) -> f64 {
    (1000.0 * fraction).round() / 1000.0
}
