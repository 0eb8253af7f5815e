//! UCI and UGI: the same engine requests, in the words that GUIs and match runners expect.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::command::{Dialect, GuiCommand, GuiQuery};
use super::options;
use super::render::{Out, Printer, say};
use crate::error::{Error, Result, refuse};
use crate::game::reply::Info;
use crate::game::{Action, Event, GameKind, Games, NamedMove, Purpose, Reply, Request, Score, SearchRequest, Status};
use crate::search::Signal;

#[derive(Default)]
pub struct Gui {
    /// After a refused `position`, the board is not the one that the client means.
    position_refused: bool,
    /// The move that the last search chose, and the play expected after it.
    expected: Vec<NamedMove>,
}

impl Gui {
    /// The last line of a `go`. It waits until the worker has ended, or an `isready` sent in answer
    /// to it could overtake the commands before it.
    pub fn say_best_move(&mut self, out: Out, with_ponder: bool) {
        match std::mem::take(&mut self.expected)[..] {
            [] => say!(out, "bestmove (none)"),
            [best, reply, ..] if with_ponder => say!(out, "bestmove {} ponder {}", best.uci(), reply.uci()),
            [best, ..] => say!(out, "bestmove {}", best.uci()),
        }
    }

    /// The board has been set in some other way, so a refused `position` no longer matters.
    pub fn trust_position(&mut self) {
        self.position_refused = false;
    }

    pub fn run(&mut self, games: &mut Games, command: &GuiCommand, signal: &Signal, printer: Printer) -> Result<()> {
        match command {
            GuiCommand::Handshake => say_options(printer.out, printer.dialect),
            GuiCommand::NewGame => {
                games.answer(&Request::StartVariant, signal, &|_| ())?;
                self.trust_position();
            }
            GuiCommand::Position(parsed) => {
                self.position_refused = true;
                let (opening, moves) = parsed.as_ref().map_err(Error::clone)?;
                games.answer(&Request::VariantPosition(opening.clone(), moves.clone()), signal, &|_| ())?;
                self.trust_position();
            }
            GuiCommand::Go { request, ignored } => {
                ignored.iter().for_each(|cause| printer.error(cause));
                let found = self.search(games, request, signal, printer).inspect_err(|cause| printer.error(cause));
                request.limits.wait_for_release(signal);
                self.expected = found.unwrap_or_default();
            }
            GuiCommand::Query(query) => say!(printer.out, "response {}", response(games, *query)),
            GuiCommand::PonderHit | GuiCommand::Nothing => {}
        }
        Ok(())
    }

    /// The expected moves, of which a finished game has none. Clients need a score with every `bestmove`.
    fn search(
        &self,
        games: &mut Games,
        request: &SearchRequest,
        signal: &Signal,
        printer: Printer,
    ) -> Result<Vec<NamedMove>> {
        if self.position_refused {
            refuse!(State, "the last position was refused, so there is nothing to search");
        }
        let (game, reported) = (games.variant_game(), AtomicBool::new(false));
        let on_event = |event| {
            reported.store(true, Relaxed);
            printer.event(&event);
        };
        let (score, pv) = match games.game(games.variant_game()).standing().0 {
            Status::Winner(_) => (Score::Mate(0), Vec::new()),
            Status::Draw => (Score::Draw, Vec::new()),
            Status::Turn(_) => {
                if game == GameKind::Connect4 {
                    // A board without a FEN has moves that UCI cannot spell.
                    games.answer(&Request::Game(game, Action::Fen), signal, &on_event)?;
                }
                let search = Request::Game(game, Action::Search(Box::new(request.clone()), Purpose::Choose));
                let Reply::Chosen(chosen) = games.answer(&search, signal, &on_event)? else {
                    unreachable!("a search chooses")
                };
                (Score::Guess(1), chosen.pv)
            }
        };
        if !reported.into_inner() {
            printer.event(&Event::Info(Info::Line {
                depth: 0,
                seldepth: 0,
                multipv: None,
                score,
                nodes: 0,
                pv: pv.clone(),
            }));
        }
        Ok(pv)
    }
}

fn response(games: &Games, query: GuiQuery) -> String {
    match (query, games.game(games.variant_game()).standing()) {
        (GuiQuery::FirstPlayersTurn, (_, seat)) => (seat == 0).to_string(),
        (GuiQuery::GameOver, (standing, _)) => (!matches!(standing, Status::Turn(_))).to_string(),
        (GuiQuery::Result, (Status::Turn(_), _)) => "none".into(),
        (GuiQuery::Result, (Status::Winner(seat), _)) => format!("p{}win", seat + 1),
        (GuiQuery::Result, (Status::Draw, _)) => "draw".into(),
    }
}

fn say_options(out: Out, dialect: Dialect) {
    say!(out, "id name Crossdrop {}\nid author the Crossdrop developers", env!("CARGO_PKG_VERSION"));
    options::listing().for_each(|line| out.line(&line));
    out.line(if dialect == Dialect::Ugi { "ugiok" } else { "uciok" });
}
