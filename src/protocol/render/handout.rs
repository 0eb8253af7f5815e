//! A query's answer as the Connect Four handout prints it.

use super::text::path_text;
use super::{Out, say};
use crate::connect4::Game;
use crate::error::Result;
use crate::game::{Event, Position, Query, answer_query};
use crate::search::Signal;

pub fn handout_answer(out: Out, game: &Game, query: Query) -> Result<()> {
    // A refused query prints nothing, so the board waits for the answer or its first event.
    let say_board = || say!(out, "game\n{}", game.picture().join("\n"));
    let answer = answer_query(game, query, &Signal::default(), &|event| match event {
        Event::Path { path } => out.line(&path_text(&path)),
        _ => {
            say_board();
            out.line("paths");
        }
    })?;
    if answer.paths.is_none() {
        say_board();
    }
    say!(out, "{}", answer.result == Some(true));
    Ok(())
}
