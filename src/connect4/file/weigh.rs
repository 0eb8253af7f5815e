//! Chooses among the readings of a board's rows. A reading is sound when a game could leave its marks and no piece
//! floats. Without a frame or a `layout`, only the expected reading is taken, and only if it is sound.

use super::alphabet::{Translation, translations};
use super::layout::Layout;
use super::{STANDARD, Settings};
use crate::connect4::grid::{Cell, Grid};
use crate::error::{Error, Result, error, refuse};
use crate::text::{Mark, Row, counts_up};

/// Rows of one length, without their frame, labels or drops.
pub struct Sheet<'a> {
    pub rows: &'a [Row],
    /// The layouts that the file's labels or marks allow, the likeliest first.
    pub layouts: &'static [Layout],
    pub is_framed: bool,
}

struct Reading<'a> {
    layout: Layout,
    translation: &'a Translation<'a>,
    grid: Grid,
}

impl Reading<'_> {
    fn doubt(&self) -> Option<&'static str> {
        let floats = |(column, row)| {
            row > 0 && matches!(self.grid[(column, row)], Cell::Piece(_)) && self.grid[(column, row - 1)] == Cell::Empty
        };
        self.translation.doubt.or(self.grid.spots().any(floats).then_some("some pieces float"))
    }
}

fn first_sound<'a>(readings: &'a [Reading<'a>]) -> Option<&'a Reading<'a>> {
    readings.iter().find(|reading| reading.doubt().is_none())
}

impl Sheet<'_> {
    fn own_size(&self) -> [usize; 2] {
        [self.rows[0].marks.len(), self.rows.len()]
    }

    /// One list, which only a size can fold.
    fn is_flat(&self) -> bool {
        !self.is_framed && self.own_size().contains(&1)
    }

    /// The board, and the player whom `mover` names.
    pub fn read(&self, settings: &Settings, mover: Option<Mark>) -> Result<(Grid, Option<u64>)> {
        let (line, own, wanted) = (self.rows[0].line, self.own_size(), settings.sides());
        if !self.is_flat() {
            Grid::empty(own[0] as u64, own[1] as u64).map_err(|cause| cause.at_line(line))?;
        }
        let marks: Vec<&Mark> = self.rows.iter().flat_map(|row| &row.marks).collect();
        let translations = translations(&marks)?;
        let layouts: &[Layout] = match settings.layout {
            _ if self.is_framed => &[Layout::Rows],
            Some(layout) => &[layout],
            None if !self.is_flat() && wanted.is_some_and(|size| size != own) => &[Layout::Columns],
            None => self.layouts,
        };
        let expected = self.readings(&translations, layouts, wanted);
        let first = expected.first().ok_or_else(|| self.wrong_size(wanted))?;
        let has_shape = !self.is_flat() || wanted.is_some() || layouts != [Layout::Rows];
        let chosen = match first_sound(&expected) {
            sound if self.is_framed => match expected.iter().find(|reading| reading.translation.is_native).or(sound) {
                Some(reading) => return Ok((reading.grid.clone(), None)),
                None => refuse!(at line, "{}; use -, x and 1 to 9", first.doubt().unwrap_or_default()),
            },
            sound if settings.layout.is_some() => sound.unwrap_or(first),
            Some(sound) if has_shape => self.settled(sound, &expected, &marks)?,
            _ => return Err(self.way_out(first, &self.readings(&translations, &Layout::OF_CELLS, wanted))),
        };
        Ok((chosen.grid.clone(), mover.and_then(|mark| chosen.translation.player(&mark.text))))
    }

    fn readings<'t>(
        &self,
        meanings: &'t [Translation],
        layouts: &[Layout],
        wanted: Option<[usize; 2]>,
    ) -> Vec<Reading<'t>> {
        let [length, lists] = self.own_size();
        let mut readings = Vec::new();
        for &layout in layouts {
            let own = if layout == Layout::Columns { [lists, length] } else { [length, lists] };
            let size = if self.is_flat() { wanted.unwrap_or(STANDARD) } else { own };
            let fits = size[0].checked_mul(size[1]) == Some(length * lists) && wanted.unwrap_or(size) == size;
            for translation in meanings.iter().filter(|_| fits) {
                let grids = layout.arrange(&translation.cells, size);
                readings.extend(grids.into_iter().map(|grid| Reading { layout, translation, grid }));
            }
        }
        readings
    }

    /// A sound reading, unless the file could as well mean another.
    fn settled<'a>(&self, sound: &'a Reading, expected: &'a [Reading], marks: &[&Mark]) -> Result<&'a Reading<'a>> {
        let (grid, top, bottom) = (&sound.grid, &self.rows[0], &self.rows[self.rows.len() - 1]);
        let differs = |other: &Reading| other.layout != sound.layout && other.doubt().is_none() && other.grid != *grid;
        if top.label == Some(1) && expected.iter().any(differs) {
            refuse!(at top.line, "row 1 may be the top or the bottom; add layout=rows or layout=rows-up");
        }
        if grid.width() == STANDARD[0] * STANDARD[1] && !self.is_flat() {
            refuse!(at top.line, "each list may be a whole board; keep one, or add layout=planes or layout=rows");
        }
        if bottom.marks.len() > 4 && counts_up(bottom.marks.iter().map(|mark| mark.number().ok())) {
            refuse!(at bottom.line, "these may be column numbers; remove them, or add layout=rows if they are pieces");
        }
        let crosses: Vec<_> = marks.iter().filter(|mark| mark.text == "x").collect();
        let on_floor = (0..grid.width()).any(|column| grid[(column, 0)] == Cell::Wall);
        let ([cross], true) = (&crosses[..], on_floor && grid.pieces().next().is_none()) else { return Ok(sound) };
        // A list of cells comes from a program, which has no walls.
        let as_piece = expected.iter().find(|other| self.is_flat() && !other.translation.is_native);
        as_piece.ok_or_else(|| error!(at cross.line, "the x may be a wall or the first piece; write # or 1 instead"))
    }

    /// Refuses the `expected` reading, and names the keys of one that is sound.
    fn way_out(&self, expected: &Reading, all: &[Reading]) -> Error {
        let doubt = expected.doubt().unwrap_or("one list does not say its shape");
        let (Reading { layout, grid, .. }, line) = (first_sound(all).unwrap_or(expected), self.rows[0].line);
        let (width, height) = (grid.width(), grid.height());
        let keys = match first_sound(all) {
            Some(_) => format!("size={width}x{height} layout={layout} if that is how the cells are listed"),
            None => format!(
                "size={width}x{} if the last row is a rule, layout=planes for a board of bits for each player",
                height - 1
            ),
        };
        error!(at line, "{doubt}; add {keys}, or layout={} to take them as they stand", expected.layout)
    }

    fn wrong_size(&self, wanted: Option<[usize; 2]>) -> Error {
        let ([width, height], [length, lists]) = (wanted.unwrap_or(STANDARD), self.own_size());
        let found = match self.is_flat() {
            true => format!("one list of {}; add size=WxH, or base=0 for drops counted from 0", length * lists),
            false => format!("{lists} lists of {length}; add size={length}x{lists}"),
        };
        error!(at self.rows[0].line, "a {width}x{height} board has {} cells, and this is {found}", width.saturating_mul(height))
    }
}
