//! Learns the playouts' weights by self-play: a drop becomes likelier when its side goes on to do well.

use std::f32::consts::LN_2;

use super::field::Field;
use super::policy::{FEATURES, LINES_ABOVE, LINES_HERE, Policy, SECOND_THREATS, TABLES, THIRD_THREATS, UNIT, Weights};
use crate::connect4::grid::MAX_SIDE;
use crate::connect4::{Board, Grid, Rules, Teams};
use crate::error::Result;
use crate::platform::SeededRng;
use crate::search::crowd::{Noise, won_by};

const BOARDS_A_ROUND: usize = 24;
const GAMES_A_BOARD: usize = 60;
/// A drop that gains this much chance settles at `e` times the odds. It keeps playouts varied.
const TEMPERATURE: f32 = 0.03;
const RATE: f32 = 0.04;

type Slopes = [f32; FEATURES];

/// Returns the bytes of `policy.net`.
pub fn train(rounds: usize, on_round: &dyn Fn(usize)) -> Result<Vec<u8>> {
    let (mut rng, mut noise) = (SeededRng::new(1), Noise(0));
    let zeros = [[0.0f32; FEATURES]; TABLES];
    let (mut weights, mut variances) = (zeros, zeros);
    let rounded = |weights: [Slopes; TABLES]| Weights::from_fn(|table, at| (UNIT * weights[table][at]).round() as i16);
    for round in 0..rounds {
        let mut slopes = zeros;
        for _ in 0..BOARDS_A_ROUND {
            let board = random_board(&mut rng)?;
            let policy = Policy::new(board.rules(), &rounded(weights), 1.0);
            let start = Field::new(&board, &policy);
            (0..GAMES_A_BOARD).for_each(|_| play(start.clone(), &mut noise, &mut slopes));
        }
        let (rate, memory) = (RATE * (1.0 - round as f32 / rounds as f32), (1.0 / (round + 1) as f32).max(0.02));
        let states = weights.as_flattened_mut().iter_mut().zip(variances.as_flattened_mut());
        for ((weight, variance), slope) in states.zip(slopes.as_flattened()) {
            *variance += memory * (slope * slope - *variance);
            *weight = (*weight + rate * slope / (variance.sqrt() + 0.1)).clamp(-7.0, 7.0);
        }
        on_round(round + 1);
    }
    Ok(rounded(weights).to_bytes())
}

fn random_board(rng: &mut SeededRng) -> Result<Board> {
    let players = rng.pick(&[2, 2, 3, 3, 3, 4, 4, 4, 5, 6]);
    let teams = if players > 2 && rng.percent(15) { Teams::Groups(vec![vec![1, 2]]) } else { Teams::None };
    let connect = if players > 4 { rng.pick(&[3, 4, 4]) } else { rng.pick(&[3, 4, 4, 4, 4, 4, 4, 4, 5]) };
    let grid = Grid::empty(7 + rng.below(5) as u64, 6 + rng.below(4) as u64)?;
    Ok(Board::new(grid, Rules::new(players, connect, &teams)?, 1))
}

/// Plays a game, and adds the slope of each seat's result by its weights.
fn play(mut field: Field, noise: &mut Noise, slopes: &mut [Slopes]) {
    let (policy, mut sums) = (field.policy, [0.0; MAX_SIDE]);
    // For each seat, how its weights would make its drops likelier.
    let mut pulls = vec![[0.0; FEATURES]; policy.seats.len()];
    let chances = loop {
        if field.fillable == 0 {
            break policy.sides.drawn();
        }
        let (seat, picked) = (&policy.seats[field.mover], field.pick(noise, &mut sums));
        if field.wins_at(picked) {
            break won_by(seat.team);
        }
        let chance = |column| field.odds(column) / sums[field.tops.len() - 1];
        // A number's bits are nearly its logarithm.
        let log = |chance: f32| (chance.to_bits() as i32 - 1f32.to_bits() as i32) as f32 * (LN_2 / (1 << 23) as f32);
        let open = (0..field.tops.len()).filter(|&column| chance(column) > 1e-5 && chance(picked) < 0.9999);
        let terms: Vec<_> = open.map(|column| (column, chance(column), log(chance(column)))).collect();
        let entropy: f32 = terms.iter().map(|(_, chance, log)| -chance * log).sum();
        for (column, chance, log) in terms {
            let (pull, spread) = (f32::from(column == picked) - chance, -TEMPERATURE * chance * (log + entropy));
            for_features(&field, column, |feature| {
                pulls[field.mover][feature] += pull;
                slopes[seat.table][feature] += spread;
            });
        }
        field.drop(picked);
    };
    for (seat, pulls) in policy.seats.iter().zip(pulls) {
        let gain = chances[seat.team] - policy.sides.draw_share();
        slopes[seat.table].iter_mut().zip(pulls).for_each(|(slope, pull)| *slope += gain * pull);
    }
}

/// Calls `each` with the place of every weight in the mover's odds for a column.
pub(super) fn for_features(field: &Field, column: usize, mut each: impl FnMut(usize)) {
    let (seat, cell) = (&field.policy.seats[field.mover], field.tops[column]);
    for (group, cell) in [(LINES_HERE, cell), (LINES_ABOVE, cell + 1)] {
        let kinds = field.lines_through(cell).filter_map(|line| seat.line_kinds[usize::from(line)]);
        kinds.for_each(|kind| each(group + usize::from(kind)));
    }
    each(SECOND_THREATS + seat.threat_kind(field.threats[cell + 1]));
    each(THIRD_THREATS + seat.threat_kind(field.threats[cell + 2]));
}
