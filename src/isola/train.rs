//! Trains the evaluation network by self-play, starting from random weights.
//!
//! Each round plays games with a shallow search and the current network, and labels each position
//! with a blend of the search scores that followed it. The network is then fitted to recent labels.

use std::collections::VecDeque;

use super::eval::Learned;
use super::eval::network::{FIRST_HEAD, HIDDEN, ROWS};
use super::rules::{Player, Position, Rules, start_position};
use super::search::tree::{PLY, Tree};
use crate::board::{Shape, Square};
use crate::error::Result;
use crate::learn::Trainer;
use crate::platform::{Cpu, MEGABYTE, Memory, SeededRng};
use crate::search::{DECIDED, Job, Table, WIN};

const ROUND_SAMPLES: usize = 50_000;
const KEPT_SAMPLES: usize = 4_000_000;
const BATCH: usize = 1024;
/// How often each label is trained on, on average.
const REUSE: usize = 5;
/// How much of a label comes from later plies rather than from its own search.
const LOOK_AHEAD: f32 = 0.6;
/// Each ply pulls a label towards even, so that quick wins score higher. Proofs rely on that order.
const DISCOUNT: f32 = 0.994;

#[derive(Clone, Copy)]
struct Sample {
    position: Position<1>,
    has_stepped: bool,
    /// The mover's expected result, from -1 to 1.
    value: f32,
}

/// Returns the network's file. `report` hears each round's number and loss.
pub fn train(rounds: usize, mut report: impl FnMut(usize, f32)) -> Result<Vec<u8>> {
    let rules = Rules::new(Shape::flat(7, 7), 2, []);
    let mut rng = SeededRng::new(1);
    let mut trainer = Trainer::<HIDDEN, ROWS>::new(FIRST_HEAD, &mut rng);
    let mut samples = VecDeque::new();
    let mut memory = Memory::new(MEGABYTE)?;
    for round in 0..rounds {
        let progress = round as f32 / rounds as f32;
        let (weights, job) = (trainer.network(), Job::unattended());
        let evaluator = Learned::new(&rules, &weights);
        memory.clear();
        let mut tree =
            Tree::new(&rules, &evaluator, Table { memory: &memory, age: 0 }, Player(0), job.unlimited().meter());
        let wanted = samples.len() + ROUND_SAMPLES;
        while samples.len() < wanted {
            tree.table.age = tree.table.age.wrapping_add(1);
            samples.extend(play_game(&mut tree, ((3.0 + 4.0 * progress.sqrt()) * PLY as f32) as i32, &mut rng));
        }
        // Early labels are poor, so the window covers only the latest part of the run.
        let kept = KEPT_SAMPLES.min(ROUND_SAMPLES * (2 + round / 3));
        samples.drain(..samples.len().saturating_sub(kept));
        let rate = 0.002 * (1.02 - progress);
        let loss = Cpu::best().run(
            #[inline(always)]
            || fit(&mut trainer, &evaluator, &samples, rate, &mut rng),
        );
        report(round + 1, loss);
    }
    Ok(trainer.network().to_bytes())
}

#[inline(always)]
fn fit(
    trainer: &mut Trainer<HIDDEN, ROWS>,
    evaluator: &Learned,
    samples: &VecDeque<Sample>,
    rate: f32,
    rng: &mut SeededRng,
) -> f32 {
    let batches = REUSE * ROUND_SAMPLES / BATCH;
    let mut views = [(Vec::new(), 0), (Vec::new(), 0)];
    let mut loss = 0.0;
    for _ in 0..batches {
        let batch: Vec<Sample> = (0..BATCH).map(|_| samples[rng.below(samples.len())]).collect();
        for sample in batch {
            evaluator.write_views(&sample.position, sample.has_stepped, &mut views);
            let passes = [trainer.forward(&views[0].0, views[0].1), trainer.forward(&views[1].0, views[1].1)];
            let error = expected_result(passes[0].output + passes[1].output) - sample.value;
            loss += error * error;
            for ((rows, head), pass) in views.iter().zip(&passes) {
                trainer.backward(rows, *head, pass, error);
            }
        }
        trainer.step(rate, 0.01);
    }
    loss / (batches * BATCH) as f32
}

fn expected_result(logit: f32) -> f32 {
    2.0 / (1.0 + (-logit).exp()) - 1.0
}

fn play_game(tree: &mut Tree<1, Learned>, depth: i32, rng: &mut SeededRng) -> Vec<Sample> {
    let mut node = tree.root(opening(tree.rules, rng));
    let mut game = Vec::new();
    let mut was_best = Vec::new();
    let exploration = rng.pick(&[4, 8, 8, 20]);
    while tree.legal(&node).any() {
        node.ply = 0;
        let (score, best) = tree.search(&node, depth, -WIN, WIN);
        let value = match score.abs() > DECIDED {
            true => score.signum() as f32 * DISCOUNT.powi(WIN - score.abs()),
            false => expected_result(score as f32 / 100.0) * DISCOUNT.powi(depth / PLY),
        };
        game.push(Sample { position: node.position, has_stepped: node.left.is_some(), value });
        // The search asks about bad moves too, so the network must have seen some.
        let square = if rng.percent(if game.len() <= 6 { 30 } else { exploration }) {
            let likely =
                node.left.filter(|_| rng.percent(70)).map(|left| tree.likely_crosses(&node.position, left, PLY * 2));
            rng.pick(&likely.unwrap_or(tree.legal(&node)).into_iter().collect::<Vec<Square>>())
        } else {
            best
        };
        was_best.push(square == best);
        node = tree.child(&node, square);
    }
    game.push(Sample { position: node.position, has_stepped: false, value: -1.0 });
    for ply in (0..was_best.len()).rev().filter(|&ply| was_best[ply]) {
        let next = DISCOUNT * if game[ply].has_stepped { -game[ply + 1].value } else { game[ply + 1].value };
        game[ply].value += LOOK_AHEAD * (next - game[ply].value);
    }
    game
}

/// Mostly the usual start; else a smaller board inside a crossed border, or scattered pieces and crosses.
fn opening(rules: &Rules<1>, rng: &mut SeededRng) -> Position<1> {
    let (shape, mut position) = (rules.shape(), start_position(rules, Player(0)));
    if rng.percent(65) {
        return position;
    }
    let mut squares: Vec<Square> = shape.all().collect();
    if rng.percent(60) {
        let [width, height] = [(); 2].map(|()| rng.pick(&[4, 5, 5, 6, 6, 6, 7]));
        let inside = |at: usize, side: usize| ((7 - side) / 2..(7 - side) / 2 + side).contains(&at);
        squares.retain(|&square| {
            inside(shape.coordinates(square)[0], width) && inside(shape.coordinates(square)[1], height)
        });
    }
    rng.shuffle(&mut squares);
    let crosses = rng.below(squares.len() / 3).saturating_sub(rng.below(6));
    position.pieces[..2].copy_from_slice(&squares[..2]);
    position.empty = squares[2 + crosses..].iter().copied().collect();
    position
}
