//! `crossdrop book`: builds an opening book, or a shard of one, and merges shards.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::output::{Progress, die, show};
use super::solve::SolverArguments;
use crate::connect4::book::{Book, Plan, Scope};
use crate::connect4::solver::{Question, STRONG};
use crate::error::{Result, one_line, refuse};
use crate::search::Job;
use crate::text::files;

/// The most work that a kill can lose, beyond the positions in hand.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);
/// Without a terminal, progress is a line this often.
const LOG_INTERVAL: Duration = Duration::from_secs(60);
/// A finished book of more positions leaves out the quick wins.
const TRIMMED_ABOVE: usize = 1_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    solver: SolverArguments,
    /// Score every position of up to this many pieces
    #[arg(long, value_name = "N", default_value_t = 6)]
    depth: u64,
    /// Solve only share I of N, counted from 1
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(u16, u16)>,
    /// Solve nothing, and join these shards; they say the size and depth
    #[arg(long, value_name = "SHARD", num_args = 1.., conflicts_with_all = ["shard", "size", "depth", "connect"])]
    merge: Vec<PathBuf>,
    /// The book to write. If it exists, the build goes on from it
    output: PathBuf,
}

fn parse_shard(text: &str) -> std::result::Result<(u16, u16), &'static str> {
    let numbers = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    numbers.filter(|&(index, count)| (1..=count).contains(&index)).ok_or("expected a share such as 3/8")
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let scope = match arguments.merge.first() {
        Some(path) => Book::open(files::here(), path)?.scope(),
        None => Scope::new(&arguments.solver.board()?, arguments.depth)?,
    };
    let mut book = Book::empty(scope);
    for path in arguments.merge.iter().chain(arguments.output.exists().then_some(&arguments.output)) {
        book.merge(&Book::open(files::here(), path)?).map_err(|cause| cause.within(files::name(path)))?;
    }
    let plan = Plan::new(scope)?;
    if arguments.merge.is_empty() {
        solve_leaves(arguments, &plan, &mut book)?;
    }
    let missing = plan.finish(&mut book);
    if missing > 0 && !arguments.merge.is_empty() {
        refuse!(File, "the shards lack {missing} positions; finish every shard, then merge them all");
    }
    let count = book.len();
    save(arguments, &if missing == 0 && count > TRIMMED_ABOVE { book.without_quick_wins() } else { book })?;
    let state = if missing == 0 { "complete".into() } else { format!("{missing} left to other shards") };
    show!("{}: {scope}: {count} positions, {state}", one_line(&files::name(&arguments.output)));
    Ok(true)
}

fn save(arguments: &Arguments, book: &Book) -> Result<()> {
    files::replace(files::here(), &arguments.output, &book.to_bytes())
}

fn solve_leaves(arguments: &Arguments, plan: &Plan, book: &mut Book) -> Result<()> {
    let (index, count) = arguments.shard.unwrap_or((1, 1));
    let unsolved: Vec<usize> = plan
        .shard(usize::from(index) - 1, count.into())
        .filter(|&leaf| book.score(&plan.leaf(leaf)).is_none())
        .collect();
    let (solver, job, progress) = (arguments.solver.solver()?, Job::unattended(), Progress::new(Some(unsolved.len())));
    save(arguments, book)?;
    let (mut saved, mut logged, mut done) = (Instant::now(), Instant::now(), 0);
    let questions = unsolved.iter().map(|&leaf| (leaf, vec![Question { board: plan.leaf(leaf), column: None }]));
    solver.solve_in_order(questions, STRONG, job.unlimited(), |leaf, scores| {
        book.insert(&plan.leaf(leaf), scores[0]);
        done += 1;
        progress.set_done(done);
        if saved.elapsed() >= SAVE_INTERVAL {
            save(arguments, book).unwrap_or_else(|cause| die(&cause));
            saved = Instant::now();
        }
        if logged.elapsed() >= LOG_INTERVAL {
            progress.log(format_args!("{done} of {} positions solved", unsolved.len()));
            logged = Instant::now();
        }
    });
    Ok(())
}
