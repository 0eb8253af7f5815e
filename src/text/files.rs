//! Reading a file within a limit, and replacing one without ever leaving half of it.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::error::{Error, Result, error, refuse};

const MEGABYTE: u64 = 1 << 20;
pub const MAX_BOARD_BYTES: u64 = 2 * MEGABYTE;
/// For books and transcripts.
pub const MAX_LARGE_BYTES: u64 = 64 * MEGABYTE;

/// The folder for names that start where the program was run.
pub fn here() -> &'static Path {
    Path::new("")
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A path for a message. The end of a long one is the part that tells.
pub fn name(path: &Path) -> String {
    let name = path.to_string_lossy();
    match name.char_indices().nth_back(200) {
        Some((start, _)) => format!("...{}", &name[start..]),
        None => name.into(),
    }
}

/// A file name without the quotes around it, straight or curly.
pub fn unquoted(name: &str) -> &str {
    let pairs = [('"', '"'), ('\'', '\''), ('\u{201c}', '\u{201d}'), ('\u{2018}', '\u{2019}')];
    pairs.into_iter().find_map(|(open, close)| name.strip_prefix(open)?.strip_suffix(close)).unwrap_or(name)
}

pub fn cannot(action: &str, path: &Path, cause: &io::Error) -> Error {
    error!(File, "cannot {action} {}: {cause}", name(path))
}

/// Opening a named pipe can block for ever, and so can reading a terminal.
fn refuse_if_blocking(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    if std::os::unix::fs::FileTypeExt::is_fifo(&fs::metadata(path)?.file_type()) {
        return Err(io::Error::other("it is a pipe, not a file"));
    }
    if io::IsTerminal::is_terminal(&File::open(path)?) {
        return Err(io::Error::other("it is a terminal, not a file"));
    }
    Ok(())
}

/// Reads a file or a pipe, waiting for as long as that takes. A relative `path` starts at `folder`.
pub fn read_stream(folder: &Path, path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(folder.join(path))
        .and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes))
        .map_err(|cause| cannot("read", path, &cause))?;
    if bytes.len() as u64 > max_bytes {
        refuse!(Limit, "{} is larger than {} MB", name(path), max_bytes / MEGABYTE);
    }
    Ok(bytes)
}

/// Reads a file, and refuses what might never answer.
pub fn read(folder: &Path, path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    refuse_if_blocking(&folder.join(path)).map_err(|cause| cannot("read", path, &cause))?;
    read_stream(folder, path, max_bytes)
}

/// Writes a new file beside `path` and renames it into place, keeping links and permissions.
pub fn replace(folder: &Path, path: &Path, bytes: &[u8]) -> Result<()> {
    try_replace(&folder.join(path), bytes).map_err(|cause| cannot("write", path, &cause))
}

fn try_replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&target).ok();
    match &existing {
        Some(existing) if !existing.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Some(existing) if existing.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        _ => {}
    }
    // Opened by hand, so that a new file gets the usual permissions and errors name no scratch file.
    let mut draft =
        tempfile::Builder::new().prefix(".crossdrop-").make_in(folder_of(&target), |path| File::create_new(path))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}
