//! The folder of a tournament: a record of each game, and a journal from which to resume.
//!
//! The journal has a JSON object a line: the settings and the entrants' builds, and then each game's outcome as it
//! ends. Version 1 has no builds.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::builds::{Build, Fingerprint};
use super::outcome::Outcome;
use crate::error::{Result, error, refuse};
use crate::text::{decode, files};

const NAME: &str = "games.jsonl";
const VERSION: u64 = 2;

pub struct Journal {
    folder: PathBuf,
    file: File,
}

/// Whether a file in a tournament's folder could be its journal or one of its records.
pub fn is_own_file(name: &str) -> bool {
    let number = name.strip_prefix("game-").and_then(|rest| rest.strip_suffix(".txt"));
    name == NAME || number.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-'))
}

impl Journal {
    /// Starts or reopens the tournament in `folder`, and gives the games already played, by number.
    pub fn open(folder: &Path, settings: Value, builds: &[Build]) -> Result<(Self, BTreeMap<usize, Outcome>)> {
        let path = folder.join(NAME);
        let (name, cannot_write) = (files::name(&path), |cause: io::Error| files::cannot("write", &path, &cause));
        let mut entries = folder.read_dir().into_iter().flatten().flatten();
        if !path.exists() && entries.any(|entry| is_own_file(&entry.file_name().to_string_lossy())) {
            refuse!(File, "{} holds games but no {NAME}; choose another folder", files::name(folder));
        }
        if path.exists() && !path.is_file() {
            refuse!(File, "{name} is not an ordinary file");
        }
        fs::create_dir_all(folder).map_err(|cause| files::cannot("make", folder, &cause))?;
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path).map_err(cannot_write)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            refuse!(File, "another match is writing {name}");
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(|cause| files::cannot("read", &path, &cause))?;
        let mut journal = Self { folder: folder.to_owned(), file };
        // A kill can cut the last line short. That game is played again.
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let played = match bytes.is_empty() {
            true => BTreeMap::new(),
            false => read(&decode(&bytes[..whole]), &settings, builds, &path).map_err(|cause| cause.within(&name))?,
        };
        let kept = if played.is_empty() { 0 } else { whole };
        if kept < bytes.len() {
            journal.file.set_len(kept as u64).map_err(cannot_write)?;
        }
        io::Seek::seek(&mut journal.file, io::SeekFrom::End(0)).map_err(cannot_write)?;
        if played.is_empty() {
            let builds: Vec<_> = builds.iter().map(Build::fingerprints).collect();
            journal.append(&json!({ "event": "match", "version": VERSION, "settings": settings, "builds": builds }))?;
        }
        Ok((journal, played))
    }

    /// The record goes first, so that every game in the journal has one. It replaces no file: if another has its name,
    /// it takes the next that is free.
    pub fn add(&mut self, outcome: &mut Outcome, record: &str) -> Result<()> {
        let mut path = self.folder.join(format!("game-{:04}.txt", outcome.game));
        for copy in 2.. {
            if path.symlink_metadata().is_err() {
                files::replace(files::here(), &path, record.as_bytes())?;
                break;
            }
            if files::read(files::here(), &path, files::MAX_BOARD_BYTES).is_ok_and(|held| held == record.as_bytes()) {
                break;
            }
            path.set_file_name(outcome.record.insert(format!("game-{:04}-{copy}.txt", outcome.game)));
        }
        self.append(&json!(outcome))
    }

    fn append(&mut self, line: &Value) -> Result<()> {
        let written = self.file.write_all(format!("{line}\n").as_bytes());
        written.map_err(|cause| files::cannot("write", &self.folder.join(NAME), &cause))
    }
}

fn read(text: &str, settings: &Value, builds: &[Build], path: &Path) -> Result<BTreeMap<usize, Outcome>> {
    let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()).peekable();
    let saved: Value = lines.next().and_then(|(line, _)| serde_json::from_str(line).ok()).unwrap_or_default();
    if saved["event"] != "match" {
        refuse!(File, "it is not the journal of a match");
    }
    if !matches!(saved["version"].as_u64(), Some(1..=VERSION)) {
        refuse!(File, "it has format version {}, and this release reads up to version {VERSION}", saved["version"]);
    }
    // A match that never got going, perhaps through a mistyped command, binds nobody.
    if lines.peek().is_none() {
        return Ok(BTreeMap::new());
    }
    let mut settings = settings.as_object().into_iter().flatten();
    if let Some((key, _)) = settings.find(|(key, value)| saved["settings"][key] != **value) {
        refuse!(State, "its match differs from this one in its {key}; repeat that command, or choose another folder");
    }
    match serde_json::from_value::<Vec<Vec<Fingerprint>>>(saved["builds"].clone()) {
        Ok(saved) => builds.iter().zip(&saved).try_for_each(|(build, saved)| build.require_same(saved))?,
        Err(_) => builds.iter().try_for_each(|build| build.require_older_than(path))?,
    }
    let outcome = |(line, number)| match serde_json::from_str::<Outcome>(line) {
        Ok(outcome) if outcome.winner.is_none_or(|winner| outcome.entrants.contains(&winner)) => {
            Ok((outcome.game, outcome))
        }
        _ => Err(error!(File, "this is not a game's outcome; delete the line to play that game again").on_line(number)),
    };
    lines.map(outcome).collect()
}
