//! The options of `setoption`: their names, ranges and values.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::connect4::book::Book;
use crate::error::{Result, error, in_range, quoted, refuse};
use crate::platform::{MAX_THREADS, MEGABYTE, Memory};
use crate::search::Level;
use crate::text::{files, suggestion};

const DEFAULT_HASH_MB: usize = 256;
pub const MAX_HASH_MB: usize = if usize::BITS < 64 { 2048 } else { 1 << 20 };

pub(super) const HASH: &str = "Hash";
pub(super) const CLEAR_HASH: &str = "Clear Hash";
pub(super) const LEVEL: &str = "Level";
pub(super) const VARIANT: &str = "UCI_Variant";

/// The game that UCI and UGI commands play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Isola,
    Isolation7x7,
    Isolation,
    Cfour,
}

const VARIANTS: [Variant; 4] = [Variant::Isola, Variant::Isolation7x7, Variant::Isolation, Variant::Cfour];
const VARIANT_NAMES: [&str; 4] = ["isola", "isolation7x7", "isolation", "cfour"];

/// An option's type, as UCI lists it.
pub enum Kind {
    Spin {
        default: usize,
        min: usize,
        max: usize,
    },
    Check {
        default: bool,
    },
    /// The first choice is the default.
    Combo(&'static [&'static str]),
    Text,
    Button,
}

pub const OPTIONS: [(&str, Kind); 13] = [
    (HASH, Kind::Spin { default: DEFAULT_HASH_MB, min: 1, max: MAX_HASH_MB }),
    (CLEAR_HASH, Kind::Button),
    ("Threads", Kind::Spin { default: 1, min: 1, max: MAX_THREADS }),
    (LEVEL, Kind::Spin { default: 10, min: 1, max: 10 }),
    ("OwnBook", Kind::Check { default: true }),
    ("BookFile", Kind::Text),
    ("Network", Kind::Check { default: true }),
    ("MultiPV", Kind::Spin { default: 1, min: 1, max: 500 }),
    ("Move Overhead", Kind::Spin { default: 10, min: 0, max: 5000 }),
    ("Ponder", Kind::Check { default: false }),
    ("Info", Kind::Check { default: true }),
    ("InfoTime", Kind::Check { default: false }),
    (VARIANT, Kind::Combo(&VARIANT_NAMES)),
];

#[derive(Clone, Debug)]
pub struct Options {
    pub hash_bytes: usize,
    pub threads: usize,
    pub level: Level,
    pub own_book: bool,
    book_file: Option<Arc<Book>>,
    pub network: bool,
    pub multi_pv: usize,
    pub overhead: Duration,
    pub ponder: bool,
    pub info: bool,
    pub info_time: bool,
    pub variant: Variant,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hash_bytes: DEFAULT_HASH_MB * MEGABYTE,
            threads: 1,
            level: Level::BEST,
            own_book: true,
            book_file: None,
            network: true,
            multi_pv: 1,
            overhead: Duration::from_millis(10),
            ponder: false,
            info: true,
            info_time: false,
            variant: Variant::Isola,
        }
    }
}

impl Options {
    pub fn book(&self) -> Option<Arc<Book>> {
        self.own_book.then(|| self.book_file.clone().or_else(Book::embedded))?
    }

    /// Sets an option, whatever the case and spacing of its name, and returns its proper name.
    pub(super) fn set(&mut self, typed: &str, value: Option<&str>, folder: &Path) -> Result<&'static str> {
        let squeezed = |name: &str| name.split_whitespace().collect::<String>().to_ascii_lowercase();
        let Some(&(name, ref kind)) = OPTIONS.iter().find(|(name, _)| squeezed(name) == squeezed(typed)) else {
            refuse!(Unknown, "no option {}{}", quoted(typed), suggestion(typed, OPTIONS.map(|(name, _)| name)));
        };
        let value = value.unwrap_or_default();
        let not = |wanted: &str| error!(Syntax, "{name} takes {wanted}, not {}", quoted(value));
        let choice = |choices: &[&str]| choices.iter().position(|choice| choice.eq_ignore_ascii_case(value));
        let number = match *kind {
            Kind::Spin { .. } if name == LEVEL && value.eq_ignore_ascii_case("random") => 0,
            Kind::Spin { min, max, .. } if !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit()) => {
                in_range(name, value.parse().unwrap_or(u64::MAX), min..=max)?
            }
            Kind::Spin { min, max, .. } => return Err(not(&format!("a number from {min} to {max}"))),
            Kind::Check { .. } => choice(&["false", "true", "off", "on"]).ok_or_else(|| not("true or false"))? % 2,
            Kind::Combo(choices) => choice(choices).ok_or_else(|| not(&choices.join(", ")))?,
            Kind::Text | Kind::Button => 0,
        };
        match name {
            HASH => self.hash_bytes = Memory::new(number * MEGABYTE).map(|_| number * MEGABYTE)?,
            "Threads" => self.threads = number,
            LEVEL => self.level = if number == 0 { Level::Random } else { Level::Graded(number) },
            "OwnBook" => self.own_book = number == 1,
            "BookFile" if ["", "<empty>"].contains(&value) => self.book_file = None,
            "BookFile" => self.book_file = Some(Arc::new(Book::open(folder, Path::new(files::unquoted(value)))?)),
            "Network" => self.network = number == 1,
            "MultiPV" => self.multi_pv = number,
            "Move Overhead" => self.overhead = Duration::from_millis(number as u64),
            "Ponder" => self.ponder = number == 1,
            "Info" => self.info = number == 1,
            "InfoTime" => self.info_time = number == 1,
            VARIANT => self.variant = VARIANTS[number],
            _ => {}
        }
        Ok(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_listed_defaults_are_the_real_ones() {
        let mut options = Options::default();
        for (name, kind) in OPTIONS {
            let default = match kind {
                Kind::Spin { default, .. } => default.to_string(),
                Kind::Check { default } => default.to_string(),
                Kind::Combo(choices) => choices[0].to_owned(),
                Kind::Text | Kind::Button => String::new(),
            };
            options.set(name, Some(&default), files::here()).unwrap();
        }
        assert_eq!(format!("{options:?}"), format!("{:?}", Options::default()));
    }
}
