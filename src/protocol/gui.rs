//! UCI and UGI: the same engine requests, in the words that GUIs and match runners expect.

use std::cell::Cell;

use super::command::{Dialect, GuiCommand, GuiQuery};
use super::info::Info;
use super::isola::say_line;
use super::{Out, say};
use crate::connect4::{self, fen::drop_names};
use crate::engine::{Engine, Kind, OPTIONS, Opening, ParsedMove, SearchRequest, Variant};
use crate::error::{Error, Result, refuse};
use crate::isola::{self, fen::turn_names};
use crate::search::{Job, Report, ScoredLine, Verdict};

#[derive(Default)]
pub struct Gui {
    /// After a refused `position`, the board is not the one that the client means.
    position_refused: bool,
    /// The move that the last search chose, and perhaps the reply to ponder on.
    expected: Vec<String>,
}

/// How the variant's game stands. Seats count from 0.
enum Standing {
    ToMove,
    WonBy(usize),
    Drawn,
}

fn is_cfour(engine: &Engine) -> bool {
    engine.shared.options.variant == Variant::Cfour
}

/// The standing, and the seat whose turn it is or would be.
fn standing(engine: &Engine) -> (Standing, usize) {
    if is_cfour(engine) {
        let board = engine.connect4.game.board();
        let standing = match board.status() {
            connect4::Status::Turn(_) => Standing::ToMove,
            connect4::Status::Winner(player) => Standing::WonBy(usize::from(player - 1)),
            connect4::Status::Draw => Standing::Drawn,
        };
        return (standing, usize::from(board.turn() - 1));
    }
    let standing = match engine.isola.game.status() {
        isola::Status::Turn(_) => Standing::ToMove,
        isola::Status::Winner(player) => Standing::WonBy(player.index()),
    };
    (standing, engine.isola.game.position().mover.index())
}

pub fn say_error(out: Out, cause: &Error) {
    say!(out, "info string error {} {cause}", cause.code());
}

impl Gui {
    /// The last line of a `go`. It waits until the worker has ended, or an `isready` sent in answer
    /// to it could overtake the commands before it.
    pub fn say_best_move(&mut self, out: Out) {
        match &std::mem::take(&mut self.expected)[..] {
            [] => say!(out, "bestmove (none)"),
            [best] => say!(out, "bestmove {best}"),
            [best, reply, ..] => say!(out, "bestmove {best} ponder {reply}"),
        }
    }

    /// The board has been set in some other way, so a refused `position` no longer matters.
    pub fn trust_position(&mut self) {
        self.position_refused = false;
    }

    pub fn run(
        &mut self,
        engine: &mut Engine,
        command: &GuiCommand,
        dialect: Dialect,
        job: &Job,
        out: Out,
        info: Info,
    ) -> Result<()> {
        match command {
            GuiCommand::Handshake => say_options(out, dialect),
            GuiCommand::NewGame => {
                engine.start_variant();
                self.trust_position();
            }
            GuiCommand::Position(parsed) => {
                let result = parsed
                    .as_ref()
                    .map_err(Error::clone)
                    .and_then(|(opening, moves)| set_position(engine, opening, moves));
                self.position_refused = result.is_err();
                result?;
            }
            GuiCommand::Go { request, ignored } => {
                ignored.iter().for_each(|cause| say_error(out, cause));
                let found = self.search(engine, request, job, info);
                found.as_ref().err().into_iter().for_each(|cause| say_error(out, cause));
                request.limits.wait_for_release(job.signal());
                self.expected = found.unwrap_or_default();
                self.expected.truncate(if dialect == Dialect::Uci && engine.shared.options.ponder { 2 } else { 1 });
            }
            GuiCommand::Query(query) => say!(out, "response {}", response(engine, *query)),
            GuiCommand::PonderHit | GuiCommand::Nothing => {}
        }
        Ok(())
    }

    /// The expected moves, of which a finished game has none. Clients need a score with every `bestmove`.
    fn search(&self, engine: &mut Engine, request: &SearchRequest, job: &Job, info: Info) -> Result<Vec<String>> {
        if self.position_refused {
            refuse!(State, "the last position was refused, so there is nothing to search");
        }
        let reported = Cell::new(false);
        let (verdict, moves) = match standing(engine).0 {
            Standing::WonBy(_) => (Verdict::Mate(0), Vec::new()),
            Standing::Drawn => (Verdict::Draw, Vec::new()),
            Standing::ToMove if is_cfour(engine) => {
                connect4::fen::check(engine.connect4.game.board())?;
                let line = engine.connect4.choose(&engine.shared, request, false, job, &|board, report| {
                    reported.set(true);
                    info.line(&report, &drop_names(board, &report.line.moves));
                })?;
                (line.verdict, drop_names(engine.connect4.game.board(), &line.moves))
            }
            Standing::ToMove => {
                let line = engine.isola.choose(&engine.shared, request, false, job, &|game, report| {
                    reported.set(true);
                    say_line(info, game, &report);
                })?;
                (line.verdict, turn_names(engine.isola.game.rules(), *engine.isola.game.position(), &line.moves))
            }
        };
        if !reported.get() {
            info.line(
                &Report {
                    depth: 0,
                    seldepth: 0,
                    rank: 1,
                    nodes: 0,
                    line: ScoredLine::<()> { verdict, moves: Vec::new() },
                },
                &moves,
            );
        }
        Ok(moves)
    }
}

fn set_position(engine: &mut Engine, opening: &Opening, moves: &[ParsedMove]) -> Result<()> {
    if is_cfour(engine) {
        engine.connect4.set_position(opening, moves)
    } else {
        engine.isola.set_position(&engine.shared, opening, moves, true)
    }
}

fn response(engine: &Engine, query: GuiQuery) -> String {
    match (query, standing(engine)) {
        (GuiQuery::FirstPlayersTurn, (_, seat)) => (seat == 0).to_string(),
        (GuiQuery::GameOver, (standing, _)) => (!matches!(standing, Standing::ToMove)).to_string(),
        (GuiQuery::Result, (Standing::ToMove, _)) => "none".into(),
        (GuiQuery::Result, (Standing::WonBy(seat), _)) => format!("p{}win", seat + 1),
        (GuiQuery::Result, (Standing::Drawn, _)) => "draw".into(),
    }
}

fn say_options(out: Out, dialect: Dialect) {
    say!(out, "id name Crossdrop {}\nid author the Crossdrop developers", env!("CARGO_PKG_VERSION"));
    for (name, kind) in OPTIONS {
        let kind = match kind {
            Kind::Spin { default, min, max } => format!("spin default {default} min {min} max {max}"),
            Kind::Check { default } => format!("check default {default}"),
            Kind::Combo(choices) => format!("combo default {} var {}", choices[0], choices.join(" var ")),
            Kind::Text => "string default <empty>".into(),
            Kind::Button => "button".into(),
        };
        say!(out, "option name {name} type {kind}");
    }
    say!(out, "{}", if dialect == Dialect::Ugi { "ugiok" } else { "uciok" });
}
