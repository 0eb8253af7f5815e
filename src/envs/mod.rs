//! The games as environments for learning: a position is planes of bytes, and a move is a number, called an action.

// The program only encodes positions. Python steps them too.
#![cfg_attr(not(feature = "python"), allow(dead_code))]

#[cfg(feature = "python")]
pub mod batch;
mod connect4;
mod env;
mod isola;
mod planes;
#[cfg(feature = "python")]
pub mod versus;

use std::any::Any;
use std::sync::Arc;

use connect4::Connect4Env;
use env::Env;
pub use env::{Results, Spaces};
use isola::IsolaEnv;
#[cfg(feature = "python")]
use {
    batch::{AnyBatch, Batch},
    versus::{Opponents, Versus},
};

use crate::board::with_words;
use crate::error::{Result, error};
use crate::game::{NamedMove, ParsedMove, Position};

/// The environment of one board and set of rules, in either game. It refuses a position of another.
pub trait AnyEnv: Send + Sync {
    fn spaces(&self) -> &Spaces;
    fn results(&self, position: &dyn Any) -> Result<Results>;
    /// Fills the observation of a seat, and its mask of legal actions, which is empty unless it is to move.
    fn view(&self, position: &dyn Any, seat: usize, observation: &mut [u8], mask: &mut [u8]) -> Result<()>;
    /// `None` if the action is illegal.
    fn move_of(&self, position: &dyn Any, action: usize) -> Result<Option<NamedMove>>;
    /// The action of a legal move.
    fn action_of(&self, position: &dyn Any, parsed: &ParsedMove) -> Result<usize>;

    /// The caller plays every seat that `opponents` do not. Against them, a game has only the caller's reward.
    #[cfg(feature = "python")]
    fn batch(self: Arc<Self>, opponents: Option<Opponents>, count: usize, seed: u64) -> Box<dyn AnyBatch>;
}

pub struct Host<E: Env> {
    env: E,
    spaces: Spaces,
    starts: Vec<E::Position>,
}

/// A new game is any one of `starts`: at least one position, all of one board and rules.
pub fn of<P: Position>(starts: &[P]) -> Arc<dyn AnyEnv> {
    fn host<E: Env>(env: E, starts: Vec<E::Position>) -> Arc<dyn AnyEnv> {
        Arc::new(Host { spaces: env.spaces(), env, starts })
    }
    fn those<Q: Position>(starts: &[impl Position]) -> Vec<Q> {
        starts.iter().filter_map(|start| (start as &dyn Any).downcast_ref().cloned()).collect()
    }
    let (isola, connect4) = (those::<crate::isola::Game>(starts), those::<crate::connect4::Game>(starts));
    let cells: usize = starts[0].size().iter().product();
    if let Some(start) = isola.first() {
        return with_words!(cells, N => host(IsolaEnv::<N>::new(start), isola));
    }
    let board = connect4[0].board();
    match (cells, starts[0].players()) {
        (..=64, 2) => host(Connect4Env::<1, 2>::new(board), connect4),
        (..=128, _) => host(Connect4Env::<2, 9>::new(board), connect4),
        (..=512, _) => host(Connect4Env::<8, 9>::new(board), connect4),
        _ => host(Connect4Env::<64, 9>::new(board), connect4),
    }
}

impl<E: Env> Host<E> {
    fn checked<'a>(&self, position: &'a dyn Any) -> Result<(&'a E::Position, E::State)> {
        let fits =
            |given: &&E::Position| (given.size(), given.players()) == (self.starts[0].size(), self.spaces.players);
        let position = position.downcast_ref().filter(fits);
        let position =
            position.ok_or_else(|| error!(State, "the environment is for another board or other players"))?;
        Ok((position, self.env.state(position)))
    }
}

impl<E: Env> AnyEnv for Host<E> {
    fn spaces(&self) -> &Spaces {
        &self.spaces
    }

    fn results(&self, position: &dyn Any) -> Result<Results> {
        Ok(self.env.results(&self.checked(position)?.1))
    }

    fn view(&self, position: &dyn Any, seat: usize, observation: &mut [u8], mask: &mut [u8]) -> Result<()> {
        let (_, state) = self.checked(position)?;
        self.env.observe(&state, seat, observation);
        let is_to_move = self.env.mover(&state) == seat && !self.env.results(&state).is_over;
        if is_to_move {
            self.env.mask(&state, mask)
        } else {
            mask.fill(0)
        }
        Ok(())
    }

    fn move_of(&self, position: &dyn Any, action: usize) -> Result<Option<NamedMove>> {
        let (position, state) = self.checked(position)?;
        position.require_unfinished()?;
        Ok(self.env.move_of(&state, action).map(|legal| position.named(legal)))
    }

    fn action_of(&self, position: &dyn Any, parsed: &ParsedMove) -> Result<usize> {
        let (position, state) = self.checked(position)?;
        let legal = Some(position.check(parsed)?);
        let action = (0..self.spaces.actions).find(|&action| self.env.move_of(&state, action) == legal);
        action.ok_or_else(|| error!(State, "the environment is for other rules"))
    }

    #[cfg(feature = "python")]
    fn batch(self: Arc<Self>, opponents: Option<Opponents>, count: usize, seed: u64) -> Box<dyn AnyBatch> {
        match opponents {
            None => Box::new(Batch::new(self, count, seed)),
            Some(opponents) => Box::new(Versus::new(self, opponents, count, seed)),
        }
    }
}
