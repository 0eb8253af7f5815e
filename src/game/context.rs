//! What a game's search is given: its caller's means, a plan, and tables within a bound.

use std::cell::Cell;

use super::level::Handicap;
use super::options::Options;
use super::reply::{Event, Info};
use crate::error::Result;
use crate::platform::MEGABYTE;
use crate::search::{Budget, Job, Limits, MAX_DEPTH, Report, SearchParams, Signal};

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
    /// Runs a proof, which sends a heartbeat. A bare one gets about a minute's nodes.
    pub(super) fn prove<R>(&self, limits: &Limits, nodes_per_second: u64, work: impl FnOnce(Budget) -> R) -> R {
        let heartbeat = |nodes| (self.on_event)(Event::Info(Info::Nodes { nodes }));
        let job = Job::new(self.signal, &heartbeat);
        work(limits.bound(job.unlimited(), 60 * nodes_per_second, self.options.overhead))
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
    /// Without limits, it gets the nodes of about this many microseconds.
    pub effort: u64,
}

impl<'a, M> Plan<'a, M> {
    /// Full strength, among all moves.
    pub fn new(limits: &'a Limits, lines: usize) -> Self {
        Self { limits, lines, only: &[], handicap: None, effort: 100_000 }
    }
}

/// A plan and its means, from which a game makes the parameters of its own search.
pub struct SearchContext<'a, M> {
    pub(super) plan: Plan<'a, M>,
    pub(super) options: &'a Options,
    pub(super) seat: usize,
    /// The nodes a second that the game last reckoned on.
    pub(super) speed: Cell<u64>,
    pub(super) job: &'a Job<'a>,
    pub(super) report: &'a dyn Fn(Report<M>),
}

impl<'a, M> SearchContext<'a, M> {
    /// For a mover who expects `turns_left` more turns, in a search of about `nodes_per_second`.
    pub(super) fn params(&self, nodes_per_second: u64, turns_left: u32) -> SearchParams<'a, M> {
        let Plan { limits, lines, only, handicap, effort, .. } = self.plan;
        let bare_nodes = (nodes_per_second.saturating_mul(effort) / 1_000_000).max(1);
        self.speed.set(nodes_per_second);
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
}

/// The table memory that is worth having for a search that stores `bytes_per_node`.
pub(super) fn search_bytes<M>(params: &SearchParams<M>, nodes_per_second: u64, bytes_per_node: u64) -> usize {
    let nodes = params.budget.reach(nodes_per_second * params.threads as u64);
    table_bytes(nodes.min(8u64.saturating_pow(params.depth + 2)), bytes_per_node)
}

/// Touching all of a large table for the first time would take a short search most of its time.
pub(super) fn table_bytes(nodes: u64, bytes_per_node: u64) -> usize {
    let wanted = nodes.saturating_mul(bytes_per_node).checked_next_power_of_two();
    wanted.and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX).max(4 * MEGABYTE)
}

/// What searches remember, within its share of `Hash`.
pub struct Tables<T> {
    /// With the bytes that they were given.
    kept: Option<(T, usize)>,
    least: usize,
    most: usize,
    room: usize,
}

impl<T> Default for Tables<T> {
    fn default() -> Self {
        Self { kept: None, least: 0, most: 0, room: 0 }
    }
}

impl<T> Tables<T> {
    /// The next search may take `room` bytes in all, and keep `most` of them.
    pub(super) fn allow(&mut self, most: usize, room: usize) -> &mut Self {
        self.kept.take_if(|(_, bytes)| *bytes > room);
        (self.least, self.most, self.room) = (0, most, room);
        self
    }

    pub(super) fn at_least(&mut self, bytes: usize) {
        self.least = bytes;
    }

    pub(super) fn bytes(&self) -> usize {
        self.kept.as_ref().map_or(0, |&(_, bytes)| bytes)
    }

    /// All that this search may take, its tables included.
    pub(super) fn room(&self) -> usize {
        self.room
    }

    /// The kept tables if they suit and are large enough, or else new ones, as near to `wanted` bytes as is allowed.
    pub(super) fn get(
        &mut self,
        wanted: usize,
        suits: impl FnOnce(&T) -> bool,
        make: impl FnOnce(usize) -> Result<T>,
    ) -> Result<&mut T> {
        let bytes = wanted.max(self.least).min(self.most);
        let kept = self.kept.take().filter(|(tables, size)| *size >= bytes && suits(tables));
        let kept = kept.map_or_else(|| make(bytes).map(|tables| (tables, bytes)), Ok)?;
        Ok(&mut self.kept.insert(kept).0)
    }
}
