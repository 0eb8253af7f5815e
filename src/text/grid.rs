//! Boards drawn without brackets: spreadsheet exports, tables, bare grids and our own pictures.

use super::document::Document;
use super::marks::{Mark, Row, is_empty_mark, is_page_marker, looks_like_row, repeats_marks, split_cells};
use crate::error::{Result, quoted, refuse};

#[derive(Default)]
pub struct Grid {
    /// Rows in the file's order. A `layer N` line starts a new layer.
    pub layers: Vec<Vec<Row>>,
    /// The numbered lines before and after the rows.
    pub notes: Vec<(usize, String)>,
}

impl Document {
    pub fn grid(&self, is_cell: impl Fn(&str) -> bool) -> Result<Grid> {
        let mut grid = Grid { layers: vec![Vec::new()], notes: Vec::new() };
        let (mut started, mut interruption) = (false, None);
        for (line, text) in self.lines() {
            let cells = split_cells(text);
            let is_blank = cells.iter().all(String::is_empty);
            if (is_blank && (cells.len() < 2 || interruption.is_some()))
                || is_rule(text, &cells)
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
                    refuse!(File, "line {line}: cannot read {} among the rows", quoted(text));
                }
                started |= !is_blank;
                let marks = cells.into_iter().map(|text| Mark { line, text }).collect();
                let layer = grid.layers.len() - 1;
                grid.layers[layer].push(Row { line, label: None, marks });
            } else {
                interruption = interruption.or(started.then_some((line, text.trim())));
                grid.notes.push((line, text.trim().to_owned()));
            }
        }
        let width = grid.layers[0].first().map(|row| row.marks.len());
        let is_row = |cells: Vec<String>| Some(cells.len()) == width && repeats_marks(&cells);
        if let Some((line, text)) = grid.notes.iter().find(|(_, text)| is_row(split_cells(text))) {
            refuse!(File, "line {line}: cannot read the marks in {}; if it is a remark, start it with %", quoted(text));
        }
        let first_note = grid.notes.first().map(|&(line, _)| line);
        for layer in &mut grid.layers {
            take_labels(layer);
            trim_padding(layer, first_note)?;
        }
        Ok(grid)
    }
}

/// A table's border.
fn is_rule(text: &str, cells: &[String]) -> bool {
    let is_dashes = |cell: &String| cell.len() > 1 && cell.chars().all(|c| "-:".contains(c));
    !cells.is_empty()
        && (cells.iter().all(is_dashes) || (text.contains(['+', '=']) && text.chars().all(|c| "+=-| ".contains(c))))
}

fn filled(row: &Row) -> impl Iterator<Item = &Mark> {
    row.marks.iter().filter(|mark| !mark.text.is_empty())
}

/// Whether numbers count up by one from 0 or 1.
fn counts_up(numbers: &[Option<u64>]) -> bool {
    matches!(numbers.first(), Some(&Some(first @ 0..=1)) if numbers.iter().zip(first..).all(|(&number, wanted)| number == Some(wanted)))
}

/// Removes a ruler of column numbers above or below the rows, and turns row numbers into labels.
/// Numbers count as such only where they cannot be pieces: some are higher than any other cell.
fn take_labels(rows: &mut Vec<Row>) {
    let number = |mark: &Mark| mark.text.parse::<u32>().ok().map(u64::from);
    let drawn: Vec<usize> = (0..rows.len()).filter(|&index| filled(&rows[index]).next().is_some()).collect();
    let is_ruler = |&index: &usize| counts_up(&filled(&rows[index]).map(number).collect::<Vec<_>>());
    let ruler = [drawn.first(), drawn.last()].into_iter().flatten().copied().find(is_ruler).filter(|_| drawn.len() > 1);
    let body: Vec<usize> = drawn.into_iter().filter(|&index| Some(index) != ruler).collect();
    let labels: Vec<_> = body.iter().map(|&index| number(&rows[index].marks[0])).collect();
    let numbered = counts_up(&labels) || counts_up(&labels.iter().rev().copied().collect::<Vec<_>>());
    let highest_cell =
        |skip| body.iter().flat_map(|&index| &rows[index].marks[skip..]).filter_map(number).fold(2, u64::max);
    let columns = ruler.map_or(0, |index| filled(&rows[index]).count());
    let has_width = |width| body.iter().all(|&index| rows[index].marks.len() == width);

    let has_labels = numbered
        && ((ruler.is_some() && has_width(columns + 1))
            || (labels.len() as u64 > highest_cell(1) + 1 && labels.len() > 3));
    let has_ruler =
        (has_labels && has_width(columns + 1)) || (has_width(columns) && columns as u64 > highest_cell(0) + 1);
    for (index, label) in body.into_iter().zip(labels).filter(|_| has_labels) {
        rows[index].marks.remove(0);
        rows[index].label = label;
    }
    if let Some(index) = ruler.filter(|_| has_ruler) {
        rows.remove(index);
    }
}

/// Removes the blank rows and columns that a spreadsheet puts around a board. Where nothing marks
/// the empty cells, blanks are those cells, and only the rows under the board are surely padding.
fn trim_padding(rows: &mut Vec<Row>, first_note: Option<usize>) -> Result<()> {
    let is_blank = |row: &Row| filled(row).next().is_none();
    while rows.pop_if(|row| is_blank(row)).is_some() {}
    let marks_empties = rows.iter().flat_map(filled).any(|mark| is_empty_mark(&mark.text));
    let has_floor = rows.last().is_some_and(|row| filled(row).all(|mark| mark.text == "x") && filled(row).count() > 2);
    if !marks_empties && !has_floor {
        return match rows.first().filter(|&row| is_blank(row) && first_note.is_some_and(|note| note < row.line)) {
            Some(row) => refuse!(
                File,
                "line {}: a blank row under a title may be a gap or part of the board; mark empty cells with -",
                row.line
            ),
            None => Ok(()),
        };
    }
    rows.retain(|row| !is_blank(row));
    let indent =
        rows.iter().filter_map(|row| row.marks.iter().position(|mark| !mark.text.is_empty())).min().unwrap_or(0);
    for row in rows {
        row.marks.drain(..indent);
        while row.marks.pop_if(|mark| mark.text.is_empty()).is_some() {}
        if marks_empties && row.marks.iter().any(|mark| mark.text.is_empty()) {
            refuse!(File, "line {}: a cell is blank, but other empty cells are marked; fill it in", row.line);
        }
    }
    Ok(())
}
