//! Finds the drops, the rows and the frame in a file's text.

use crate::connect4::grid::{Cell, Grid};
use crate::error::{Result, error, quoted, refuse};
use crate::text::{self, Document, Item, Mark, Row, Term};

fn cell(mark: &str) -> Option<Cell> {
    match mark.as_bytes() {
        _ if text::is_empty_mark(mark) => Some(Cell::Empty),
        b"x" | b"#" => Some(Cell::Wall),
        [digit @ b'1'..=b'9'] => Some(Cell::Piece(digit - b'0')),
        _ => None,
    }
}

fn is_cell(mark: &str) -> bool {
    cell(mark).is_some()
}

fn is_wall(mark: &Mark) -> bool {
    cell(&mark.text) == Some(Cell::Wall)
}

fn has_sides(row: &Row) -> bool {
    matches!(&row.marks[..], [left, _, .., right] if is_wall(left) && is_wall(right))
}

/// A file's lists, and whether the first could be the drops even when it is as long as a row.
struct Lists {
    rows: Vec<Row>,
    first_may_be_drops: bool,
}

pub fn read(document: &Document) -> Result<(Vec<u64>, Grid)> {
    let mut lists = if document.is_bare_grid(&[], is_cell) { bare_rows(document)? } else { bracketed_rows(document)? };
    let drops = take_drops(&mut lists)?;
    let mut rows = lists.rows;
    if rows.is_empty() {
        refuse!(File, "line {}: the file holds no board", document.last_line());
    }
    if let Some(mark) = rows.iter().flat_map(|row| &row.marks).find(|mark| !is_cell(&mark.text)) {
        refuse!(File, "line {}: {} is not a cell: use -, x or 1 to 9", mark.line, quoted(&mark.text));
    }
    text::common_width(rows.iter())?;
    if rows[0].label.is_some() {
        rows.sort_by_key(|row| std::cmp::Reverse(row.label));
    }
    remove_frame(&mut rows)?;
    let mut grid = Grid::empty(rows[0].marks.len() as u64, rows.len() as u64)
        .map_err(|cause| cause.within(format_args!("line {}", rows[0].line)))?;
    for (column, row) in grid.spots() {
        grid[(column, row)] = cell(&rows[rows.len() - 1 - row].marks[column].text).unwrap_or(Cell::Empty);
    }
    Ok((drops, grid))
}

/// Takes lists up to the answer that follows a pasted board.
fn bracketed_rows(document: &Document) -> Result<Lists> {
    let mut lists = Lists { rows: Vec::new(), first_may_be_drops: true };
    let items = document.items(&[])?;
    let mut ended = false;
    for (index, item) in items.iter().enumerate() {
        match item {
            Item::Prose(lines) => {
                let first_word = lines[0].1.split_whitespace().next().unwrap_or_default();
                ended |= !lists.rows.is_empty() && ["paths", "true", "false", "ok"].contains(&first_word);
                let is_heading = lists.rows.len() <= 1 && lines.iter().all(|(_, text)| is_heading(text));
                text::check_prose(
                    lines,
                    !ended && !is_heading && !lists.rows.is_empty() && index + 1 < items.len(),
                    is_cell,
                )?;
            }
            Item::Term(term) if !ended => gather_rows(term, &mut lists)?,
            Item::Term(term) if term.leaves().iter().all(|mark| mark.number().is_ok()) => {}
            Item::Term(term) => refuse!(File, "line {}: a second board; a file holds one", term.line),
        }
    }
    Ok(lists)
}

/// What may stand between the drops and the rows: `game`, `board(`, `rows =` and the like.
fn is_heading(text: &str) -> bool {
    let name = text.trim_end_matches(['(', '=', ':', ' ', '"']);
    ["game", "board", "rows", "grid"].contains(&name)
}

fn gather_rows(term: &Term, lists: &mut Lists) -> Result<()> {
    match term.list()? {
        inner @ [first, ..] if first.list().is_ok() => {
            lists.first_may_be_drops &= !lists.rows.is_empty();
            inner.iter().try_for_each(|term| gather_rows(term, lists))
        }
        _ => term.row().map(|row| lists.rows.push(row)),
    }
}

fn bare_rows(document: &Document) -> Result<Lists> {
    let grid = document.grid(is_cell)?;
    let mut rows: Vec<Row> = grid.layers.into_iter().flatten().collect();
    let first_line = rows.first().map_or(0, |row| row.line);
    let mut first_may_be_drops = document.line(first_line).contains([',', ';']);
    // A bracketed list above the grid is the drops; anything else with brackets is a title.
    for (line, note) in grid.notes.iter().filter(|(_, note)| note.starts_with('[')) {
        let items = Document::new(&format!("{}{note}", "\n".repeat(line - 1)))?.items(&[])?;
        match items.first() {
            Some(Item::Term(term)) if *line < first_line => rows.insert(0, term.row()?),
            _ => refuse!(File, "line {line}: a list in brackets after rows without them"),
        }
        first_may_be_drops = true;
    }
    Ok(Lists { rows, first_may_be_drops })
}

/// The first list is the drops if it holds only numbers and cannot be a row.
fn take_drops(lists: &mut Lists) -> Result<Vec<u64>> {
    let [first, second, ..] = &lists.rows[..] else { return Ok(Vec::new()) };
    let Ok(drops) = first.marks.iter().map(Mark::number).collect::<Result<Vec<_>>>() else { return Ok(Vec::new()) };
    if first.marks.len() == second.marks.len() && !has_sides(second) && drops.iter().all(|&number| number <= 9) {
        if lists.first_may_be_drops && !drops.contains(&0) {
            let way_out = "draw the frame of x around the board, or if it is a row, put an empty list [] before it";
            refuse!(File, "line {}: this could be the list of drops or a full top row; {way_out}", first.line);
        }
        return Ok(Vec::new());
    }
    // With zeros for empty cells, a row of the wrong length must not pass for drops.
    if drops.contains(&0) && !has_sides(second) {
        return Ok(Vec::new());
    }
    lists.rows.remove(0);
    Ok(drops)
}

fn remove_frame(rows: &mut Vec<Row>) -> Result<()> {
    let last_line = rows.iter().map(|row| row.line).max().unwrap_or(1);
    let can_be_floor = rows.len() > 1 && rows[0].marks.len() > 2;
    let has_floor = rows.pop_if(|row| can_be_floor && row.marks.iter().all(is_wall)).is_some();
    match rows.iter().find(|row| !has_sides(row)) {
        None if has_floor => rows.iter_mut().for_each(|row| row.marks = row.marks[1..row.marks.len() - 1].to_vec()),
        None => refuse!(File, "line {last_line}: the board has side walls but no floor; is the file cut off?"),
        Some(row) if has_floor && 2 * rows.iter().filter(|row| has_sides(row)).count() >= rows.len() => {
            return Err(error!(
                File,
                "line {}: this row has no side wall, but the rest of the board has a frame", row.line
            ));
        }
        Some(_) => {}
    }
    Ok(())
}
