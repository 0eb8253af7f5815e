//! The marks as spreadsheets, Canvas and Gradescope read them.

use serde_json::json;

use super::{Marked, feedback, rounded};
use crate::harness::class::Exam;

/// A spreadsheet would run a cell that starts as a formula does, unless a quote comes first.
fn cell(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}

/// A name with a `;` or a tab is quoted too, since some spreadsheets part columns there.
fn table(rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |row: Vec<String>| {
        let has_separator = row.iter().any(|text| text.contains([';', '\t']));
        let style = if has_separator { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
        let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(Vec::new());
        writer.write_record(row.iter().map(|text| cell(text))).expect("a row fits in memory");
        writer.into_inner().unwrap_or_default()
    };
    String::from_utf8_lossy(&rows.flat_map(line).collect::<Vec<u8>>()).into()
}

pub fn grades(exam: &Exam, marks: &[Marked]) -> String {
    let row = |first: &str, parts: Vec<String>, last: String| [vec![first.into()], parts, vec![last]].concat();
    let heading = row("student", exam.assignment.parts.iter().map(|part| part.name.clone()).collect(), "total".into());
    let rows = marks.iter().map(|marked| {
        let parts = marked.parts.iter().map(|part| part.points.to_string()).collect();
        row(&marked.student.name, parts, marked.total().to_string())
    });
    // Excel reads a file as UTF-8 only after this mark.
    format!("\u{feff}{}", table([heading].into_iter().chain(rows)))
}

/// Canvas finds a student by the ID, or failing that by name. It has no row of possible points, which would change
/// those of the assignment.
pub fn canvas(exam: &Exam, marks: &[Marked]) -> String {
    let heading = ["Student", "ID", "Section", &exam.assignment.title].map(String::from).into();
    let rows = marks.iter().map(|marked| {
        let id = marked.student.canvas_id.clone().unwrap_or_default();
        vec![marked.student.name.clone(), id, String::new(), marked.total().to_string()]
    });
    table([heading].into_iter().chain(rows))
}

pub fn gradescope(exam: &Exam, marked: &Marked) -> String {
    let tests = exam.assignment.parts.iter().zip(&exam.boards).zip(&marked.parts).map(|((part, boards), mark)| {
        json!({
            "name": part.name,
            "score": mark.points,
            "max_score": part.points,
            "status": if mark.right == boards.len() { "passed" } else { "failed" },
            "output": feedback::of_part(part, boards, mark),
            "visibility": "visible",
        })
    });
    let total = format!("{} out of {}", marked.total(), rounded(exam.assignment.points()));
    let output = [&[total][..], &marked.student.notes].concat().join("\n") + &feedback::by_hand(exam);
    format!("{:#}\n", json!({"score": marked.total(), "output": output, "tests": Vec::from_iter(tests)}))
}
