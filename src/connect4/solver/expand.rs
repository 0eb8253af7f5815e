//! Plays all of a node's moves at once, and settles what it can of them without a search.

use std::hint::select_unpredictable as pick;

use super::follow_up::Target;
use super::moves::{Moves, each_lane, lanes_of};
use super::node::{Node, UNBOUNDED};
use super::order::{self, Prospects};
use super::prover::Prover;
use super::word::{Lanes, Word};
use crate::connect4::exact::{ExactScore, win_with};

impl<W: Word, const LANES: usize> Prover<'_, W, LANES> {
    /// Fills `moves` and tries every proof that needs no search, cheapest first.
    /// Returns the node's bound if one of them settles the test. `vector` lanes are worked on at a time.
    #[inline(always)]
    pub fn expand(
        &self,
        node: &Node<W>,
        beta: ExactScore,
        moves: &mut Moves<W, LANES>,
        vector: usize,
    ) -> Option<ExactScore> {
        let left = node.left();
        if let Some(score) = self.play_all(node, beta, moves, vector) {
            return Some(score);
        }
        // A win with the next drop but one would have shown as a lane without a safe reply.
        if win_with(left - 4) < beta {
            return Some(moves.ceiling.max(win_with(left - 4)));
        }
        if let Some(score) = self.bound_all(beta, self.find_lines(moves, vector), moves, vector) {
            return Some(score);
        }
        if moves.open == 0 {
            return Some(moves.ceiling);
        }
        // The table's lines load while the ranks are worked out.
        self.find_keys(moves, vector);
        if moves.open.count_ones() > 1 {
            self.refine_ranks(node, moves, vector);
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
    fn play_all(
        &self,
        node: &Node<W>,
        beta: ExactScore,
        moves: &mut Moves<W, LANES>,
        vector: usize,
    ) -> Option<ExactScore> {
        let layout = &self.layout;
        let safe = node.safe_moves(layout);
        // Most nodes of a wide board have few enough safe moves for one vector, once they stand side by side.
        if !W::BYTE_COLUMNS {
            let mut rest = safe;
            moves.used = safe.count() as usize;
            each_lane!(moves.used, vector, |lane| {
                moves.cells.set(lane, rest.lowest());
                rest = rest.without_lowest();
            });
        }
        let (mut open, mut forced, mut ranks) = (0, 0, [0; LANES]);
        each_lane!(moves.used, vector, |lane| {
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

    #[inline(always)]
    fn find_keys(&self, moves: &mut Moves<W, LANES>, vector: usize) {
        // The keys of parts branch too much for vectors.
        let at_once = W::IS_VECTOR && !W::FOUR_ROWS;
        if at_once {
            each_lane!(moves.used, vector, |lane| {
                moves.keys.set(lane, moves.end(lane).key(&self.layout));
            });
        }
        for lane in lanes_of::<LANES>(moves.open) {
            if !at_once {
                moves.keys.set(lane, moves.end(lane).key(&self.layout));
            }
            self.tables.holding(moves.end(lane).empty).prefetch(moves.keys.get(lane));
        }
    }

    /// The lanes whose waiting player can still complete a line.
    #[inline(always)]
    fn find_lines(&self, moves: &Moves<W, LANES>, vector: usize) -> u64 {
        let mut live = 0;
        each_lane!(moves.used, vector, |lane| {
            live |= u64::from(moves.end(lane).waiting_has_line(&self.layout)) << lane;
        });
        live
    }

    /// Bounds each lane by the cells left, the lines left and follow-up play.
    #[inline(always)]
    fn bound_all(&self, beta: ExactScore, live: u64, moves: &mut Moves<W, LANES>, vector: usize) -> Option<ExactScore> {
        let layout = &self.layout;
        // The loss of the node's mover that would fail the test, and the other player's that would pass it.
        let (ours, theirs) = (Target::new(layout, 1 - beta), Target::new(layout, beta));
        let (open, same_mover) = (moves.open, moves.same_mover);
        let (mut lows, mut highs, mut outlooks) = ([0; LANES], [0; LANES], [0; LANES]);
        // Each loop stays simple enough for the compiler to vectorise with AVX2 alone.
        each_lane!(moves.used, vector, |lane| {
            if !W::IS_VECTOR && open & (1 << lane) == 0 {
                continue;
            }
            let (end, same) = (moves.end(lane), same_mover & (1 << lane) != 0);
            let target =
                Target { loss: pick(same, ours.loss, theirs.loss), early: W::pick(same, ours.early, theirs.early) };
            let outlook = end.follow_up(layout, target);
            let (low, high) = (pick(live & (1 << lane) != 0, 1 - i64::from(end.empty.count() / 2), 0), outlook.high);
            (lows[lane], highs[lane]) = (pick(same, low, -high) as ExactScore, pick(same, high, -low) as ExactScore);
            outlooks[lane] = outlook.digest();
        });
        moves.outlooks = outlooks;
        let (mut best_low, mut ceiling, mut closed) = (-UNBOUNDED, moves.ceiling, 0);
        each_lane!(moves.used, vector, |lane| {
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
    fn refine_ranks(&self, node: &Node<W>, moves: &mut Moves<W, LANES>, vector: usize) {
        let (prospects, mut ranks) = (Prospects::new(&self.layout, node), moves.ranks);
        each_lane!(moves.used, vector, |lane| {
            let outcome = moves.outcome(lane);
            ranks[lane] +=
                (prospects.rank(&self.layout, &outcome) + self.history.rank(node, outcome.cell)) * LANES as i32;
        });
        moves.ranks = ranks;
    }

    /// Closes a lane that the table refutes. Returns its bound if the table says that it passes.
    #[inline(always)]
    pub fn consult_table(&self, moves: &mut Moves<W, LANES>, lane: usize, beta: ExactScore) -> Option<ExactScore> {
        let known = self.tables.holding(moves.end(lane).empty).get(moves.keys.get(lane));
        let known = pick(moves.sign(lane) > 0, known, known.negated());
        let fails = known.high < beta;
        moves.open &= !(u64::from(fails) << lane);
        moves.ceiling = moves.ceiling.max(pick(fails, known.high, -UNBOUNDED));
        (known.low >= beta).then_some(known.low)
    }
}
