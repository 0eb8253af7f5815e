//! A review at the terminal: a table, a chart and each player's accuracy.

use anstyle::{AnsiColor, Style};

use super::report::{Curve, FAULTS, GradedMove, Report, faults};
use crate::cli::output::show;
use crate::cli::phrases::{dimmed, line, outlook, painted, styled};
use crate::game::Grade;

const CHART_COLUMNS: usize = 72;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MARGIN: &str = "      ";

fn style(grade: Grade) -> Style {
    match grade {
        Grade::Best => AnsiColor::Green.on_default(),
        Grade::Good => Style::new(),
        Grade::Inaccuracy => AnsiColor::Cyan.on_default(),
        Grade::Mistake => AnsiColor::Yellow.on_default().bold(),
        Grade::Blunder => AnsiColor::Red.on_default().bold(),
    }
}

pub fn print(report: &Report) {
    show!("{}\n", report.heading);
    table(report).iter().chain(&chart(report)).for_each(|line| show!("{}", line.trim_end()));
    show!("");
    for summary in &report.summaries {
        let name = painted(summary.seat, report.names[summary.seat]);
        let accuracy = summary.accuracy.map_or("lost throughout".into(), |accuracy| format!("accuracy {accuracy}%"));
        show!("Player {name}: {accuracy}, {}", summary.faults);
    }
}

/// One line, for a game among many.
pub fn brief(report: &Report) -> String {
    format!("{}; {}", report.heading, faults(report.moves.iter()))
}

/// A mistake's sentence, and the play expected after it.
pub fn explanation(graded: &GradedMove) -> String {
    match &graded.refutation[..] {
        [] => graded.text.clone(),
        moves => format!("{} Refutation: {}", graded.text, line(moves)),
    }
}

fn table(report: &Report) -> Vec<String> {
    let width = report.moves.iter().map(|graded| graded.played.to_string().len()).fold("Move".len(), usize::max);
    let row = |graded: &GradedMove| {
        let GradedMove { ply, player, played, best, grade, proved, best_line, name, .. } = graded;
        let (player, move_name) = (painted(player - 1, name), played.to_string());
        let grade = styled(style(*grade), format_args!("{:11}", format!("{grade}{}", if *proved { "*" } else { "" })));
        let [before, after] = [graded.before, graded.after].map(outlook);
        let better = if best == played { String::new() } else { line(best_line) };
        let row = format!("{ply:>4}  {player}       {move_name:width$}  {grade} {before:>10} {after:>10}  {better}");
        [row].into_iter().chain(FAULTS.contains(&graded.grade).then(|| format!("{MARGIN}{}", explanation(graded))))
    };
    let heading = format!(" Ply  Player  {:width$}  {:11} {:>10} {:>10}  Better", "Move", "Grade", "Before", "After");
    let key =
        dimmed("* proved. Scores are for the player who moved, and a percentage is a guess at the chance of winning.");
    [styled(Style::new().bold(), heading)].into_iter().chain(report.moves.iter().flat_map(row)).chain([key]).collect()
}

/// A bar for each move, or for each run of moves in a long game.
fn chart(report: &Report) -> Vec<String> {
    let run = report.moves.len().div_ceil(CHART_COLUMNS).max(1);
    let width = (CHART_COLUMNS / report.moves.len().max(1)).clamp(1, 3);
    let mut lines = Vec::new();
    for curve in &report.curves {
        lines.push(format!("\nExpected result for player {}", painted(curve.seat, report.names[curve.seat])));
        lines.extend(bars(curve, if report.curves.len() == 1 { 7 } else { 3 }, run, width));
    }
    let mark = |moves: &[GradedMove]| {
        let worst = moves.iter().map(|graded| graded.grade).max().filter(|grade| FAULTS.contains(grade));
        worst.map_or(" ".repeat(width), |grade| styled(style(grade), format_args!("{:width$.1}", grade.to_string())))
    };
    lines.push(MARGIN.to_owned() + &report.moves.chunks(run).map(mark).collect::<String>());
    let bars_a_label = if width == 1 { 10 } else { 5 };
    let label = |moves: &[GradedMove]| format!("{:<1$}", moves[0].ply, bars_a_label * width);
    lines.push(format!(" Ply  {}", report.moves.chunks(run * bars_a_label).map(label).collect::<String>()));
    if report.moves.iter().any(|graded| FAULTS.contains(&graded.grade)) {
        lines.push(dimmed(format_args!("{MARGIN}i inaccuracy, m mistake, b blunder")));
    }
    lines
}

fn bars(curve: &Curve, rows: usize, run: usize, width: usize) -> Vec<String> {
    let height = |points: &[f64]| (points[points.len() - 1] * (8 * rows) as f64).round() as usize;
    let heights: Vec<usize> = curve.points.get(1..).unwrap_or_default().chunks(run).map(height).collect();
    let row = |row: usize| {
        let label = [(rows - 1, "100%"), (rows / 2, "50%"), (0, "0%")].into_iter().find(|&(at, _)| at == row);
        let block = |height: &usize| EIGHTHS[height.saturating_sub(8 * row).min(8)].to_string().repeat(width);
        let blocks: String = heights.iter().map(block).collect();
        format!("{:>4} │{}", label.map_or("", |(_, label)| label), painted(curve.seat, blocks.trim_end()))
    };
    (0..rows).rev().map(row).collect()
}
