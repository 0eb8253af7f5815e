//! The orders in which other programs list a board's cells.

use crate::connect4::grid::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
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
    pub const NAMES: &[&str] = <Self as strum::VariantNames>::VARIANTS;

    pub fn named(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    pub(super) fn orders(self) -> &'static [Order] {
        match self {
            Self::Rows | Self::Planes => &[Order::Rows],
            Self::RowsUp => &[Order::RowsUp],
            Self::Columns => &Order::COLUMNS,
        }
    }
}

/// One way to deal a list of cells onto a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Rows,
    RowsUp,
    Columns,
    ColumnsDown,
}

impl Order {
    pub const ALL: [Self; 4] = [Self::Rows, Self::RowsUp, Self::Columns, Self::ColumnsDown];
    pub const COLUMNS: [Self; 2] = [Self::Columns, Self::ColumnsDown];

    pub fn lists_columns(self) -> bool {
        Self::COLUMNS.contains(&self)
    }

    /// The key that asks for this order.
    pub fn layout(self) -> Layout {
        match self {
            Self::Rows => Layout::Rows,
            Self::RowsUp => Layout::RowsUp,
            Self::Columns | Self::ColumnsDown => Layout::Columns,
        }
    }

    /// `cells` must fill the size. `None` if no board has that size.
    pub fn arrange(self, cells: &[Cell], [width, height]: [usize; 2]) -> Option<Grid> {
        let mut grid = Grid::empty(width as u64, height as u64).ok()?;
        for (column, row) in grid.spots() {
            grid[(column, row)] = cells[match self {
                Self::Rows => (height - 1 - row) * width + column,
                Self::RowsUp => row * width + column,
                Self::Columns => column * height + row,
                Self::ColumnsDown => column * height + height - 1 - row,
            }];
        }
        Some(grid)
    }
}
