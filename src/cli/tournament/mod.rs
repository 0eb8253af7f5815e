//! `crossdrop match`.

mod entrants;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::value_parser;

use super::output::{Progress, or_exit};
use super::setup::{Saved, game_and_keys};
use crate::error::{Result, refuse};
use crate::game::GameKind;
use crate::harness::process;
use crate::harness::tournament::{self, Contest, Entrant, Kind, Limits, Pairings, Sprt, Start, Terms, TimeControl};
use crate::protocol::{json, parse};
use crate::{connect4, isola};

const DEFAULT_MOVETIME_MS: u64 = 100;
/// Room for an interpreter to start.
const MARGIN_MS: u64 = 750;
/// Nobody should forfeit over a time that the user did not choose.
const UNTIMED_MARGIN_MS: u64 = 5000;
const DEFAULT_GAMES: u32 = 10;
const MAX_GAMES: u32 = 1_000_000;

const EXAMPLES: &str = "\
Examples:
  crossdrop match isola size=5 --engine crossdrop --engine greedy --bot 'python3 bot.py {}'
  crossdrop match c4 --engine crossdrop --option Level=4 --engine crossdrop --option Level=5 --games 200
  crossdrop match --engine ./new --engine ./old --tc 1+0.01 --sprt 0,10 --jobs 4 --out games";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// isola (the default) or c4, then any keys of 'newgame' or 'c4 new', such as size=5 players=3
    #[arg(value_name = "GAME|KEY=VALUE")]
    words: Vec<String>,
    /// Start every game from this board or record, such as a board with walls
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Games for each pairing [default: 10, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_GAMES)))]
    games: Option<u32>,
    /// Who meets whom
    #[arg(long, value_enum, default_value = "all")]
    pairings: Pairings,
    /// With three or more sides, the first of two entrants plays one and the second all the others
    #[arg(long)]
    solo: bool,
    /// Random moves at the start of a game [default: 2 in Isola, 4 in Connect Four]
    #[arg(long, value_name = "MOVES")]
    opening: Option<usize>,
    /// The first opening's seed [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop once the first of two entrants is shown to lead by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Games at a time
    #[arg(long, short, value_name = "N", default_value = "1", value_parser = value_parser!(u8).range(1..))]
    #[arg(aliases = ["concurrency", "parallel"])]
    jobs: u8,
    /// Write each game's record here, and go on from the games that are there
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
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
        Ok(Terms {
            entrants,
            limits: self.limits.read(),
            games: self.games.unwrap_or(if self.sprt.is_some() { MAX_GAMES } else { DEFAULT_GAMES }) as usize,
            pairings: self.pairings,
            solo: self.solo,
            opening_moves: self.opening,
            seed: self.seed.unwrap_or(1),
            sprt: self.sprt,
            jobs: self.jobs.into(),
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

fn milliseconds(seconds: &str) -> std::result::Result<u64, &'static str> {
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
    let played = choose_game(arguments);
    if let (Err(cause), true) = (&played, arguments.json) {
        say(&json::failure(cause));
    }
    played.map(|()| true)
}

fn choose_game(arguments: &Arguments) -> Result<()> {
    let entrants = arguments.entrants.read()?;
    let (named, keys) = game_and_keys(&[&arguments.words[..], &arguments.entrants.game_words].concat())?;
    let saved = arguments.start.as_deref().map(|path| Saved::read(path, named)).transpose()?;
    match saved.as_ref().map(|saved| saved.game).or(named).unwrap_or(GameKind::Isola) {
        GameKind::Isola => play::<isola::Game>(arguments, entrants, &keys, saved),
        GameKind::Connect4 => play::<connect4::Game>(arguments, entrants, &keys, saved),
    }
}

fn play<G: Contest>(arguments: &Arguments, entrants: Vec<Entrant>, keys: &str, saved: Option<Saved>) -> Result<()> {
    let mut terms = arguments.terms(entrants)?;
    let start = match saved {
        Some(saved) => Start::Position(saved.open::<G>(keys)?.history),
        None => {
            let new = parse::new_game(G::KIND, keys)?;
            terms.seed = arguments.seed.or(new.seed()).unwrap_or(terms.seed);
            if let Some(level) = new.level() {
                let engines = terms.entrants.iter_mut().filter(|entrant| matches!(entrant.kind, Kind::Engine(_)));
                engines.for_each(|engine| engine.options.insert(0, ("Level".into(), Some(level.to_string()))));
            }
            Start::New(new.seeded(None, None))
        }
    };
    let names: Vec<String> = terms.entrants.iter().map(|entrant| entrant.name.clone()).collect();
    let progress = Progress::new(terms.sprt.is_none().then(|| terms.total_games()));
    let summary = tournament::run(&start, &terms, arguments.out.as_deref(), &mut |outcome| {
        progress.around(|| match arguments.json {
            true => say(&json::text(outcome)),
            false => say(&format!("Game {}: {}", outcome.game, outcome.describe(&names))),
        });
        progress.set_done(outcome.game);
    })?;
    drop(progress);
    say(&if arguments.json {
        json::success(&summary)
    } else {
        format!("\n{}", table::lines(&summary, &names).join("\n"))
    });
    Ok(())
}
