//! The null-window search: is the score at least `beta`?

use std::hint::select_unpredictable as pick;
use std::sync::atomic::Ordering::Relaxed;

use super::busy::Busy;
use super::layout::Layout;
use super::moves::{Moves, beta_for, each_lane, lanes_of};
use super::node::{Node, UNBOUNDED};
use super::order::{self, Guide, Prospects};
use super::table::{Table, Tables};
use super::word::{Lanes, Word};
use crate::connect4::exact::{ExactScore, win_with};
use crate::platform::Cpu;
use crate::search::Meter;

/// Threads avoid each other's moves only where this many cells are empty: smaller trees are too quick.
const SHARED_FROM: i32 = 20;

pub struct Prover<'a, W, const LANES: usize> {
    layout: Layout<W>,
    tables: Tables<'a>,
    pub guide: Option<&'a Guide>,
    pub busy: Option<&'a Busy>,
    pub meter: Meter<'a>,
    /// The table, key and beta of the test in hand, which another thread may answer first.
    goal: (Table<'a>, W, ExactScore),
    cpu: Cpu,
}

impl<'a, W: Word, const LANES: usize> Prover<'a, W, LANES> {
    pub fn new(layout: Layout<W>, tables: Tables<'a>, meter: Meter<'a>, cpu: Cpu) -> Self {
        Self { layout, tables, guide: None, busy: None, meter, goal: (Table(tables.main), W::ZERO, 0), cpu }
    }

    /// A lower bound on the score that is at least `beta`, or an upper bound under it. Means nothing
    /// once the meter has expired. The mover must have no win in one.
    pub fn test(&mut self, node: &Node<W>, beta: ExactScore) -> ExactScore {
        let (sign, end) = node.settle(&self.layout);
        sign * end.map_or_else(
            |score| score,
            |end| {
                let key =
                    self.layout.key(end.mover, end.waiting, end.empty, self.layout.in_lines(end.waiting | end.empty));
                let beta = beta_for(sign, beta);
                let table = self.tables.holding(end.empty);
                self.goal = (table, key, beta);
                table.get(key).answer(beta).unwrap_or_else(|| self.search(&end, key, beta))
            },
        )
    }

    /// As [`Self::test`], for a settled node that is not in the table.
    #[inline(always)]
    pub fn search(&mut self, node: &Node<W>, key: W, beta: ExactScore) -> ExactScore {
        self.cpu.run(
            #[inline(always)]
            || self.search_moves(node, key, beta),
        )
    }

    #[inline(always)]
    fn search_moves(&mut self, node: &Node<W>, key: W, beta: ExactScore) -> ExactScore {
        if self.meter.spend(1) {
            return 0;
        }
        let started = self.meter.counted();
        let mut moves = Moves::<W, LANES>::new();
        let score = match self.expand(node, beta, &mut moves) {
            Some(score) => score,
            None => self.search_open(&mut moves, node, key, beta),
        };
        if !self.meter.expired() {
            self.tables.holding(node.empty).put(key, score, score >= beta, self.meter.counted() - started);
        }
        score
    }

    /// Searches the open lanes, best first. A lane that another thread is in waits for a second
    /// round, unless it is the first: most nodes need only that one, so threads share its subtree.
    #[inline(always)]
    fn search_open(&mut self, moves: &mut Moves<W, LANES>, node: &Node<W>, key: W, beta: ExactScore) -> ExactScore {
        let busy = self.busy.filter(|busy| node.left() >= SHARED_FROM && busy.is_needed());
        let (mut untried, all) = (moves.open, moves.open);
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
            let score = sign * self.search(&moves.end(lane), child_key, beta_for(sign, beta));
            if let Some(slot) = claim {
                slot.store(0, Relaxed);
            }
            if score >= beta || self.meter.expired() {
                return score;
            }
            moves.close(lane, score);
        }
        moves.ceiling
    }

    /// Fills `moves` and tries every proof that needs no search, cheapest first.
    /// Returns the node's bound if one of them settles the test.
    #[inline(always)]
    pub fn expand(&mut self, node: &Node<W>, beta: ExactScore, moves: &mut Moves<W, LANES>) -> Option<ExactScore> {
        let left = node.left();
        if let Some(score) = self.play_all(node, beta, moves) {
            return Some(score);
        }
        // A win with the next drop but one would have shown as a lane without a safe reply.
        if win_with(left - 4) < beta {
            return Some(moves.ceiling.max(win_with(left - 4)));
        }
        // The keys come first, so that the table's lines load while the bounds are worked out.
        let live = self.find_keys(moves);
        for lane in lanes_of::<LANES>(moves.open) {
            self.tables.holding(moves.end(lane).empty).prefetch(moves.keys.get(lane));
        }
        if let Some(score) = self.bound_all(beta, &live, moves) {
            return Some(score);
        }
        if moves.open.count_ones() > 1 && left >= order::LINES_FROM {
            self.refine_ranks(node, beta, moves);
        }
        for lane in lanes_of::<LANES>(moves.open) {
            if let Some(score) = self.consult_table(moves, lane, beta) {
                return Some(score);
            }
        }
        (moves.open == 0).then_some(moves.ceiling)
    }

    /// Plays each safe move and its forced replies.
    #[inline(always)]
    fn play_all(&self, node: &Node<W>, beta: ExactScore, moves: &mut Moves<W, LANES>) -> Option<ExactScore> {
        let layout = &self.layout;
        let safe = node.safe_moves(layout);
        // Most nodes of a wide board have few enough safe moves for one vector, once they stand side by side.
        if !W::BYTE_COLUMNS {
            let mut rest = safe;
            moves.used = safe.count() as usize;
            each_lane!(moves.used, |lane| {
                moves.cells.set(lane, rest.lowest());
                rest = rest.without_lowest();
            });
        }
        let (mut open, mut forced, mut ranks) = (0, 0, [0; LANES]);
        each_lane!(moves.used, |lane| {
            let (cell, column) = match W::BYTE_COLUMNS {
                true => (safe & W::from_bits(255).up(8 * lane as u32), lane as u32),
                false => (moves.cells.get(lane), layout.column_number(moves.cells.get(lane))),
            };
            let child = node.after(layout, cell);
            moves.cells.set(lane, cell);
            moves.set_end(lane, &child);
            ranks[lane] = order::by_threats(layout, &child, column) * LANES as i32 + lane as i32;
            open |= u64::from(cell.any()) << lane;
            forced |= u64::from(!child.safe_moves(layout).without_lowest().any()) << lane;
        });
        (moves.open, moves.ranks) = (open, ranks);
        for lane in lanes_of::<LANES>(open & forced) {
            match moves.end(lane).settle(layout) {
                (sign, Ok(end)) => {
                    moves.set_end(lane, &end);
                    moves.same_mover |= u64::from(sign < 0) << lane;
                }
                (sign, Err(score)) if -sign * score >= beta => return Some(-sign * score),
                (sign, Err(score)) => moves.close(lane, -sign * score),
            }
        }
        None
    }

    /// Returns, for each lane, the cells of the lines that its waiting player can still complete.
    #[inline(always)]
    fn find_keys(&self, moves: &mut Moves<W, LANES>) -> W::Lanes<LANES> {
        let mut live = W::Lanes::<LANES>::ZERO;
        each_lane!(moves.used, |lane| {
            if W::IS_VECTOR || moves.open & (1 << lane) != 0 {
                let end = moves.end(lane);
                live.set(lane, self.layout.in_lines(end.waiting | end.empty));
                moves.keys.set(lane, self.layout.key(end.mover, end.waiting, end.empty, live.get(lane)));
            }
        });
        live
    }

    /// Bounds each lane by the cells left, the lines left and follow-up play.
    #[inline(always)]
    fn bound_all(&self, beta: ExactScore, live: &W::Lanes<LANES>, moves: &mut Moves<W, LANES>) -> Option<ExactScore> {
        let layout = &self.layout;
        // The loss that would fail the test, and the cells where a line is early enough for it.
        let (our_loss, their_loss) = ((1 - beta).max(1), beta.max(1));
        let (our_early, their_early) =
            (layout.below_top(2 * our_loss as u32 - 2), layout.below_top(2 * their_loss as u32 - 2));
        let (open, same_mover) = (moves.open, moves.same_mover);
        let (mut lows, mut highs) = ([0; LANES], [0; LANES]);
        // Each loop stays simple enough for the compiler to vectorise with AVX2 alone.
        each_lane!(moves.used, |lane| {
            if !W::IS_VECTOR && open & (1 << lane) == 0 {
                continue;
            }
            let (end, same) = (moves.end(lane), same_mover & (1 << lane) != 0);
            let (held, beaten) = end.follow_up(layout, W::pick(same, our_early, their_early));
            // Scores are as wide as the cells here, which keeps the whole loop in one vector shape.
            let left = u64::from(end.empty.count());
            let held_to = pick(beaten, -i64::from(pick(same, our_loss, their_loss)), 0);
            let high = pick(held, held_to, (left.wrapping_sub(1) / 2) as i64);
            let low = pick(live.get(lane).any(), 1 - (left / 2) as i64, 0);
            (lows[lane], highs[lane]) = (pick(same, low, -high) as ExactScore, pick(same, high, -low) as ExactScore);
        });
        let (mut best_low, mut ceiling, mut closed) = (-UNBOUNDED, moves.ceiling, 0);
        each_lane!(moves.used, |lane| {
            let is_open = open & (1 << lane) != 0;
            let fails = is_open & (highs[lane] < beta);
            best_low = best_low.max(pick(is_open, lows[lane], -UNBOUNDED));
            ceiling = ceiling.max(pick(fails, highs[lane], -UNBOUNDED));
            closed |= u64::from(fails) << lane;
        });
        (moves.open, moves.ceiling) = (open & !closed, ceiling);
        (best_low >= beta).then_some(best_low)
    }

    /// Adds the dearer guesses to the ranks.
    #[inline(always)]
    fn refine_ranks(&self, node: &Node<W>, beta: ExactScore, moves: &mut Moves<W, LANES>) {
        let (layout, same_mover, mut ranks) = (&self.layout, moves.same_mover, moves.ranks);
        let prospects = Prospects::new(layout, node);
        each_lane!(moves.used, |lane| {
            let end = moves.end(lane);
            let threats = W::pick(same_mover & (1 << lane) != 0, end.mover_threats, end.waiting_threats);
            ranks[lane] += prospects.rank(layout, moves.cells.get(lane), threats) * LANES as i32;
        });
        if let Some(guide) = self.guide.filter(|_| W::BYTE_COLUMNS && node.left() >= order::GUIDED_FROM) {
            for lane in lanes_of::<LANES>(moves.open) {
                let sign = moves.sign(lane);
                ranks[lane] +=
                    order::learned(guide, layout, &moves.end(lane), sign, beta_for(sign, beta)) * LANES as i32;
            }
        }
        moves.ranks = ranks;
    }

    /// Closes a lane that the table refutes. Returns its bound if the table says that it passes.
    #[inline(always)]
    fn consult_table(&self, moves: &mut Moves<W, LANES>, lane: usize, beta: ExactScore) -> Option<ExactScore> {
        let known = self.tables.holding(moves.end(lane).empty).get(moves.keys.get(lane));
        let known = pick(moves.sign(lane) > 0, known, known.negated());
        let fails = known.high < beta;
        moves.open &= !(u64::from(fails) << lane);
        moves.ceiling = moves.ceiling.max(pick(fails, known.high, -UNBOUNDED));
        (known.low >= beta).then_some(known.low)
    }
}
