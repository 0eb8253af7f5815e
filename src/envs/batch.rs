//! Many games stepped together, each starting again as soon as it ends.

use std::sync::Arc;

use super::Host;
use super::env::{Env, Results, Spaces};
use crate::error::Result;
use crate::game::Call;
use crate::platform::SeededRng;

/// The arrays that a step fills, with a row for each game.
pub struct Arrays<'a> {
    pub observation: &'a mut [u8],
    pub mask: &'a mut [u8],
    pub player: &'a mut [u8],
    pub rewards: &'a mut [f32],
    pub done: &'a mut [u8],
}

pub trait AnyBatch: Send + Sync {
    /// With a seed, the random choices begin again.
    fn reset(&mut self, seed: Option<u64>, out: Arrays, call: Call) -> Result<()>;
    /// Takes an action for each game. An illegal one loses the game for the mover's side.
    fn step(&mut self, actions: &[i64], out: Arrays, call: Call) -> Result<()>;
}

pub struct Batch<E: Env> {
    host: Arc<Host<E>>,
    starts: Vec<E::State>,
    rng: SeededRng,
    games: Vec<E::State>,
}

impl<E: Env> Batch<E> {
    pub fn new(host: Arc<Host<E>>, count: usize, seed: u64) -> Self {
        let starts: Vec<_> = host.starts.iter().map(|start| host.env.state(start)).collect();
        Self { games: vec![starts[0]; count], host, starts, rng: SeededRng::new(seed) }
    }

    fn show(&self, out: Arrays) {
        show(&self.host.env, &self.host.spaces, &self.games, out.observation, out.mask, out.player);
    }
}

// The two loops take their arrays one by one, so the compiler knows that a store cannot change `env`.

#[inline(never)]
fn play<E: Env>(
    env: &E,
    games: &mut [E::State],
    actions: &[i64],
    done: &mut [u8],
    mut ended: impl FnMut(usize, Results, &mut E::State),
) {
    for (index, ((game, &action), done)) in games.iter_mut().zip(actions).zip(done).enumerate() {
        let out_before = env.results(game).lost;
        let mut results = match env.play(game, usize::try_from(action).unwrap_or(usize::MAX)) {
            true => env.results(game),
            false => Results::forfeit(out_before | env.side(game)),
        };
        results.lost &= !out_before;
        *done = results.is_over.into();
        if results.is_over | (results.lost != 0) {
            ended(index, results, game);
        }
    }
}

#[inline(never)]
fn show<E: Env>(
    env: &E,
    spaces: &Spaces,
    games: &[E::State],
    observation: &mut [u8],
    mask: &mut [u8],
    player: &mut [u8],
) {
    let bytes = spaces.observation_bytes();
    for (index, (game, player)) in games.iter().zip(player).enumerate() {
        *player = env.mover(game) as u8;
        env.observe(game, env.mover(game), &mut observation[index * bytes..]);
        env.mask(game, &mut mask[index * spaces.actions..]);
    }
}

impl<E: Env> AnyBatch for Batch<E> {
    fn reset(&mut self, seed: Option<u64>, out: Arrays, _: Call) -> Result<()> {
        if let Some(seed) = seed {
            self.rng = SeededRng::new(seed);
        }
        self.games.fill_with(|| self.rng.pick(&self.starts));
        out.rewards.fill(0.0);
        out.done.fill(0);
        self.show(out);
        Ok(())
    }

    fn step(&mut self, actions: &[i64], out: Arrays, _: Call) -> Result<()> {
        let Self { host, starts, rng, games } = self;
        let players = host.spaces.players;
        out.rewards.fill(0.0);
        play(&host.env, games, actions, out.done, |index, results, game| {
            let rewards = out.rewards[index * players..][..players].iter_mut();
            rewards.enumerate().for_each(|(seat, reward)| *reward = results.reward(seat).into());
            if results.is_over {
                *game = if let [start] = starts[..] { start } else { rng.pick(starts) };
            }
        });
        self.show(out);
        Ok(())
    }
}
