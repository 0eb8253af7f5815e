//! `crossdrop grade`: marks a program's answers to a folder of exercises.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use serde_json::json;

use super::output::{Progress, outlive_reader, show};
use crate::error::{Result, error, one_line, refuse};
use crate::game::Query;
use crate::harness::exercises::marking::{Case, Miss, cases, confinement};
use crate::harness::process::{Program, warn_if_unconfined};
use crate::protocol::parse::{self, QUERIES};

/// How much of an answer a report shows.
const SHOWN_LINES: usize = 80;
const SHOWN_WIDTH: usize = 200;

#[derive(clap::Args)]
#[command(after_help = "The program gets a private copy of each board. On Linux 5.13 and later it cannot read DIR, \
                        and writes only to $TMPDIR. Elsewhere it has all your rights.")]
pub struct Arguments {
    /// A folder of .txt boards, such as 'crossdrop generate c4 --query' writes
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Any keys of 'crossdrop query', such as teams=parity
    #[arg(value_name = "KEY=VALUE")]
    keys: Vec<String>,
    /// The query that the program answers
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = PossibleValuesParser::new(QUERIES))]
    query: String,
    /// The time for each board
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// Let the program write to this folder
    #[arg(long, value_name = "DIR")]
    writable: Vec<PathBuf>,
    /// Print a JSON object a line
    #[arg(long)]
    json: bool,
    /// The program and its arguments. {} stands for a board's path, which otherwise comes last
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    outlive_reader();
    let parsed = parse::query_with_settings(&arguments.query.to_ascii_lowercase(), &arguments.keys.join(" "));
    let (query, settings) = parsed.ok_or_else(|| error!(Unknown, "no such query"))??;
    if let Query::FewestDrops { limit: Some(_), .. } = query {
        refuse!(Syntax, "paths may come in any order, so limit= has no meaning here");
    }
    let cases = cases(&arguments.folder, query, &settings)?;
    let confinement = confinement(&arguments.folder, &cases).writing_to(&arguments.writable)?;
    let program = Program::from_words(&arguments.command)?.confined(&confinement);
    warn_if_unconfined();
    let progress = Progress::new(Some(cases.len()));
    let (mut right, mut smallest) = (0, None::<(&Case, Miss)>);
    for (case, done) in cases.iter().zip(1..) {
        let miss = case.attempt(&program, arguments.timeout)?;
        progress.around(|| print_verdict(case, miss.as_ref(), arguments.json));
        progress.set_done(done);
        match miss {
            None => right += 1,
            Some(miss) if smallest.as_ref().is_none_or(|(other, _)| case.size < other.size) => {
                smallest = Some((case, miss))
            }
            Some(_) => {}
        }
    }
    drop(progress);
    print_mark(right, cases.len(), smallest, arguments.json);
    Ok(right == cases.len())
}

fn name(case: &Case) -> String {
    case.path.display().to_string()
}

fn print_verdict(case: &Case, miss: Option<&Miss>, as_json: bool) {
    let reason = miss.map(|miss| &miss.reason);
    if as_json {
        show!("{}", json!({"event": "board", "board": name(case), "right": miss.is_none(), "reason": reason}));
    } else if let Some(reason) = reason {
        show!("{}", one_line(&format!("{}: {reason}", name(case))));
    }
}

fn print_mark(right: usize, total: usize, smallest: Option<(&Case, Miss)>, as_json: bool) {
    // Rounded down, so that only a perfect run gets 100.
    let percent = 100 * right / total;
    if as_json {
        let smallest = smallest.map(|(case, Miss { reason, printed, errors })| {
            let [expected, printed, errors] = [&case.expected, &printed, &errors].map(|text| excerpt(text));
            json!({"board": name(case), "reason": reason, "expected": expected, "printed": printed, "stderr": errors})
        });
        return show!(
            "{}",
            json!({"ok": true, "right": right, "total": total, "percent": percent, "smallest": smallest})
        );
    }
    if let Some((case, miss)) = smallest {
        show!("\nsmallest failing board: {}", one_line(&name(case)));
        let (expected, printed) = (excerpt(&case.expected), excerpt(&miss.printed));
        let width = expected.iter().map(String::len).fold("expected".len(), usize::max);
        show!("  {:width$}    printed", "expected");
        for place in 0..expected.len().max(printed.len()) {
            let [left, right] = [&expected, &printed].map(|lines| lines.get(place).map_or("", String::as_str));
            show!("{}", format!("  {left:width$}    {right}").trim_end());
        }
        excerpt(&miss.errors).iter().for_each(|line| show!("  stderr: {line}"));
        show!("");
    }
    show!("mark {right}/{total} ({percent}%)");
}

/// A program's text, cut short and made safe for a terminal.
fn excerpt(text: &str) -> Vec<String> {
    let shown = |line: &str| one_line(&line.chars().take(SHOWN_WIDTH).collect::<String>());
    let more = text.lines().count().saturating_sub(SHOWN_LINES);
    text.lines().take(SHOWN_LINES).map(shown).chain((more > 0).then(|| format!("({more} more lines)"))).collect()
}
