//! Boards drawn without brackets: spreadsheet exports, tables, bare grids and other programs' pictures.

use std::collections::BTreeSet;

use super::cells::split_cells;
use super::document::Document;
use super::labels::take_labels;
use super::marks::{Mark, Row, is_border, is_empty_mark, is_page_marker, is_unread_row, looks_like_row};
use crate::error::{Result, quoted, refuse};

#[derive(Default)]
pub struct Grid {
    /// Rows in the file's order. A `layer N` line starts a new layer. Where blanks are the empty
    /// cells, blank rows at the end are kept: only the game can tell whether they are padding.
    pub layers: Vec<Vec<Row>>,
    /// The numbered lines before and after the rows.
    pub notes: Vec<(usize, String)>,
}

impl Document {
    pub fn grid(&self, is_cell: impl Fn(&str) -> bool) -> Result<Grid> {
        let mut grid = Grid { layers: vec![Vec::new()], notes: Vec::new() };
        let (mut started, mut interruption, mut unbroken) = (false, None, BTreeSet::new());
        for (line, text) in self.lines() {
            let cells = split_cells(text);
            let is_blank = cells.iter().all(String::is_empty);
            if (is_blank && (cells.len() < 2 || interruption.is_some()))
                || is_border(text, &cells)
                || is_page_marker(text)
            {
                continue;
            }
            if text
                .trim()
                .strip_prefix("layer ")
                .is_some_and(|number| number.parse() == Ok(grid.layers.len() + usize::from(started)))
            {
                grid.layers.extend(started.then(Vec::new));
            } else if is_blank || (!text.contains('[') && looks_like_row(&cells, &is_cell)) {
                if let Some((line, text)) = interruption {
                    refuse!(at line, "cannot read {} among the rows", quoted(text));
                }
                started |= !is_blank;
                unbroken.extend((text.trim().chars().count() == cells.len()).then_some(line));
                let marks = cells.into_iter().map(|text| Mark { line, text }).collect();
                let layer = grid.layers.len() - 1;
                grid.layers[layer].push(Row { line, label: None, marks });
            } else {
                interruption = interruption.or(started.then_some((line, text.trim())));
                grid.notes.push((line, text.trim().to_owned()));
            }
        }
        let width = grid.layers[0].first().map(|row| row.marks.len());
        let is_row = |text: &str| {
            let cells = split_cells(text);
            (Some(cells.len()) == width || text.contains('|')) && is_unread_row(&cells)
        };
        if let Some((line, text)) = grid.notes.iter().find(|(_, text)| is_row(text)) {
            refuse!(at * line, "cannot read the marks in {}; if it is a remark, start it with %", quoted(text));
        }
        let first_note = grid.notes.first().map(|&(line, _)| line);
        let has_bars = grid.layers[0]
            .iter()
            .find(|row| row.filled().next().is_none())
            .is_some_and(|row| self.is_drawn_with_bars(row));
        for layer in &mut grid.layers {
            remove_rules(layer, &unbroken);
            let is_labelled = take_labels(layer);
            if trim_padding(layer, first_note.filter(|_| !has_bars))? && !is_labelled {
                take_labels(layer);
            }
        }
        Ok(grid)
    }

    /// A blank row between bars was drawn on purpose, where a spreadsheet's may be padding.
    pub fn is_drawn_with_bars(&self, row: &Row) -> bool {
        self.line(row.line).contains("| ")
    }
}

/// Removes the rows of `-` or `_` that are rules: the other rows have another mark for an empty cell,
/// or have separators where these are `unbroken`.
fn remove_rules(rows: &mut Vec<Row>, unbroken: &BTreeSet<usize>) {
    for stroke in ["_", "-"] {
        let is_stroke = |row: &Row| row.marks.len() > 2 && row.marks.iter().all(|mark| mark.text == stroke);
        let others = || rows.iter().filter(|row| !is_stroke(row) && row.filled().next().is_some());
        let marks = || others().flat_map(|row| &row.marks).map(|mark| mark.text.as_str());
        let is_empty = |mark: &str| is_empty_mark(mark) || !mark.is_ascii();
        // A ruler's 0 is no empty cell.
        let zeros = marks().filter(|&mark| mark == "0").count();
        let has_other_empty = marks().any(|mark| is_empty(mark) && (mark != "0" || zeros > 2));
        let is_foreign = has_other_empty && marks().all(|mark| mark != stroke);
        let is_spaced = others().next().is_some() && others().all(|row| !unbroken.contains(&row.line));
        let widths: BTreeSet<usize> = others().map(|row| row.marks.len()).collect();
        let stands_apart = |row: &Row| is_spaced && unbroken.contains(&row.line) && !widths.contains(&row.marks.len());
        rows.retain(|row| !(is_stroke(row) && (is_foreign || stands_apart(row))));
    }
}

/// Removes the blank rows and columns that a spreadsheet puts around a board, and says whether it
/// could. Where nothing marks the empty cells and no frame bounds them, blanks are those cells.
fn trim_padding(rows: &mut Vec<Row>, first_note: Option<usize>) -> Result<bool> {
    let is_blank = |row: &Row| row.filled().next().is_none();
    let marks_empties = rows.iter().flat_map(Row::filled).any(|mark| is_empty_mark(&mark.text));
    if !marks_empties && !has_frame(rows) {
        let is_under_title = |row: &Row| row.label.is_none() && first_note.is_some_and(|note| note < row.line);
        return match rows.first().filter(|&row| is_blank(row) && is_under_title(row)) {
            Some(row) => {
                refuse!(at row.line, "a blank row under a title may be a gap or part of the board; mark empty cells with -")
            }
            None => Ok(false),
        };
    }
    rows.retain(|row| !is_blank(row) || row.label.is_some());
    let indent =
        rows.iter().filter_map(|row| row.marks.iter().position(|mark| !mark.text.is_empty())).min().unwrap_or(0);
    for row in rows.iter_mut() {
        row.marks.drain(..indent.min(row.marks.len()));
        while row.marks.pop_if(|mark| mark.text.is_empty()).is_some() {}
    }
    match rows.iter().find(|row| marks_empties && row.marks.iter().any(|mark| mark.text.is_empty())) {
        Some(row) => refuse!(at row.line, "a cell is blank, but other empty cells are marked; fill it in"),
        None => Ok(true),
    }
}

/// Whether the rows have a floor of `x`, and an `x` above each end of it.
fn has_frame(rows: &[Row]) -> bool {
    let span = |row: &Row| {
        let is_filled = |mark: &Mark| !mark.text.is_empty();
        Some((row.marks.iter().position(is_filled)?, row.marks.iter().rposition(is_filled)?))
    };
    let drawn: Vec<&Row> = rows.iter().filter(|row| span(row).is_some()).collect();
    let [_, .., floor] = drawn[..] else { return false };
    span(floor).is_some_and(|(left, right)| {
        right > left + 1
            && floor.marks[left..=right].iter().all(|mark| mark.text == "x")
            && drawn.iter().all(|row| {
                span(row) == Some((left, right)) && row.marks[left].text == "x" && row.marks[right].text == "x"
            })
    })
}
