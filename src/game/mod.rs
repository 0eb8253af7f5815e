//! Both games, the options and the seed, behind typed requests and replies.
//!
//! A call is synchronous, prints nothing and opens no file. Its caller brings the stop flag, the clock and any text.

mod choose;
mod connect4;
mod game;
mod isola;
mod level;
mod notation;
mod options;
pub mod reply;
mod request;
mod review;
mod state;

pub use choose::Call;
pub use connect4::answer_query;
pub use game::{Game, GameKind, SetUp, Standing};
#[cfg(test)]
pub use notation::{ByPlayer, Large};
pub use notation::{NamedMove, ParsedMove, PlayerName};
pub use options::{DEFAULT_HASH_MB, MAX_HASH_MB, MAX_LINES, Options, Setting, Variant};
pub use reply::{Event, Reply};
pub use request::{
    Action, Connect4Question, Edit, IsolaQuestion, NewGame, Opening, Purpose, Query, Request, SearchRequest, Source,
    Variation,
};
#[cfg(feature = "python")]
pub use state::MAX_PERFT_DEPTH;
pub use state::{GameState, Seeds};

use crate::board::Shape;
use crate::error::Result;
use crate::isola::Player;
use crate::search::Signal;

type IsolaGame = crate::isola::Game;
type Connect4Game = crate::connect4::Game;

/// The two games share only the options and the source of seeds.
pub struct Engine {
    isola: GameState<IsolaGame>,
    connect4: GameState<Connect4Game>,
    options: Options,
    seeds: Seeds,
    /// What `startpos` means to a GUI in Isola: the variant's start, or that of the last new game.
    isola_start: IsolaGame,
}

impl Engine {
    pub fn new(seed: u64) -> Self {
        let (first_seed, isola_start) = (Seeds::after(seed).next(), IsolaGame::standard());
        Self {
            isola: GameState::new(isola_start.clone(), Some(first_seed)),
            connect4: GameState::new(Connect4Game::standard(), None),
            options: Options::default(),
            seeds: Seeds::after(first_seed),
            isola_start,
        }
    }

    /// A request that fails changes nothing. Time limits count from when `signal`'s clock was started.
    pub fn answer(&mut self, request: &Request, signal: &Signal, on_event: &(dyn Fn(Event) + Sync)) -> Result<Reply> {
        let call = Call { options: &self.options, signal, on_event };
        match request {
            Request::Set(setting) => self.set(setting)?,
            Request::StartVariant => self.start_variant(),
            Request::VariantPosition(opening, moves) => {
                return match (self.variant_game(), opening) {
                    (GameKind::Isola, Opening::Start) => self.isola.set_up(self.isola_start.clone(), moves),
                    (GameKind::Connect4, Opening::Start) => self.connect4.set_up(Connect4Game::standard(), moves),
                    (game, Opening::Fen(_)) => {
                        let position = Action::Edit(Edit::Position(opening.clone(), moves.clone()));
                        self.answer(&Request::Game(game, position), signal, on_event)
                    }
                };
            }
            Request::Game(GameKind::Isola, action) => {
                let reply = self.isola.answer(action, &mut self.seeds, call)?;
                if let Action::Edit(Edit::New(_)) = action {
                    let game = self.isola.game();
                    self.set_isola_start(game.opened(&Opening::Start, &[]).unwrap_or_else(|_| game.clone()));
                }
                return Ok(reply);
            }
            Request::Game(GameKind::Connect4, action) => return self.connect4.answer(action, &mut self.seeds, call),
            Request::Isola(question) => return self.isola.ask(question, call),
            Request::Connect4(question) => return self.connect4.ask(question, call),
        }
        Ok(Reply::Done {})
    }

    /// The edits that rebuild a game.
    pub fn history(&self, game: GameKind) -> Vec<Edit> {
        match game {
            GameKind::Isola => self.isola.history(),
            GameKind::Connect4 => self.connect4.history(),
        }
    }

    pub fn record(&self, game: GameKind) -> Vec<Edit> {
        match game {
            GameKind::Isola => self.isola.record(&self.options),
            GameKind::Connect4 => self.connect4.record(&self.options),
        }
    }

    pub fn variant_game(&self) -> GameKind {
        if self.options.variant == Variant::Cfour { GameKind::Connect4 } else { GameKind::Isola }
    }

    /// How the variant's game stands, and the seat whose turn it is or would be.
    pub fn variant_standing(&self) -> (Standing, usize) {
        match self.variant_game() {
            GameKind::Isola => (self.isola.game().standing(), self.isola.game().mover()),
            GameKind::Connect4 => (self.connect4.game().standing(), self.connect4.game().mover()),
        }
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
            Setting::Level(_) => {
                self.isola.set_level(None);
                self.connect4.set_level(None);
            }
            Setting::Variant(variant) => {
                let start = |shape, is_fixed| self.isola_start.restarted(shape, 2, Player(0), is_fixed);
                self.set_isola_start(match variant {
                    Variant::Isola => start(Shape::flat(7, 7), false)?,
                    Variant::Isolation7x7 => start(Shape::flat(7, 7), true)?,
                    Variant::Isolation => start(Shape::flat(6, 8), true)?,
                    Variant::Cfour => self.isola_start.clone(),
                });
                self.start_variant();
            }
            _ => {}
        }
        Ok(())
    }

    /// Fairy-Stockfish's variants imply their fixed homes.
    fn set_isola_start(&mut self, start: IsolaGame) {
        let implies_homes = matches!(self.options.variant, Variant::Isolation7x7 | Variant::Isolation);
        self.isola.implied_homes = if implies_homes { start.points(start.rules().fixed()) } else { Vec::new() };
        self.isola_start = start;
    }

    fn start_variant(&mut self) {
        match self.variant_game() {
            GameKind::Isola => *self.isola.game_mut() = self.isola_start.clone(),
            GameKind::Connect4 => *self.connect4.game_mut() = Connect4Game::standard(),
        }
        self.forget();
    }
}
