//! `crossdrop check`: runs golden transcripts, and shows or saves what has changed.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::ChangeTag;

use super::output::show;
use crate::error::{Result, error, one_line, refuse};
use crate::harness::golden::{Mismatch, Transcript, replay};
use crate::text::{decode, encode_like, files};

#[derive(clap::Args)]
pub struct Arguments {
    /// Rewrite the expected lines that no longer match
    #[arg(long)]
    update: bool,
    /// How long each file may take
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Transcripts, or folders to search for *.golden
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let paths = arguments.paths.iter().map(|path| transcripts_at(path)).collect::<Result<Vec<_>>>()?.concat();
    let mut failed = 0;
    for path in &paths {
        let passed = check(path, arguments).unwrap_or_else(|cause| {
            show!("{cause}");
            false
        });
        failed += usize::from(!passed);
    }
    show!("{} passed, {failed} failed", paths.len() - failed);
    Ok(failed == 0)
}

fn transcripts_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata().map_err(|cause| files::cannot("read", path, &cause))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
        let path = entry.map_err(|cause| error!(File, "{cause}"))?.into_path();
        found.extend(
            (path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("golden")) && !path.is_dir())
                .then_some(path),
        );
    }
    if found.is_empty() {
        refuse!(File, "{} holds no *.golden file", files::name(path));
    }
    Ok(found)
}

fn check(path: &Path, arguments: &Arguments) -> Result<bool> {
    let name = one_line(&files::name(path));
    let bytes = files::read(files::here(), path, files::MAX_LARGE_BYTES)?;
    let transcript = Transcript::parse(&decode(&bytes)).map_err(|cause| cause.within(&name))?;
    let timeout = Duration::from_secs(arguments.timeout.into());
    let replies = replay(&transcript, files::folder_of(path), timeout).map_err(|cause| cause.within(&name))?;
    let mismatches = transcript.mismatches(&replies);
    if arguments.update && !mismatches.is_empty() {
        files::replace(files::here(), path, &encode_like(&bytes, &transcript.updated(&replies)))?;
        show!("{name}: updated {} of its replies", mismatches.len());
        return Ok(true);
    }
    mismatches.iter().for_each(|mismatch| show_mismatch(&name, mismatch));
    Ok(mismatches.is_empty())
}

fn show_mismatch(name: &str, mismatch: &Mismatch) {
    let bold = Style::new().bold();
    show!("{bold}{name}:{}: > {}{bold:#}", mismatch.line, one_line(&mismatch.command));
    let [expected, actual] =
        [&mismatch.expected, &mismatch.actual].map(|lines| lines.iter().map(String::as_str).collect::<Vec<_>>());
    let diff = similar::TextDiff::configure().timeout(Duration::from_secs(1)).diff_slices(&expected, &actual);
    for change in diff.grouped_ops(3).iter().flatten().flat_map(|operation| diff.iter_changes(operation)) {
        let (sign, style) = match change.tag() {
            ChangeTag::Delete => ('-', AnsiColor::Red.on_default()),
            ChangeTag::Insert => ('+', AnsiColor::Green.on_default()),
            ChangeTag::Equal => (' ', Style::new()),
        };
        show!("{style}{sign} {}{style:#}", one_line(change.value()));
    }
}
