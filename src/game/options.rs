//! The options that shape searches.

use std::sync::Arc;
use std::time::Duration;

use crate::connect4::book::Book;
use crate::error::Result;
use crate::platform::{MEGABYTE, Memory};
use crate::search::Level;

pub const DEFAULT_HASH_MB: usize = 256;
pub const MAX_HASH_MB: usize = if usize::BITS < 64 { 2048 } else { 1 << 20 };
pub const MAX_LINES: usize = 500;

/// The game that UCI and UGI commands play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Variant {
    Isola,
    Isolation7x7,
    Isolation,
    Cfour,
    Joust,
    Snailtrail,
}

/// An option with its new value. Numbers must be within the option's range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    HashMegabytes(usize),
    ClearHash,
    Threads(usize),
    Level(Level),
    OwnBook(bool),
    /// In place of the built-in book.
    Book(Option<Arc<Book>>),
    Network(bool),
    Lines(usize),
    Overhead(Duration),
    Variant(Variant),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub hash_bytes: usize,
    pub threads: usize,
    pub level: Level,
    pub own_book: bool,
    book: Option<Arc<Book>>,
    pub network: bool,
    pub lines: usize,
    pub overhead: Duration,
    pub variant: Variant,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hash_bytes: DEFAULT_HASH_MB * MEGABYTE,
            threads: 1,
            level: Level::BEST,
            own_book: true,
            book: None,
            network: true,
            lines: 1,
            overhead: Duration::from_millis(10),
            variant: Variant::Isola,
        }
    }
}

impl Options {
    pub fn book(&self) -> Option<Arc<Book>> {
        self.own_book.then(|| self.book.clone().or_else(Book::embedded))?
    }

    pub fn set(&mut self, setting: &Setting) -> Result<()> {
        match *setting {
            Setting::HashMegabytes(megabytes) => {
                Memory::check(megabytes * MEGABYTE)?;
                self.hash_bytes = megabytes * MEGABYTE;
            }
            Setting::ClearHash => {}
            Setting::Threads(threads) => self.threads = threads,
            Setting::Level(level) => self.level = level,
            Setting::OwnBook(wanted) => self.own_book = wanted,
            Setting::Book(ref book) => self.book = book.clone(),
            Setting::Network(wanted) => self.network = wanted,
            Setting::Lines(lines) => self.lines = lines,
            Setting::Overhead(time) => self.overhead = time,
            Setting::Variant(variant) => self.variant = variant,
        }
        Ok(())
    }
}
