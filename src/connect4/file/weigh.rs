//! Chooses among the readings of a board's rows. A reading is sound when its marks are plausible and
//! no piece floats. Where the expected one is not, and another is, the file is refused, not guessed at.

use super::Settings;
use super::alphabet::{Translation, translations};
use super::layout::Order;
use crate::connect4::grid::{Cell, Grid, MAX_SIDE};
use crate::error::{Result, refuse};
use crate::text::{Mark, Row, counts_up};

const STANDARD: [usize; 2] = [7, 6];
/// Nobody plays on a board with a shorter side, so none is suggested.
const USUAL_SIDE: usize = 4;

/// Rows of one length, without their frame, labels or drops.
pub struct Sheet<'a> {
    pub rows: &'a [Row],
    /// The orders that the file's labels or marks allow, the likeliest first.
    pub orders: &'static [Order],
}

struct Reading<'a> {
    order: Order,
    translation: &'a Translation,
    grid: Grid,
}

impl Reading<'_> {
    fn is_sound(&self) -> bool {
        self.translation.is_plausible && !has_floating_piece(&self.grid)
    }
}

fn has_floating_piece(grid: &Grid) -> bool {
    let floats =
        |(column, row)| matches!(grid[(column, row)], Cell::Piece(_)) && grid[(column, row - 1)] == Cell::Empty;
    grid.spots().filter(|&(_, row)| row > 0).any(floats)
}

impl Sheet<'_> {
    fn line(&self) -> usize {
        self.rows[0].line
    }

    fn length(&self) -> usize {
        self.rows[0].marks.len()
    }

    fn marks(&self) -> Vec<&Mark> {
        self.rows.iter().flat_map(|row| &row.marks).collect()
    }

    fn is_flat(&self) -> bool {
        self.rows.len() == 1 || self.length() == 1
    }

    /// The size that the lists have by themselves.
    fn own_size(&self, order: Order) -> [usize; 2] {
        if order.lists_columns() { [self.rows.len(), self.length()] } else { [self.length(), self.rows.len()] }
    }

    /// The board inside a frame, as it stands.
    pub fn framed(&self, settings: &Settings) -> Result<Grid> {
        let (size, translations) = (self.checked_size()?, translations(&self.marks())?);
        let readings = self.readings(&translations, &[Order::Rows], |_| vec![size]);
        let chosen = readings.iter().find(|reading| reading.translation.is_native);
        match chosen.or_else(|| readings.iter().find(|reading| reading.is_sound())) {
            _ if wanted_size(settings).is_some_and(|wanted| wanted != size) => self.wrong_size(settings),
            Some(reading) => Ok(reading.grid.clone()),
            None => self.unsound(&readings[0], "use -, x and 1 to 9"),
        }
    }

    pub fn frameless(&self, settings: &Settings) -> Result<Grid> {
        let (wanted, count) = (wanted_size(settings), self.rows.len() * self.length());
        if !self.is_flat() || count > MAX_SIDE * MAX_SIDE {
            self.checked_size()?;
        }
        let translations = translations(&self.marks())?;
        let is_stated = settings.layout.is_some() || self.orders != [Order::Rows];
        let flat_size =
            wanted.or(is_stated.then_some(STANDARD)).filter(|size| size[0].checked_mul(size[1]) == Some(count));
        let sizes = |order| match self.is_flat() {
            true => flat_size.into_iter().collect(),
            false => Some(self.own_size(order))
                .filter(|&size| wanted.is_none_or(|wanted| wanted == size))
                .into_iter()
                .collect(),
        };
        let orders = match settings.layout {
            Some(layout) => layout.orders(),
            None if wanted.is_some() && !self.is_flat() && wanted != Some(self.own_size(Order::Rows)) => {
                &Order::COLUMNS
            }
            None => self.orders,
        };
        let expected = self.readings(&translations, orders, sizes);
        let Some(first) = expected.first() else {
            return if wanted.is_some() { self.wrong_size(settings) } else { self.unshaped(&translations) };
        };
        let sound = expected.iter().find(|reading| reading.is_sound());
        if settings.layout.is_some() {
            return Ok(sound.unwrap_or(first).grid.clone());
        }
        self.check_is_board(&first.grid)?;
        if let Some(reading) = sound {
            return self.settled(reading, &expected);
        }
        if let Some(rival) = self.readings(&translations, &Order::ALL, sizes).iter().find(|rival| rival.is_sound()) {
            refuse!(
                File,
                "line {}: read as {} the pieces float, but as {} they do not; add layout={}, or layout={} to keep them floating",
                self.line(),
                first.order,
                rival.order,
                rival.order.layout().name(),
                first.order.layout().name()
            );
        }
        self.check_extra_rows(first)?;
        let is_ours = first.translation.is_native && !self.is_flat() && orders == [Order::Rows];
        if is_ours && (first.translation.is_plausible || !has_floating_piece(&first.grid)) {
            return Ok(first.grid.clone());
        }
        self.unsound(first, "mend it, or add layout=rows to take it as it stands")
    }

    fn checked_size(&self) -> Result<[usize; 2]> {
        let size = self.own_size(Order::Rows);
        Grid::empty(size[0] as u64, size[1] as u64)
            .map_err(|cause| cause.within(format_args!("line {}", self.line())))?;
        Ok(size)
    }

    fn readings<'t>(
        &self,
        translations: &'t [Translation],
        orders: &[Order],
        sizes: impl Fn(Order) -> Vec<[usize; 2]>,
    ) -> Vec<Reading<'t>> {
        let mut readings = Vec::new();
        for &order in orders {
            for size in sizes(order) {
                let read = |translation: &'t Translation| {
                    Some(Reading { order, translation, grid: order.arrange(&translation.cells, size)? })
                };
                readings.extend(translations.iter().filter_map(read));
            }
        }
        readings
    }

    /// A sound reading's board, unless the file could as well mean another.
    fn settled(&self, reading: &Reading, expected: &[Reading]) -> Result<Grid> {
        let (grid, line) = (&reading.grid, self.line());
        let differs = |other: &Reading| other.order != reading.order && other.is_sound() && other.grid != *grid;
        if self.rows[0].label == Some(1) && expected.iter().any(differs) {
            refuse!(File, "line {line}: row 1 may be the top or the bottom; add layout=rows or layout=rows-up");
        }
        let crosses: Vec<&Mark> = self.marks().into_iter().filter(|mark| mark.text == "x").collect();
        let on_floor = (0..grid.width()).any(|column| grid[(column, 0)] == Cell::Wall);
        if let ([cross], true) = (&crosses[..], on_floor && grid.pieces().next().is_none()) {
            // A list of cells comes from a program, which has no walls.
            if let Some(piece) = expected.iter().find(|other| self.is_flat() && !other.translation.is_native) {
                return Ok(piece.grid.clone());
            }
            refuse!(File, "line {}: the x may be a wall or the first piece; write # or 1 instead", cross.line);
        }
        Ok(grid.clone())
    }

    /// Refuses numbers that are more likely drops, flat boards or a ruler than pieces.
    fn check_is_board(&self, grid: &Grid) -> Result<()> {
        let highest = grid.pieces().max().unwrap_or(0);
        let counts = || (1..=highest).map(|player| grid.pieces().filter(|&owner| owner == player).count());
        let is_uneven = counts().max() > counts().min().map(|fewest| fewest + 1);
        if highest > 2 && is_uneven && grid.pieces().count() == grid.width() * grid.height() {
            refuse!(
                File,
                "line {}: these numbers may be drops, not a board; add layout=rows if they are a board",
                self.line()
            );
        }
        if grid.width() == STANDARD[0] * STANDARD[1] && self.rows.len() > 1 {
            refuse!(
                File,
                "line {}: each list may be a whole board; keep one, or add layout=planes or layout=rows",
                self.line()
            );
        }
        let is_ruler = |row: &&Row| row.marks.len() > 4 && counts_up(row.marks.iter().map(|mark| mark.number().ok()));
        let ends = [self.rows.first(), self.rows.last().filter(|_| is_uneven)];
        match ends.into_iter().flatten().find(is_ruler) {
            Some(row) if !self.is_flat() => {
                refuse!(
                    File,
                    "line {}: these may be column numbers; remove them, or add layout=rows if they are pieces",
                    row.line
                )
            }
            _ => Ok(()),
        }
    }

    /// Refuses floating pieces that a rule under the board, planes or a second board would explain.
    fn check_extra_rows(&self, Reading { translation, grid, .. }: &Reading) -> Result<()> {
        let (width, height) = (grid.width(), grid.height());
        let stands = |cells: &[Cell]| {
            Order::Rows.arrange(cells, [width, cells.len() / width]).is_some_and(|part| !has_floating_piece(&part))
        };
        if self.is_flat() || !has_floating_piece(grid) {
            return Ok(());
        }
        let (above, last) = translation.cells.split_at(width * (height - 1));
        let last_row = &self.rows[self.rows.len() - 1];
        if last.iter().all(|&cell| cell == Cell::Empty) && stands(above) {
            refuse!(
                File,
                "line {}: this may be a rule under the board, or an empty row under floating pieces; add size={width}x{} or layout=rows",
                last_row.line,
                height - 1
            );
        }
        let is_bits = self.marks().iter().all(|mark| mark.text == "0" || mark.text == "1");
        if is_bits && grid.pieces().count() > 1 {
            refuse!(
                File,
                "line {}: these bits may be a plane for each player; add layout=planes, or layout=rows",
                self.line()
            );
        }
        let splits = |&part: &usize| height % part == 0 && translation.cells.chunks(part * width).all(stands);
        match (USUAL_SIDE..height).rev().find(splits) {
            Some(part) => refuse!(
                File,
                "line {}: a second board seems to start here; keep one, or add layout=rows if it is all one",
                self.rows[part].line
            ),
            None => Ok(()),
        }
    }

    /// One list, and no size to fold it by.
    fn unshaped(&self, translations: &[Translation]) -> Result<Grid> {
        let (marks, line) = (self.marks(), self.line());
        let count = marks.len();
        let mut sizes: Vec<[usize; 2]> = (USUAL_SIDE..=count / USUAL_SIDE)
            .filter(|&width| count.is_multiple_of(width))
            .map(|width| [width, count / width])
            .collect();
        sizes.sort_by_key(|&[width, height]| width.abs_diff(height + 1));
        let has_gaps = translations[0].cells.contains(&Cell::Empty)
            && translations[0].cells.iter().all(|cell| !matches!(cell, Cell::Piece(3..)));
        let readings = self.readings(translations, &Order::ALL, |_| sizes.clone());
        let squarest = readings
            .iter()
            .filter(|rival| rival.is_sound())
            .min_by_key(|rival| rival.grid.width().abs_diff(rival.grid.height() + 1));
        let [width, height] = self.own_size(Order::Rows);
        match squarest {
            Some(Reading { order, grid, .. }) if has_gaps => refuse!(
                File,
                "line {line}: a list of {count} cells does not say its shape; add size={}x{} layout={} if it is {order}",
                grid.width(),
                grid.height(),
                order.layout().name()
            ),
            _ if marks.iter().all(|mark| mark.number().is_ok()) && !(has_gaps && count > MAX_SIDE) => refuse!(
                File,
                "line {line}: this looks like a list of drops with no board; play it with c4 position, or add size=WxH if it is a board"
            ),
            _ => match self
                .readings(translations, &[Order::Rows], |_| vec![[width, height]])
                .into_iter()
                .find(|only| only.translation.is_native)
            {
                Some(only) if marks.iter().all(|mark| !mark.text.is_empty()) => Ok(only.grid),
                _ => refuse!(File, "line {line}: a list of {count} cells does not say its shape; add size=WxH"),
            },
        }
    }

    fn wrong_size(&self, settings: &Settings) -> Result<Grid> {
        let ([width, height], line) = (settings.size.unwrap_or_default(), self.line());
        match self.own_size(Order::Rows) {
            [count, 1] => refuse!(File, "line {line}: the size is {width}x{height}, but the list has {count} cells"),
            [length, lists] => refuse!(
                File,
                "line {line}: the size is {width}x{height}, but the file has {lists} lists of {length} cells"
            ),
        }
    }

    fn unsound(&self, reading: &Reading, way_out: &str) -> Result<Grid> {
        let doubt = match reading.translation {
            Translation { is_plausible: true, .. } => "some pieces float",
            Translation { is_native: true, .. } => "there are two marks for an empty cell",
            _ => "the marks do not count up as two players who take turns",
        };
        refuse!(File, "line {}: {doubt}; {way_out}", self.line())
    }
}

pub fn wanted_size(settings: &Settings) -> Option<[usize; 2]> {
    settings.size.map(|size| size.map(|side| usize::try_from(side).unwrap_or(usize::MAX)))
}
