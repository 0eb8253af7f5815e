//! What a board's marks mean: ours, or those of other programs.

use std::collections::BTreeSet;

use crate::connect4::grid::Cell;
use crate::error::{Error, Result, error, quoted};
use crate::text::{Mark, is_empty_mark};

/// Other programs' marks for an empty cell. Some are pieces elsewhere, so each is only tried.
const EMPTIES: [&str; 21] = [
    "none", "null", "nil", "nan", "na", "empty", "e", "b", "o", "*", "-1", "⚪", "⚫", "⬜", "⬛", "○", "◯", "□", "🔵",
    "🟦", "∙",
];

/// Marks that are used together for two players. Between equals, the earlier one moved first.
const FAMILIES: [&[&str]; 11] = [
    &["x", "o"],
    &["x", "0"],
    &["0", "1", "-1"],
    &["r", "y", "b", "g", "o", "p", "k", "w"],
    &["a", "b"],
    &["red", "yellow", "black", "blue", "green", "orange", "purple", "white"],
    &["p1", "p2"],
    &["🔴", "🟡", "🔵", "🟠", "🟢", "🟣", "⚫", "⚪"],
    &["🟥", "🟨", "🟦", "🟩"],
    &["❌", "⭕"],
    &["●", "○"],
];

const NO_TURNS: &str = "the marks do not count up as players who take turns";

/// One of our own marks.
pub fn native_cell(mark: &str) -> Option<Cell> {
    match mark.as_bytes() {
        _ if is_empty_mark(mark) => Some(Cell::Empty),
        b"x" | b"#" => Some(Cell::Wall),
        [digit @ b'1'..=b'9'] => Some(Cell::Piece(digit - b'0')),
        _ => None,
    }
}

/// Whether any alphabet has this mark.
pub fn is_known(mark: &str) -> bool {
    native_cell(mark).is_some() || EMPTIES.contains(&mark) || FAMILIES.iter().any(|family| family.contains(&mark))
}

pub fn not_a_cell(mark: &Mark) -> Error {
    error!(at mark.line, "{} is not a cell: use -, x or 1 to 9", quoted(&mark.text))
}

/// One meaning of a board's marks.
pub struct Translation<'a> {
    pub cells: Vec<Cell>,
    pub is_native: bool,
    /// Why a game is unlikely to leave these marks, if it is.
    pub doubt: Option<&'static str>,
    /// The players' marks in turn order, unless they are our numbers.
    pieces: Vec<&'a str>,
}

impl Translation<'_> {
    /// The player whom a word names: by its mark, by the colour that has that initial, or by its number.
    pub fn player(&self, word: &str) -> Option<u64> {
        let is_known = |&number: &u8| number <= 2 || self.cells.contains(&Cell::Piece(number));
        let place = self.pieces.iter().position(|piece| word.starts_with(piece) || piece.starts_with(word));
        place.map(|place| place as u64 + 1).or(word
            .parse()
            .ok()
            .filter(|&number| number > 0)
            .filter(is_known)
            .map(u64::from))
    }
}

/// Every meaning that the marks may have, the likeliest first. There is at least one.
pub fn translations<'a>(marks: &[&'a Mark]) -> Result<Vec<Translation<'a>>> {
    let used: BTreeSet<&str> = marks.iter().map(|mark| mark.text.as_str()).collect();
    let mut found = Vec::new();
    let count = |text: &str| marks.iter().filter(|mark| mark.text == text).count();
    if let Some(cells) = marks.iter().map(|mark| native_cell(&mark.text)).collect() {
        let mut counts: Vec<usize> = (1..=9).map(|player: u8| count(&player.to_string())).collect();
        while counts.pop_if(|count| *count == 0).is_some() {}
        let is_uneven = counts.iter().max().copied() > counts.iter().min().map(|fewest| fewest + 1);
        let doubt = match used.iter().filter(|mark| is_empty_mark(mark)).count() {
            2.. => Some("there are two marks for an empty cell"),
            empties if counts.len() > 2 && is_uneven && (counts.contains(&0) || empties == 0) => Some(NO_TURNS),
            _ => None,
        };
        found.push(Translation { cells, is_native: true, doubt, pieces: Vec::new() });
    }
    if used.iter().all(|mark| is_known(mark)) {
        let empties = used.iter().copied().filter(|mark| is_empty_mark(mark) || EMPTIES.contains(mark));
        found.extend(empties.map(Some).chain([None]).filter_map(|empty| foreign(marks, &used, empty)));
    }
    found.sort_by_key(|translation| translation.doubt.is_some());
    let strangers = used.iter().filter(|mark| found.is_empty() && native_cell(mark).is_none());
    match strangers.min_by_key(|mark| count(mark)).and_then(|&rarest| marks.iter().find(|mark| mark.text == rarest)) {
        Some(mark) => Err(not_a_cell(mark)),
        None => Ok(found),
    }
}

/// The meaning in which `empty` is the empty cell, and the other marks are numbered players or one family.
fn foreign<'a>(marks: &[&Mark], used: &BTreeSet<&'a str>, empty: Option<&str>) -> Option<Translation<'a>> {
    let mut pieces: Vec<&str> = used.iter().copied().filter(|&mark| Some(mark) != empty && mark != "#").collect();
    let count = |text: &str| marks.iter().filter(|mark| mark.text == text).count();
    let is_numbered = pieces.iter().all(|mark| matches!(native_cell(mark), Some(Cell::Piece(_))));
    if is_numbered && empty.is_none_or(is_empty_mark) {
        return None;
    }
    let mut doubt = None;
    if !is_numbered {
        let family =
            FAMILIES.iter().find(|family| pieces.len() <= 2 && pieces.iter().all(|mark| family.contains(mark)))?;
        // Whoever has dropped more went first.
        pieces.sort_by_key(|piece| (std::cmp::Reverse(count(piece)), family.iter().position(|mark| mark == piece)));
        doubt = (count(pieces[0]) > pieces.get(1).map_or(0, |second| count(second)) + 1).then_some(NO_TURNS);
    }
    let cell = |mark: &&Mark| match pieces.iter().position(|&piece| piece == mark.text) {
        _ if Some(mark.text.as_str()) == empty => Some(Cell::Empty),
        Some(place) if !is_numbered => Some(Cell::Piece(place as u8 + 1)),
        _ => native_cell(&mark.text),
    };
    let cells = marks.iter().map(cell).collect::<Option<_>>()?;
    Some(Translation { cells, is_native: false, doubt, pieces: if is_numbered { Vec::new() } else { pieces } })
}
