//! The null-window search: is the score at least `beta`?

use std::hint::select_unpredictable as pick;
use std::sync::atomic::Ordering::Relaxed;

use super::busy::Busy;
use super::checkpoint::{Checkpoint, KEPT_FROM};
use super::follow_up::Target;
use super::guide::{self, Guide, Survey};
use super::layout::Layout;
use super::moves::{Moves, beta_for, each_lane, lanes_of};
use super::node::{Node, UNBOUNDED};
use super::order::{self, History, Prospects};
use super::table::{Table, Tables};
use super::word::{Lanes, Word};
use crate::connect4::exact::{ExactScore, win_with};
use crate::platform::Cpu;
use crate::search::Meter;

/// Threads avoid each other's moves only where this many cells are empty: smaller trees are too quick.
const SHARED_FROM: i32 = 20;

pub struct Prover<'a, W: Word, const LANES: usize> {
    layout: Layout<W>,
    tables: Tables<'a>,
    pub guide: Option<&'a Guide>,
    pub busy: Option<&'a Busy>,
    pub checkpoint: Option<&'a Checkpoint>,
    pub meter: Meter<'a>,
    /// The table, key and beta of the test in hand, which another thread may answer first.
    goal: (Table<'a>, W::Key, ExactScore),
    history: History,
    cpu: Cpu,
}

impl<'a, W: Word, const LANES: usize> Prover<'a, W, LANES> {
    pub fn new(layout: Layout<W>, tables: Tables<'a>, meter: Meter<'a>, cpu: Cpu) -> Self {
        let goal = (tables.holding(W::ZERO), W::Key::ZERO, 0);
        Self { layout, tables, guide: None, busy: None, checkpoint: None, meter, goal, history: History::new(), cpu }
    }

    /// A lower bound on the score that is at least `beta`, or an upper bound under it. Means nothing
    /// once the meter has expired. The mover must have no win in one.
    pub fn test(&mut self, node: &Node<W>, beta: ExactScore) -> ExactScore {
        let (sign, end) = node.settle(&self.layout);
        sign * end.map_or_else(
            |score| score,
            |end| {
                let (key, beta) = (end.key(&self.layout).0, beta_for(sign, beta));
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
            || self.search_moves(node, key, beta),
        );
        if const { W::IS_VECTOR } { cpu.run_widest(work) } else { cpu.run(work) }
    }

    #[inline(always)]
    fn search_moves(&mut self, node: &Node<W>, key: W::Key, beta: ExactScore) -> ExactScore {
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
        // Those of parts are too dear to find for a lane that a bound will close.
        let live = if W::FOUR_ROWS { self.find_lines(moves) } else { self.find_keys(moves) };
        if let Some(score) = self.bound_all(beta, live, moves) {
            return Some(score);
        }
        if W::FOUR_ROWS {
            for lane in lanes_of::<LANES>(moves.open) {
                moves.keys.set(lane, moves.end(lane).key(&self.layout).0);
                self.prefetch(moves, lane);
            }
        }
        if moves.open.count_ones() > 1 {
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

    /// Returns the lanes whose waiting player can still complete a line.
    #[inline(always)]
    fn find_keys(&self, moves: &mut Moves<W, LANES>) -> u64 {
        let mut live = 0;
        each_lane!(moves.used, |lane| {
            if W::IS_VECTOR || moves.open & (1 << lane) != 0 {
                let (key, has_line) = moves.end(lane).key(&self.layout);
                moves.keys.set(lane, key);
                live |= u64::from(has_line) << lane;
            }
        });
        for lane in lanes_of::<LANES>(moves.open) {
            self.prefetch(moves, lane);
        }
        live
    }

    /// As [`Self::find_keys`], without the keys.
    #[inline(always)]
    fn find_lines(&self, moves: &Moves<W, LANES>) -> u64 {
        let mut live = 0;
        each_lane!(moves.used, |lane| {
            live |= u64::from(moves.end(lane).waiting_has_line(&self.layout)) << lane;
        });
        live
    }

    #[inline(always)]
    fn prefetch(&self, moves: &Moves<W, LANES>, lane: usize) {
        self.tables.holding(moves.end(lane).empty).prefetch(moves.keys.get(lane));
    }

    /// Bounds each lane by the cells left, the lines left and follow-up play.
    #[inline(always)]
    fn bound_all(&self, beta: ExactScore, live: u64, moves: &mut Moves<W, LANES>) -> Option<ExactScore> {
        let layout = &self.layout;
        // The loss of the node's mover that would fail the test, and the other player's that would pass it.
        let (ours, theirs) = (Target::new(layout, 1 - beta), Target::new(layout, beta));
        let (open, same_mover) = (moves.open, moves.same_mover);
        let (mut lows, mut highs, mut outlooks) = ([0; LANES], [0; LANES], [0; LANES]);
        // Each loop stays simple enough for the compiler to vectorise with AVX2 alone.
        each_lane!(moves.used, |lane| {
            if !W::IS_VECTOR && open & (1 << lane) == 0 {
                continue;
            }
            let (end, same) = (moves.end(lane), same_mover & (1 << lane) != 0);
            let target =
                Target { loss: pick(same, ours.loss, theirs.loss), early: W::pick(same, ours.early, theirs.early) };
            let outlook = end.follow_up(layout, target);
            let (low, high) = (pick(live & (1 << lane) != 0, 1 - i64::from(end.empty.count() / 2), 0), outlook.high);
            (lows[lane], highs[lane]) = (pick(same, low, -high) as ExactScore, pick(same, high, -low) as ExactScore);
            outlooks[lane] = guide::digest(outlook);
        });
        moves.outlooks = outlooks;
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
        let (prospects, mut ranks) = (Prospects::new(&self.layout, node), moves.ranks);
        each_lane!(moves.used, |lane| {
            let outcome = moves.outcome(lane);
            ranks[lane] +=
                (prospects.rank(&self.layout, &outcome) + self.history.rank(node, outcome.cell)) * LANES as i32;
        });
        if let Some(guide) = self.guide.filter(|_| node.left() >= guide::guided_from::<W>()) {
            let mut words = [[0; LANES]; guide::WORDS];
            each_lane!(moves.used, |lane| {
                let survey = Survey::new(&self.layout, node, beta.into(), &moves.outcome(lane));
                [words[0][lane], words[1][lane], words[2][lane]] = survey.0;
            });
            for lane in lanes_of::<LANES>(moves.open) {
                ranks[lane] += Survey([words[0][lane], words[1][lane], words[2][lane]]).rank::<W>(guide) * LANES as i32;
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
