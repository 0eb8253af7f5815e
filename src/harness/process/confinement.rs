//! What a program may read and write. Linux enforces it with Landlock, which only ever grants, so a folder is hidden
//! by granting everything that stands beside the way down to it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::children::SCRATCH_PREFIX;
use crate::error::{Result, refuse};
use crate::platform::process::{Grants, confines};
use crate::text::files;

/// Ordinary programs write to these, and nothing is kept.
const SINKS: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/full"];

type NameTest = fn(&str) -> bool;

/// The limits of a program's reach. Besides, it owns a scratch folder and can read the files that its command names.
#[derive(Clone, Debug)]
pub struct Confinement {
    readable: Vec<PathBuf>,
    pub(super) is_sealed: bool,
    hidden: Vec<PathBuf>,
    hidden_names: Vec<(PathBuf, NameTest)>,
    writable: Vec<PathBuf>,
}

pub fn warn_if_unconfined() {
    if !confines() {
        log::warn!("this system cannot confine programs, so they can read and change all that you can");
    }
}

/// The path without links, even if its end does not exist yet.
fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| match path.file_name() {
        Some(name) => resolved(files::folder_of(path)).join(name),
        None => path.into(),
    })
}

impl Confinement {
    /// Reads anything but other programs' scratch folders, and writes nothing.
    pub fn new() -> Self {
        Self { is_sealed: false, ..Self::sealed(["/".into()]) }
    }

    /// Reads and lists only these folders, writes nothing, makes no TCP connection, and sees few variables.
    pub fn sealed(readable: impl IntoIterator<Item = PathBuf>) -> Self {
        let readable = readable.into_iter().map(|path| resolved(&path)).collect();
        Self { readable, is_sealed: true, hidden: Vec::new(), hidden_names: Vec::new(), writable: Vec::new() }
            .hiding_names(&std::env::temp_dir(), |name| name.starts_with(SCRATCH_PREFIX))
    }

    /// Hides a file, or a folder and all in it. It need not exist yet.
    pub fn hiding(mut self, path: &Path) -> Self {
        self.hidden.push(resolved(path));
        self
    }

    /// Hides the entries of a folder whose names pass a test, even from a command that names them.
    pub fn hiding_names(mut self, folder: &Path, is_hidden: NameTest) -> Self {
        self.hidden_names.push((resolved(folder), is_hidden));
        self
    }

    /// Opens folders for reading and writing. Call it after the hiding, which it refuses to undo.
    pub fn writing_to(mut self, folders: &[PathBuf]) -> Result<Self> {
        for folder in folders {
            let path = folder.canonicalize().map_err(|cause| files::cannot("write to", folder, &cause))?;
            // The first of the hidden names are the scratch folders, which /tmp may hold.
            let mut secrets = self.hidden.iter().chain(self.hidden_names[1..].iter().map(|(folder, _)| folder));
            if let Some(secret) = secrets.find(|secret| secret.starts_with(&path)) {
                let [folder, secret] = [folder, secret].map(|path| files::name(path));
                refuse!(File, "--writable {folder} would lay open {secret}; give the program a folder of its own");
            }
            self.writable.push(path);
        }
        Ok(self)
    }

    fn has_hidden_name(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        self.hidden_names.iter().any(|(folder, is_hidden)| path.parent() == Some(folder) && is_hidden(&name))
    }

    fn is_hidden(&self, path: &Path) -> bool {
        self.hidden.iter().any(|hidden| path.starts_with(hidden))
            || path.ancestors().any(|path| self.has_hidden_name(path))
    }

    /// Worked out afresh for each run, since files come and go beside the hidden ones.
    pub(super) fn grants(&self, scratch: &Path, named: Vec<PathBuf>) -> Grants {
        let holders = self.hidden.iter().filter_map(|path| path.parent());
        let holders = holders.chain(self.hidden_names.iter().map(|(folder, _)| folder.as_path()));
        let on_the_way: BTreeSet<&Path> = holders.flat_map(Path::ancestors).collect();
        let beside = on_the_way
            .iter()
            .filter(|folder| self.readable.iter().any(|readable| folder.starts_with(readable)))
            .flat_map(|folder| folder.read_dir().into_iter().flatten().flatten())
            // What a link leads to is granted or not where it really is.
            .filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()))
            .map(|entry| entry.path());
        let open = self.readable.iter().cloned().chain(beside);
        let open = open.filter(|path| !on_the_way.contains(path.as_path()) && !self.is_hidden(path));
        let named = named.into_iter().map(|path| resolved(&path));
        let named = named.filter(|path| !self.hidden.contains(path) && !self.has_hidden_name(path));
        let writable = self.writable.iter().cloned().chain(SINKS.map(PathBuf::from)).chain([scratch.into()]);
        Grants { readable: open.chain(named).collect(), writable: writable.collect(), is_open: !self.is_sealed }
    }
}
