//! Orders the moves of dear nodes by their forecasts. A forecast changes only speed, never a score.

use super::forecast::{Forecast, Survey, forecaster};
use super::layout::Layout;
use super::moves::{Moves, beta_for, lanes_of};
use super::node::Node;
use super::word::Word;
use crate::connect4::exact::ExactScore;
use crate::platform::Cpu;

/// No node with fewer empty cells is dear.
const GUIDED_FROM: i32 = 14;
/// A cheap proof that has not ended after this many nodes is not cheap.
const REST_NODES: u64 = 400;
/// What a move's cost counts for, beside the logarithm of its chance.
const COST_WEIGHT: f32 = 0.25;
/// A node looks lost if no move has better odds than this.
const HOPEFUL_ODDS: f32 = 0.5;

/// A forecast takes about two nodes' time, so a proof that is to cost less than this goes without. On four rows a
/// node is dearer.
const fn cheap_below<W: Word>() -> f32 {
    if W::FOUR_ROWS { 3.5 } else { 4.25 }
}

/// The network's weight beside the fixed ranks, whose steadier order makes more lines meet in the table.
const fn weight<W: Word>() -> f32 {
    if W::FOUR_ROWS { 400.0 } else { 200.0 }
}

#[derive(Clone, Copy, Default)]
pub struct Advice {
    /// The lanes whose proofs are too cheap for forecasts.
    pub cheap: u64,
    /// Whether every move is likely to fail, and not all of them cheaply.
    pub looks_lost: bool,
}

pub struct Guide {
    cpu: Cpu,
    /// The count of nodes up to which no forecast is made.
    rests_until: u64,
}

impl Guide {
    pub fn new(cpu: Cpu) -> Self {
        Self { cpu, rests_until: 0 }
    }

    /// One that never advises.
    #[cfg(test)]
    pub fn silent(cpu: Cpu) -> Self {
        Self { cpu, rests_until: u64::MAX }
    }

    /// `nodes` is the search's count so far.
    #[inline(always)]
    pub fn attends<W: Word>(&self, node: &Node<W>, nodes: u64) -> bool {
        nodes >= self.rests_until && node.left() >= GUIDED_FROM
    }

    #[inline(always)]
    pub fn rest(&mut self, nodes: u64) {
        self.rests_until = nodes + REST_NODES;
    }

    #[inline(always)]
    pub fn wake(&mut self) {
        self.rests_until = 0;
    }

    /// Adds to the rank of each open lane.
    pub fn advise<W: Word, const LANES: usize>(
        &self,
        layout: &Layout<W>,
        beta: ExactScore,
        moves: &mut Moves<W, LANES>,
    ) -> Advice {
        let (mut cheap, mut best_odds) = (0, f32::MIN);
        for lane in lanes_of::<LANES>(moves.open) {
            let sign = moves.sign(lane);
            let forecast = self.forecast(layout, &moves.end(lane), beta_for(sign, beta), moves.outlooks[lane]);
            let odds = forecast.odds * sign as f32;
            // Close to the logarithm of the chance, by arithmetic that is the same on every platform.
            let chance = (odds - (odds * odds + 2.0).sqrt()) / 2.0;
            moves.ranks[lane] += (weight::<W>() * (chance - COST_WEIGHT * forecast.cost)) as i32 * LANES as i32;
            cheap |= u64::from(forecast.cost < cheap_below::<W>()) << lane;
            best_odds = best_odds.max(odds);
        }
        Advice { cheap, looks_lost: best_odds < HOPEFUL_ODDS && cheap != moves.open }
    }

    /// For the test `score >= beta` of a settled node.
    pub fn forecast<W: Word>(&self, layout: &Layout<W>, node: &Node<W>, beta: ExactScore, outlook: u64) -> Forecast {
        let network = forecaster::<W>();
        self.cpu.run(
            #[inline(always)]
            || Survey::new(layout, node, beta, outlook).forecast(layout, network),
        )
    }
}
