//! What is true between commands: both games, the options and the seed.

mod choose;
mod connect4;
mod isola;
mod options;

use std::path::{Path, PathBuf};

pub use choose::{ParsedMove, SearchRequest};
pub use connect4::{Connect4, NewConnect4, Solution};
pub use isola::{Isola, NewIsola, Opening};
pub use options::{Kind, MAX_HASH_MB, OPTIONS, Options, Variant};

use crate::error::Result;
use crate::platform::SeededRng;
use crate::text::{decode, files};

/// The two games share only the options and the source of seeds.
pub struct Engine {
    pub isola: Isola,
    pub connect4: Connect4,
    pub shared: Shared,
}

pub struct Shared {
    pub options: Options,
    /// Where relative file names start.
    pub folder: PathBuf,
    seeds: SeededRng,
}

impl Shared {
    /// The seed of a new game. One that is given also fixes those of the unseeded games after it.
    /// Nothing is used up until [`Self::commit_seed`], so a refused game changes nothing.
    fn next_seed(&self, given: Option<u64>) -> u64 {
        given.unwrap_or_else(|| self.seeds.clone().seed())
    }

    fn commit_seed(&mut self, seed: u64) {
        self.seeds = SeededRng::new(!seed);
    }

    fn take_seed(&mut self, given: Option<u64>) -> u64 {
        let seed = self.next_seed(given);
        self.commit_seed(seed);
        seed
    }

    /// Reads a board file, and names it in any error.
    fn load<T>(&self, path: &Path, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let bytes = files::read(&self.folder, path, files::MAX_BOARD_BYTES)?;
        read(&decode(&bytes)).map_err(|cause| cause.within(files::name(path)))
    }

    fn save(&self, path: &Path, text: &str) -> Result<()> {
        files::replace(&self.folder, path, text.as_bytes())
    }
}

impl Engine {
    pub fn new(seed: u64) -> Self {
        let mut shared = Shared { options: Options::default(), folder: PathBuf::new(), seeds: SeededRng::new(!seed) };
        Self { isola: Isola::new(shared.take_seed(None)), connect4: Connect4::default(), shared }
    }

    pub fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<()> {
        match self.shared.options.set(name, value, &self.shared.folder)? {
            options::HASH | options::CLEAR_HASH => self.forget(),
            options::LEVEL => (self.isola.level, self.connect4.level) = (None, None),
            options::VARIANT => {
                self.isola.adopt_variant(self.shared.options.variant);
                self.start_variant();
            }
            _ => {}
        }
        Ok(())
    }

    /// Sets up the start of the game that `UCI_Variant` names, and clears what searches remember.
    pub fn start_variant(&mut self) {
        match self.shared.options.variant {
            Variant::Cfour => self.connect4.game = crate::connect4::Game::standard(),
            _ => self.isola.restart_variant(),
        }
        self.forget();
    }

    /// Clears what searches remember.
    pub fn forget(&mut self) {
        self.isola.forget();
        self.connect4.forget();
    }
}
