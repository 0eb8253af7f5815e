//! From the keys of `newgame` to an Isola game, and back.

use std::str::FromStr;

use crate::board::{Shape, Step};
use crate::error::Result;
use crate::game::keys::{NewGame, Value};
use crate::game::kind::GameKind;
use crate::game::options::Variant;
use crate::isola::{Cross, Game, Player, Start, Style, fen};
use crate::platform::SeededRng;

/// `current` lends its tables of steps, if they fit.
pub fn started(current: &Game, new: &NewGame, seed: u64) -> Result<Game> {
    let ([width, height, depth], players) = (new.size(), new.number("players").unwrap_or_default());
    // The toss has a generator of its own, so that `history` replays a game whose first player it names.
    let toss = || 1 + SeededRng::new(seed.rotate_left(32) ^ 1).below(players.clamp(1, 8) as usize) as u64;
    let first = Player(new.number("first").unwrap_or_else(toss) as u8 - 1);
    let style = Style { step: chosen(new, "step"), cross: chosen(new, "cross"), start: chosen(new, "start") };
    current.restarted_as(style, Shape::new(width, height, depth)?, players, first, new.word("homes") == "fixed")
}

fn chosen<T: FromStr + Default>(new: &NewGame, key: &str) -> T {
    new.word(key).parse().unwrap_or_default()
}

pub fn with_style(new: NewGame, Style { step, cross, start }: Style) -> NewGame {
    new.with("step", Value::Word(step.into()))
        .with("cross", Value::Word(cross.into()))
        .with("start", Value::Word(start.into()))
}

/// `None` for a variant of the other game.
pub fn variant_start(variant: Variant) -> Result<Option<Game>> {
    let trail = |step| Style { step, cross: Cross::Trail, start: Start::Homes };
    let (style, [width, height], has_fixed_homes, fen) = match variant {
        Variant::Isola => (Style::default(), [7, 7], false, None),
        Variant::Isolation7x7 => (Style::default(), [7, 7], true, None),
        Variant::Isolation => (Style::default(), [6, 8], true, None),
        Variant::Joust => (trail(Step::Knight), [8, 8], false, Some("8/8/8/4n3/3N4/8/8/8")),
        Variant::Snailtrail => (trail(Step::King), [7, 7], false, Some("6p/7/7/7/7/7/P6")),
        Variant::Cfour => return Ok(None),
    };
    let usual = Game::standard().restarted_as(style, Shape::flat(width, height), 2, Player(0), has_fixed_homes)?;
    Ok(Some(if let Some(text) = fen { fen::read(&usual, text, &[])? } else { usual }))
}

pub fn keys(game: &Game) -> NewGame {
    let Shape { width, height, depth } = game.shape();
    with_style(NewGame::standard(GameKind::Isola), game.rules().style)
        .with("first", Value::Player(game.position().mover))
        .with("size", Value::size([width, height, depth].map(|side| side as u64)))
        .with("players", Value::Number(game.rules().players as u64))
        .with("homes", Value::Word(if game.has_fixed_homes() { "fixed" } else { "crossable" }))
}
