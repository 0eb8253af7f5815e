//! What a text holds: a record or a board, and of which game.

use super::record;
use crate::connect4::file::Settings;
use crate::error::{Result, refuse};
use crate::game::{GameKind, Source};
use crate::text::decode;
use crate::{connect4, isola};

/// What a file holds for `game`: a record, or else a board that is still to be read.
pub fn source(game: GameKind, text: &str, settings: &Settings) -> Result<Source> {
    let text = decode(text.as_bytes());
    match record::read(&text)? {
        None => Ok(Source::Board(text, Box::new(settings.clone()))),
        Some((found, _)) if found != game => {
            refuse!(File, "this is a record of {}; read it with {}load", found.title(), found.prefix())
        }
        Some(_) if *settings != Settings::default() => {
            refuse!(File, "a record states its own rules, and takes no keys")
        }
        Some((_, edits)) => Ok(Source::Record(edits)),
    }
}

/// Which game a record or a board is of. Isola also takes 1 and 2 for its pieces, so only a `c` or an `h` speaks for it.
pub fn detect(text: &str) -> Result<GameKind> {
    let text = decode(text.as_bytes());
    if let Some((game, _)) = record::read(&text)? {
        return Ok(game);
    }
    let as_isola = isola::file::read(&isola::Game::standard(), &text).map(|_| GameKind::Isola);
    let as_connect4 = connect4::file::read(&text, &Settings::default()).map(|_| GameKind::Connect4);
    let has_piece = |piece| text.split(|c: char| !c.is_alphanumeric()).any(|word| word.eq_ignore_ascii_case(piece));
    let (likely, other) =
        if has_piece("c") || has_piece("h") { (as_isola, as_connect4) } else { (as_connect4, as_isola) };
    likely.or_else(|cause| other.map_err(|_| cause))
}
