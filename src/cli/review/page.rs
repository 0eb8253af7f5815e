//! A review as one web page. It has no script and loads nothing: radio buttons choose the move that is shown.

use html_escape::encode_safe as escaped;

use super::boards::Boards;
use super::report::{Curve, FAULTS, GradedMove, Report, loss};
use super::text::explanation;
use crate::cli::phrases::{line, outlook};
use crate::game::Grade;

const STYLE: &str = include_str!("page.css");
const MAX_NOTES: usize = 12;
const MAX_TURNING_POINTS: usize = 8;

/// `name` and `notes` are a user's text, and all that is.
pub fn write(report: &Report, boards: &Boards, name: &str, notes: &[&str]) -> String {
    let (name, heading, plies) = (escaped(name), &report.heading, report.moves.len());
    let notes: String = notes.iter().take(MAX_NOTES).map(|note| format!("<p>{}</p>", escaped(note))).collect();
    let each = |part: fn(&Report, &GradedMove) -> String| -> String {
        report.moves.iter().map(|graded| part(report, graded) + "\n").collect()
    };
    let (choices, steps, rows) = (each(choice), each(step), each(row));
    let (pattern, board) = (boards.pattern(), boards.animated(report.moves));
    let (players, chart, turning_points) = (players(report), chart(report), turning_points(report, boards));
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Review of {name}</title>
<style>
{STYLE}{choices}</style>
</head>
<body style="--plies:{plies}">
{pattern}
<header><h1>{heading}</h1><p>Review of {name}</p>{notes}</header>
<main>
<section class="cards players">{players}</section>
{chart}
<section class="game">
<figure class="card">{board}<figcaption>
{steps}</figcaption></figure>
<div class="card moves"><table>
<thead><tr><th>Ply</th><th>Move</th><th>Grade</th><th>Before</th><th>After</th><th>Better</th></tr></thead>
<tbody>
{rows}</tbody></table></div>
</section>
{turning_points}
</main>
<footer>Choose a move in the table or the chart, then step with the arrow keys. A solid ring is the move played, and a
green one a better move. A grade with * is proved. Scores are for the player who moved, and a percentage is a guess at
the chance of winning.</footer>
</body>
</html>
"#
    )
}

fn chip(report: &Report, seat: usize) -> String {
    format!(r#"<span class="chip s{seat}">{}</span>"#, report.names[seat])
}

fn grade(graded: &GradedMove) -> String {
    format!(r#"<b class="{0}">{0}{1}</b>"#, graded.grade, if graded.proved { "*" } else { "" })
}

fn players(report: &Report) -> String {
    let cards = report.summaries.iter().map(|summary| {
        let (accuracy, chip, faults) = (summary.accuracy, chip(report, summary.seat), &summary.faults);
        let accuracy = accuracy
            .map_or("–<small>lost throughout</small>".into(), |value| format!("{value}%<small>accuracy</small>"));
        format!(r#"<div class="card"><strong>{accuracy}</strong><p>Player {chip}</p><small>{faults}</small></div>"#)
    });
    cards.collect()
}

/// The rules that apply while a move's button is checked.
fn choice(_: &Report, &GradedMove { ply, .. }: &GradedMove) -> String {
    format!("body:has(#m{ply}:checked){{--ply:{ply};#c{ply}{{display:grid}}}}")
}

fn caption(report: &Report, graded: &GradedMove) -> String {
    let GradedMove { ply, player, played, best, before, after, best_line: pv, .. } = graded;
    let (chip, grade, [before, after]) = (chip(report, player - 1), grade(graded), [*before, *after].map(outlook));
    let advice = match best == played {
        true => format!("Outlook: {after}."),
        false => format!("From {before} to {after}.<br>Better: <b>{best}</b>"),
    };
    let line = if pv.len() > 1 { format!("<small>Line: {}</small>", line(pv)) } else { String::new() };
    let why = if FAULTS.contains(&graded.grade) { format!("<p>{}</p>", explanation(graded)) } else { String::new() };
    format!("<div><p>{ply}. {chip} <b>{played}</b> {grade}</p>{why}<p>{advice}</p>{line}</div>")
}

fn step(report: &Report, graded: &GradedMove) -> String {
    let (ply, caption) = (graded.ply, caption(report, graded));
    let button =
        |ply: usize, title: &str, arrow: char| format!(r#"<label for="m{ply}" title="{title}">{arrow}</label>"#);
    format!(
        r#"<div class="step" id="c{ply}">{}{caption}{}</div>"#,
        button(ply - 1, "Back", '←'),
        button(ply + 1, "Forward", '→')
    )
}

fn row(report: &Report, graded: &GradedMove) -> String {
    let GradedMove { ply, player, played, best, before, after, .. } = *graded;
    let checked = if ply == report.moves.len() { " checked" } else { "" };
    let cells = [
        format!(r#"<input type="radio" name="ply" id="m{ply}"{checked}>{ply}"#),
        format!("{} {played}", chip(report, player - 1)),
        grade(graded),
        outlook(before),
        outlook(after),
        if best == played { String::new() } else { best.to_string() },
    ];
    format!("<tr>{}</tr>", cells.map(|cell| format!(r#"<td><label for="m{ply}">{cell}</label></td>"#)).concat())
}

/// In percent from the top.
fn depth(chance: f64) -> f64 {
    (100.0 * (1.0 - chance)).round()
}

fn chart(report: &Report) -> String {
    let plies = report.moves.len();
    let curve = |Curve { seat, points }: &Curve| {
        let path: String =
            points.iter().enumerate().map(|(ply, &chance)| format!(" {ply},{}", depth(chance))).collect();
        let area = (report.curves.len() == 1).then(|| format!(r#"<path class="area" d="M0,100{path}V100z"/>"#));
        format!(r#"<g class="s{seat}">{}<path d="M{path}"/></g>"#, area.unwrap_or_default())
    };
    let strip = |graded: &GradedMove| {
        let (ply, word) = (graded.ply, graded.grade);
        let top = depth(report.curve_of(graded).points[ply]);
        let dot = FAULTS.contains(&graded.grade).then(|| format!(r#"<i class="{word}" style="top:{top}%"></i>"#));
        format!(r#"<label for="m{ply}" style="--ply:{ply}" title="{ply}: {word}">{}</label>"#, dot.unwrap_or_default())
    };
    let chips: Vec<String> = report.curves.iter().map(|curve| chip(report, curve.seat)).collect();
    let (curves, strips): (String, String) =
        (report.curves.iter().map(curve).collect(), report.moves.iter().map(strip).collect());
    format!(
        r#"<figure class="card"><figcaption>Expected result for {} <small>from a loss at the bottom to a win at the top</small></figcaption>
<div class="chart"><svg role="img" aria-label="Chart of the game" viewBox="0 0 {plies} 100" preserveAspectRatio="none"><path class="even" d="M0,50H{plies}"/>{curves}</svg>
<span class="cursor"></span><nav>{strips}</nav></div></figure>"#,
        chips.join(" ")
    )
}

/// The costliest moves, in the order of play.
fn turning_points(report: &Report, boards: &Boards) -> String {
    let mut worst: Vec<&GradedMove> = report.moves.iter().filter(|graded| graded.grade >= Grade::Mistake).collect();
    worst.sort_by(|a, b| loss(b).total_cmp(&loss(a)));
    worst.truncate(MAX_TURNING_POINTS);
    worst.sort_by_key(|graded| graded.ply);
    let card = |graded| {
        format!(
            "<figure class=\"card\">{}<figcaption>{}</figcaption></figure>\n",
            boards.still(graded),
            caption(report, graded)
        )
    };
    match worst.into_iter().map(card).collect::<String>() {
        cards if cards.is_empty() => cards,
        cards => format!("<h2>Turning points</h2>\n<section class=\"cards\">\n{cards}</section>"),
    }
}
