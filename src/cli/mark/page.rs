//! The class as one web page, for the teacher. It has no script and loads nothing.

use std::cmp::Reverse;

use html_escape::encode_safe as escaped;

use super::{Marked, feedback_name, rounded};
use crate::harness::class::Exam;

const STYLE: &str = include_str!("page.css");
const BANDS: usize = 10;
const BOARDS_FOR_A_PART: usize = 2;

pub fn write(exam: &Exam, count: usize, marks: &[Marked], unassigned: &[String]) -> String {
    let (title, seed, most) = (escaped(&exam.assignment.title), exam.seed, rounded(exam.assignment.points()));
    let mut totals: Vec<f64> = marks.iter().map(Marked::total).collect();
    totals.sort_by(f64::total_cmp);
    let students = totals.len();
    let mean = rounded(totals.iter().sum::<f64>() / students as f64);
    let median = rounded((totals[(students - 1) / 2] + totals[students / 2]) / 2.0);
    let (distribution, parts) = (distribution(&totals, most), parts(exam, marks));
    let strays = unassigned.iter().map(|file| format!("{file} is no student's, and was not marked."));
    let notes = marks
        .iter()
        .flat_map(|Marked { student, .. }| student.notes.iter().map(|note| format!("{}: {note}", student.name)));
    let by_hand =
        exam.assignment.by_hand.iter().map(|part| format!("{} ({} points): {}", part.name, part.points, part.task));
    let lists = list("To look at", strays.chain(notes)) + &list("To mark by hand", by_hand);
    let (boards, table) = (hardest_boards(exam, marks), table(exam, marks));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Marks for {title}</title>
<style>
{STYLE}</style>
<h1>Marks for {title}</h1>
<p>Students: {students}. Mean: {mean} out of {most}. Median: {median}.
<code>--seed {seed} --count {count}</code> sets this exam again.</p>
<div class="pair">
<section><h2>Students by total</h2><div class="card bands">{distribution}</div></section>
<section><h2>The mean of each part</h2><div class="card parts">{parts}</div></section>
</div>
{lists}{boards}
<h2>Students</h2>
<div class="card">{table}</div>
</html>
"#
    )
}

fn distribution(totals: &[f64], most: f64) -> String {
    let mut counts = [0; BANDS];
    totals.iter().for_each(|total| counts[((total * BANDS as f64 / most) as usize).min(BANDS - 1)] += 1);
    let tallest = counts.into_iter().fold(1, usize::max);
    let band = |(place, count): (usize, usize)| {
        let (from, height) = (rounded(most * place as f64 / BANDS as f64), 8.0 * count as f64 / tallest as f64);
        format!(r#"<div>{count}<i style="height:{height:.2}rem"></i><small>{from}+</small></div>"#)
    };
    counts.into_iter().enumerate().map(band).collect()
}

fn parts(exam: &Exam, marks: &[Marked]) -> String {
    let rows = exam.assignment.parts.iter().enumerate().map(|(place, part)| {
        let mean = rounded(marks.iter().map(|marked| marked.parts[place].points).sum::<f64>() / marks.len() as f64);
        let (name, most) = (escaped(&part.name), part.points);
        format!(r#"<span>{name}</span><progress value="{mean}" max="{most}"></progress><span>{mean} of {most}</span>"#)
    });
    rows.collect()
}

fn list(heading: &str, lines: impl Iterator<Item = String>) -> String {
    let items: String = lines.map(|line| format!("<li>{}</li>\n", escaped(&line))).collect();
    if items.is_empty() { items } else { format!("<h2>{heading}</h2>\n<ul class=\"card\">\n{items}</ul>\n") }
}

/// A program that gets no board right says nothing about any one of them, so it is not counted.
fn hardest_boards(exam: &Exam, marks: &[Marked]) -> String {
    let mut cards = Vec::new();
    for (place, (part, boards)) in exam.assignment.parts.iter().zip(&exam.boards).enumerate() {
        let working = Vec::from_iter(marks.iter().map(|marked| &marked.parts[place]).filter(|mark| mark.right > 0));
        let failures = |board: usize| working.iter().filter(|mark| mark.failed.contains(&board)).count();
        let mut failed = Vec::from_iter(boards.iter().enumerate().map(|(at, board)| (failures(at), board)));
        failed.sort_by_key(|(failures, board)| (Reverse(*failures), board.picture.len()));
        for (failures, board) in failed.into_iter().take(BOARDS_FOR_A_PART).filter(|(failures, _)| *failures > 0) {
            let [name, picture, expected] =
                [&part.name, &board.picture, &board.expected()].map(|text| escaped(text).into_owned());
            let card = format!(
                "<div class=\"card\"><h3>{name}</h3><small>failed by {failures} of the {} who got any board right</small>\
                 <pre>{picture}</pre>Expected: <code>{expected}</code></div>\n",
                working.len()
            );
            cards.push((Reverse(failures), card));
        }
    }
    cards.sort_by_key(|(failures, _)| *failures);
    let cards: String = cards.into_iter().map(|(_, card)| card).collect();
    if cards.is_empty() {
        cards
    } else {
        format!("<h2>The boards that most students failed</h2>\n<div class=\"boards\">\n{cards}</div>")
    }
}

fn table(exam: &Exam, marks: &[Marked]) -> String {
    let names: String = exam.assignment.parts.iter().map(|part| format!("<th>{}</th>", escaped(&part.name))).collect();
    let rows = marks.iter().map(|marked| {
        let link: String = feedback_name(marked.student).bytes().map(|byte| format!("%{byte:02x}")).collect();
        let points: String = marked.parts.iter().map(|part| format!("<td>{}</td>", part.points)).collect();
        let (name, total) = (escaped(&marked.student.name), marked.total());
        format!("<tr><td><a href=\"{link}\">{name}</a></td>{points}<td><b>{total}</b></td></tr>\n")
    });
    format!("<table>\n<tr><th>Student</th>{names}<th>Total</th></tr>\n{}</table>", String::from_iter(rows))
}
