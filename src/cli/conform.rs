//! `crossdrop conform`.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::junit::{self, Report};
use super::output::{outlive_reader, show};
use super::tournament::{Rules, WithStart, milliseconds, option};
use crate::error::{Result, refuse};
use crate::harness::conform::{self, Finding, Need, Terms, Verdict};
use crate::harness::tournament::{Contest, Entrant, Protocol, Start, name_all};
use crate::protocol::json;

const EXAMPLES: &str = "\
Examples:
  crossdrop conform c4 --engine 'python3 engine.py'
  crossdrop conform isola size=5 players=3 --engine ./engine --protocol ugi --junit report.xml
  crossdrop conform joust --engine fairy-stockfish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    rules: Rules,
    /// The program to test
    #[arg(long, value_name = "CMD")]
    engine: String,
    /// An option to set first
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option: Vec<(String, Option<String>)>,
    /// The protocol to test [default: UCI, or UGI if the engine does not answer that]
    #[arg(long, value_enum)]
    protocol: Option<Protocol>,
    /// How far a move may overrun its time
    #[arg(long, value_name = "MS", default_value = "500")]
    margin: u32,
    /// Time for an answer that has no time of its own
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = milliseconds)]
    timeout: u64,
    /// Time for the engine to start, and to answer isready
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = milliseconds)]
    startup: u64,
    /// Also write the required checks as a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print a JSON object for each check, and one with the totals
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    outlive_reader();
    let passed = arguments.rules.with_start(&[], arguments);
    if let (Err(cause), true) = (&passed, arguments.json) {
        show!("{}", json::failure(cause));
    }
    passed
}

impl WithStart for Arguments {
    fn run<P: Contest>(&self, start: Start<P>) -> Result<bool> {
        let mut entrant = Entrant { options: self.option.clone(), ..Entrant::new(&self.engine, false)? };
        name_all(std::slice::from_mut(&mut entrant));
        let Some(program) = entrant.program() else {
            refuse!(Syntax, "{} is built in, and speaks no protocol", self.engine)
        };
        let [margin, patience, startup] = [self.margin.into(), self.timeout, self.startup].map(Duration::from_millis);
        let terms = Terms { protocol: self.protocol, startup, patience, margin };
        let (mut report, mut totals) = (Report::begin("crossdrop conform", self.junit.as_deref())?, Totals::default());
        conform::run(start.game(1)?.position(), program, &entrant, &terms, &mut |finding| {
            show!("{}", if self.json { json::text(&finding) } else { lines(&finding) });
            totals.add(&finding, &mut report);
        })?;
        report.save()?;
        let Totals { passed, failed, advice, skipped } = totals;
        let conforms = failed == 0;
        match self.json {
            true => show!(
                "{}",
                json::success(
                    &json!({ "conforms": conforms, "passed": passed, "failed": failed, "advice": advice, "skipped": skipped })
                )
            ),
            false => show!("\n{passed} passed, {failed} failed, {advice} with advice, {skipped} skipped"),
        }
        Ok(conforms)
    }
}

#[derive(Default)]
struct Totals {
    passed: usize,
    /// Of the required checks.
    failed: usize,
    /// The advised checks that failed.
    advice: usize,
    skipped: usize,
}

impl Totals {
    fn add(&mut self, Finding { name, need, result, message, traffic, time }: &Finding, report: &mut Report) {
        *match (result, need) {
            (Verdict::Passed, _) => &mut self.passed,
            (Verdict::Failed, Need::Required) => &mut self.failed,
            (Verdict::Failed, Need::Advised) => &mut self.advice,
            (Verdict::Skipped, _) => &mut self.skipped,
        } += 1;
        match (result, need) {
            (Verdict::Passed, Need::Required) => report.add(name, *time, junit::Verdict::Passed),
            (Verdict::Failed, Need::Required) => {
                report.add(name, *time, junit::Verdict::Failed { message, text: &traffic.join("\n") })
            }
            _ => {}
        }
    }
}

fn lines(Finding { name, need, result, message, traffic, .. }: &Finding) -> String {
    let verdict = match (result, need) {
        (Verdict::Passed, _) => "ok",
        (Verdict::Failed, Need::Required) => "FAILED",
        (Verdict::Failed, Need::Advised) => "advice",
        (Verdict::Skipped, _) => "skipped",
    };
    let need = if *need == Need::Required { "required" } else { "advised" };
    let message = if message.is_empty() { String::new() } else { format!(": {message}") };
    let traffic: String = traffic.iter().map(|line| format!("\n    {line}")).collect();
    format!("{verdict:<7} {need:<8} {name}{message}{traffic}")
}
