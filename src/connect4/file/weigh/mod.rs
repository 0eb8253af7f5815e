//! Chooses among the readings of a board's rows. A reading is sound when its marks are plausible and
//! no piece floats. Where the expected one is not, and another is, the file is refused, not guessed at.

mod doubts;

use super::Settings;
use super::alphabet::{Translation, translations};
use super::layout::Order;
use crate::connect4::grid::{Cell, Grid, MAX_SIDE};
use crate::error::{Result, refuse};
use crate::text::{Mark, Row};

const STANDARD: [usize; 2] = [7, 6];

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
            refuse!(at self.line(), "read as {} the pieces float, but as {} they do not; add layout={}, or layout={} to keep them floating", first.order, rival.order, rival.order.layout().name(), first.order.layout().name());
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
        Grid::empty(size[0] as u64, size[1] as u64).map_err(|cause| cause.at_line(self.line()))?;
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
}

pub fn wanted_size(settings: &Settings) -> Option<[usize; 2]> {
    settings.size.map(|size| size.map(|side| usize::try_from(side).unwrap_or(usize::MAX)))
}
