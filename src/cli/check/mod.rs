//! `crossdrop check`: runs golden transcripts, and shows or saves what has changed.

mod diff;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::junit::{Report, Verdict};
use super::output::{complain, outlive_reader, print, show};
use crate::error::{Result, error, one_line, refuse};
use crate::harness::golden::{Comparison, Rewriter, Transcript, replay, replay_on};
use crate::harness::process::Program;
use crate::text::decode;
use crate::text::files::{self, MAX_LARGE_BYTES, Reservation};

const SEED_PLACEHOLDER: &str = "{seed}";
/// How long a file's diffs may be polished. After that they are still right, but may be longer than need be.
const DIFF_TIME: Duration = Duration::from_secs(1);
/// A test's diff in a report is cut short near here.
const MAX_EXCERPT_BYTES: usize = 1 << 16;

#[derive(clap::Args)]
pub struct Arguments {
    /// Rewrite the expected lines that no longer match
    #[arg(long)]
    update: bool,
    /// How long each file may take
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Run the transcripts on this program. In its arguments {seed} stands for a transcript's seed
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,
    /// Write a JUnit XML report, with a test for each transcript
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Transcripts, or folders to search for *.golden
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

/// How one transcript failed.
#[derive(Default)]
struct Differences {
    count: usize,
    /// The first of them, in plain text.
    excerpt: String,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    outlive_reader();
    let reservations: Vec<_> = arguments.paths.iter().map(|path| Reservation::new(path)).collect();
    if let Some(report) = arguments.junit.as_ref().filter(|report| is_golden(report)) {
        refuse!(File, "--junit takes the report's name, and {} is a transcript's", files::name(report));
    }
    let (mut failed, mut report) = (0, Report::begin("crossdrop check", arguments.junit.as_deref())?);
    drop(reservations);
    let paths = arguments.paths.iter().map(|path| transcripts_at(path)).collect::<Result<Vec<_>>>()?.concat();
    for path in &paths {
        let (name, started) = (one_line(&files::name(path)), Instant::now());
        let outcome = check(path, &name, arguments).inspect_err(|cause| show!("{cause}"));
        failed += usize::from(!matches!(outcome, Ok(Differences { count: 0, .. })));
        let verdict = match &outcome {
            Ok(Differences { count: 0, .. }) => Verdict::Passed,
            Ok(Differences { count, excerpt }) => {
                Verdict::Failed { message: &format!("{count} of its replies differ"), text: excerpt }
            }
            Err(cause) => Verdict::Broken(cause),
        };
        report.add(&name, started.elapsed(), verdict);
    }
    show!("{} passed, {failed} failed", paths.len() - failed);
    report.save()?;
    Ok(failed == 0)
}

fn is_golden(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("golden"))
}

fn transcripts_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata().map_err(|cause| files::cannot("read", path, &cause))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
        let path = entry.map_err(|cause| error!(File, "{cause}"))?.into_path();
        found.extend((is_golden(&path) && !path.is_dir()).then_some(path));
    }
    if found.is_empty() {
        refuse!(File, "{} holds no *.golden file", files::name(path));
    }
    Ok(found)
}

fn check(path: &Path, name: &str, arguments: &Arguments) -> Result<Differences> {
    let bytes = files::read(files::here(), path, MAX_LARGE_BYTES)?;
    let text = decode(&bytes);
    let transcript = Transcript::parse(&text).map_err(|cause| cause.within(name))?;
    let comparison = compare(&transcript, path, arguments).map_err(|cause| cause.within(name))?;
    if arguments.update {
        return update(&comparison, &bytes, path, name).map(|()| Differences::default());
    }
    let differences = show_differences(&comparison, name).map_err(|cause| cause.within(name))?;
    let is_unseeded = arguments.engine.as_ref().is_some_and(|command| !command.contains(SEED_PLACEHOLDER));
    if differences.count > 0 && is_unseeded && transcript.names_a_seed() {
        complain(&format_args!("{name} names a seed; pass it on as in --engine 'crossdrop --seed {SEED_PLACEHOLDER}'"));
    }
    Ok(differences)
}

fn compare<'a>(transcript: &'a Transcript, path: &Path, arguments: &Arguments) -> Result<Comparison<'a>> {
    let _reservation = Reservation::new(path);
    let (folder, timeout) = (files::folder_of(path), Duration::from_secs(arguments.timeout.into()));
    let deadline = Instant::now() + timeout;
    let replies = match &arguments.engine {
        Some(command) => {
            let program = Program::parse(&command.replace(SEED_PLACEHOLDER, &transcript.seed().to_string()))?;
            replay_on(&program, transcript, folder, timeout)?
        }
        None => replay(transcript, folder, timeout)?,
    };
    Ok(Comparison { transcript, replies, deadline })
}

fn update(comparison: &Comparison, original: &[u8], path: &Path, name: &str) -> Result<()> {
    let (mut rewriter, mut count) = (Rewriter::new(original), 0);
    for mismatch in comparison.mismatches() {
        rewriter.apply(&mismatch.map_err(|cause| cause.within(name))?);
        count += 1;
    }
    if count == 0 {
        return Ok(());
    }
    let updated = rewriter.finish();
    if updated.len() as u64 > MAX_LARGE_BYTES {
        refuse!(Limit, "{name}: with the new replies it would be larger than {} MB", MAX_LARGE_BYTES >> 20);
    }
    files::replace(files::here(), path, &updated)?;
    show!("{name}: updated {count} of its replies");
    Ok(())
}

fn show_differences(comparison: &Comparison, name: &str) -> Result<Differences> {
    let (mut differences, deadline) = (Differences::default(), Instant::now() + DIFF_TIME);
    for mismatch in comparison.mismatches() {
        let diff = diff::coloured(name, &mismatch?, deadline);
        print(format_args!("{diff}"));
        differences.count += 1;
        let room = MAX_EXCERPT_BYTES.saturating_sub(differences.excerpt.len());
        differences.excerpt.extend(anstream::adapter::strip_str(&diff).flat_map(str::chars).take(room));
    }
    Ok(differences)
}
