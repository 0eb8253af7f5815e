//! From the keys of `newgame` to an Isola game, and back.

use crate::board::Shape;
use crate::error::Result;
use crate::game::keys::{NewGame, Value};
use crate::game::kind::GameKind;
use crate::isola::{Game, Player, Style};
use crate::platform::SeededRng;

/// `current` lends its tables of steps, if they fit.
pub fn started(current: &Game, new: &NewGame, seed: u64) -> Result<Game> {
    let ([width, height, depth], players) = (new.size(), new.number("players").unwrap_or_default());
    // The toss has a generator of its own, so that `history` replays a game whose first player it names.
    let toss = || 1 + SeededRng::new(seed.rotate_left(32) ^ 1).below(players.clamp(1, 8) as usize) as u64;
    let first = Player(new.number("first").unwrap_or_else(toss) as u8 - 1);
    current.restarted_as(
        Style::default(),
        Shape::new(width, height, depth)?,
        players,
        first,
        new.word("homes") == "fixed",
    )
}

pub fn keys(game: &Game) -> NewGame {
    let Shape { width, height, depth } = game.shape();
    NewGame::standard(GameKind::Isola)
        .with("first", Value::Player(game.position().mover))
        .with("size", Value::size([width, height, depth].map(|side| side as u64)))
        .with("players", Value::Number(game.rules().players as u64))
        .with("homes", Value::Word(if game.has_fixed_homes() { "fixed" } else { "crossable" }))
}
