//! What a text holds: a record, a list of moves or a board, and of which game. Every front end reads through here.

use super::record;
use crate::connect4::file::Settings;
use crate::error::{Result, refuse};
use crate::game::{Edit, GameKind, ParsedMove, Position, Source};
use crate::text::decode;
use crate::{connect4, isola};

/// What a text holds for `game`: edits, or else a board that is still to be read.
pub fn source(game: GameKind, text: &str, settings: &Settings) -> Result<Source> {
    let text = decode(text.as_bytes());
    if let Some((found, edits)) = record::read(&text)? {
        if found != game {
            refuse!(File, "this is a record of {}; read it with {}load", found.title(), found.prefix());
        }
        if *settings != (Settings { base: settings.base, ..Settings::default() }) {
            refuse!(File, "a record states its own rules, and takes no keys");
        }
        return Ok(Source::Record(edits));
    }
    if game == GameKind::Connect4
        && let Some(played) = connect4::file::played(&text, settings)?
    {
        let drops = played.drops.into_iter().map(ParsedMove::Column).collect();
        return Ok(Source::Record(vec![(1, played.start.as_edit()), (1, Edit::Play(drops))]));
    }
    let other = game.either(GameKind::Connect4, GameKind::Isola);
    if likelier(&text) == other && judge(&text, settings) == Ok((other, true)) {
        refuse!(at 1, "this is a position of {}; read it with {}load", other.title(), other.prefix());
    }
    Ok(Source::Board(text, Box::new(settings.clone())))
}

/// Which game a text is of. If neither reads it, the error is that of the likelier.
pub fn detect(text: &str) -> Result<GameKind> {
    let text = decode(text.as_bytes());
    match record::read(&text)? {
        Some((game, _)) => Ok(game),
        None => judge(&text, &Settings { base: Some(1), ..Settings::default() }).map(|(game, _)| game),
    }
}

/// Isola also takes 1 and 2 for its pieces, so only its own names and facts speak for it.
fn likelier(text: &str) -> GameKind {
    let has_name = text.split(|c: char| !c.is_alphanumeric()).any(|word| ["c", "h", "C", "H"].contains(&word));
    if has_name || text.contains("size(") { GameKind::Isola } else { GameKind::Connect4 }
}

/// The game of a text that is no record, and whether it cannot be the other.
fn judge(text: &str, settings: &Settings) -> Result<(GameKind, bool)> {
    // A picture with blank squares may be a course's, whose rules the caller has yet to name.
    let (standard, course) = (isola::Game::standard(), [("cross", "trail".into()), ("start", "free".into())]);
    let as_isola = isola::file::read(&standard, text).or_else(|cause| {
        if text.contains("|   |") { isola::file::read_with(&standard, text, &course) } else { Err(cause) }
    });
    let likelier = likelier(text);
    Ok(match (as_isola, connect4::file::read(text, settings)) {
        (Err(isola), Err(connect4)) => return Err(likelier.either(isola, connect4)),
        (Ok(_), Err(_)) => (GameKind::Isola, true),
        // With a free start, an Isola board may have one piece or none.
        (Err(_), Ok(game)) => (GameKind::Connect4, game.board().grid().pieces().count() > 1),
        (Ok(_), Ok(_)) if likelier == GameKind::Isola => (likelier, false),
        // Only Connect Four takes off a frame, or makes a board of a list.
        (Ok(isola), Ok(game)) if isola.size() != game.size() => (likelier, true),
        (Ok(_), Ok(game)) => {
            let (board, grid) = (game.board(), game.board().grid());
            let is_stacked = grid.pieces().count() + board.fillable() == grid.width() * grid.height();
            (if is_stacked || text.contains("[P") { GameKind::Connect4 } else { GameKind::Isola }, false)
        }
    })
}
