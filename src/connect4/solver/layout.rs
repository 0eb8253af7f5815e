//! How cells map to bits, and the line patterns on them.
//!
//! A column is `stride` bits, floor first. At least one spare bit tops it, so that no line wraps
//! into the next column and a carry stops there. 7x6 with a byte a column:
//!
//! ```text
//!  6 14 22 30 38 46 54   guards
//!  5 13 21 29 37 45 53
//!  .  .  .  .  .  .  .
//!  0  8 16 24 32 40 48   floor
//! ```
//!
//! Nothing here branches on a position, so a loop over columns compiles to vector instructions.

use super::parts::MAX_COLUMNS;
use super::word::Word;
use crate::connect4::grid::Spot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout<W> {
    pub width: u32,
    pub height: u32,
    pub connect: u32,
    pub cells: W,
    pub floor: W,
    pub guards: W,
    /// The top row and every second row under it.
    pub top_parity: W,
    /// Walls, and the holes that no piece can reach.
    pub blocked: W,
    /// Whether the blocked cells are their own mirror image.
    symmetric: bool,
    /// The steps of a reflection: the board's halves change places, then each half's halves, and so on.
    swaps: [Swap<W>; 6],
}

/// Cells that change places with those `distance` bits above them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Swap<W> {
    lower: W,
    distance: u32,
}

/// Combines an expression's value over the shifts of the four directions.
macro_rules! each_direction {
    ($layout:expr, |$shift:ident| $body:expr) => {{
        let stride = $layout.stride();
        ({
            let $shift = 1;
            $body
        }) | ({
            let $shift = stride;
            $body
        }) | ({
            let $shift = stride - 1;
            $body
        }) | ({
            let $shift = stride + 1;
            $body
        })
    }};
}

impl<W: Word> Layout<W> {
    /// Whether `W` can hold such a board.
    pub fn fits(width: usize, height: usize, connect: usize) -> bool {
        if W::FOUR_ROWS {
            return (height, connect) == (4, 4) && width <= MAX_COLUMNS;
        }
        let stride = if W::BYTE_COLUMNS { 8 } else { height + 1 };
        let has_room = width <= W::MAX_WIDTH && height < stride && width * stride <= 64 * W::PARTS;
        has_room && (!W::IS_VECTOR || connect == 4 && 3 * (stride + 1) < 64)
    }

    pub fn new(width: usize, height: usize, connect: usize, blocked: impl Iterator<Item = Spot>) -> Self {
        let none = W::ZERO;
        let mut layout = Self {
            width: width as u32,
            height: height as u32,
            connect: connect as u32,
            cells: none,
            floor: none,
            guards: none,
            top_parity: none,
            blocked: none,
            symmetric: false,
            swaps: [Swap { lower: none, distance: 0 }; 6],
        };
        layout.floor = layout.set((0..width).map(|column| (column, 0)));
        layout.guards = layout.floor.up(layout.height);
        layout.cells = layout.guards.minus(layout.floor);
        layout.top_parity = (0..layout.height).rev().step_by(2).fold(none, |rows, row| rows | layout.floor.up(row));
        layout.blocked = layout.set(blocked);
        let (mut starts, mut columns) = (vec![0], width);
        for step in 0..width.ilog2() as usize {
            let (half, distance) = (columns / 2, columns.div_ceil(2));
            let lower = starts.iter().flat_map(|&start| start..start + half);
            let lower = layout.set(lower.flat_map(|column| (0..=height).map(move |row| (column, row))));
            layout.swaps[step] = Swap { lower, distance: distance as u32 * layout.stride() };
            (starts, columns) = (starts.iter().flat_map(|&start| [start, start + distance]).collect(), half);
        }
        layout.symmetric = layout.mirror(layout.blocked) == layout.blocked;
        layout
    }

    #[inline(always)]
    pub fn stride(&self) -> u32 {
        if W::STRIDE > 0 { W::STRIDE } else { self.height + 1 }
    }

    #[inline(always)]
    fn connect(&self) -> u32 {
        if W::IS_VECTOR { 4 } else { self.connect }
    }

    pub fn set(&self, spots: impl Iterator<Item = Spot>) -> W {
        W::from_bits(spots.fold(0, |set, (column, row)| set | 1 << (column as u32 * self.stride() + row as u32)))
    }

    /// The column of a cell, from 0.
    #[inline(always)]
    pub fn column_number(&self, cell: W) -> u32 {
        (cell.minus(W::ONE) & self.guards).count()
    }

    /// The cells with at least `spare` cells above them.
    #[inline(always)]
    pub fn below_top(&self, spare: u32) -> W {
        self.floor.up(self.height.saturating_sub(spare)).minus(self.floor)
    }

    /// The lowest empty cell of each column.
    #[inline(always)]
    pub fn playable(&self, empty: W) -> W {
        empty & !empty.up(1)
    }

    #[inline(always)]
    pub fn mirror(&self, set: W) -> W {
        if W::BYTE_COLUMNS {
            return W::from_bits((set.bits() as u64).swap_bytes().into()).down(8 * (8 - self.width));
        }
        // Only the first swap can reach past 64 bits, so it shifts in two steps.
        let Swap { lower, distance } = self.swaps[0];
        let (near, rest) = if W::PARTS > 1 { (distance / 2, distance.div_ceil(2)) } else { (distance, 0) };
        let changed = (set ^ set.down(near).down(rest)) & lower;
        let mut image = set ^ changed ^ changed.up(near).up(rest);
        for &Swap { lower, distance } in &self.swaps[1..W::MAX_WIDTH.ilog2() as usize] {
            let changed = (image ^ image.down(distance)) & lower;
            image = image ^ changed ^ changed.up(distance);
        }
        image
    }

    /// The lowest bit of each line that lies wholly in `set`.
    #[inline(always)]
    pub fn line_starts(&self, set: W, shift: u32) -> W {
        let pairs = set & set.down(shift);
        let mut starts = pairs & pairs.down((self.connect() - 2) * shift);
        for middle in 2..self.connect() - 2 {
            starts = starts & set.down(middle * shift);
        }
        starts
    }

    /// The cells of the lines that begin at `starts`.
    #[inline(always)]
    pub fn line_cells(&self, starts: W, shift: u32) -> W {
        let pairs = starts | starts.up(shift);
        let mut cells = pairs | pairs.up((self.connect() - 2) * shift);
        for middle in 2..self.connect() - 2 {
            cells = cells | starts.up(middle * shift);
        }
        cells
    }

    /// The cells of every line that lies wholly in `set`.
    #[inline(always)]
    pub fn in_lines(&self, set: W) -> W {
        each_direction!(self, |shift| self.line_cells(self.line_starts(set, shift), shift))
    }

    /// The cells of every line of `pieces` that needs some of `empty` to be complete.
    #[inline(always)]
    pub fn in_unfinished_lines(&self, pieces: W, empty: W) -> W {
        each_direction!(self, |shift| {
            self.line_cells(self.line_starts(pieces | empty, shift) & !self.line_starts(pieces, shift), shift)
        })
    }

    /// The cells of `empty` that would complete a line of `pieces`.
    #[inline(always)]
    pub fn threats(&self, pieces: W, empty: W) -> W {
        // Nothing stands above an empty cell.
        let (upright, stride) = ((1..self.connect()).fold(empty, |run, step| run & pieces.up(step)), self.stride());
        upright | (empty & (self.gaps(pieces, stride - 1) | self.gaps(pieces, stride) | self.gaps(pieces, stride + 1)))
    }

    #[inline(always)]
    fn gaps(&self, pieces: W, shift: u32) -> W {
        if self.connect() == 4 {
            let (before, after) = (pieces.up(shift), pieces.down(shift));
            let two_before = before & pieces.up(2 * shift);
            let two_after = after & pieces.down(2 * shift);
            return (two_before & (pieces.up(3 * shift) | after)) | (two_after & (pieces.down(3 * shift) | before));
        }
        let mut gaps = W::ZERO;
        let mut all_before = !W::ZERO;
        for before in 0..self.connect() {
            gaps = gaps | (1..self.connect() - before).fold(all_before, |run, step| run & pieces.down(step * shift));
            all_before = all_before & pieces.up((before + 1) * shift);
        }
        gaps
    }

    /// In each column, the cells up to and including its lowest member of `set`; all if it has none.
    #[inline(always)]
    pub fn up_to_lowest(&self, set: W) -> W {
        let capped = set | self.guards;
        capped ^ capped.minus(self.floor)
    }

    /// The cells of the column that holds `cell`, or of several columns with one such cell each.
    #[inline(always)]
    pub fn column_of(&self, cell: W) -> W {
        if W::FOUR_ROWS {
            // A thirteenth column has no guard.
            let top = self.floor.up(3) & !self.cells.plus(cell);
            return top.up(1).minus(top.down(3));
        }
        let guard = self.cells.plus(cell) & self.guards;
        guard.minus(guard.down(self.height))
    }

    /// The lesser of `set` and its mirror image, if the board has one.
    #[inline(always)]
    pub fn least_image(&self, set: W) -> W {
        let image = self.mirror(set);
        W::pick(self.symmetric & image.is_below(set), image, set)
    }
}
