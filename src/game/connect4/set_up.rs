//! From the keys of `c4 new` to a Connect Four game, and back.

use crate::connect4::{Board, Game, Grid, Rules, fen, file};
use crate::error::Result;
use crate::game::keys::{NewGame, Value};
use crate::game::kind::GameKind;
use crate::game::request::{Edit, Opening};
use crate::platform::SeededRng;

pub fn started(new: &NewGame, seed: u64) -> Result<(Game, SeededRng)> {
    let ([width, height, _], number) = (new.size(), |key| new.number(key).unwrap_or_default());
    let (grid, rules) = (Grid::empty(width, height)?, Rules::new(number("players"), number("connect"), &new.teams())?);
    let (first, mut rng) = (new.number("first").map(|first| rules.player(first)).transpose()?, SeededRng::new(seed));
    let first = first.unwrap_or_else(|| 1 + rng.below(rules.players.into()) as u8);
    Ok((Game::new(Board::new(grid, rules, first), first, Vec::new()), rng))
}

pub fn keys(game: &Game) -> NewGame {
    let (grid, rules) = (game.board().grid(), game.board().rules());
    NewGame::standard(GameKind::Connect4)
        .with("size", Value::size([grid.width() as u64, grid.height() as u64]))
        .with("players", Value::Number(rules.players.into()))
        .with("connect", Value::Number(rules.connect as u64))
        .with("teams", Value::Teams(rules.teams()))
        .with("first", Value::Number(game.first().into()))
}

/// A new game if that gives the same, else a FEN, else the whole file.
pub fn as_edit(game: &Game) -> Edit {
    let (new, file, fen) = (keys(game), file::write(game), fen::write(game).ok());
    let is_same = |other: &Game| file::write(other) == file && fen::write(other).ok() == fen;
    match fen.clone() {
        _ if started(&new, 0).is_ok_and(|(start, _)| is_same(&start)) => Edit::New(new),
        Some(fen) if fen::read(&fen).is_ok_and(|read| is_same(&read)) => Edit::Position(Opening::Fen(fen), Vec::new()),
        _ => Edit::Board(file.clone(), Box::default()),
    }
}
