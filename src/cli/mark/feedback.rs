//! What a student is told. It leaves out the seed, which gives away the whole exam.

use super::{Marked, rounded};
use crate::error::one_line;
use crate::harness::class::{Board, Exam, Part, PartMark};

fn joined(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| one_line(&line) + "\n").collect()
}

pub fn write(exam: &Exam, marked: &Marked) -> String {
    let assignment = &exam.assignment;
    let total = format!("{}: {} out of {}", assignment.title, marked.total(), rounded(assignment.points()));
    let mut text = joined([format!("Feedback for {}", marked.student.name), total]);
    text += &joined(marked.student.notes.iter().cloned());
    for ((part, boards), mark) in assignment.parts.iter().zip(&exam.boards).zip(&marked.parts) {
        text += &joined([String::new(), format!("{}: {} out of {}", part.name, mark.points, part.points)]);
        text.extend(of_part(part, boards, mark).lines().map(|line| format!("  {line}\n")));
    }
    text + &by_hand(exam)
}

pub fn of_part(part: &Part, boards: &[Board], mark: &PartMark) -> String {
    let indented = |line: &str| format!("  {line}");
    let quote = |title: String, said: &[String]| {
        Vec::from_iter((!said.is_empty()).then_some(title).into_iter().chain(said.iter().map(|line| indented(line))))
    };
    let mut lines = vec![format!("{} is right on {} of {} boards.", part.goal, mark.right, boards.len())];
    lines.extend(mark.notes.iter().cloned());
    lines.extend(quote(format!("As it loaded {}, Prolog said:", part.file), &mark.loading));
    if let Some((miss, board)) = mark.smallest.as_ref().and_then(|miss| Some((miss, boards.get(miss.board)?))) {
        lines.push(format!("On the smallest board that it failed, it {}:", miss.reason));
        lines.extend(board.picture.lines().map(indented));
        let got = if miss.answers.is_empty() { "no solution".into() } else { miss.answers.join(" ") };
        lines.extend([format!("expected: {}", board.expected()), format!("got:      {got}")]);
        lines.extend(quote("Prolog said:".into(), &miss.messages));
    }
    joined(lines)
}

pub fn by_hand(exam: &Exam) -> String {
    let parts = &exam.assignment.by_hand;
    let heading = ["", "Not in this mark, and left to the teacher:"].map(String::from);
    let lines = parts.iter().map(|part| format!("  {} ({} points): {}", part.name, part.points, part.task));
    if parts.is_empty() { String::new() } else { joined(heading.into_iter().chain(lines)) }
}
