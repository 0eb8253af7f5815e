//! The orders in which other programs list a board's cells.

use crate::connect4::grid::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Layout {
    /// Rows, from the top.
    Rows,
    /// Rows, from the bottom.
    RowsUp,
    /// Columns from the left, each from the bottom, or from the top if only that makes the pieces stand.
    Columns,
    /// A board of 0 and 1 for each player.
    Planes,
}

impl Layout {
    pub(super) const OF_CELLS: [Self; 3] = [Self::Rows, Self::RowsUp, Self::Columns];

    /// The boards that `cells` may make, the likelier first. They must fill the size.
    pub(super) fn arrange(self, cells: &[Cell], [width, height]: [usize; 2]) -> Vec<Grid> {
        let deal = |&from_top: &bool| {
            let mut grid = Grid::empty(width as u64, height as u64).ok()?;
            for (column, row) in grid.spots() {
                let place = if from_top { height - 1 - row } else { row };
                grid[(column, row)] =
                    cells[if self == Self::Columns { column * height + place } else { place * width + column }];
            }
            Some(grid)
        };
        let ends: &[bool] = if self == Self::Columns { &[false, true] } else { &[self != Self::RowsUp] };
        ends.iter().filter_map(deal).collect()
    }
}
