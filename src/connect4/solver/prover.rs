//! The null-window search: is the score at least `beta`?

use std::sync::atomic::Ordering::Relaxed;

use super::busy::Busy;
use super::checkpoint::{Checkpoint, KEPT_FROM};
use super::guide::{Advice, Guide};
use super::layout::Layout;
use super::moves::{Moves, beta_for, lanes_of};
use super::node::Node;
use super::order::History;
use super::table::{Table, Tables};
use super::word::{Lanes, Word};
use crate::connect4::exact::ExactScore;
use crate::platform::Cpu;
use crate::search::Meter;

/// Threads avoid each other's moves only where this many cells are empty: smaller trees are too quick.
const SHARED_FROM: i32 = 20;

pub struct Prover<'a, W: Word, const LANES: usize> {
    pub layout: Layout<W>,
    pub tables: Tables<'a>,
    pub guide: Guide,
    pub busy: Option<&'a Busy>,
    pub checkpoint: Option<&'a Checkpoint>,
    pub meter: Meter<'a>,
    /// The table, key and beta of the test in hand, which another thread may answer first.
    goal: (Table<'a>, W::Key, ExactScore),
    pub history: History,
    cpu: Cpu,
}

impl<'a, W: Word, const LANES: usize> Prover<'a, W, LANES> {
    pub fn new(layout: Layout<W>, tables: Tables<'a>, meter: Meter<'a>, cpu: Cpu) -> Self {
        let goal = (tables.holding(W::ZERO), W::Key::ZERO, 0);
        let guide = Guide::new(cpu);
        Self { layout, tables, guide, busy: None, checkpoint: None, meter, goal, history: History::new(), cpu }
    }

    /// A lower bound on the score that is at least `beta`, or an upper bound under it. Means nothing
    /// once the meter has expired. The mover must have no win in one.
    pub fn test(&mut self, node: &Node<W>, beta: ExactScore) -> ExactScore {
        let (sign, end) = node.settle(&self.layout);
        sign * end.map_or_else(
            |score| score,
            |end| {
                let (key, beta) = (end.key(&self.layout), beta_for(sign, beta));
                let table = self.tables.holding(end.empty);
                self.goal = (table, key, beta);
                table.get(key).answer(beta).unwrap_or_else(|| self.search(&end, key, beta))
            },
        )
    }

    /// As [`Self::test`], for a settled node that is not in the table.
    #[inline(always)]
    pub fn search(&mut self, node: &Node<W>, key: W::Key, beta: ExactScore) -> ExactScore {
        let cpu = self.cpu;
        let work = Cpu::work(
            #[inline(always)]
            |vector| self.search_moves(node, key, beta, vector),
        );
        if const { W::IS_VECTOR } {
            cpu.run_widest(work)
        } else {
            cpu.run(
                #[inline(always)]
                || work(1),
            )
        }
    }

    #[inline(always)]
    fn search_moves(&mut self, node: &Node<W>, key: W::Key, beta: ExactScore, vector: usize) -> ExactScore {
        if self.meter.spend(1) {
            return 0;
        }
        let started = self.meter.counted();
        let mut moves = Moves::<W, LANES>::new();
        let score = match self.expand(node, beta, &mut moves, vector) {
            Some(score) => score,
            None => self.search_open(&mut moves, node, key, beta),
        };
        if !self.meter.expired() {
            let nodes = self.meter.counted() - started;
            self.tables.holding(node.empty).put(key, score, score >= beta, nodes);
            if let Some(checkpoint) = self.checkpoint.filter(|_| nodes >= KEPT_FROM) {
                checkpoint.note(&self.layout, node, score, score >= beta, nodes);
            }
        }
        score
    }

    /// Searches the open lanes, best first. A lane that another thread is in waits for a second
    /// round, unless it is the first: most nodes need only that one, so threads share its subtree.
    #[inline(always)]
    fn search_open(
        &mut self,
        moves: &mut Moves<W, LANES>,
        node: &Node<W>,
        key: W::Key,
        beta: ExactScore,
    ) -> ExactScore {
        let busy = self.busy.filter(|busy| node.left() >= SHARED_FROM && busy.is_needed());
        let (mut untried, all) = (moves.open, moves.open);
        let is_guided = self.guide.attends(node, self.meter.counted()) && all.count_ones() > 1;
        let advice = if is_guided { self.guide.advise(&self.layout, beta, moves) } else { Advice::default() };
        if let Some(score) = (W::FOUR_ROWS && advice.looks_lost).then(|| self.search_narrowed(node, beta)).flatten() {
            return score;
        }
        while moves.open != 0 {
            let may_wait = untried != 0 && untried != all;
            let lane = moves.best_of(if untried != 0 { untried } else { moves.open });
            untried &= !(1 << lane);
            let (sign, child_key) = (moves.sign(lane), moves.keys.get(lane));
            let mut claim = None;
            if let Some(busy) = busy {
                if let Some(score) = self.tables.holding(node.empty).get(key).answer(beta) {
                    return score;
                }
                let (table, goal_key, goal_beta) = self.goal;
                if table.get(goal_key).answer(goal_beta).is_some() {
                    self.meter.expire();
                    return 0;
                }
                let hash = child_key.hash().0;
                let slot = busy.slot(hash);
                if may_wait && slot.load(Relaxed) == hash {
                    continue;
                }
                if let Some(score) = self.consult_table(moves, lane, beta) {
                    return score;
                }
                if moves.open & (1 << lane) == 0 {
                    continue;
                }
                slot.store(hash, Relaxed);
                claim = Some(slot);
            }
            let is_cheap = advice.cheap & (1 << lane) != 0;
            if is_cheap {
                self.guide.rest(self.meter.counted());
            }
            let score = sign * self.search(&moves.end(lane), child_key, beta_for(sign, beta));
            if is_cheap {
                self.guide.wake();
            }
            if let Some(slot) = claim {
                slot.store(0, Relaxed);
            }
            if score >= beta || self.meter.expired() {
                self.history.note(node, moves.cells.get(lane), true);
                for failed in lanes_of::<LANES>(all & !moves.open) {
                    self.history.note(node, moves.cells.get(failed), false);
                }
                return score;
            }
            moves.close(lane, score);
        }
        moves.ceiling
    }

    /// Tries to refute a node on the most promising of its narrowed boards. Returns its bound if that works.
    #[inline(never)]
    fn search_narrowed(&mut self, node: &Node<W>, beta: ExactScore) -> Option<ExactScore> {
        let (layout, mut best_odds, mut best) = (self.layout, 0.0, None);
        for narrowed in node.narrowings(&layout, beta) {
            let (sign, end) = narrowed.node.settle(&layout);
            let beta = beta_for(sign, narrowed.beta);
            let known = end.map_or_else(Some, |end| self.tables.holding(end.empty).get(end.key(&layout)).answer(beta));
            match (known, end) {
                (Some(score), _) if sign * score < narrowed.beta => return narrowed.bound(sign * score),
                (None, Ok(end)) => {
                    let odds = self.guide.forecast(&layout, &end, beta, end.outlook(&layout, beta)).odds * sign as f32;
                    if odds < best_odds {
                        (best_odds, best) = (odds, Some((narrowed, sign, end)));
                    }
                }
                _ => {}
            }
        }
        let (narrowed, sign, end) = best?;
        narrowed.bound(sign * self.search(&end, end.key(&layout), beta_for(sign, narrowed.beta)))
    }
}
