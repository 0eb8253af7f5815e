//! Files: their names, reading one within a limit, and writing one without losing what it held.

mod envelope;
mod kind;
mod replace;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[cfg(feature = "cli")]
use same_file::Handle;

pub use envelope::Envelope;
pub use kind::Kind;
pub use replace::{Reservation, kind_at, replace};
#[cfg(feature = "cli")]
pub use replace::{begin, check_writable, note_input};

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

/// The pairs of quotes that may stand around a file name, straight or curly.
pub const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('\u{201c}', '\u{201d}'), ('\u{2018}', '\u{2019}')];

pub fn unquoted(name: &str) -> &str {
    QUOTES.into_iter().find_map(|(open, close)| name.strip_prefix(open)?.strip_suffix(close)).unwrap_or(name)
}

/// The path that a name in a command stands for. No shell has seen it, so it may be quoted or start with `~/`.
pub fn typed_path(name: &str) -> PathBuf {
    match unquoted(name) {
        "~" => "~".into(),
        name => shellexpand::tilde(name).as_ref().into(),
    }
}

pub fn cannot(action: &str, path: &Path, cause: &io::Error) -> Error {
    error!(File, "cannot {action} {}: {cause}", name(path))
}

/// Opening a named pipe can block for ever, and so can reading a terminal.
fn refuse_if_blocking(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    if std::os::unix::fs::FileTypeExt::is_fifo(&path.metadata()?.file_type()) {
        return Err(io::Error::other("it is a pipe, not a file"));
    }
    if io::IsTerminal::is_terminal(&File::open(path)?) {
        return Err(io::Error::other("it is a terminal, not a file"));
    }
    Ok(())
}

/// Opens what the command line names: a file, a pipe, or stdin for `-`. The run will not replace it.
#[cfg(feature = "cli")]
pub fn open_argument(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if path == "-" {
        return refuse_if_output(Handle::stdin()).map(|()| Box::new(io::stdin()) as _);
    }
    let file = File::open(path)?;
    refuse_if_output(file.try_clone().and_then(Handle::from_file))?;
    note_input(path);
    Ok(Box::new(file))
}

/// A run whose output is appended to its input would damage that file, and might read on for ever.
#[cfg(feature = "cli")]
pub fn refuse_if_output(input: io::Result<Handle>) -> io::Result<()> {
    let is_file = |input: &Handle| input.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
    match input.ok().filter(is_file) {
        Some(input) if [Handle::stdout(), Handle::stderr()].iter().flatten().any(|output| *output == input) => {
            Err(io::Error::other("it is also this program's output"))
        }
        _ => Ok(()),
    }
}

/// Reads all of [`open_argument`], waiting for as long as that takes.
#[cfg(feature = "cli")]
pub fn read_argument(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    read_within(open_argument(path), path, max_bytes)
}

fn read_within(input: io::Result<impl Read>, path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input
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
    read_within(File::open(folder.join(path)), path, max_bytes)
}
