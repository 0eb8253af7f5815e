//! A board for playouts. A drop updates only the lines through its cell, without a branch, so it costs the same
//! on any size. Each cell keeps a bit set of who would win there, and a vector of what its lines are worth.

use super::policy::{Appeal, DEAD, EMPTY, IN_TIME, Line, OFF_BOARD, Policy, Threats, UNDER, line_of};
use crate::connect4::board::Board;
use crate::connect4::grid::{Cell, DIRECTIONS, MAX_SIDE, Spot};
use crate::search::crowd::Noise;

/// Cells are numbered up each column and two cells past its top, with a margin before and after the board.
#[derive(Clone)]
pub struct Field<'a> {
    pub policy: &'a Policy,
    pub connect: usize,
    /// From a cell to the next in each direction.
    steps: [usize; 4],
    /// The cell where each column's next piece lands.
    pub tops: Vec<usize>,
    /// By direction, the lines that start in each cell.
    lines: Vec<[Line; 4]>,
    appeal: Vec<Appeal>,
    pub threats: Vec<Threats>,
    /// For each cell, a threat of the seat that gets it when all other columns fill up first.
    heirs: Vec<Threats>,
    pub mover: usize,
    pub fillable: usize,
}

impl<'a> Field<'a> {
    pub fn new(board: &Board, policy: &'a Policy) -> Self {
        let (grid, connect, players) = (board.grid(), board.rules().connect, policy.seats.len());
        let (stride, mover) = (grid.height() + 2, usize::from(board.turn()) - 1);
        let margin = connect * (stride + 1);
        let (cells, cell) = (2 * margin + grid.width() * stride, |(column, row): Spot| margin + column * stride + row);
        let (mut threats, mut heirs) = (vec![OFF_BOARD; cells], vec![0; cells]);
        for spot in grid.spots() {
            let drops_before = board.fillable().saturating_sub(grid.height() - spot.1);
            (threats[cell(spot)], heirs[cell(spot)]) = (0, 2 << ((mover + drops_before) % players));
        }
        let mut field = Self {
            policy,
            connect,
            steps: DIRECTIONS.map(|(right, up)| (right * stride as isize + up) as usize),
            tops: (0..grid.width()).map(|column| cell((column, board.top(column)))).collect(),
            lines: vec![[DEAD; 4]; cells],
            appeal: vec![[0; 32]; cells],
            threats,
            heirs,
            mover,
            fillable: board.fillable(),
        };
        let mut is_usable = vec![false; cells];
        for spot in grid.spots() {
            is_usable[cell(spot)] = spot.1 >= board.top(spot.0) || matches!(grid[spot], Cell::Piece(_));
        }
        let mut lines_through = vec![0u8; cells];
        for (direction, step) in field.steps.into_iter().enumerate() {
            // How many usable cells in a row end in each cell.
            let mut runs = vec![0u8; cells];
            for end in (margin..cells).filter(|&end| is_usable[end]) {
                runs[end] = runs[end - step] + 1;
                if usize::from(runs[end]) >= connect {
                    field.lines[end - (connect - 1) * step][direction] = EMPTY;
                    (0..connect).for_each(|back| lines_through[end - back * step] += 1);
                }
            }
        }
        for (appeal, lines) in field.appeal.iter_mut().zip(lines_through) {
            *appeal = policy.appeal[usize::from(EMPTY)].map(|weight| weight.wrapping_mul(lines));
        }
        for spot in grid.spots() {
            if let Cell::Piece(player) = grid[spot] {
                field.place(cell(spot), usize::from(player) - 1, connect);
            }
        }
        field
    }

    /// Becomes a copy of another position of the same search.
    #[inline(always)]
    pub fn copy(&mut self, other: &Self) {
        self.tops.copy_from_slice(&other.tops);
        self.lines.copy_from_slice(&other.lines);
        self.appeal.copy_from_slice(&other.appeal);
        self.threats.copy_from_slice(&other.threats);
        (self.mover, self.fillable) = (other.mover, other.fillable);
    }

    #[inline(always)]
    pub fn wins_at(&self, column: usize) -> bool {
        self.threats[self.tops[column]] & 2 << self.mover != 0
    }

    /// The mover's odds for a column, which are 0 only if it is full.
    #[inline(always)]
    pub fn odds(&self, column: usize) -> f32 {
        let (cell, lane) = (self.tops[column], self.mover % UNDER);
        let appeal = &self.appeal[cell..cell + 2];
        let lines = appeal[0][lane].wrapping_add(appeal[1][UNDER + lane]);
        self.policy.odds(&self.policy.seats[self.mover], lines, &self.threats[cell..cell + 3])
    }

    /// A column drawn by its odds. The board must have room. `sums` is scratch space.
    #[inline(always)]
    pub fn pick(&self, noise: &mut Noise, sums: &mut [f32; MAX_SIDE]) -> usize {
        let (sums, mut total) = (&mut sums[..self.tops.len()], 0.0);
        for (column, sum) in sums.iter_mut().enumerate() {
            total += self.odds(column);
            *sum = total;
        }
        let roll = total * noise.fraction();
        let mut column = 0;
        for &sum in &*sums {
            column += usize::from(sum <= roll);
        }
        column
    }

    /// Plays a column that has room, and does not win.
    #[inline(always)]
    pub fn drop(&mut self, column: usize) {
        let cell = self.tops[column];
        // With the usual length as a constant, the loops are unrolled.
        if self.connect == 4 {
            self.place(cell, self.mover, 4);
        } else {
            self.place(cell, self.mover, self.connect);
        }
        self.tops[column] += 1;
        (self.mover, self.fillable) = (self.policy.seats[self.mover].next, self.fillable - 1);
    }

    #[inline(always)]
    fn place(&mut self, cell: usize, seat: usize, connect: usize) {
        let (seat, worth) = (&self.policy.seats[seat], &*self.policy.appeal);
        let (threat, mut fresh_threats) = (line_of(seat.team, connect - 1), 0u32);
        let (lines, appeal) = (&mut self.lines[..], &mut self.appeal[..]);
        for (direction, step) in self.steps.into_iter().enumerate() {
            // A cell some way behind the piece is in the lines that start there or further back, and a cell
            // ahead is in the others.
            let (mut behind, mut sums) = ([0; 32], [[0; 32]; 7]);
            for back in (0..connect).rev() {
                let line = &mut lines[cell - back * step][direction];
                let extended = seat.extended[usize::from(*line)];
                add(&mut behind, &minus(worth[usize::from(extended)], &worth[usize::from(*line)]));
                add(&mut appeal[cell - back * step], &behind);
                fresh_threats |= u32::from(extended == threat) << (8 * direction + back);
                (*line, sums[back]) = (extended, behind);
            }
            for ahead in 1..connect {
                add(&mut appeal[cell + ahead * step], &minus(behind, &sums[connect - ahead]));
            }
        }
        while fresh_threats != 0 {
            let line = fresh_threats.trailing_zeros() as usize;
            let step = self.steps[line / 8];
            // Only the line's empty cell will be read again.
            for place in 0..connect {
                let marked = cell - line % 8 * step + place * step;
                self.threats[marked] |= seat.threat | if self.heirs[marked] & seat.threat != 0 { IN_TIME } else { 0 };
            }
            fresh_threats &= fresh_threats - 1;
        }
    }

    /// What each line through a cell holds.
    pub fn lines_through(&self, cell: usize) -> impl Iterator<Item = Line> {
        let along = move |direction: usize| {
            (0..self.connect).map(move |back| self.lines[cell - back * self.steps[direction]][direction])
        };
        (0..4).flat_map(along)
    }
}

#[inline(always)]
fn add(sums: &mut Appeal, more: &Appeal) {
    let mut result = *sums;
    for lane in 0..result.len() {
        result[lane] = result[lane].wrapping_add(more[lane]);
    }
    *sums = result;
}

#[inline(always)]
fn minus(mut sums: Appeal, less: &Appeal) -> Appeal {
    for lane in 0..sums.len() {
        sums[lane] = sums[lane].wrapping_sub(less[lane]);
    }
    sums
}
