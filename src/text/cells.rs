//! Splitting a line that has no brackets into cells.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{Cursor, SeekFrom};

/// Splits at the line's separators, else at its spaces, else into characters.
pub(super) fn split_cells(line: &str) -> Vec<String> {
    let trimmed = line.trim();
    let is_used = |&separator: &char| trimmed.contains(separator) || (separator == '\t' && line.starts_with("\t\t"));
    match [';', ',', '|', '\t'].into_iter().find(is_used) {
        Some('|') => split_at_bars(line),
        Some(separator) => match &fields(line, separator as u8)[..] {
            // A spreadsheet quotes a whole row that was pasted into one cell.
            [row] => row.split(separator).map(tidy).collect(),
            fields => fields.iter().map(|field| tidy(field)).collect(),
        },
        None => split_at_spaces(trimmed),
    }
}

fn fields(line: &str, separator: u8) -> Vec<String> {
    thread_local! {
        // Building a reader costs far more than reading a line.
        static READERS: RefCell<HashMap<u8, csv::Reader<Cursor<Vec<u8>>>>> = RefCell::default();
    }
    let build = || {
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(Cursor::default())
    };
    READERS.with_borrow_mut(|readers| {
        let (reader, mut record) = (readers.entry(separator).or_insert_with(build), csv::StringRecord::new());
        *reader.get_mut() = Cursor::new(line.into());
        match reader.seek_raw(SeekFrom::Start(0), csv::Position::new()).and_then(|()| reader.read_record(&mut record)) {
            Ok(_) => record.iter().map(String::from).collect(),
            Err(_) => vec![line.into()],
        }
    })
}

fn split_at_bars(line: &str) -> Vec<String> {
    let parts: Vec<&str> = line.split('|').collect();
    let is_blank = |part: &str| part.trim().is_empty();
    let (first, second, last) = (parts[0], parts[1], parts[parts.len() - 1]);
    // One or two bars around a whole row are its frame, with perhaps a number outside.
    if parts.len() <= 3
        && (second.trim().chars().count() > 3 || (parts.len() == 3 && is_blank(first) && is_blank(last)))
    {
        let label = |part: &&str| (!is_blank(part)).then(|| tidy(part));
        return label(&first).into_iter().chain(split_cells(second)).chain(parts.get(2).and_then(label)).collect();
    }
    // Spaces outside the outer bars are cells only in a table that has no outer bars.
    let is_cell = |part: &str| !is_blank(part) || (!part.is_empty() && part.len() + 1 >= second.chars().count());
    let start = usize::from(is_blank(first) && !(is_cell(first) && is_cell(last)));
    let end = parts.len() - usize::from(is_blank(last) && !(is_cell(first) && is_cell(last)));
    parts[start..end].iter().map(|part| tidy(part)).collect()
}

fn split_at_spaces(line: &str) -> Vec<String> {
    let characters = |word: &str| word.trim_matches(['"', '\'']).chars().map(String::from).collect::<Vec<_>>();
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [word] => characters(word),
        [label, row] if tidy(label).parse::<u8>().is_ok() && row.chars().count() > 3 && whole_number(row).is_none() => {
            [vec![tidy(label)], characters(row)].concat()
        }
        ref words => words.iter().map(|word| tidy(word)).collect(),
    }
}

fn tidy(cell: &str) -> String {
    let cell = cell.trim_matches([' ', '\t', '"', '\'']);
    let label = cell.strip_suffix([':', ')']).filter(|number| number.parse::<u8>().is_ok());
    let cell = label.or(cell.strip_suffix('.')).filter(|rest| !rest.is_empty()).unwrap_or(cell);
    whole_number(&cell.replacen(',', ".", 1)).unwrap_or_else(|| cell.to_owned())
}

/// The integer that `1.`, `+1`, `-0.0` or `2.000e+00` stands for.
pub(super) fn whole_number(text: &str) -> Option<String> {
    let is_decorated = text.contains(['.', '+']) || text == "-0";
    let starts_with_digit = text.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit());
    let number: f64 = text.parse().ok().filter(|_| is_decorated && starts_with_digit)?;
    (number.fract() == 0.0 && number.abs() < 1e9).then(|| (number as i64).to_string())
}
