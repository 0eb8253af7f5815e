//! `crossdrop match`.

mod entrants;
mod rules;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::value_parser;
pub use entrants::option;
pub use rules::{Rules, WithStart};

use super::output::{Progress, or_exit};
use crate::error::{Result, refuse};
use crate::harness::process;
use crate::harness::tournament::{
    Contest, Entrant, Kind, Limits, MAX_GAMES, Pairings, Sprt, Start, Terms, TimeControl, Tournament,
};
use crate::protocol::json;

const DEFAULT_MOVETIME_MS: u64 = 100;
/// Room for an interpreter to start.
const MARGIN_MS: u64 = 750;
/// Nobody should forfeit over a time that the user did not choose.
const UNTIMED_MARGIN_MS: u64 = 5000;
const JUDGE_NODES: u64 = 100_000;
/// Built-in entrants play a game in far less time than that takes.
const QUICK_JUDGE_NODES: u64 = 2000;

const EXAMPLES: &str = "\
Examples:
  crossdrop match isola size=5 --engine crossdrop --engine greedy --bot 'python3 bot.py {}'
  crossdrop match c4 --engine crossdrop --option Level=4 --engine crossdrop --option Level=5 --games 200
  crossdrop match --engine ./new --engine ./old --tc 1+0.01 --sprt 0,10 --jobs 4 --out games";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    rules: Rules,
    /// Games for each pairing [default: 10, or all of --openings, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_GAMES as i64))]
    games: Option<u32>,
    /// Who meets whom
    #[arg(long, value_enum, default_value = "all")]
    pairings: Pairings,
    /// With three or more sides, the first of two entrants plays one and the second all the others
    #[arg(long)]
    solo: bool,
    /// Random moves at the start of a game [default: 2 in Isola, 4 in Connect Four, 0 after --openings]
    #[arg(long, value_name = "MOVES")]
    opening: Option<usize>,
    /// Play each line of this file, a move string or a FEN, from both seats
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The first opening's seed [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop once the first of two entrants is shown to lead by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Games at a time
    #[arg(long, short, value_name = "N", default_value = "1", value_parser = value_parser!(u8).range(1..))]
    jobs: u8,
    /// Write each game's record here, and go on from the games that are there
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write every line to and from each entrant here
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Let bots write to this folder
    #[arg(long, value_name = "DIR")]
    writable: Vec<PathBuf>,
    /// How often a bot may answer again after an illegal answer, at each move
    #[arg(long, value_name = "N", default_value = "0")]
    retries: u8,
    /// The solver's nodes for each position when it counts blunders, or 0 not to count them
    /// [default: 100000, or 2000 between built-in entrants]
    #[arg(long, value_name = "NODES")]
    judge: Option<u64>,
    /// Print a JSON object for each game, and one with the standings
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    entrants: entrants::Entrants,
    #[command(flatten)]
    limits: LimitArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
struct LimitArguments {
    /// Time for each move [default: 100, if there is no other limit]
    #[arg(long, value_name = "MS", conflicts_with = "tc")]
    movetime: Option<u64>,
    /// A clock for each seat: seconds for the game, and seconds added after each move
    #[arg(long, value_name = "BASE+INC", value_parser = time_control)]
    tc: Option<TimeControl>,
    /// Nodes for each move
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Depth for each move
    #[arg(long, value_name = "N")]
    depth: Option<u64>,
    /// How far a move may overrun its time, or a game its clock [default: 750, or 5000 without --movetime or --tc]
    #[arg(long, value_name = "MS")]
    margin: Option<u64>,
    /// Time for a move that has neither a movetime nor a clock
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = milliseconds)]
    timeout: u64,
    /// Time for an engine to start
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = milliseconds)]
    startup: u64,
}

impl Arguments {
    fn terms(&self, entrants: Vec<Entrant>) -> Result<Terms> {
        for (flag, is_given) in [("sprt", self.sprt.is_some()), ("solo", self.solo)] {
            if is_given && entrants.len() != 2 {
                refuse!(Syntax, "--{flag} is for two entrants, not {}", entrants.len());
            }
        }
        let has_program = entrants.iter().any(|entrant| entrant.program().is_some());
        Ok(Terms {
            entrants,
            limits: self.limits.read(),
            games: self.games.map(|games| games as usize),
            pairings: self.pairings,
            solo: self.solo,
            opening_moves: self.opening,
            seed: self.seed.unwrap_or(1),
            sprt: self.sprt,
            jobs: self.jobs.into(),
            retries: self.retries.into(),
            judge_nodes: self.judge.unwrap_or(if has_program { JUDGE_NODES } else { QUICK_JUDGE_NODES }),
            openings: self.openings.clone(),
            folder: self.out.clone(),
            log: self.log.clone(),
            writable: self.writable.clone(),
        })
    }
}

impl LimitArguments {
    fn read(&self) -> Limits {
        let Self { movetime, tc, nodes, depth, margin, timeout, startup } = *self;
        let has_limit = tc.is_some() || nodes.or(depth).is_some();
        let movetime_ms = movetime.or((!has_limit).then_some(DEFAULT_MOVETIME_MS));
        let margin_ms =
            margin.unwrap_or(if movetime.is_some() || tc.is_some() { MARGIN_MS } else { UNTIMED_MARGIN_MS });
        Limits { movetime_ms, clock: tc, nodes, depth, margin_ms, timeout_ms: timeout, startup_ms: startup }
    }
}

pub fn milliseconds(seconds: &str) -> std::result::Result<u64, &'static str> {
    let seconds = seconds.parse::<f64>().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    seconds.map(|seconds| (1000.0 * seconds).round() as u64).ok_or("expected seconds, from 0 to 1000000")
}

fn time_control(text: &str) -> std::result::Result<TimeControl, &'static str> {
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    match [base, increment].map(milliseconds) {
        [Ok(base_ms @ 1..), Ok(increment_ms)] => Ok(TimeControl { base_ms, increment_ms }),
        _ => Err("expected seconds above 0, and perhaps an increment: 60, or 1+0.01"),
    }
}

fn sprt(text: &str) -> std::result::Result<Sprt, &'static str> {
    let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
    match text.split_once(',').map(|(low, high)| (elo(low), elo(high))) {
        Some((Some(elo0), Some(elo1))) if elo0 < elo1 => Ok(Sprt { elo0, elo1 }),
        _ => Err("expected two Elo differences within ±1000, the lower first, such as 0,10"),
    }
}

/// A closed output ends this process, which must not leave the entrants running.
fn say(line: &str) {
    or_exit(writeln!(io::stdout(), "{line}").inspect_err(|_| process::end_all()));
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let played = arguments.rules.with_start(&arguments.entrants.game_words, arguments);
    if let (Err(cause), true) = (&played, arguments.json) {
        say(&json::failure(cause));
    }
    played
}

impl WithStart for Arguments {
    fn run<P: Contest>(&self, mut start: Start<P>) -> Result<bool> {
        let mut terms = self.terms(self.entrants.read()?)?;
        if let Start::New(new) = &mut start {
            terms.seed = self.seed.or(new.seed()).unwrap_or(terms.seed);
            if let Some(level) = new.level() {
                let engines = terms.entrants.iter_mut().filter(|entrant| matches!(entrant.kind, Kind::Engine(_)));
                engines.for_each(|engine| engine.options.insert(0, ("Level".into(), Some(level.to_string()))));
            }
            *new = new.clone().seeded(None, None);
        }
        let names: Vec<String> = terms.entrants.iter().map(|entrant| entrant.name.clone()).collect();
        let tournament = Tournament::new(start, &terms)?;
        let progress = Progress::new(terms.sprt.is_none().then(|| tournament.games()));
        let summary = tournament.run(&mut |outcome| {
            let line = || format!("Game {}: {}{}", outcome.game, outcome.describe(&names), outcome.traffic());
            progress.around(|| say(&if self.json { json::text(outcome) } else { line() }));
            progress.set_done(outcome.game);
        })?;
        drop(progress);
        say(&if self.json {
            json::success(&summary)
        } else {
            format!("\n{}", table::lines(&summary, &names).join("\n"))
        });
        Ok(true)
    }
}
