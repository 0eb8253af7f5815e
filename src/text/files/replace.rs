//! Replacing a file in one step. One rule serves every writer: never replace a file of another kind, or one that this
//! run reads.

use std::collections::BTreeSet;
use std::fs::{File, Permissions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use same_file::Handle;

use super::kind::{HEAD_BYTES, Kind};
use super::{cannot, folder_of};
use crate::error::Result;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;
/// The entries of these folders stand for whatever a process has open.
const STREAM_FOLDERS: [&str; 2] = ["/proc", "/dev/fd"];

static RESERVED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Keeps [`replace`] away from a file for the rest of the run, by whatever name or link. A file that is opened in order
/// to be saved again, as a game or a book is, is no such input.
#[cfg(feature = "cli")]
pub fn note_input(path: &Path) {
    INPUTS.lock().extend(path.canonicalize());
}

/// Keeps [`replace`] away from a transcript while its own commands run.
pub struct Reservation(PathBuf);

impl Reservation {
    pub fn new(path: &Path) -> Self {
        RESERVED.lock().push(path.into());
        Self(path.into())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        RESERVED.lock().retain(|path| *path != self.0);
    }
}

/// Writes a new file beside `path` and renames it into place, keeping links and permissions.
pub fn replace(folder: &Path, path: &Path, bytes: &[u8]) -> Result<()> {
    try_replace(&folder.join(path), bytes).map_err(|cause| cannot("write", path, &cause))
}

/// Refuses now what [`replace`] would refuse at the end of a long job.
#[cfg(feature = "cli")]
pub fn check_writable(path: &Path, kind: &Kind) -> Result<()> {
    let checked = check_existing(path, kind).and_then(|_| folder_of(&follow_links(path)?).metadata());
    checked.map(drop).map_err(|cause| cannot("write", path, &cause))
}

/// Starts a file that grows as the run goes on, such as a log, with its `heading`. Returns it open for appending.
#[cfg(feature = "cli")]
pub fn begin(path: &Path, heading: &[u8]) -> Result<File> {
    replace(super::here(), path, heading)?;
    File::options().append(true).open(path).map_err(|cause| cannot("write", path, &cause))
}

/// The kind of the ordinary file at `path`, if there is one and it holds anything.
pub fn kind_at(path: &Path) -> io::Result<Option<Kind>> {
    let mut head = Vec::new();
    if path.is_file() {
        File::open(path)?.take(HEAD_BYTES as u64).read_to_end(&mut head)?;
    }
    Ok((!head.trim_ascii().is_empty() || head.len() == HEAD_BYTES).then(|| Kind::of(&head)))
}

fn try_replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = check_existing(path, &Kind::of(bytes))?;
    let target = follow_links(path)?;
    // Opened by hand, so that a new file gets the usual permissions and errors name no scratch file.
    let mut draft =
        tempfile::Builder::new().prefix(".crossdrop-").make_in(folder_of(&target), |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// Refuses a file that must stay. Returns its permissions, if there is one.
fn check_existing(path: &Path, kind: &Kind) -> io::Result<Option<Permissions>> {
    let refused = |why: &str| Err(io::Error::other(why));
    let existing = match path.metadata() {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        existing => existing?,
    };
    if !existing.is_file() {
        return refused("it is not an ordinary file");
    }
    if existing.permissions().readonly() {
        return refused("it is read-only");
    }
    // A rename asks only for the folder's permission, and opening asks for the file's.
    let file = Handle::from_file(File::options().write(true).open(path)?)?;
    let is_this = |other: io::Result<Handle>| other.is_ok_and(|other| other == file);
    if is_this(Handle::stdin()) || INPUTS.lock().contains(&path.canonicalize()?) {
        return refused("it is this program's input");
    }
    if is_this(Handle::stdout()) || is_this(Handle::stderr()) {
        return refused("it is this program's output");
    }
    if RESERVED.lock().iter().any(|path| is_this(Handle::from_path(path))) {
        return refused("it is the transcript of this run");
    }
    match kind_at(path)?.filter(|found| found != kind) {
        Some(found @ Kind::Headed(_)) => refused(&format!("it is {found}; choose another name, or delete it first")),
        Some(found) => refused(&format!("it holds {found}; choose another name, or delete it first")),
        None => Ok(Some(existing.permissions())),
    }
}

/// Where a chain of symbolic links ends, whether or not a file is there.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        let folder = folder_of(&path);
        if folder.canonicalize().is_ok_and(|folder| STREAM_FOLDERS.iter().any(|streams| folder.starts_with(streams))) {
            return Err(io::Error::other("it names an open stream, not a file"));
        }
        match path.read_link() {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}
