//! Many games in which the caller has one seat, and the engine plays the others.
//!
//! A game that has ended shows its last position, and starts again in the next step, whose action is passed over.

use std::sync::Arc;

use super::Host;
use super::batch::{AnyBatch, Arrays};
use super::env::{Env, Results};
use crate::error::Result;
use crate::game::{Call, Game, History, Position, Purpose, Search};
use crate::platform::{SeededRng, mix};
use crate::search::{Level, Limits};

#[derive(Clone, Copy)]
pub struct Opponents {
    pub level: Level,
    /// The caller's seat. Without one, each game draws it.
    pub seat: Option<usize>,
}

/// One game after another. Its random choices do not depend on the other tables.
struct Table<P> {
    position: P,
    seat: usize,
    has_ended: bool,
    steps: u64,
}

pub struct Versus<E: Env> {
    host: Arc<Host<E>>,
    opponents: Opponents,
    /// Its search tables serve all the games.
    engine: parking_lot::Mutex<Game<E::Position>>,
    tables: Vec<Table<E::Position>>,
}

impl<E: Env> Versus<E> {
    pub fn new(host: Arc<Host<E>>, opponents: Opponents, count: usize, seed: u64) -> Self {
        let table = |_| Table { position: host.starts[0].clone(), seat: 0, has_ended: true, steps: 0 };
        let mut versus = Self { tables: (0..count).map(table).collect(), host, opponents, engine: Default::default() };
        versus.seed(seed);
        versus
    }

    /// Each table has the next seed, as Gymnasium's vectors do.
    fn seed(&mut self, seed: u64) {
        self.tables.iter_mut().zip(0..).for_each(|(table, index)| table.steps = mix(seed.wrapping_add(index)));
        self.engine.get_mut().forget();
    }

    /// Plays an action, or starts a game, and then the opponents' moves.
    fn advance(&mut self, index: usize, action: i64, call: Call) -> Result<(E::State, Results)> {
        let (Host { env, starts, spaces }, table) = (&*self.host, &mut self.tables[index]);
        let (Opponents { level, seat }, mut rng) = (self.opponents, SeededRng::new(table.steps));
        table.steps = table.steps.wrapping_add(1);
        let mut state = env.state(&table.position);
        if table.has_ended {
            table.position = starts[rng.below(starts.len())].clone();
            let out = env.results(&env.state(&table.position)).lost;
            let seats: Vec<_> = (0..spaces.players).filter(|seat| out >> seat & 1 == 0).collect();
            table.seat = seat.unwrap_or_else(|| rng.pick(&seats));
        } else if env.results(&state).of(table.seat).is_none() {
            match usize::try_from(action).ok().and_then(|action| env.move_of(&state, action)) {
                Some(legal) => _ = table.position.play(legal),
                None => return Ok((state, Results::forfeit(env.side(&state)))),
            }
        }
        loop {
            state = env.state(&table.position);
            if env.mover(&state) == table.seat || env.results(&state).of(table.seat).is_some() {
                return Ok((state, env.results(&state)));
            }
            let reply = if level == Level::Random {
                table.position.random_move(&mut rng)
            } else {
                let engine = self.engine.get_mut();
                (engine.history, engine.next_seed) = (History::new(table.position.clone()), rng.seed());
                let named = engine.move_for(Purpose::Hint, Some(level), &Search::hosted(&Limits::default(), call))?;
                table.position.check(&named.into())?
            };
            table.position.play(reply);
        }
    }
}

impl<E: Env> AnyBatch for Versus<E> {
    fn reset(&mut self, seed: Option<u64>, out: Arrays, call: Call) -> Result<()> {
        if let Some(seed) = seed {
            self.seed(seed);
        }
        self.tables.iter_mut().for_each(|table| table.has_ended = true);
        self.step(&vec![0; self.tables.len()], out, call)
    }

    fn step(&mut self, actions: &[i64], out: Arrays, call: Call) -> Result<()> {
        for (index, &action) in actions.iter().enumerate() {
            let (state, results) = self.advance(index, action, call)?;
            let (Host { env, spaces, .. }, table) = (&*self.host, &mut self.tables[index]);
            // A game that is lost before the caller's first move is reported by the next step.
            let (result, is_new) = (results.of(table.seat), table.has_ended);
            table.has_ended = result.is_some() && !is_new;
            (out.player[index], out.done[index]) = (table.seat as u8, table.has_ended.into());
            out.rewards[index] = result.filter(|_| !is_new).unwrap_or(0).into();
            env.observe(&state, table.seat, &mut out.observation[index * spaces.observation_bytes()..]);
            let mask = &mut out.mask[index * spaces.actions..];
            if result.is_none() { env.mask(&state, mask) } else { mask[..spaces.actions].fill(0) }
        }
        Ok(())
    }
}
