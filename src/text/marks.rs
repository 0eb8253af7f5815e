//! Cells and rows as a file spells them, and telling a row from a title.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::split_cells;
use crate::error::{Result, error, quoted, refuse};

/// One cell's text, in lower case and without quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub line: usize,
    pub text: String,
}

impl Mark {
    pub fn number(&self) -> Result<u64> {
        self.text.parse().map_err(|_| error!(at self.line, "expected a number, not {}", quoted(&self.text)))
    }

    /// The row that a string such as `"--12--"` spells.
    pub fn split(&self) -> Row {
        let marks = split_cells(&self.text).into_iter().map(|text| Self { line: self.line, text }).collect();
        Row { line: self.line, label: None, marks }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    /// The row's number, if the file prints one beside it.
    pub label: Option<u64>,
    pub marks: Vec<Mark>,
}

impl Row {
    /// The marks that are not blank.
    pub fn filled(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(|mark| !mark.text.is_empty())
    }
}

/// Whether there are numbers, and they count up by one from 0 or 1.
pub fn counts_up(mut numbers: impl Iterator<Item = Option<u64>>) -> bool {
    matches!(numbers.next(), Some(Some(first @ 0..=1)) if numbers.zip(first + 1..).all(|(number, wanted)| number == Some(wanted)))
}

pub fn is_empty_mark(mark: &str) -> bool {
    matches!(mark, "-" | "." | "_" | "0" | "")
}

/// The width of most rows. Any other row is an error, even if it is the first.
pub fn common_width<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Result<usize> {
    let mut counts = BTreeMap::new();
    rows.clone().for_each(|row| *counts.entry(row.marks.len()).or_insert(0) += 1);
    let width = counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(width, _)| width);
    match rows.into_iter().find(|row| row.marks.len() != width) {
        Some(row) => {
            refuse!(at row.line, "a row of {} cells, where the others have {width}", row.marks.len())
        }
        None => Ok(width),
    }
}

/// Whether most of what a line holds is cells. A row with a typing mistake must not pass for a title.
pub(super) fn looks_like_row(cells: &[String], is_cell: impl Fn(&str) -> bool) -> bool {
    let filled = || cells.iter().filter(|cell| !cell.is_empty());
    2 * filled().filter(|cell| is_cell(cell) || cell.parse::<u64>().is_ok()).count() > filled().count()
}

/// Whether a line is single marks that repeat or have gaps, as a row in an unknown alphabet is and a title is not.
pub(super) fn is_unread_row(cells: &[String]) -> bool {
    let distinct: BTreeSet<&String> = cells.iter().collect();
    let has_gap = cells.iter().rev().skip(1).any(|cell| matches!(cell.as_str(), "-" | "." | "_"));
    distinct.iter().all(|cell| cell.chars().count() <= 1) && (has_gap || distinct.len() <= 3.min(cells.len() / 2))
}

/// A line that can only be a table's border.
pub(super) fn is_border(text: &str, cells: &[String]) -> bool {
    let is_dashes = |cell: &String| cell.len() > 1 && cell.chars().all(|c| "-:_".contains(c));
    !cells.is_empty()
        && (cells.iter().all(is_dashes)
            || (text.contains(['+', '=', '~', '^']) && text.chars().all(|c| "+=~^-| ".contains(c))))
}

/// A page number or heading that came along from a PDF.
pub(super) fn is_page_marker(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    matches!(words[..], ["page", number] | ["page", number, "of", _] if number.parse::<u32>().is_ok())
}

/// Checks text outside a file's terms. Titles and trailers are fine, but nothing that could be a
/// damaged row or fact is passed over, and `between` terms only page numbers are.
pub fn check_prose(lines: &[(usize, String)], between: bool, is_cell: impl Fn(&str) -> bool) -> Result<()> {
    for (line, prose) in lines {
        let cells = split_cells(prose);
        let is_number = prose.trim_matches(['.', ' ', ')', ':']).parse::<u16>().is_ok_and(|number| number < 1000);
        let is_ruler = cells.len() > 3 && counts_up(cells.iter().map(|cell| cell.parse().ok()));
        let is_margin = is_ruler || is_border(prose, &cells) || prose.chars().all(|c| "-=_ ".contains(c));
        if is_number || is_page_marker(prose) || (!between && is_margin) {
            continue;
        }
        let is_stray_row = cells.iter().filter(|cell| is_cell(cell)).count() >= 3 && looks_like_row(&cells, &is_cell);
        let is_stray_fact =
            prose.ends_with(").") && prose.split_once('(').is_some_and(|(name, _)| !name.trim().contains(' '));
        if between || is_stray_row || is_stray_fact || prose.contains(']') {
            refuse!(at * line, "cannot read {}; if it is a remark, start it with %", quoted(prose));
        }
    }
    Ok(())
}
