//! Choosing a game on the command line: by its name and keys, or from a file.

use std::path::Path;

use crate::connect4::file::Settings;
use crate::connect4::parse_drops;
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

/// The text of a record, a list of moves or a board.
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

    /// What an argument stands for: stdin for `-`, the file of that name, or else the game that it spells.
    pub fn argument(argument: &Path, named: Option<GameKind>) -> Result<Self> {
        let typed = argument.to_str().filter(|&text| text != "-" && !argument.exists());
        let name = if argument == "-" { "stdin".into() } else { files::name(argument) };
        // A move string may need its keys, and any other word is a missing file.
        let is_game = |text: &&str| {
            source::detect(text).is_ok()
                || parse_drops(text).is_ok_and(|_| named.is_some() || !text.contains(char::is_alphabetic))
        };
        match typed.filter(is_game) {
            Some(text) => Self::new(name, text.into(), named),
            None => Self::new(name, decode(&files::read_argument(argument, files::MAX_BOARD_BYTES)?), named),
        }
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
        // Whoever asks for a game means a list of drops as one.
        let settings = Settings { base: settings.base.or(Some(1)), ..settings.clone() };
        let loaded = source::source(G::KIND, &self.text, &settings).and_then(|source| game.load(&source));
        loaded.map_err(|cause| cause.within(&self.name))
    }
}
