//! Replies to Isola's commands.

use std::fmt::Write;

use super::command::IsolaCommand;
use super::info::Info;
use super::{Out, perft, say};
use crate::engine::{Engine, Isola};
use crate::error::{Result, refuse};
use crate::isola::{self, Game, Outcome, Player, Squares, Status, Turn, fen, picture};
use crate::search::{Job, Report};

pub fn run(engine: &mut Engine, command: &IsolaCommand, job: &Job, out: Out, info: Info) -> Result<()> {
    let Engine { isola, shared, .. } = engine;
    match command {
        IsolaCommand::NewGame(request) => {
            isola.new_game(shared, request)?;
            let game = &isola.game;
            say!(
                out,
                "game isola size {} players {} first {} seed {}",
                game.shape(),
                game.rules().players,
                game.position().mover,
                isola.seed
            );
        }
        IsolaCommand::Move(typed) => {
            let put_out = isola.play(*typed)?;
            say_status(out, &put_out, &isola.game);
        }
        IsolaCommand::Search { request, plays } => {
            let turn =
                isola.choose(shared, request, !plays, job, &|game, report| say_line(info, game, &report))?.moves[0];
            say!(out, "bestmove {}", turn_text(&isola.game, turn));
            if *plays {
                say_status(out, &isola.game.play(turn), &isola.game);
            }
        }
        IsolaCommand::Solve(limits) => match isola.solve(shared, limits, job)? {
            Outcome::Win(turn) => say!(out, "result win\nbestmove {}", turn_text(&isola.game, turn)),
            Outcome::Loss => say!(out, "result loss"),
            Outcome::Unknown => say!(out, "result unknown"),
        },
        IsolaCommand::Options { around, nth } => {
            say_squares(out, &isola.game, keep_nth(isola.game.options(*around)?, *nth)?)
        }
        IsolaCommand::Crosses(step) => {
            say_squares(out, &isola.game, isola.game.crosses_after(isola.game.legal_step(*step)?))
        }
        IsolaCommand::Moves => {
            isola
                .game
                .rules()
                .turns(isola.game.position())
                .for_each(|turn| say!(out, "move {}", turn_text(&isola.game, turn)));
        }
        IsolaCommand::Perft(depth) => {
            perft::run(out, *depth, |depth| isola::perft(&isola.game, depth, job.unlimited()))?
        }
        IsolaCommand::Status => say_status(out, &[], &isola.game),
        IsolaCommand::Undo(turns) => isola.game.undo(*turns).map(|()| say_status(out, &[], &isola.game))?,
        IsolaCommand::History => say_history(out, isola),
        IsolaCommand::Show => picture::draw(&isola.game, |square| isola.game.cell(square).symbol().into())
            .iter()
            .for_each(|line| say!(out, "{line}")),
        IsolaCommand::Position(opening, moves) => {
            isola.set_position(shared, opening, moves, false).map(|()| say_status(out, &[], &isola.game))?
        }
        IsolaCommand::Fen => say!(out, "fen {}", isola.fen(shared, &isola.game)),
        IsolaCommand::Load(path) => isola.load(shared, path).map(|()| say_status(out, &[], &isola.game))?,
        IsolaCommand::Save(format, path) => isola.save(shared, path, *format)?,
    }
    Ok(())
}

pub fn say_line(info: Info, game: &Game, report: &Report<Turn>) {
    info.line(report, &fen::turn_names(game.rules(), *game.position(), &report.line.moves));
}

fn turn_text(game: &Game, turn: Turn) -> String {
    format!("{} cross {}", game.shape().point(turn.step).joined(' '), game.shape().point(turn.cross).joined(' '))
}

fn say_status(out: Out, put_out: &[Player], game: &Game) {
    put_out.iter().for_each(|player| say!(out, "out {player}"));
    match game.status() {
        Status::Turn(player) => say!(out, "turn {player}"),
        Status::Winner(player) => say!(out, "winner {player}"),
    }
}

fn keep_nth(squares: Squares, nth: Option<u64>) -> Result<Squares> {
    let Some(nth) = nth else { return Ok(squares) };
    match squares.into_iter().zip(1..).find(|&(_, place)| place == nth) {
        Some((square, _)) => Ok(Squares::NONE.with(square)),
        None => refuse!(Illegal, "there is no option {nth}: the list has {}", squares.count()),
    }
}

fn say_squares(out: Out, game: &Game, squares: Squares) {
    let mut line = String::from("squares");
    for square in squares {
        let _ = write!(line, " {}", game.shape().point(square));
    }
    say!(out, "{line}");
}

/// `newgame` if that is how the game could have begun, else `position`; then each turn.
fn say_history(out: Out, isola: &Isola) {
    let (game, beginning) = (&isola.game, isola.game.beginning());
    let (shape, players, first, is_fixed) =
        (game.shape(), game.rules().players, beginning.position().mover, game.has_fixed_homes());
    let start = game.restarted(shape, players as u64, first, is_fixed);
    if start.is_ok_and(|start| fen::write(&start, true) == fen::write(&beginning, true)) {
        let level = isola.level.map(|level| format!(" level={level}")).unwrap_or_default();
        let homes = if is_fixed { " homes=fixed" } else { "" };
        say!(out, "newgame first={first} size={shape} players={players} seed={}{level}{homes}", isola.seed);
    } else {
        say!(out, "position fen {}", fen::write(&beginning, true));
    }
    game.turns().for_each(|(_, turn)| say!(out, "move {}", turn_text(game, turn)));
}
