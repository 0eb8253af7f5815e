//! Choosing a game on the command line: by its name and keys, or from a file.

use std::path::Path;

use crate::connect4::file::Settings;
use crate::error::{Result, quoted, refuse};
use crate::game::{Game, GameKind, Position};
use crate::protocol::{parse, source};
use crate::text::{decode, files};

/// The game that `words` name, if they name one, and their `key=value` words.
pub fn game_and_keys(words: &[String]) -> Result<(Option<GameKind>, String)> {
    let Some((name, keys)) = words.split_first().filter(|(name, _)| !name.contains('=')) else {
        return Ok((None, words.join(" ")));
    };
    match name.to_ascii_lowercase().as_str() {
        "isola" => Ok((Some(GameKind::Isola), keys.join(" "))),
        "c4" | "connect4" => Ok((Some(GameKind::Connect4), keys.join(" "))),
        _ => refuse!(Unknown, "no game {}: the games are isola and c4", quoted(name)),
    }
}

/// The text of a record or a board.
pub struct Saved {
    pub name: String,
    pub text: String,
    pub game: GameKind,
}

impl Saved {
    /// Without `named`, the text tells the game.
    pub fn new(name: String, text: String, named: Option<GameKind>) -> Result<Self> {
        let game = match (source::detect(&text), named) {
            (Ok(found), Some(named)) if found != named => {
                refuse!(File, "{name} holds a game of {}, not of {}", found.title(), named.title())
            }
            (_, Some(game)) | (Ok(game), None) => game,
            (Err(cause), None) => return Err(cause.within(name)),
        };
        Ok(Self { name, text, game })
    }

    pub fn read(path: &Path, named: Option<GameKind>) -> Result<Self> {
        let bytes = files::read(files::here(), path, files::MAX_BOARD_BYTES)?;
        Self::new(files::name(path), decode(&bytes), named)
    }

    /// The game by itself. `keys` are those of `c4 load`.
    pub fn open<G: Position>(&self, keys: &str) -> Result<Game<G>> {
        if G::KIND == GameKind::Isola && !keys.is_empty() {
            refuse!(Syntax, "{} states its own rules, and takes no keys", self.name);
        }
        let mut game = Game::default();
        self.load_into(&mut game, &parse::load_settings(keys)?)?;
        Ok(game)
    }

    /// Changes nothing if it fails.
    pub fn load_into<G: Position>(&self, game: &mut Game<G>, settings: &Settings) -> Result<()> {
        let loaded = source::source(G::KIND, &self.text, settings).and_then(|source| game.load(&source));
        loaded.map_err(|cause| cause.within(&self.name))
    }
}
