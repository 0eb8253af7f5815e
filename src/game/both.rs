//! Both games side by side, as the protocol has them: they share the options, the memory and the source of seeds.

use super::answer::AnyGame;
use super::context::Call;
use super::game::{Game, seed_after};
use super::history::History;
use super::isola::variant_start;
use super::kind::GameKind;
use super::options::{Options, Setting, Variant};
use super::reply::{Event, Reply};
use super::request::{Action, Edit, Opening, Request};
use super::rules::Position;
use crate::error::Result;
use crate::platform::SeededRng;
use crate::search::Signal;
use crate::{connect4, isola};

pub struct Games {
    isola: Game<isola::Game>,
    connect4: Game<connect4::Game>,
    options: Options,
    /// What `startpos` means to a GUI in Isola: the variant's start, or that of the last new game.
    isola_start: isola::Game,
}

/// Asks one game, which gets the memory that the other does not keep for its own play.
fn ask<P: Position, Q: Position>(
    game: &mut Game<P>,
    other: &mut Game<Q>,
    action: &Action,
    call: Call,
) -> Result<Reply> {
    let reply = if action.limits().is_some() {
        other.analysis_tables = Default::default();
        let mut options = call.options.clone();
        options.hash_bytes -= other.play_tables.bytes();
        game.answer(action, Call { options: &options, ..call })
    } else {
        game.answer(action, call)
    };
    other.next_seed = game.next_seed;
    reply
}

impl Games {
    pub fn new(seed: u64) -> Self {
        let (seed, isola_start) = (seed_after(seed), isola::Game::standard());
        let (rng, next_seed) = (Some(SeededRng::new(seed)), seed_after(seed));
        Self {
            isola: Game { seed: Some(seed), rng, next_seed, ..Game::starting_at(isola_start.clone()) },
            connect4: Game { next_seed, ..Game::default() },
            options: Options::default(),
            isola_start,
        }
    }

    /// A request that fails changes nothing. Time limits count from when `signal`'s clock was started.
    pub fn answer(&mut self, request: &Request, signal: &Signal, on_event: &(dyn Fn(Event) + Sync)) -> Result<Reply> {
        let call = Call { options: &self.options, signal, on_event };
        match request {
            Request::Set(setting) => self.set(setting)?,
            Request::StartVariant => {
                self.answer(&Request::VariantPosition(Opening::Start, Vec::new()), signal, on_event)?;
                self.forget();
            }
            Request::VariantPosition(Opening::Start, moves) => match self.variant_game() {
                GameKind::Isola => self.isola.history = History::after(self.isola_start.clone(), moves)?,
                GameKind::Connect4 => self.connect4.history = History::after(connect4::Game::standard(), moves)?,
            },
            Request::VariantPosition(opening, moves) => {
                let position = Action::Edit(Edit::Position(opening.clone(), moves.clone()));
                self.answer(&Request::Game(self.variant_game(), position), signal, on_event)?;
            }
            Request::Game(GameKind::Isola, action) => {
                let reply = ask(&mut self.isola, &mut self.connect4, action, call)?;
                if let Action::Edit(Edit::New(_)) = action {
                    let start = self.isola.position();
                    self.set_isola_start(start.opened(&Opening::Start, &[]).unwrap_or_else(|_| start.clone()));
                }
                return Ok(reply);
            }
            Request::Game(GameKind::Connect4, action) => return ask(&mut self.connect4, &mut self.isola, action, call),
        }
        Ok(Reply::Done {})
    }

    pub fn game(&self, kind: GameKind) -> &dyn AnyGame {
        kind.either::<&dyn AnyGame>(&self.isola, &self.connect4)
    }

    pub fn record_edits(&self, kind: GameKind) -> Vec<Edit> {
        self.game(kind).record_edits(&self.options)
    }

    pub fn variant_game(&self) -> GameKind {
        if self.options.variant == Variant::Cfour { GameKind::Connect4 } else { GameKind::Isola }
    }

    /// Clears what searches remember.
    pub fn forget(&mut self) {
        self.isola.forget();
        self.connect4.forget();
    }

    fn set(&mut self, setting: &Setting) -> Result<()> {
        self.options.set(setting)?;
        match *setting {
            Setting::HashMegabytes(_) | Setting::ClearHash => self.forget(),
            Setting::Level(_) => (self.isola.level, self.connect4.level) = (None, None),
            Setting::Variant(variant) => {
                self.set_isola_start(variant_start(variant)?.unwrap_or_else(|| self.isola_start.clone()));
                self.answer(&Request::StartVariant, &Signal::default(), &|_| ())?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Fairy-Stockfish's variants imply their fixed homes.
    fn set_isola_start(&mut self, start: isola::Game) {
        let implies_homes = matches!(self.options.variant, Variant::Isolation7x7 | Variant::Isolation);
        self.isola.implied_homes = if implies_homes { start.points(start.rules().fixed()) } else { Vec::new() };
        self.isola_start = start;
    }
}
