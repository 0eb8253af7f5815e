//! What stands around a board's cells: the list of drops above, and the frame of walls.

use crate::error::{Result, refuse};
use crate::text::{Mark, Row};

/// Which marks are walls. Beside `o`, an `x` is a piece.
#[derive(Clone, Copy)]
pub struct Walls {
    include_x: bool,
}

impl Walls {
    pub fn of(rows: &[Row]) -> Self {
        let walls = Self { include_x: true };
        let is_framed = rows.last().is_some_and(|floor| walls.is_floor(floor))
            && rows.iter().skip(1).all(|row| walls.has_sides(row));
        Self { include_x: is_framed || rows.iter().flat_map(|row| &row.marks).all(|mark| mark.text != "o") }
    }

    fn include(self, mark: &Mark) -> bool {
        mark.text == "#" || (self.include_x && mark.text == "x")
    }

    fn has_sides(self, row: &Row) -> bool {
        matches!(&row.marks[..], [left, _, .., right] if self.include(left) && self.include(right))
    }

    pub fn is_floor(self, row: &Row) -> bool {
        row.marks.len() > 2 && row.marks.iter().all(|mark| self.include(mark))
    }

    /// The first list is the drops if it holds only numbers and cannot be a row. `may_be_drops` says
    /// whether its spelling leaves a doubt when it could be either.
    pub fn take_drops(self, rows: &mut Vec<Row>, may_be_drops: bool) -> Result<Vec<u64>> {
        let [first, second, ..] = &rows[..] else { return Ok(Vec::new()) };
        let Ok(drops) = first.marks.iter().map(Mark::number).collect::<Result<Vec<_>>>() else { return Ok(Vec::new()) };
        let is_framed =
            rows[1..].iter().all(|row| self.has_sides(row)) && rows.last().is_some_and(|row| self.is_floor(row));
        // With zeros for empty cells, a row must not pass for drops, even one of the wrong length.
        if drops.contains(&0) && (!is_framed || drops == vec![0; second.marks.len()]) {
            return Ok(Vec::new());
        }
        let fits = first.marks.len() == second.marks.len() && drops.iter().all(|&number| number <= 9);
        if fits && !is_framed && !(self.has_sides(second) && may_be_drops) {
            if may_be_drops {
                let way_out = "draw the frame of x around the board, or if it is no list of drops, add layout=rows, layout=rows-up or layout=columns";
                refuse!(at first.line, "this could be the list of drops or a full top row; {way_out}");
            }
            return Ok(Vec::new());
        }
        rows.remove(0);
        Ok(drops)
    }

    /// Takes off the floor and the side walls, and says whether there were both.
    pub fn remove_frame(self, rows: &mut Vec<Row>) -> Result<bool> {
        let last_line = rows.iter().map(|row| row.line).max().unwrap_or(1);
        let has_rows_above = rows.len() > 1;
        let has_floor = rows.pop_if(|row| has_rows_above && self.is_floor(row)).is_some();
        match rows.iter().find(|row| !self.has_sides(row)) {
            None if has_floor => {
                rows.iter_mut().for_each(|row| row.marks = row.marks[1..row.marks.len() - 1].to_vec());
                Ok(true)
            }
            None => refuse!(at last_line, "the board has side walls but no floor; is the file cut off?"),
            Some(row) if has_floor && 2 * rows.iter().filter(|row| self.has_sides(row)).count() >= rows.len() => {
                refuse!(at row.line, "this row has no side wall, but the rest of the board has a frame")
            }
            Some(_) => Ok(false),
        }
    }
}
