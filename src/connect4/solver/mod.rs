//! The exact solver for two-player boards of up to 128 bits.

mod batch;
mod busy;
mod checkpoint;
mod expand;
mod follow_up;
mod forecast;
mod guide;
mod layout;
mod moves;
mod narrow;
mod node;
mod order;
mod parts;
mod planes;
mod prover;
mod table;
#[cfg(test)]
mod tests;
pub mod train;
mod word;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

pub use batch::Question;
use busy::Busy;
use checkpoint::Checkpoint;
use layout::Layout;
use node::Node;
use prover::Prover;
pub use table::Bounds;
use table::{Table, Tables};
use word::{Bytes, Double, FourRows, General, Packed, Word};

use super::board::Board;
use super::book::Book;
use super::exact::check_solvable;
pub use super::exact::{ExactScore, win_with};
use super::grid::Cell;
use crate::error::Result;
use crate::platform::{Cpu, MEGABYTE, Memory, RaiseOnDrop, with_helpers};
use crate::search::Budget;

/// Every score: ask for this to learn the exact one.
pub const STRONG: Bounds = Bounds { low: -node::UNBOUNDED, high: node::UNBOUNDED };
/// Only who wins.
pub const WEAK: Bounds = Bounds { low: -1, high: 1 };

/// The bit layout that suits a board. Table entries mean something only within one layout.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AnyLayout {
    FourRows(Layout<FourRows>),
    Bytes(Layout<Bytes>),
    Packed(Layout<Packed>),
    Double(Layout<Double>),
    General(Layout<General>),
}

/// Evaluates an expression with a layout, and with a constant set to its most columns.
macro_rules! with_layout {
    ($any:expr, $layout:ident, $lanes:ident => $body:expr) => {
        with_layout!(FourRows Bytes Packed Double General: $any, $layout, $lanes => $body)
    };
    ($($word:ident)+: $any:expr, $layout:ident, $lanes:ident => $body:expr) => {
        match $any {
            $(AnyLayout::$word($layout) => {
                const $lanes: usize = $word::MAX_WIDTH;
                $body
            })+
        }
    };
}

impl AnyLayout {
    /// The fastest layout that can hold `board`.
    fn of(board: &Board) -> Result<Self> {
        check_solvable(board)?;
        let layout = (layout_of(board).filter(|_| board.grid().width() >= PARTS_FROM).map(Self::FourRows))
            .or_else(|| layout_of(board).map(Self::Bytes))
            .or_else(|| layout_of(board).map(Self::Packed))
            .or_else(|| layout_of(board).map(Self::Double))
            .or_else(|| layout_of(board).map(Self::General));
        Ok(layout.expect("the general layout holds every solvable board"))
    }
}

fn layout_of<W: Word>(board: &Board) -> Option<Layout<W>> {
    let (grid, connect) = (board.grid(), board.rules().connect);
    let (width, height) = (grid.width(), grid.height());
    let blocked = grid.spots().filter(|&spot| spot.1 < board.top(spot.0) && !matches!(grid[spot], Cell::Piece(_)));
    Layout::<W>::fits(width, height, connect).then(|| Layout::new(width, height, connect, blocked))
}

/// Four rows of fewer columns seldom fall into parts.
const PARTS_FROM: usize = 8;
/// A run's first nodes all go to the small table of endings, so that easy work never touches the large one.
const STARTER_NODES: u64 = 130_000;
/// Most positions take fewer nodes than it is worth starting threads for.
const SOLO_NODES: u64 = 4000;

/// Solves the positions of one board: the same size, rules and walls. Threads may share it.
pub struct Solver {
    layout: AnyLayout,
    /// Each thread's table of endings. Sharing one would keep moving its lines between caches.
    small: Vec<Memory>,
    starter_nodes: AtomicU64,
    large: Memory,
    threads: usize,
    busy: Option<Box<Busy>>,
    checkpoint: Option<Checkpoint>,
    cpu: Cpu,
    pub book: Option<Arc<Book>>,
}

impl Solver {
    /// Says why `board` is beyond the solver, if it is.
    pub fn check(board: &Board) -> Result<()> {
        check_solvable(board)
    }

    /// Whether `board` takes the fast path, which works on many columns at once.
    pub fn is_vectorised(board: &Board) -> bool {
        AnyLayout::of(board).is_ok_and(|layout| !matches!(layout, AnyLayout::General(_)))
    }

    /// Tables take at most `bytes`, or two megabytes if that is more.
    pub fn new(board: &Board, bytes: usize) -> Result<Self> {
        Ok(Self {
            layout: AnyLayout::of(board)?,
            small: vec![Memory::new(MEGABYTE)?],
            starter_nodes: AtomicU64::new(0),
            large: Memory::at_most(bytes.saturating_sub(MEGABYTE))?,
            threads: 1,
            busy: None,
            checkpoint: None,
            cpu: Cpu::best(),
            book: None,
        })
    }

    /// How many threads [`Self::solve`] and [`Self::solve_in_order`] use. Each further one takes a megabyte.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
        self.small.extend((self.small.len()..threads).map_while(|_| Memory::if_plentiful(MEGABYTE).ok()));
        self.busy = (threads > 1).then(|| Box::new(Busy::new()));
    }

    /// From now on keeps its dearest proofs, and first takes those of a `saved` file.
    pub fn keep_proofs(&mut self, saved: Option<&[u8]>) -> Result<()> {
        let table = Table(&self.large);
        self.checkpoint = Some(with_layout!(&self.layout, layout, _LANES => Checkpoint::new(layout, saved, table))?);
        self.starter_nodes = STARTER_NODES.into();
        Ok(())
    }

    /// The file for [`Self::keep_proofs`].
    pub fn kept_proofs(&self) -> Option<Vec<u8>> {
        self.checkpoint.as_ref().map(Checkpoint::to_bytes)
    }

    /// Whether this solver and its table apply to `board`.
    pub fn suits(&self, board: &Board) -> bool {
        AnyLayout::of(board).is_ok_and(|layout| layout == self.layout)
    }

    /// Bounds on the mover's score in an unfinished game. Unless the budget ends first, they are
    /// exact or lie at or beyond an end of `window`.
    pub fn solve(&self, board: &Board, window: Bounds, budget: Budget) -> Bounds {
        let solo = if self.threads > 1 { budget.with_nodes(SOLO_NODES) } else { budget };
        let first_try = self.join(0, board, window, solo);
        if first_try.settles(window) || budget.is_spent() {
            return first_try;
        }
        let (finished, answer) = (AtomicBool::new(false), OnceLock::new());
        let race = |thread| {
            let _sharing = self.busy.as_deref().map(Busy::share);
            let _end_the_others = RaiseOnDrop(&finished);
            let bounds = self.join(thread, board, window, budget.until(&finished));
            *answer.get_or_init(|| bounds)
        };
        with_helpers(self.threads, |thread| _ = race(thread), || race(0))
    }

    /// As [`Self::solve`] on this thread alone. Threads that join one position share its work.
    fn join(&self, thread: usize, board: &Board, window: Bounds, budget: Budget) -> Bounds {
        if let Some(score) = self.book.as_ref().and_then(|book| book.score(board)) {
            return Bounds::exact(score);
        }
        let small = &self.small[thread % self.small.len()];
        with_layout!(&self.layout, layout, LANES => self.close_in::<_, LANES>(layout, small, board, window, budget))
    }

    /// As [`Self::solve`], for the score that the mover gets by playing `column`.
    pub fn solve_column(&self, board: &Board, column: usize, window: Bounds, budget: Budget) -> Bounds {
        by_next_position(board, column, |next| self.solve(next, window.negated(), budget))
    }

    /// One of `columns` that scores at least `score`. Each is tried with a growing allowance, so a
    /// proof that is already in the table is found before a hard refutation is attempted.
    pub fn column_reaching(
        &self,
        board: &Board,
        columns: &[usize],
        score: ExactScore,
        budget: Budget,
    ) -> Option<usize> {
        let window = Bounds { low: score - 1, high: score };
        let mut candidates = columns.to_vec();
        candidates.sort_by_key(|&column| (2 * column + 1).abs_diff(board.grid().width()));
        let mut allowance = 64u64;
        loop {
            let mut undecided = Vec::new();
            for column in candidates {
                let bounds = self.solve_column(board, column, window, budget.with_nodes(allowance));
                if bounds.low >= score {
                    return Some(column);
                }
                undecided.extend((bounds.high >= score).then_some(column));
            }
            if undecided.is_empty() || budget.is_spent() {
                return None;
            }
            (candidates, allowance) = (undecided, allowance.saturating_mul(8));
        }
    }

    fn close_in<W: Word, const LANES: usize>(
        &self,
        layout: &Layout<W>,
        small: &Memory,
        board: &Board,
        window: Bounds,
        budget: Budget,
    ) -> Bounds {
        let root = root_node(layout, board);
        let left = root.left();
        if (root.mover_threats & layout.playable(root.empty)).any() {
            return Bounds::exact(win_with(left));
        }
        if let (sign, Err(score)) = root.settle(layout) {
            return Bounds::exact(sign * score);
        }
        let mut known = Bounds { low: -win_with(left - 3), high: win_with(left - 2) };
        while !known.settles(window) {
            let beta = next_test(known, left, W::FOUR_ROWS).clamp(window.low + 1, window.high);
            match self.test::<W, LANES>(layout, small, &root, beta, budget) {
                Some(score) if score >= beta => known.low = score,
                Some(score) => known.high = score,
                None if budget.is_spent() => break,
                None => {}
            }
        }
        known
    }

    /// One null-window test. `None` if it must be asked again, or the budget is spent.
    fn test<W: Word, const LANES: usize>(
        &self,
        layout: &Layout<W>,
        small: &Memory,
        root: &Node<W>,
        beta: ExactScore,
        budget: Budget,
    ) -> Option<ExactScore> {
        let starter_left = STARTER_NODES.saturating_sub(self.starter_nodes.load(Relaxed));
        let (main, budget) =
            if starter_left > 0 { (small, budget.with_nodes(starter_left)) } else { (&self.large, budget) };
        let mut prover =
            Prover::<W, LANES>::new(*layout, Tables::new(main, small, root.left()), budget.meter(), self.cpu);
        (prover.busy, prover.checkpoint) = (self.busy.as_deref(), self.checkpoint.as_ref());
        let score = prover.test(root, beta);
        if starter_left > 0 {
            self.starter_nodes.fetch_add(prover.meter.counted(), Relaxed);
        }
        (!prover.meter.expired()).then_some(score)
    }
}

/// The score of a column: known at once if it ends the game, else the opposite of the next position's.
fn by_next_position(board: &Board, column: usize, solve: impl FnOnce(&Board) -> Bounds) -> Bounds {
    if board.wins_at(column, board.turn()) {
        return Bounds::exact(win_with(board.fillable() as i32));
    }
    let next = board.after(column);
    if next.is_over() { Bounds::exact(0) } else { solve(&next).negated() }
}

fn root_node<W: Word>(layout: &Layout<W>, board: &Board) -> Node<W> {
    let grid = board.grid();
    let pieces = |player| layout.set(grid.spots().filter(|&spot| grid[spot] == Cell::Piece(player)));
    Node::new(layout, pieces(board.turn()), pieces(board.rules().after(board.turn())))
}

/// The next `beta` to test. Quick wins are cheap to find or rule out, so the tests close in from
/// both ends at first, the further the more cells are empty. After that they start at a draw and move
/// outwards. On four rows the player with the last drop mostly wins, so that is asked first.
fn next_test(known: Bounds, left: i32, four_rows: bool) -> ExactScore {
    let reach = (left - 11) / 3;
    let (top, bottom) = (win_with(left) - known.high, win_with(left - 1) + known.low);
    if known.high > 0 && top <= reach && (top <= bottom || known.low >= 0) {
        (known.high - 1).max(known.low + 1)
    } else if known.low < 0 && bottom <= reach {
        (known.low + 2).min(known.high)
    } else {
        (if four_rows { left % 2 } else { 1 }).clamp(known.low + 1, known.high)
    }
}
