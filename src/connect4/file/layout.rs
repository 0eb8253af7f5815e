//! The orders in which other programs list a board's cells.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Rows, from the top.
    Rows,
    /// Rows, from the bottom.
    RowsUp,
    /// Columns from the left, each from the bottom.
    Columns,
    /// A board of 0 and 1 for each player.
    Planes,
}

impl Layout {
    pub const NAMES: [&str; 4] = ["rows", "rows-up", "columns", "planes"];
    const ALL: [Self; 4] = [Self::Rows, Self::RowsUp, Self::Columns, Self::Planes];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|layout| layout.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}
