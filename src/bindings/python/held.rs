//! What Python needs of a game beside the protocol's actions.

use std::any::Any;
use std::sync::Arc;

use super::tables;
use crate::envs::{self, AnyEnv};
use crate::error::Result;
use crate::game::{AnyGame, Call, Cell, Edit, Game, GameKind, History, NamedMove, NewGame, ParsedMove, Position};
use crate::platform::fresh_seed;
use crate::search::Level;
use crate::{connect4, isola};

pub trait Held: AnyGame + Any {
    fn copy(&self) -> Box<dyn Held>;
    fn any_position(&self) -> &dyn Any;
    /// The sides, and the number of players.
    fn extent(&self) -> (Vec<usize>, usize);
    fn all_cells(&self) -> Vec<Cell>;
    fn check(&self, parsed: &ParsedMove) -> Result<NamedMove>;
    fn set_level(&mut self, level: Level);
    fn reseed(&mut self, seed: u64) -> Result<()>;
    fn new_puzzle(&mut self, seed: Option<u64>, difficulty: u64, call: Call) -> Result<Option<NamedMove>>;
    /// Swaps the tables of analysis for this thread's.
    fn swap_tables(&mut self);
    /// The environment that starts from any of these positions, which are of this game's board and rules.
    fn env(&self, starts: &[&dyn Any]) -> Arc<dyn AnyEnv>;
}

/// The standard game, whose random choices differ from run to run.
pub fn standard(kind: GameKind) -> Box<dyn Held> {
    fn unseeded<P: Position>() -> Box<dyn Held> {
        let mut game = Game::<P>::default();
        game.next_seed = fresh_seed();
        Box::new(game)
    }
    kind.either::<fn() -> _>(unseeded::<isola::Game>, unseeded::<connect4::Game>)()
}

impl<P: Position> Held for Game<P> {
    fn copy(&self) -> Box<dyn Held> {
        Box::new(self.clone())
    }

    fn any_position(&self) -> &dyn Any {
        self.position()
    }

    fn extent(&self) -> (Vec<usize>, usize) {
        (self.size(), self.players())
    }

    fn all_cells(&self) -> Vec<Cell> {
        self.cells()
    }

    fn check(&self, parsed: &ParsedMove) -> Result<NamedMove> {
        Ok(self.position().named(self.position().check(parsed)?))
    }

    fn set_level(&mut self, level: Level) {
        self.level = Some(level);
    }

    fn reseed(&mut self, seed: u64) -> Result<()> {
        let mut seeded = Self::edited(&Edit::New(NewGame::standard(P::KIND).seeded(Some(seed), self.level)))?;
        seeded.history = std::mem::replace(&mut self.history, History::new(P::standard()));
        *self = seeded;
        Ok(())
    }

    fn new_puzzle(&mut self, seed: Option<u64>, difficulty: u64, call: Call) -> Result<Option<NamedMove>> {
        self.set_up_puzzle(seed, difficulty, call)
    }

    fn swap_tables(&mut self) {
        tables::swap(&mut self.analysis_tables);
    }

    fn env(&self, starts: &[&dyn Any]) -> Arc<dyn AnyEnv> {
        envs::of::<P>(&starts.iter().filter_map(|start| start.downcast_ref().cloned()).collect::<Vec<_>>())
    }
}
