//! Which build of its program each entrant is, so that one build's games never count for another.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use crate::error::{Result, refuse};
use crate::text::files;

/// A file's name without its folder, since a match may be moved, and a check on its contents.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    file: String,
    /// `None` if it cannot be read.
    crc32: Option<u32>,
}

fn checksum(path: &Path) -> io::Result<u32> {
    let (mut file, mut sum) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
    while let piece @ [_, ..] = file.fill_buf()? {
        let length = piece.len();
        sum.update(piece);
        file.consume(length);
    }
    Ok(sum.finalize())
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

/// An entrant's program, and the files that its command and its options name, as the match found them.
pub struct Build<'a> {
    name: &'a str,
    /// The program's own comes first.
    files: Vec<(PathBuf, Option<SystemTime>)>,
}

impl<'a> Build<'a> {
    /// What lies in a `writable` folder is the entrant's to change, unless it is the program itself.
    pub fn of(entrant: &'a Entrant, writable: &[PathBuf]) -> Self {
        let writable: Vec<_> = writable.iter().flat_map(|folder| folder.canonicalize()).collect();
        let is_output =
            |path: &Path| path.canonicalize().is_ok_and(|path| writable.iter().any(|folder| path.starts_with(folder)));
        // The second is a script, if the first is its interpreter.
        let files = entrant.files().into_iter().enumerate().filter(|(place, path)| *place < 2 || !is_output(path));
        Self { name: &entrant.name, files: files.map(|(_, path)| (path.clone(), modified(&path))).collect() }
    }

    pub fn fingerprints(&self) -> Vec<Fingerprint> {
        let fingerprint = |(path, _): &(PathBuf, _)| Fingerprint {
            file: path.file_name().unwrap_or_default().to_string_lossy().into(),
            crc32: checksum(path).ok(),
        };
        self.files.iter().map(fingerprint).collect()
    }

    /// A file that has appeared since, such as an engine's own log, is no change.
    pub fn require_same(&self, saved: &[Fingerprint]) -> Result<()> {
        let now = self.fingerprints();
        saved.iter().find(|saved| !now.contains(saved)).map_or(Ok(()), |changed| self.refuse_changed(&changed.file))
    }

    /// For a journal that has no fingerprints.
    pub fn require_older_than(&self, journal: &Path) -> Result<()> {
        let newer = self.files.iter().find(|(_, time)| *time > modified(journal));
        newer.map_or(Ok(()), |(path, _)| self.refuse_changed(&files::name(path)))
    }

    fn refuse_changed(&self, file: &str) -> Result<()> {
        refuse!(
            State,
            "{file} has changed since {} played these games; choose another folder for the new one",
            self.name
        )
    }

    /// A program is started afresh for each game, so one that is rebuilt during a match would join it.
    pub fn require_untouched(&self) -> Result<()> {
        if let Some((path, _)) = self.files.first().filter(|(path, time)| modified(path) != *time) {
            refuse!(State, "{} changed during the match; let a copy of it play", files::name(path));
        }
        Ok(())
    }
}
