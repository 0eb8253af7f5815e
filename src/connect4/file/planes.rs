//! Boards as neural networks take them: a plane of 0 and 1 for each player.

use super::layout::Layout;
use super::weigh::Sheet;
use super::{STANDARD, Settings};
use crate::connect4::grid::Grid;
use crate::error::{Result, error, refuse};
use crate::text::{Mark, Row, Term};

/// The lengths of a nested list along its first items, leaving out a batch of one.
fn dimensions(term: &Term) -> Vec<usize> {
    let lists = std::iter::successors(term.list().ok(), |items| items.first()?.list().ok());
    lists.map(<[Term]>::len).skip_while(|&length| length == 1).collect()
}

fn bit(mark: &Mark) -> Option<bool> {
    match mark.text.as_str() {
        "0" | "false" => Some(false),
        "1" | "true" => Some(true),
        _ => None,
    }
}

/// The board in a three-dimensional array of bits, if `term` is one.
pub fn from_array(term: &Term, settings: &Settings) -> Option<Result<Grid>> {
    let [outer, middle, inner] = dimensions(term)[..] else { return None };
    let bits: Vec<bool> = term.leaves().iter().map(bit).collect::<Option<_>>()?;
    let is_interleaved = outer > 3;
    let length = if is_interleaved { middle } else { inner };
    let planes = if is_interleaved { inner } else { outer };
    (bits.len() == outer * middle * inner).then(|| read(term.line, &bits, planes, is_interleaved, length, settings))
}

/// The board in rows or one list that `layout=planes` says are planes.
pub fn from_rows(rows: &[Row], settings: &Settings) -> Result<Grid> {
    let (line, marks) = (rows[0].line, rows.iter().flat_map(|row| &row.marks));
    let bits = marks.map(|mark| bit(mark).ok_or_else(|| error!(at mark.line, "planes hold only 0 and 1")));
    let bits = bits.collect::<Result<Vec<_>>>()?;
    let stacked = (rows.len() > 3 && rows[0].marks.len() > 3).then(|| [rows[0].marks.len(), rows.len() / 2]);
    let [width, height] = settings.sides().or(stacked).unwrap_or(STANDARD);
    let Some(planes) = (2..=3).find(|&planes| width.saturating_mul(height).saturating_mul(planes) == bits.len()) else {
        refuse!(at line, "{} cells are not two planes of {width}x{height}; add size=WxH", bits.len());
    };
    match [false, true].map(|is_interleaved| read(line, &bits, planes, is_interleaved, width, settings)) {
        [Ok(one), Ok(other)] if one != other && stacked.is_none() => {
            refuse!(at line, "the planes may follow each other or alternate; nest them in brackets")
        }
        [first, second] => first.or_else(|cause| second.map_err(|_| cause)),
    }
}

/// `length` is that of a row. A third plane may mark the empty cells or the player to move.
fn read(
    line: usize,
    bits: &[bool],
    planes: usize,
    is_interleaved: bool,
    length: usize,
    settings: &Settings,
) -> Result<Grid> {
    let cells = bits.len() / planes.max(1);
    let at =
        |plane: usize, cell: usize| bits[if is_interleaved { cell * planes + plane } else { plane * cells + cell }];
    let is_spare = || {
        (0..cells).all(|cell| at(2, cell) == at(2, 0))
            || (0..cells).all(|cell| at(2, cell) != (at(0, cell) || at(1, cell)))
    };
    if cells == 0 || !(planes == 2 || (planes == 3 && is_spare())) || (0..cells).any(|cell| at(0, cell) && at(1, cell))
    {
        refuse!(at line, "expected a plane for each of two players, with no cell in both");
    }
    let mark =
        |cell| Mark { line, text: ["-", "y", "r"][2 * usize::from(at(0, cell)) + usize::from(at(1, cell))].into() };
    let marks: Vec<Mark> = (0..cells).map(mark).collect();
    let rows: Vec<Row> = marks.chunks(length).map(|marks| Row { line, label: None, marks: marks.to_vec() }).collect();
    let layout = settings.layout.filter(|&layout| layout != Layout::Planes);
    let layouts: &[Layout] = if layout == settings.layout { &[Layout::Rows] } else { &Layout::OF_CELLS };
    Ok(Sheet { rows: &rows, layouts, is_framed: false }.read(&Settings { layout, ..settings.clone() }, None)?.0)
}
