//! What choosing a move means in both games: levels, limits and table sizes.

use super::options::Options;
use crate::board::Point;
use crate::isola::ParsedTurn;
use crate::platform::{MEGABYTE, SeededRng};
use crate::search::{Budget, Job, Level, Limits, MAX_DEPTH, Report, SearchParams};

/// A move in UCI's spelling, not yet checked against a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParsedMove {
    Turn(ParsedTurn),
    /// The cell where the piece lands.
    Drop(Point),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SearchRequest {
    pub limits: Limits,
    pub random: bool,
    /// Plays as well as it can, whatever the level.
    pub at_best_level: bool,
    /// The moves to choose from; empty for all.
    pub only: Vec<ParsedMove>,
}

impl SearchRequest {
    /// The level to play at, given the game's own and the option.
    pub(super) fn level(&self, own: Option<Level>, options: &Options) -> Level {
        if self.at_best_level { Level::BEST } else { own.unwrap_or(options.level) }
    }
}

/// One search for a move, with what it needs to know of its game.
pub(super) struct SearchContext<'a> {
    pub options: &'a Options,
    pub request: &'a SearchRequest,
    pub job: &'a Job<'a>,
    pub level: Level,
    pub seat: usize,
    pub turns_left: u32,
    pub nodes_per_second: u64,
}

impl<'a> SearchContext<'a> {
    pub fn is_random(&self) -> bool {
        self.request.random || self.level == Level::Random
    }

    /// Whether the level plays a careless move this time.
    pub fn is_careless(&self, rng: &mut SeededRng) -> bool {
        self.level.handicap().is_some_and(|(chance, ..)| chance > 0 && rng.percent(chance))
    }

    pub fn params<M>(&self, only: &'a [M], report: &'a dyn Fn(Report<M>)) -> SearchParams<'a, M> {
        let (limits, bare_nodes) = (&self.request.limits, self.nodes_per_second / 10);
        let handicap = self.level.handicap();
        let (max_depth, max_nodes) =
            handicap.map_or((MAX_DEPTH, u64::MAX), |(_, depth, divisor)| (depth, bare_nodes / divisor));
        let budget = self.job.unlimited().with_nodes(max_nodes);
        let (budget, soft_budget) =
            limits.for_move(budget, bare_nodes, self.options.overhead, self.seat, self.turns_left);
        let depth = limits.depth.map_or(max_depth, |depth| depth.clamp(1, max_depth.into()) as u32);
        let threads = if handicap.is_some() { 1 } else { self.options.threads };
        SearchParams {
            budget,
            soft_budget,
            depth,
            lines: self.options.multi_pv,
            only,
            threads,
            proofs: handicap.is_none(),
            report,
        }
    }

    /// Table memory for a search that stores `bytes_per_node`. Touching all of a large table for the
    /// first time would take a short search most of its time.
    pub fn table_bytes<M>(&self, params: &SearchParams<M>, bytes_per_node: u64) -> usize {
        let nodes = params
            .budget
            .reach(self.nodes_per_second * params.threads as u64)
            .min(8u64.saturating_pow(params.depth + 2));
        let wanted =
            nodes.saturating_mul(bytes_per_node).checked_next_power_of_two().and_then(|bytes| bytes.try_into().ok());
        wanted.unwrap_or(usize::MAX).max(4 * MEGABYTE).min(self.options.hash_bytes)
    }
}

/// The budget of a `solve` or `analyze`. A bare one gets about a minute's nodes.
pub(super) fn proof_budget<'a>(options: &Options, limits: &Limits, job: &'a Job, nodes_per_second: u64) -> Budget<'a> {
    limits.bound(job.unlimited(), 60 * nodes_per_second, options.overhead)
}
