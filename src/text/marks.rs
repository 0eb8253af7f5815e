//! Cells and rows as a file spells them, and telling a row from a title.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::{Result, error, quoted, refuse};

/// One cell's text, in lower case and without quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub line: usize,
    pub text: String,
}

impl Mark {
    pub fn number(&self) -> Result<u64> {
        self.text.parse().map_err(|_| error!(File, "line {}: expected a number, not {}", self.line, quoted(&self.text)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    /// The row's number, if the file prints one beside it.
    pub label: Option<u64>,
    pub marks: Vec<Mark>,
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
            refuse!(File, "line {}: a row of {} cells, where the others have {width}", row.line, row.marks.len())
        }
        None => Ok(width),
    }
}

/// Splits a line that has no brackets: at its separators, else at its spaces, else into characters.
pub(super) fn split_cells(line: &str) -> Vec<String> {
    let tidy = |cell: &str| {
        let cell = cell.trim_matches([' ', '\t', '"', '\'']);
        let cell = cell.strip_suffix(".0").or(cell.strip_suffix('.')).filter(|rest| !rest.is_empty()).unwrap_or(cell);
        cell.to_owned()
    };
    let trimmed = line.trim();
    if let Some(separator) = [';', ',', '|', '\t']
        .into_iter()
        .find(|&separator| trimmed.contains(separator) || (separator == '\t' && line.starts_with("\t\t")))
    {
        let inner =
            if separator == '|' { trimmed.strip_prefix('|').and_then(|rest| rest.strip_suffix('|')) } else { None };
        match inner {
            // Bars at the ends alone are a frame, as `play` draws it.
            Some(inner) if !inner.contains('|') => split_cells(inner),
            _ => inner.unwrap_or(line).split(separator).map(tidy).collect(),
        }
    } else if trimmed.contains(' ') {
        trimmed.split_whitespace().map(tidy).collect()
    } else {
        trimmed.trim_matches(['"', '\'']).chars().map(String::from).collect()
    }
}

/// Whether most of what a line holds is cells. A row with a typing mistake must not pass for a title.
pub(super) fn looks_like_row(cells: &[String], is_cell: impl Fn(&str) -> bool) -> bool {
    let filled = || cells.iter().filter(|cell| !cell.is_empty());
    2 * filled().filter(|cell| is_cell(cell) || cell.parse::<u64>().is_ok()).count() > filled().count()
}

/// Whether a line repeats a few single marks, as a row in an unknown alphabet does and a title does not.
pub(super) fn repeats_marks(cells: &[String]) -> bool {
    let distinct: BTreeSet<&String> = cells.iter().collect();
    distinct.iter().all(|cell| cell.chars().count() == 1) && distinct.len() <= 3.min(cells.len() / 2)
}

/// A page number or heading that came along from a PDF.
pub(super) fn is_page_marker(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    match words[..] {
        ["page", number] | ["page", number, "of", _] => number.parse::<u32>().is_ok(),
        _ => false,
    }
}

/// Checks text outside a file's terms. Titles and trailers are fine, but nothing that could be a
/// damaged row or fact is passed over, and `between` terms only page numbers are.
pub fn check_prose(lines: &[(usize, String)], between: bool, is_cell: impl Fn(&str) -> bool) -> Result<()> {
    for (line, prose) in lines {
        let cells = split_cells(prose);
        let is_number = prose.trim_matches(['.', ' ', ')', ':']).parse::<u16>().is_ok_and(|number| number < 1000);
        if is_number || is_page_marker(prose) || (!between && prose.chars().all(|c| "-=_ ".contains(c))) {
            continue;
        }
        let is_stray_row = cells.iter().filter(|cell| is_cell(cell)).count() >= 3 && looks_like_row(&cells, &is_cell);
        let is_stray_fact =
            prose.ends_with(").") && prose.split_once('(').is_some_and(|(name, _)| !name.trim().contains(' '));
        if between || is_stray_row || is_stray_fact || prose.contains(']') {
            refuse!(File, "line {line}: cannot read {}; if it is a remark, start it with %", quoted(prose));
        }
    }
    Ok(())
}
