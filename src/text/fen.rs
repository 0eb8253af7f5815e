//! The parts of FEN that both games share.

use nom::character::complete::{char, satisfy, u64 as number};
use nom::combinator::opt;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::board::Point;
use crate::error::{Result, error, quoted, refuse};

/// No board of either game has a longer side.
const MAX_SIDE: usize = 64;

pub struct Fields<'a> {
    pub board: &'a str,
    pub mover: char,
    /// `None` for `-`.
    pub third: Option<&'a str>,
    pub fourth: Option<&'a str>,
    pub counters: [u64; 2],
}

impl<'a> Fields<'a> {
    /// Every field after the board may be left out, and the counters may follow the mover directly.
    pub fn split(text: &'a str) -> Result<Self> {
        let mut words: Vec<&str> = text.split_whitespace().take(7).collect();
        if words.len() == 4 && words[2..].iter().all(|word| word.parse::<u32>().is_ok()) {
            words.splice(2..2, ["-", "-"]);
        }
        if words.is_empty() || words.len() > 6 {
            refuse!(Syntax, "a FEN has one to six fields");
        }
        let mover = words.get(1).map_or(Ok('w'), |word| {
            word.parse().map_err(|_| error!(Syntax, "{} is not the FEN's player to move", quoted(word)))
        })?;
        let field = |index: usize| words.get(index).copied().filter(|&word| word != "-");
        let counter = |index, default| {
            let number = |word: &str| {
                word.parse::<u32>().map_err(|_| error!(Syntax, "{} is not a FEN's move counter", quoted(word)))
            };
            field(index).map_or(Ok(default), number).map(u64::from)
        };
        Ok(Self {
            board: words[0],
            mover,
            third: field(2),
            fourth: field(3),
            counters: [counter(4, 0)?, counter(5, 1)?],
        })
    }
}

/// Whether a text is one line that starts with rows between slashes. A date has only three, and no mover after them.
pub fn is_fen(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let (rows, has_mover) = (words.next().unwrap_or_default(), words.next().is_some_and(|word| word.len() == 1));
    let is_rows = rows.chars().all(|c| c.is_ascii_alphanumeric() || "/*|[]-._".contains(c)) && !rows.starts_with('/');
    is_rows && rows.matches('/').count() > if has_mover { 0 } else { 2 } && !text.trim().contains('\n')
}

/// `d1`, or `d1:2` in 3-D.
pub fn square(input: &str) -> IResult<&str, Point> {
    (satisfy(|c| c.is_ascii_alphabetic()), number, opt(preceded(char(':'), number)))
        .map(|(file, y, z)| Point { x: u64::from(file.to_ascii_lowercase()) - u64::from('a') + 1, y, z })
        .parse(input)
}

/// Rows from the top, with runs of empty cells as numbers. `symbol` takes X and Y from 0.
pub fn write_rows(width: usize, height: usize, symbol: impl Fn(usize, usize) -> Option<char>) -> String {
    let row = |y| {
        let symbols: Vec<_> = (0..width).map(|x| symbol(x, y)).collect();
        let runs = symbols.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), String::from)).collect::<String>()
    };
    (0..height).rev().map(row).collect::<Vec<_>>().join("/")
}

/// At least one row, all of one width, from the bottom.
pub fn read_rows<C: Clone>(text: &str, empty: C, cell: impl Fn(char) -> Option<C>) -> Result<Vec<Vec<C>>> {
    let mut rows: Vec<Vec<C>> = Vec::new();
    for (mut rest, place) in text.split('/').zip(1..) {
        let mut row = Vec::new();
        while let Some(symbol) = rest.chars().next().filter(|_| row.len() <= MAX_SIDE) {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            match cell(symbol) {
                Some(cell) => row.push(cell),
                None if digits > 0 => row
                    .resize(row.len() + rest[..digits].parse().unwrap_or(usize::MAX).min(MAX_SIDE + 1), empty.clone()),
                None => {
                    refuse!(Syntax, "row {place} of the FEN holds {}, which is no piece", quoted(&symbol.to_string()))
                }
            }
            rest = &rest[digits.max(symbol.len_utf8())..];
        }
        if row.len().max(place) > MAX_SIDE {
            refuse!(Limit, "the FEN's board is too large");
        }
        if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
            refuse!(Syntax, "row {place} of the FEN is {} wide, where the first is {}", row.len(), first.len());
        }
        rows.push(row);
    }
    rows.reverse();
    Ok(rows)
}
