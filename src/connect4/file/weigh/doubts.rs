//! The doubts that stop a reading, each with its way out.

use super::{Reading, STANDARD, Sheet, has_floating_piece};
use crate::connect4::file::Settings;
use crate::connect4::file::alphabet::Translation;
use crate::connect4::file::layout::Order;
use crate::connect4::grid::{Cell, Grid, MAX_SIDE};
use crate::error::{Result, refuse};
use crate::text::{Mark, Row, counts_up};

/// Nobody plays on a board with a shorter side, so none is suggested.
const USUAL_SIDE: usize = 4;

impl Sheet<'_> {
    /// A sound reading's board, unless the file could as well mean another.
    pub(super) fn settled(&self, reading: &Reading, expected: &[Reading]) -> Result<Grid> {
        let (grid, line) = (&reading.grid, self.line());
        let differs = |other: &Reading| other.order != reading.order && other.is_sound() && other.grid != *grid;
        if self.rows[0].label == Some(1) && expected.iter().any(differs) {
            refuse!(at line, "row 1 may be the top or the bottom; add layout=rows or layout=rows-up");
        }
        let crosses: Vec<&Mark> = self.marks().into_iter().filter(|mark| mark.text == "x").collect();
        let on_floor = (0..grid.width()).any(|column| grid[(column, 0)] == Cell::Wall);
        if let ([cross], true) = (&crosses[..], on_floor && grid.pieces().next().is_none()) {
            // A list of cells comes from a program, which has no walls.
            if let Some(piece) = expected.iter().find(|other| self.is_flat() && !other.translation.is_native) {
                return Ok(piece.grid.clone());
            }
            refuse!(at cross.line, "the x may be a wall or the first piece; write # or 1 instead");
        }
        Ok(grid.clone())
    }

    /// Refuses numbers that are more likely drops, flat boards or a ruler than pieces.
    pub(super) fn check_is_board(&self, grid: &Grid) -> Result<()> {
        let highest = grid.pieces().max().unwrap_or(0);
        let counts = || (1..=highest).map(|player| grid.pieces().filter(|&owner| owner == player).count());
        let is_uneven = counts().max() > counts().min().map(|fewest| fewest + 1);
        if highest > 2 && is_uneven && grid.pieces().count() == grid.width() * grid.height() {
            refuse!(at self.line(), "these numbers may be drops, not a board; add layout=rows if they are a board");
        }
        if grid.width() == STANDARD[0] * STANDARD[1] && self.rows.len() > 1 {
            refuse!(at self.line(), "each list may be a whole board; keep one, or add layout=planes or layout=rows");
        }
        let is_ruler = |row: &&Row| row.marks.len() > 4 && counts_up(row.marks.iter().map(|mark| mark.number().ok()));
        let ends = [self.rows.first(), self.rows.last().filter(|_| is_uneven)];
        match ends.into_iter().flatten().find(is_ruler) {
            Some(row) if !self.is_flat() => {
                refuse!(at row.line, "these may be column numbers; remove them, or add layout=rows if they are pieces")
            }
            _ => Ok(()),
        }
    }

    /// Refuses floating pieces that a rule under the board, planes or a second board would explain.
    pub(super) fn check_extra_rows(&self, Reading { translation, grid, .. }: &Reading) -> Result<()> {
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
            refuse!(at last_row.line, "this may be a rule under the board, or an empty row under floating pieces; add size={width}x{} or layout=rows", height - 1);
        }
        let is_bits = self.marks().iter().all(|mark| mark.text == "0" || mark.text == "1");
        if is_bits && grid.pieces().count() > 1 {
            refuse!(at self.line(), "these bits may be a plane for each player; add layout=planes, or layout=rows");
        }
        let splits = |&part: &usize| height % part == 0 && translation.cells.chunks(part * width).all(stands);
        match (USUAL_SIDE..height).rev().find(splits) {
            Some(part) => {
                refuse!(at self.rows[part].line, "a second board seems to start here; keep one, or add layout=rows if it is all one")
            }
            None => Ok(()),
        }
    }

    /// One list, and no size to fold it by.
    pub(super) fn unshaped(&self, translations: &[Translation]) -> Result<Grid> {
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
            Some(Reading { order, grid, .. }) if has_gaps => {
                refuse!(at line, "a list of {count} cells does not say its shape; add size={}x{} layout={} if it is {order}", grid.width(), grid.height(), order.layout().name())
            }
            _ if marks.iter().all(|mark| mark.number().is_ok()) && !(has_gaps && count > MAX_SIDE) => {
                refuse!(at line, "this looks like a list of drops with no board; play it with c4 position, or add size=WxH if it is a board")
            }
            _ => match self
                .readings(translations, &[Order::Rows], |_| vec![[width, height]])
                .into_iter()
                .find(|only| only.translation.is_native)
            {
                Some(only) if marks.iter().all(|mark| !mark.text.is_empty()) => Ok(only.grid),
                _ => refuse!(at line, "a list of {count} cells does not say its shape; add size=WxH"),
            },
        }
    }

    pub(super) fn wrong_size(&self, settings: &Settings) -> Result<Grid> {
        let ([width, height], line) = (settings.size.unwrap_or_default(), self.line());
        match self.own_size(Order::Rows) {
            [count, 1] => refuse!(at line, "the size is {width}x{height}, but the list has {count} cells"),
            [length, lists] => {
                refuse!(at line, "the size is {width}x{height}, but the file has {lists} lists of {length} cells")
            }
        }
    }

    pub(super) fn unsound(&self, reading: &Reading, way_out: &str) -> Result<Grid> {
        let doubt = match reading.translation {
            Translation { is_plausible: true, .. } => "some pieces float",
            Translation { is_native: true, .. } => "there are two marks for an empty cell",
            _ => "the marks do not count up as two players who take turns",
        };
        refuse!(at self.line(), "{doubt}; {way_out}")
    }
}
