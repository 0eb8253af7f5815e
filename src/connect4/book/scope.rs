//! Which positions a book is for, and the numbering that lets it store no keys.
//!
//! Positions are numbered by their count of pieces, then by their skyline (the height of each
//! column), and then by which pieces are the mover's. Each number is a slot of the book.

use crate::connect4::board::Board;
use crate::connect4::exact::check_solvable;
use crate::connect4::grid::Cell;
use crate::error::{Result, in_range, refuse};

pub const MAX_DEPTH: usize = 16;
const MAX_SLOTS: u64 = 1 << 26;
/// With lines of three, games end so soon that few slots are ever filled.
const MAX_SPARSE_SLOTS: u64 = 1 << 30;

/// `CHOOSE[n][k]` is the number of ways to choose `k` things from `n`.
const CHOOSE: [[u64; MAX_DEPTH + 1]; MAX_DEPTH + 1] = {
    let mut choose = [[0; MAX_DEPTH + 1]; MAX_DEPTH + 1];
    let mut place = 0;
    while place < choose.len() * choose.len() {
        let (n, k) = (place / choose.len(), place % choose.len());
        choose[n][k] = match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => choose[n - 1][k - 1] + choose[n - 1][k],
        };
        place += 1;
    }
    choose
};

/// The positions of up to `depth` pieces on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) connect: usize,
    pub(super) depth: usize,
}

impl Scope {
    pub fn new(empty: &Board, depth: u64) -> Result<Self> {
        check_solvable(empty)?;
        let (width, height) = (empty.grid().width(), empty.grid().height());
        let depth = in_range("the depth", depth, 0..=MAX_DEPTH)?;
        let scope = Self { width, height, connect: empty.rules().connect, depth };
        if Numbering::new(scope).slots() > if scope.connect == 3 { MAX_SPARSE_SLOTS } else { MAX_SLOTS } {
            refuse!(Limit, "a book for {scope} would hold too many positions; ask for a smaller depth");
        }
        Ok(scope)
    }
}

impl std::fmt::Display for Scope {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}x{}, connect {}, depth {}", self.width, self.height, self.connect, self.depth)
    }
}

/// The pieces of one column.
#[derive(Clone, Copy, Default)]
pub struct Stack {
    pub height: usize,
    /// A bit for each piece, floor first, which is set for the mover's.
    pub movers: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbering {
    pub scope: Scope,
    /// `skylines[columns][pieces]` is the number of ways to stack that many pieces in that many columns.
    skylines: Vec<[u64; MAX_DEPTH + 1]>,
}

impl Numbering {
    pub fn new(scope: Scope) -> Self {
        let no_columns = std::array::from_fn(|pieces| u64::from(pieces == 0));
        let one_more = |fewer: &[u64; MAX_DEPTH + 1]| {
            Some(std::array::from_fn(|pieces| fewer[pieces.saturating_sub(scope.height)..=pieces].iter().sum()))
        };
        Self { scope, skylines: std::iter::successors(Some(no_columns), one_more).take(scope.width + 1).collect() }
    }

    pub fn slots(&self) -> u64 {
        self.first_with(self.scope.depth + 1)
    }

    /// The first slot of the positions with this many pieces.
    pub fn first_with(&self, pieces: usize) -> u64 {
        let slots = |fewer: usize| self.skylines[self.scope.width][fewer].saturating_mul(CHOOSE[fewer][fewer / 2]);
        (0..pieces).map(slots).fold(0, u64::saturating_add)
    }

    /// The slot that a position shares with its mirror image, if it is in the scope.
    pub fn slot(&self, board: &Board) -> Option<usize> {
        let (grid, Scope { width, height, connect, depth }) = (board.grid(), self.scope);
        let fits = (grid.width(), grid.height(), board.rules().connect) == (width, height, connect);
        if !fits || !board.rules().is_duel() || width * height - board.fillable() > depth {
            return None;
        }
        let stack = |column| {
            let add = |movers: u32, row| match grid[(column, row)] {
                Cell::Piece(player) => Some(movers | u32::from(player == board.turn()) << row),
                Cell::Empty | Cell::Wall => None,
            };
            Some(Stack { height: board.top(column), movers: (0..board.top(column)).try_fold(0, add)? })
        };
        self.slot_of_stacks(&(0..width).map(stack).collect::<Option<Vec<_>>>()?)
    }

    /// As [`Self::slot`], for a stack in each column.
    pub fn slot_of_stacks(&self, stacks: &[Stack]) -> Option<usize> {
        let pieces: usize = stacks.iter().map(|stack| stack.height).sum();
        let movers: u32 = stacks.iter().map(|stack| stack.movers.count_ones()).sum();
        let fits = pieces <= self.scope.depth && stacks.iter().all(|stack| stack.height <= self.scope.height);
        if !fits || movers as usize != pieces / 2 {
            return None;
        }
        // Columns are read from the outside in, so the slots of the larger images lie in long unused runs.
        let last = self.scope.width - 1;
        let columns = (0..=last).map(|place| if place % 2 == 0 { place / 2 } else { last - place / 2 });
        let own = self.rank(pieces, columns.clone().map(|column| stacks[column]));
        let image = self.rank(pieces, columns.map(|column| stacks[last - column]));
        Some((self.first_with(pieces) + own.min(image)) as usize)
    }

    /// How many positions with as many pieces come before this one.
    fn rank(&self, pieces: usize, stacks: impl Iterator<Item = Stack>) -> u64 {
        let (mut skyline, mut movers, mut left) = (0, 0, pieces);
        for (stack, later_columns) in stacks.zip(self.skylines[..self.scope.width].iter().rev()) {
            skyline += (0..stack.height).map(|lower| later_columns[left - lower]).sum::<u64>();
            movers = movers << stack.height | stack.movers;
            left -= stack.height;
        }
        let places = (0..pieces).filter(|place| movers >> place & 1 == 1);
        let colouring: u64 = places.zip(1..).map(|(place, count)| CHOOSE[place][count]).sum();
        skyline * CHOOSE[pieces][pieces / 2] + colouring
    }
}
