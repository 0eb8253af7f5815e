//! Move strings: `4453`, `ddec`, `4,10,3`, `4 4 5 3`, `[4, 4, 5, 3]`, or `-` for none.

use crate::error::{Result, error, quoted, refuse};

/// The columns of a move string, counted from 1.
pub fn parse_drops(text: &str) -> Result<Vec<u64>> {
    parse_drops_from(text, 1)
}

/// As [`parse_drops`], for a string whose numbers count from `base`, which is 0 or 1.
pub fn parse_drops_from(text: &str, base: u64) -> Result<Vec<u64>> {
    let listed = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).map(str::trim);
    let words: Vec<&str> = match listed.unwrap_or(text) {
        "-" => Vec::new(),
        text if text.contains(',') => text.split_terminator(',').map(str::trim).collect(),
        text if text.contains(char::is_whitespace) || listed.is_some() => text.split_whitespace().collect(),
        text => text.split_inclusive(|_| true).collect(),
    };
    // `d1` is a cell, not two drops.
    let has_numbers = words.iter().any(|word| word.parse::<u64>().is_ok());
    let column = |word: &str| match letter(word) {
        Some(column) if !has_numbers => Some(column),
        _ => word.parse::<u64>().ok()?.checked_add(1 - base),
    };
    words
        .iter()
        .map(|word| column(word).ok_or_else(|| error!(Syntax, "{} is not a column number", quoted(word))))
        .collect()
}

fn letter(word: &str) -> Option<u64> {
    match word.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(u64::from(letter.to_ascii_lowercase() - b'a') + 1),
        _ => None,
    }
}

/// The move string that starts a line, as one word. A score or a remark may follow it.
pub fn leading_drops(line: &str, width: usize, base: u64) -> Result<String> {
    let line = line.split_once(" #").map_or(line, |(moves, _)| moves).trim();
    if let Some((list, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        let words: Vec<&str> = list.split([',', ' ', '\t']).filter(|word| !word.is_empty()).collect();
        return Ok(format!("[{}]", words.join(",")));
    }
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_number = |word: &str| word.parse::<u64>().is_ok();
    let is_column = |word: &str| match word.parse::<u64>() {
        Ok(number) => (base..base + width as u64).contains(&number) && (word.len() == 1 || !word.starts_with('0')),
        Err(_) => letter(word).is_some(),
    };
    match words[..] {
        [first, ..] if first.ends_with(',') => {
            let is_item = |word: &str| word.split_terminator(',').all(|item| is_number(item) || is_column(item));
            let more = words.windows(2).take_while(|pair| pair[0].ends_with(',') && is_item(pair[1])).count();
            Ok(words[..=more].concat())
        }
        [first, second, ..] if is_column(first) && is_column(second) && is_number(first) == is_number(second) => {
            let is_list = words.iter().all(|word| is_number(word) || is_column(word));
            if !is_list || (words.len() == 2 && is_number(second)) {
                refuse!(Syntax, "{} may be drops, or drops and a score; put commas between the drops", quoted(line));
            }
            Ok(words.join(","))
        }
        // A list that is off the board, such as one counted from 0, must not pass for its first drop.
        [first, _, _, ..] if first.len() == 1 && words.iter().all(|word| is_number(word) && word.len() == 1) => {
            Ok(words.join(","))
        }
        _ => Ok(words.first().copied().unwrap_or_default().into()),
    }
}

/// The shortest move string for columns counted from 0.
pub fn write_drops(columns: impl Iterator<Item = usize>) -> String {
    let numbers: Vec<String> = columns.map(|column| (column + 1).to_string()).collect();
    match &numbers[..] {
        [] => "-".into(),
        _ if numbers.iter().all(|number| number.len() == 1) => numbers.concat(),
        [only] => format!("{only},"),
        _ => numbers.join(","),
    }
}
