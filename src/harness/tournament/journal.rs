//! The folder of a tournament: a record of each game, and a journal from which to resume.
//!
//! The journal has a JSON object a line: the settings, and then each game's outcome as it ends.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::outcome::Outcome;
use crate::error::{Result, error, refuse};
use crate::text::{decode, files};

const NAME: &str = "games.jsonl";
const VERSION: u64 = 1;

pub struct Journal {
    folder: PathBuf,
    file: File,
}

fn record_name(game: usize) -> PathBuf {
    format!("game-{game:04}.txt").into()
}

impl Journal {
    /// Starts or reopens the tournament in `folder`, and gives the games already played, by number.
    pub fn open(folder: &Path, settings: Value) -> Result<(Self, BTreeMap<usize, Outcome>)> {
        let path = folder.join(NAME);
        let (name, cannot_write) = (files::name(&path), |cause: io::Error| files::cannot("write", &path, &cause));
        if !path.exists() && folder.join(record_name(1)).exists() {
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
        let header = json!({ "event": "match", "version": VERSION, "settings": settings });
        let mut journal = Self { folder: folder.to_owned(), file };
        // A kill can cut the last line short. That game is played again.
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let played = match bytes.is_empty() {
            true => BTreeMap::new(),
            false => read(&decode(&bytes[..whole]), &header).map_err(|cause| cause.within(&name))?,
        };
        journal.file.set_len(if played.is_empty() { 0 } else { whole as u64 }).map_err(cannot_write)?;
        io::Seek::seek(&mut journal.file, io::SeekFrom::End(0)).map_err(cannot_write)?;
        if played.is_empty() {
            journal.append(&header)?;
        }
        Ok((journal, played))
    }

    /// The record goes first, so that every game in the journal has one.
    pub fn add(&mut self, outcome: &Outcome, record: &str) -> Result<()> {
        let path = self.folder.join(record_name(outcome.game));
        files::replace(files::here(), &path, record.as_bytes())?;
        self.append(&json!(outcome))
    }

    fn append(&mut self, line: &Value) -> Result<()> {
        let written = self.file.write_all(format!("{line}\n").as_bytes());
        written.map_err(|cause| files::cannot("write", &self.folder.join(NAME), &cause))
    }
}

fn read(text: &str, header: &Value) -> Result<BTreeMap<usize, Outcome>> {
    let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()).peekable();
    let saved: Value = lines.next().and_then(|(line, _)| serde_json::from_str(line).ok()).unwrap_or_default();
    if saved["event"] != header["event"] {
        refuse!(File, "it is not the journal of a match");
    }
    if saved["version"] != header["version"] {
        refuse!(File, "it has format version {}, and this release reads version {VERSION}", saved["version"]);
    }
    let mut settings = header["settings"].as_object().into_iter().flatten();
    let difference = settings.find(|(key, value)| saved["settings"][key] != **value);
    // A match that never got going, perhaps through a mistyped command, binds nobody.
    if let (Some((key, _)), Some(_)) = (difference, lines.peek()) {
        refuse!(State, "its match differs from this one in its {key}; repeat that command, or choose another folder");
    }
    let outcome = |(line, number)| match serde_json::from_str::<Outcome>(line) {
        Ok(outcome) if outcome.winner.is_none_or(|winner| outcome.entrants.contains(&winner)) => {
            Ok((outcome.game, outcome))
        }
        _ => Err(error!(File, "this is not a game's outcome; delete the line to play that game again").on_line(number)),
    };
    lines.map(outcome).collect()
}
