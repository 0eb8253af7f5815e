//! The files in a folder or a zip archive. Nothing is ever unpacked to the disk.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use zip::ZipArchive;

use crate::error::quoted;

const MAX_ENTRIES: usize = 500_000;
const MAX_PATH_BYTES: usize = 1000;

trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

pub struct Entry {
    /// Its folders and its name. There is at least one.
    pub path: Vec<String>,
    content: Content,
}

enum Content {
    Folder,
    Disk(PathBuf),
    Zipped(Rc<RefCell<ZipArchive<Box<dyn Seekable>>>>, usize),
    /// Why it is not read.
    Refused(String),
}

const LINK: &str = "it is a link or a device, not a file";

/// What systems and editors leave behind.
fn is_litter(name: &str) -> bool {
    (name.starts_with('.') && name != "..") || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

fn within_limit(entries: impl Iterator<Item = Entry>) -> io::Result<Vec<Entry>> {
    let entries: Vec<Entry> = entries.take(MAX_ENTRIES + 1).collect();
    if entries.len() > MAX_ENTRIES {
        return Err(io::Error::other(format!("it holds more than {MAX_ENTRIES} files")));
    }
    Ok(entries)
}

/// All that is in a folder but `skipped`. Links are not followed, as one could lead to another student's work.
pub fn in_folder(root: &Path, skipped: &Path) -> io::Result<Vec<Entry>> {
    root.read_dir()?;
    let is_wanted = |found: &walkdir::DirEntry| {
        let is_skipped = found.file_type().is_dir() && same_file::is_same_file(found.path(), skipped).unwrap_or(false);
        found.depth() == 0 || !(is_skipped || is_litter(&found.file_name().to_string_lossy()))
    };
    let entries =
        walkdir::WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_wanted).filter_map(|found| {
            let (path, content) = match &found {
                Ok(found) if found.file_type().is_dir() => (found.path(), Content::Folder),
                Ok(found) if found.file_type().is_file() => (found.path(), Content::Disk(found.path().into())),
                Ok(found) => (found.path(), Content::Refused(LINK.into())),
                Err(cause) => (cause.path()?, Content::Refused(cause.to_string())),
            };
            let path: Vec<String> =
                path.strip_prefix(root).ok()?.iter().map(|name| name.to_string_lossy().into()).collect();
            (!path.is_empty()).then_some(Entry { path, content })
        });
    within_limit(entries)
}

impl Entry {
    pub fn on_disk(path: &Path) -> Self {
        Self {
            path: vec![path.file_name().unwrap_or_default().to_string_lossy().into()],
            content: Content::Disk(path.into()),
        }
    }

    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder)
    }

    pub fn is_zip(&self) -> bool {
        !self.is_folder() && self.name().to_lowercase().ends_with(".zip")
    }

    pub fn refusal(&self) -> Option<&str> {
        if let Content::Refused(why) = &self.content { Some(why) } else { None }
    }

    /// Reads at most `max_bytes`, and charges them to `budget`. What an archive claims of its sizes is not trusted.
    pub fn read(&self, max_bytes: u64, budget: &mut u64) -> io::Result<Vec<u8>> {
        let (mut bytes, most) = (Vec::new(), max_bytes.min(*budget));
        let read = match &self.content {
            Content::Folder => Ok(0),
            Content::Disk(path) => File::open(path)?.take(most + 1).read_to_end(&mut bytes),
            Content::Zipped(archive, index) => {
                archive.borrow_mut().by_index(*index)?.take(most + 1).read_to_end(&mut bytes)
            }
            Content::Refused(why) => Err(io::Error::other(why.as_str())),
        };
        *budget = budget.saturating_sub(bytes.len() as u64);
        match read? as u64 {
            length if length > max_bytes => Err(io::Error::other(format!("it is larger than {} MB", max_bytes >> 20))),
            length if length > most => Err(io::Error::other("the submission as a whole is too large")),
            _ => Ok(bytes),
        }
    }

    /// The entries of this archive, by their paths inside it.
    pub fn unzip(&self, max_bytes: u64, budget: &mut u64) -> io::Result<Vec<Self>> {
        let bytes: Box<dyn Seekable> = match &self.content {
            Content::Disk(path) => Box::new(BufReader::new(File::open(path)?)),
            _ => Box::new(Cursor::new(self.read(max_bytes, budget)?)),
        };
        let archive = Rc::new(RefCell::new(ZipArchive::new(bytes)?));
        let count = archive.borrow().len();
        let entries = (0..count).filter_map(|index| {
            let mut open = archive.borrow_mut();
            let name = open.name_for_index(index)?.map_or_else(|_| format!("entry {index}"), String::from);
            let path: Vec<String> =
                name.split(['/', '\\']).filter(|name| !["", "."].contains(name)).map(String::from).collect();
            if path.is_empty() || path.iter().any(|name| is_litter(name)) {
                return None;
            }
            if name.len() > MAX_PATH_BYTES {
                let content = Content::Refused("its name is too long".into());
                return Some(Self { path: vec![quoted(&name)], content });
            }
            if path.iter().any(|name| name == "..") {
                return Some(Self {
                    path: vec![name],
                    content: Content::Refused("its name leads out of the archive".into()),
                });
            }
            let content = match open.by_index_raw(index) {
                Ok(file) if file.is_dir() => Content::Folder,
                Ok(file) if file.is_symlink() => Content::Refused(LINK.into()),
                Ok(_) => Content::Zipped(archive.clone(), index),
                Err(cause) => Content::Refused(cause.to_string()),
            };
            Some(Self { path, content })
        });
        within_limit(entries)
    }
}
