//! `crossdrop play`: a person plays the computer in the terminal.

mod commands;
mod connect4;
mod console;
mod isola;
mod sitting;
mod study;
mod tree;

use std::path::PathBuf;
use std::time::Duration;

use sitting::Sitting;

use super::output::show;
use super::setup::{Saved, game_and_keys};
use crate::error::Result;
use crate::game::keys::Value;
use crate::game::{Edit, GameKind, NamedMove, ParsedMove, Position};
use crate::protocol::parse;
use crate::search::Limits;

#[derive(clap::Args)]
pub struct Arguments {
    /// isola (the default) or c4, then any keys of 'newgame' or 'c4 new', such as size=5 level=3
    #[arg(value_name = "GAME|KEY=VALUE")]
    words: Vec<String>,
    /// The players that people play, such as c,h or 1,3 or none [default: h in Isola, 1 in Connect Four]
    #[arg(long, value_name = "PLAYERS")]
    humans: Option<String>,
    /// Go on with a saved game or board, of either game
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// How long the computer may think [default: about 100]
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Give a hint before each of your moves
    #[arg(long)]
    hints: bool,
}

/// One game as a person sees it and types it. Seats count from 0.
trait Screen: Default {
    type Game: Position;
    /// The seat of the one person, unless they say otherwise.
    const HUMAN: usize;
    /// How to type a move.
    const HELP: &'static str;

    /// What the marks on the board mean.
    fn key(game: &Self::Game) -> String;
    /// Draws the board, and a person's options if it is their turn.
    fn draw(&self, game: &Self::Game, last: Option<NamedMove>, with_options: bool);
    fn question(&self, game: &Self::Game) -> String;
    /// Reads the answer to [`Self::question`]. `None` if it is only half a move.
    fn answer(&mut self, game: &Self::Game, text: &str) -> Result<Option<ParsedMove>>;
    fn has_half_move(&self) -> bool {
        false
    }
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let (named, keys) = game_and_keys(&arguments.words)?;
    let saved = arguments.resume.as_deref().map(|path| Saved::read(path, named)).transpose()?;
    match saved.as_ref().map(|saved| saved.game).or(named).unwrap_or(GameKind::Isola) {
        GameKind::Isola => play::<isola::Isola>(&keys, saved, arguments),
        GameKind::Connect4 => play::<connect4::Connect4>(&keys, saved, arguments),
    }
}

fn play<S: Screen>(keys: &str, saved: Option<Saved>, arguments: &Arguments) -> Result<bool> {
    let new = parse::new_game(S::Game::KIND, keys)?;
    let movetime = arguments.movetime.map(|time| Duration::from_millis(time.into()));
    let limits = Limits { movetime, ..Limits::default() };
    let mut sitting = Sitting::<S>::new(limits, arguments.hints);
    sitting.game.edit(&Edit::New(new.clone()))?;
    if let Some(saved) = &saved {
        sitting.resume(saved)?;
    }
    sitting.game.level = new.level().or(sitting.game.level);
    if let Some(humans) = &arguments.humans {
        sitting.seat_humans(humans)?;
    }
    sitting.greet();
    if saved.is_none() && !keys.to_ascii_lowercase().contains("first=") {
        let Some(seat) = sitting.ask_who_starts() else { return Ok(true) };
        sitting.game.edit(&Edit::New(new.with("first", seat.map(|seat| Value::Number(seat as u64 + 1)))))?;
    }
    sitting.run();
    show!("Goodbye.");
    Ok(true)
}
