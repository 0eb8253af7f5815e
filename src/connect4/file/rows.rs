//! Finds the drops and the rows in a file's text.

use super::Settings;
use super::alphabet::{is_known, native_cell, not_a_cell};
use super::frame::Walls;
use super::layout::Layout;
use super::planes;
use super::weigh::Sheet;
use crate::connect4::grid::{Cell, Grid, MAX_SIDE};
use crate::error::{Result, refuse};
use crate::text::{self, Document, Item, Mark, Row, Term, Value};

/// The facts that may hold the board in a Prolog program.
const FACTS: [&str; 2] = ["board", "game"];

/// A file's lists, and whether the first could be the drops even when it is as long as a row.
struct Lists {
    rows: Vec<Row>,
    first_may_be_drops: bool,
}

/// The drops, the board, and the player to move if the file names one.
pub fn read(mut document: Document, settings: &Settings) -> Result<(Vec<u64>, Grid, Option<u64>)> {
    let mover = document.take_mover(|mark| is_known(mark) && !["", "-"].contains(&mark));
    let document = &document;
    let foreign = document.repeated_marks(is_known);
    let is_cell = |mark: &str| native_cell(mark).is_some() || foreign.contains(mark);
    let is_bare = document.is_bare_grid(&[], is_cell) && !document.is_program(&FACTS, &FACTS);
    let Lists { mut rows, first_may_be_drops } = if is_bare {
        bare_rows(document, is_cell, settings)?
    } else {
        let items = items(document)?;
        let mut terms = items.iter().filter_map(|item| if let Item::Term(term) = item { Some(term) } else { None });
        if let Some(grid) =
            terms.next().filter(|_| terms.next().is_none()).and_then(|only| planes::from_array(only, settings))
        {
            return Ok((Vec::new(), grid?, None));
        }
        bracketed_rows(&items, is_cell)?
    };
    fit(&mut rows, settings);
    let walls = Walls::of(&rows);
    let drops = walls.take_drops(&mut rows, first_may_be_drops && settings.layout.is_none())?;
    if rows.iter().all(|row| row.marks.is_empty()) {
        refuse!(at document.last_line(), "the file holds no board, and no list of moves");
    }
    let is_data_set_row = take_outcome(&mut rows);
    if let Some(mark) = rows
        .iter()
        .flat_map(|row| &row.marks)
        .find(|mark| !is_known(&mark.text))
        .filter(|_| settings.layout != Some(Layout::Planes))
    {
        return Err(not_a_cell(mark));
    }
    text::common_width(rows.iter())?;
    if counts_down_the_page(&rows) && walls.is_floor(&rows[0]) {
        rows.reverse();
    }
    let is_framed = walls.remove_frame(&mut rows)?;
    // Where spaces are the empty cells, they vanish with the spaces between the cells.
    let cells: Vec<_> = rows.iter().flat_map(|row| &row.marks).map(|mark| native_cell(&mark.text)).collect();
    let has_piece = cells.iter().any(|cell| matches!(cell, None | Some(Cell::Piece(_))));
    let is_scrap = cells.len() < 16 && !(has_piece && cells.contains(&Some(Cell::Empty)));
    if is_bare && is_scrap && !is_framed && settings.size.is_none() && settings.layout.is_none() {
        refuse!(at rows[0].line, "this is too little for a board; mark empty cells with -, not spaces, or add size=WxH");
    }
    let layouts: &[Layout] = match () {
        () if is_data_set_row => &[Layout::Columns],
        () if counts_down_the_page(&rows) => &[Layout::Rows, Layout::RowsUp],
        () => &[Layout::Rows],
    };
    let (grid, turn) = match settings.layout {
        Some(Layout::Planes) if !is_framed => (planes::from_rows(&rows, settings)?, None),
        _ => Sheet { rows: &rows, layouts, is_framed }.read(settings, mover)?,
    };
    Ok((drops, grid, turn))
}

/// Such numbers may count from the top, as a data frame's do, or from the floor.
fn counts_down_the_page(rows: &[Row]) -> bool {
    rows[0].label < rows[rows.len() - 1].label
}

fn items(document: &Document) -> Result<Vec<Item>> {
    if !document.is_program(&FACTS, &FACTS) {
        return document.items(&[]);
    }
    let is_board =
        |_: &str, arguments: &[Term]| matches!(arguments, [board] if board.list().is_ok_and(|rows| !rows.is_empty()));
    match &document.program_facts(&FACTS, is_board)?[..] {
        [_, second, ..] => refuse!(at second.line, "a second board; a file holds one"),
        [Term { value: Value::Fact(_, arguments), .. }] => Ok(arguments.iter().cloned().map(Item::Term).collect()),
        _ => Ok(Vec::new()),
    }
}

/// Takes lists up to the answer that follows a pasted board.
fn bracketed_rows(items: &[Item], is_cell: impl Fn(&str) -> bool) -> Result<Lists> {
    let mut lists = Lists { rows: Vec::new(), first_may_be_drops: true };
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
                    &is_cell,
                )?;
            }
            Item::Term(term) if !ended => gather_rows(term, &mut lists)?,
            Item::Term(term) if term.leaves().iter().all(|mark| mark.number().is_ok()) => {}
            Item::Term(term) => refuse!(at term.line, "a second board; a file holds one"),
        }
    }
    Ok(lists)
}

/// What may stand between the drops and the rows: `game`, `board(`, `rows =` and the like.
fn is_heading(text: &str) -> bool {
    let name = text.trim_end_matches(['(', '=', ':', ' ', '"', '\'']);
    ["game", "board", "rows", "grid"].contains(&name)
}

fn gather_rows(term: &Term, lists: &mut Lists) -> Result<()> {
    let is_list = |term: &Term| matches!(term.value, Value::List(_) | Value::Tuple(_));
    let items = if let Value::Tuple(items) = &term.value { items } else { term.list()? };
    if items.first().is_some_and(is_list) {
        lists.first_may_be_drops &= !lists.rows.is_empty();
        return items.iter().try_for_each(|term| gather_rows(term, lists));
    }
    let marks = items.iter().map(Term::mark).collect::<Result<Vec<_>>>()?;
    // Each string may be a whole row.
    if !marks.is_empty() && marks.iter().all(|mark| mark.text.chars().count() > 3 && !is_known(&mark.text)) {
        lists.first_may_be_drops &= !lists.rows.is_empty();
        lists.rows.extend(marks.iter().map(Mark::split));
    } else {
        lists.rows.push(Row { line: term.line, label: None, marks });
    }
    Ok(())
}

fn bare_rows(document: &Document, is_cell: impl Fn(&str) -> bool, settings: &Settings) -> Result<Lists> {
    let grid = document.grid(is_cell)?;
    let mut rows: Vec<Row> = grid.layers.into_iter().flatten().collect();
    // A spreadsheet may have blank rows under the floor.
    let drawn = rows.iter().rposition(|row| row.label.is_some() || row.filled().next().is_some()).map(|last| last + 1);
    let is_padding = |&end: &usize| rows.get(end).is_some_and(|blank| !document.is_drawn_with_bars(blank));
    if let Some(end) = drawn.filter(is_padding).filter(|_| is_upright(settings)) {
        rows.truncate(end);
    }
    let first_line = rows.first().map_or(0, |row| row.line);
    let mut first_may_be_drops =
        document.line(first_line).contains([',', ';']) && rows.first().is_some_and(|row| row.label.is_none());
    // A bracketed list above the grid is the drops; anything else with brackets is a title.
    for (line, note) in grid.notes.iter().filter(|(_, note)| note.starts_with('[')) {
        let items = Document::new(&format!("{}{note}", "\n".repeat(line - 1)))?.items(&[])?;
        match items.first() {
            Some(Item::Term(term)) if *line < first_line => rows.insert(0, term.row()?),
            _ => refuse!(at * line, "a list in brackets after rows without them"),
        }
        first_may_be_drops = true;
    }
    Ok(Lists { rows, first_may_be_drops })
}

fn is_upright(settings: &Settings) -> bool {
    settings.layout.is_none_or(|layout| layout == Layout::Rows)
}

/// Makes the rows fit a given size: removes a rule under and above them, and fills up columns that list only their pieces.
fn fit(rows: &mut Vec<Row>, settings: &Settings) {
    let is_all = |row: &Row, marks: &[&str]| {
        row.label.is_none() && !row.marks.is_empty() && row.marks.iter().all(|mark| marks.contains(&mark.text.as_str()))
    };
    let Some([width, height]) = settings.sides() else { return };
    if is_upright(settings) && rows.len() > height && rows.last().is_some_and(|row| row.marks.len() == width) {
        let has_rule_below = rows.pop_if(|row| is_all(row, &["-", "_", ".", "0"])).is_some();
        if has_rule_below && rows.len() == height + 1 && is_all(&rows[0], &["-", "_"]) {
            rows.remove(0);
        }
    }
    let has_gaps = rows.iter().flat_map(|row| &row.marks).any(|mark| text::is_empty_mark(&mark.text));
    if settings.layout == Some(Layout::Columns) && rows.len() == width && height <= MAX_SIDE && !has_gaps {
        for row in rows.iter_mut().filter(|row| row.marks.len() < height) {
            row.marks.resize(height, Mark { line: row.line, text: "-".into() });
        }
    }
}

/// Whether this is a row of the UCI data set: `x`, `o` and `b` by columns, and perhaps who wins.
fn take_outcome(rows: &mut [Row]) -> bool {
    let [Row { marks, .. }] = rows else { return false };
    let is_row = marks.len() >= 42 && marks[..42].iter().all(|mark| ["x", "o", "b"].contains(&mark.text.as_str()));
    marks.pop_if(|last| is_row && ["win", "loss", "draw"].contains(&last.text.as_str()));
    is_row && marks.len() == 42 && marks.iter().any(|mark| mark.text == "b")
}
