//! The numbers and letters that a picture prints around its cells.

use super::marks::{Mark, Row, counts_up};

fn number(mark: &Mark) -> Option<u64> {
    mark.text.parse::<u32>().ok().map(u64::from)
}

/// A number, or a letter counted from 1.
fn ordinal(mark: &Mark) -> Option<u64> {
    match mark.text.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(u64::from(letter - b'a') + 1),
        _ => number(mark),
    }
}

/// Whether marks are all numbers, or three or more letters, and count up.
fn is_sequence(marks: &[&Mark]) -> bool {
    let letters = marks.iter().filter(|mark| number(mark).is_none()).count();
    (letters == 0 || (letters == marks.len() && letters > 2)) && counts_up(marks.iter().map(|mark| ordinal(mark)))
}

/// Where the rows' labels stand, and which rows are rulers.
struct Margins {
    rulers: Vec<usize>,
    left: bool,
    right: bool,
}

/// Removes the rulers above and below the rows, and turns row numbers into labels. Numbers count as
/// such only where they cannot be pieces: a ruler and labels agree, or some are higher than any cell.
/// Returns whether there were any.
pub(super) fn take_labels(rows: &mut Vec<Row>) -> bool {
    let drawn: Vec<usize> = (0..rows.len()).filter(|&index| rows[index].filled().next().is_some()).collect();
    let (Some(&top), Some(&bottom)) = (drawn.first(), drawn.last()) else { return false };
    let choices = [vec![top, bottom], vec![top], vec![bottom], vec![]];
    let Some(found) = choices.into_iter().find_map(|rulers| margins(rows, &drawn, rulers)) else { return false };
    for &index in drawn.iter().filter(|index| !found.rulers.contains(index)) {
        let row = &mut rows[index];
        let right = row.marks.pop_if(|_| found.right);
        row.label = found.left.then(|| row.marks.remove(0)).or(right).as_ref().and_then(ordinal);
    }
    found.rulers.iter().rev().for_each(|&index| _ = rows.remove(index));
    true
}

fn margins(rows: &[Row], drawn: &[usize], rulers: Vec<usize>) -> Option<Margins> {
    let body: Vec<&Row> = drawn.iter().filter(|index| !rulers.contains(index)).map(|&index| &rows[index]).collect();
    let mut lengths = Vec::new();
    for &index in &rulers {
        let marks: Vec<&Mark> = rows[index].filled().collect();
        lengths.push(is_sequence(&marks).then_some(marks.len())?);
    }
    let edge = |mark: fn(&Row) -> Option<&Mark>| {
        let marks = body.iter().map(|row| mark(row)).collect::<Option<Vec<_>>>()?;
        let is_numbered = is_sequence(&marks) || is_sequence(&marks.iter().rev().copied().collect::<Vec<_>>());
        is_numbered.then(|| marks.iter().map(|mark| &mark.text).cloned().collect::<Vec<_>>())
    };
    let (left_edge, right_edge) = (edge(|row| row.marks.first()), edge(|row| row.marks.last()));
    let has_width = |width| !body.is_empty() && body.iter().all(|row| row.marks.len() == width);
    let stands_out = |count: usize, left: bool, right: bool| {
        let inner =
            body.iter().flat_map(|row| row.marks.iter().take(row.marks.len() - usize::from(right)).skip(left.into()));
        count > 3 && count as u64 > inner.filter_map(number).fold(2, u64::max) + 1
    };
    let fits = |&(left, right): &(bool, bool)| {
        let sides = usize::from(left) + usize::from(right);
        let has_edges = (!left || left_edge.is_some()) && (!right || right_edge.is_some());
        has_edges
            && (sides < 2 || left_edge == right_edge)
            && match lengths.first() {
                Some(&columns) => {
                    lengths.iter().all(|&length| length == columns)
                        && has_width(columns + sides)
                        && (sides > 0 || stands_out(columns, false, false))
                }
                None => {
                    sides > 0 && body.iter().all(|row| row.marks.len() > sides) && stands_out(body.len(), left, right)
                }
            }
    };
    let (left, right) = [(true, true), (true, false), (false, true), (false, false)].into_iter().find(fits)?;
    Some(Margins { rulers, left, right })
}
