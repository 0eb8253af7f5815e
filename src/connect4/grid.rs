//! The cells of a Connect Four board, without its frame. Columns and rows count from 0 here.

use super::rules::Player;
use crate::error::{Result, in_range};

pub const MAX_SIDE: usize = 64;

/// A column and a row from the floor.
pub type Spot = (usize, usize);

/// Up, right, and the two diagonals.
pub const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Wall,
    Piece(Player),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    height: usize,
    cells: Vec<Cell>,
}

impl Grid {
    pub fn empty(width: u64, height: u64) -> Result<Self> {
        let width = in_range("the width", width, 1..=MAX_SIDE)?;
        let height = in_range("the height", height, 1..=MAX_SIDE)?;
        Ok(Self { width, height, cells: vec![Cell::Empty; width * height] })
    }

    pub fn standard() -> Self {
        Self { width: 7, height: 6, cells: vec![Cell::Empty; 42] }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    #[inline]
    pub fn number(&self, (column, row): Spot) -> usize {
        column * self.height + row
    }

    /// Every cell, by column and then row.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let height = self.height;
        (0..self.width).flat_map(move |column| (0..height).map(move |row| (column, row)))
    }

    pub fn pieces(&self) -> impl Iterator<Item = Player> {
        self.cells.iter().filter_map(|cell| match cell {
            Cell::Piece(player) => Some(*player),
            _ => None,
        })
    }

    /// The spot `steps` along a direction, if it is on the board.
    #[inline]
    pub fn offset(&self, (column, row): Spot, (right, up): (isize, isize), steps: isize) -> Option<Spot> {
        let spot = (column.wrapping_add_signed(right * steps), row.wrapping_add_signed(up * steps));
        (spot.0 < self.width && spot.1 < self.height).then_some(spot)
    }

    /// Every straight run of `length` cells.
    pub fn lines(&self, length: usize) -> impl Iterator<Item = impl Iterator<Item = Spot> + Clone> {
        let last = length as isize - 1;
        self.spots()
            .flat_map(|start| DIRECTIONS.map(|direction| (start, direction)))
            .filter(move |&(start, direction)| self.offset(start, direction, last).is_some())
            .map(move |(start, direction)| (0..=last).filter_map(move |steps| self.offset(start, direction, steps)))
    }

    pub fn without_pieces(&self) -> Self {
        let cells = self.cells.iter().map(|&cell| if cell == Cell::Wall { cell } else { Cell::Empty }).collect();
        Self { cells, ..*self }
    }
}

impl std::ops::Index<Spot> for Grid {
    type Output = Cell;

    #[inline]
    fn index(&self, spot: Spot) -> &Cell {
        &self.cells[self.number(spot)]
    }
}

impl std::ops::IndexMut<Spot> for Grid {
    #[inline]
    fn index_mut(&mut self, spot: Spot) -> &mut Cell {
        let index = self.number(spot);
        &mut self.cells[index]
    }
}
