//! The folder of marks. Its journal lets a run go on after an interruption, and says which files are ours to replace.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::attempt::PartMark;
use crate::error::{Result, refuse};
use crate::text::decode;
use crate::text::files::{self, Kind, MAX_LARGE_BYTES};

const JOURNAL: &str = "journal.jsonl";
const HEADING: &str = r#"{"crossdrop":"marks","version":1}"#;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Entry {
    Seed(u64),
    Marked { student: String, fingerprint: u32, parts: Vec<PartMark> },
    Wrote { file: String, checksum: u32 },
}

#[derive(Default)]
pub struct Folder {
    path: PathBuf,
    journal: Option<File>,
    /// That of the latest run.
    pub seed: Option<u64>,
    marked: BTreeMap<(String, u32), Vec<PartMark>>,
    written: BTreeSet<(String, u32)>,
}

impl Folder {
    /// Reads what earlier runs left, and changes nothing.
    pub fn open(path: &Path) -> Result<Self> {
        let (mut folder, journal) = (Self { path: path.into(), ..Self::default() }, path.join(JOURNAL));
        if !journal.exists() {
            return Ok(folder);
        }
        let text = decode(&files::read(files::here(), &journal, 8 * MAX_LARGE_BYTES)?);
        if text.lines().next() != Some(HEADING) {
            refuse!(
                File,
                "{} is no journal of marks that this release reads; choose another --out",
                files::name(&journal)
            );
        }
        // An interruption may have cut a line short, whose work is then done again.
        text.lines().filter_map(|line| serde_json::from_str(line).ok()).for_each(|entry| folder.learn(entry));
        Ok(folder)
    }

    /// Refuses now any of the files that could not be written later, and keeps other runs out.
    pub fn begin(&mut self, names: &[String], seed: u64) -> Result<()> {
        names.iter().try_for_each(|name| self.check(name))?;
        std::fs::create_dir_all(&self.path).map_err(|cause| files::cannot("create", &self.path, &cause))?;
        let path = self.path.join(JOURNAL);
        let journal = match path.exists() {
            true => File::options()
                .read(true)
                .append(true)
                .open(&path)
                .map_err(|cause| files::cannot("write", &path, &cause))?,
            false => files::begin(&path, HEADING.as_bytes())?,
        };
        if let Err(TryLockError::WouldBlock) = journal.try_lock() {
            refuse!(File, "another run is marking into {}", files::name(&self.path));
        }
        self.journal = Some(journal);
        self.record(Entry::Seed(seed))
    }

    pub fn marks(&self, student: &str, fingerprint: u32) -> Option<Vec<PartMark>> {
        self.marked.get(&(student.into(), fingerprint)).cloned()
    }

    pub fn keep_marks(&mut self, student: &str, fingerprint: u32, parts: &[PartMark]) -> Result<()> {
        self.record(Entry::Marked { student: student.into(), fingerprint, parts: parts.into() })
    }

    pub fn write(&mut self, name: &str, text: &str) -> Result<()> {
        let (path, checksum) = (self.path.join(name), crc32fast::hash(text.as_bytes()));
        self.check(name)?;
        if !self.written.contains(&(name.into(), checksum)) {
            self.record(Entry::Wrote { file: name.into(), checksum })?;
        }
        // A table of ours under another heading would pass for a file of another kind.
        if files::kind_at(&path).is_ok_and(|kind| kind != Some(Kind::of(text.as_bytes()))) {
            self.remove_if_ours(name)?;
        }
        files::replace(files::here(), &path, text.as_bytes())
    }

    pub fn remove_if_ours(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        let removed = if self.is_ours(name) { std::fs::remove_file(&path) } else { Ok(()) };
        removed.map_err(|cause| files::cannot("remove", &path, &cause))
    }

    fn is_ours(&self, name: &str) -> bool {
        let bytes = files::read(&self.path, name.as_ref(), MAX_LARGE_BYTES);
        bytes.is_ok_and(|bytes| self.written.contains(&(name.into(), crc32fast::hash(&bytes))))
    }

    fn check(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        if path.symlink_metadata().is_ok() && !self.is_ours(name) {
            let name = files::name(&path);
            refuse!(
                File,
                "{name} was not written by mark, or has been changed since; move it, or choose another --out"
            );
        }
        Ok(())
    }

    fn record(&mut self, entry: Entry) -> Result<()> {
        let line = format!("\n{}", serde_json::json!(entry));
        let written = self.journal.iter_mut().try_for_each(|journal| journal.write_all(line.as_bytes()));
        written.map_err(|cause| files::cannot("write", &self.path.join(JOURNAL), &cause))?;
        self.learn(entry);
        Ok(())
    }

    fn learn(&mut self, entry: Entry) {
        match entry {
            Entry::Seed(seed) => self.seed = Some(seed),
            Entry::Marked { student, fingerprint, parts } => _ = self.marked.insert((student, fingerprint), parts),
            Entry::Wrote { file, checksum } => _ = self.written.insert((file, checksum)),
        }
    }
}
