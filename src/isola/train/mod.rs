//! Trains the evaluation networks by self-play.
//!
//! Each round plays games with a shallow search and the current network, and labels each position
//! with a blend of the search scores that followed it. The network is then fitted to recent labels.

mod exact;
mod games;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use games::{Sample, expected_result, play_game};

use super::eval::network::{HIDDEN, embedded};
use super::eval::{AnyEvaluator, Counted, Layout, Learned, counts};
use super::rules::{Position, Rules, start_squares};
use super::search::tree::{PLY, Tree};
use crate::board::Shape;
use crate::error::Result;
use crate::learn::{Network, Row, Trainer};
use crate::platform::{Cpu, MEGABYTE, Memory, SeededRng};
use crate::search::{Job, Table};

const KEPT_SAMPLES: usize = 4_000_000;
const BATCH: usize = 1024;
/// How often each label is trained on, on average.
const REUSE: usize = 5;

/// Hears each round's number and loss.
pub type Report<'a> = &'a mut dyn FnMut(usize, f32);

/// A kind of network, with `WIDTH` hidden units.
trait Model<const N: usize, const WIDTH: usize> {
    fn first_head(&self) -> usize;
    fn evaluator<'a>(&self, rules: &'a Rules<N>, weights: &'a [Row<WIDTH>]) -> AnyEvaluator<'a, N>;
}

impl<const N: usize> Model<N, HIDDEN> for Layout {
    fn first_head(&self) -> usize {
        Layout::first_head(*self)
    }

    fn evaluator<'a>(&self, rules: &'a Rules<N>, weights: &'a [Row<HIDDEN>]) -> AnyEvaluator<'a, N> {
        AnyEvaluator::Learned(Learned::with_weights(rules, *self, weights))
    }
}

struct Counts;

impl<const N: usize> Model<N, { counts::HIDDEN }> for Counts {
    fn first_head(&self) -> usize {
        counts::FIRST_HEAD
    }

    fn evaluator<'a>(&self, rules: &'a Rules<N>, weights: &'a [Row<{ counts::HIDDEN }>]) -> AnyEvaluator<'a, N> {
        AnyEvaluator::Counted(Counted::with_weights(rules, weights))
    }
}

struct Recipe<const N: usize, const WIDTH: usize, M> {
    model: M,
    boards: Vec<Rules<N>>,
    opening: fn(&Rules<N>, &mut SeededRng) -> Position<N>,
    /// The rows to start from, if not random ones.
    start: Vec<Row<WIDTH>>,
    /// The search's depth in plies, in the first round and the last.
    plies: [f32; 2],
    /// See [`play_game`].
    levelling: usize,
    round_samples: usize,
    /// The first round's learning rate.
    rate: f32,
}

/// The file of the network for flat boards up to 7x7, from random weights. The first half of the rounds
/// learns the game with one phase, and the second half its phases and its close positions.
pub fn small(rounds: usize, report: Report) -> Result<Vec<u8>> {
    const PLAIN: Layout = Layout::SMALL.with_one_phase();
    let first = Recipe {
        model: PLAIN,
        boards: vec![Rules::new(Shape::flat(7, 7), 2, [])],
        opening: games::small_opening,
        start: Vec::new(),
        plies: [3.0, 7.0],
        levelling: 0,
        round_samples: 50_000,
        rate: 0.002,
    };
    let plain = first.train::<{ PLAIN.rows() }>(rounds / 2, report)?;
    let start = Layout::SMALL.rows_of_one_phase().map(|row| plain.rows[row]).collect();
    let second = Recipe { model: Layout::SMALL, start, plies: [5.0, 7.0], levelling: 100, rate: 0.001, ..first };
    let report = &mut |round, loss| report(rounds / 2 + round, loss);
    Ok(second.train::<{ Layout::SMALL.rows() }>(rounds.div_ceil(2), report)?.to_bytes())
}

/// The file of the network for flat boards up to 5x6, from random weights.
pub fn tiny(rounds: usize, report: Report) -> Result<Vec<u8>> {
    Ok(exact::train(Shape::flat(5, 6), rounds, report)?.to_bytes())
}

/// The file of the network for larger flat boards, from the embedded small one. 9x9 is left out, to test on.
pub fn flat(rounds: usize, report: Report) -> Result<Vec<u8>> {
    let small_row = |row: Option<usize>| row.map_or(Row::ZERO, |row| embedded(Shape::flat(7, 7))[row]);
    let recipe = Recipe {
        model: Layout::FLAT,
        boards: boards(&[[6, 8, 1], [8, 8, 1], [8, 10, 1], [10, 10, 1], [11, 11, 1]], &[[6, 8, 1], [10, 9, 1]]),
        opening: games::any_opening,
        start: Layout::small_rows_for_flat().into_iter().map(small_row).collect(),
        plies: [4.0, 6.0],
        levelling: 100,
        round_samples: 25_000,
        rate: 0.001,
    };
    Ok(recipe.train::<{ Layout::FLAT.rows() }>(rounds, report)?.to_bytes())
}

/// The file of the network for 3-D boards, from random weights.
pub fn solid(rounds: usize, report: Report) -> Result<Vec<u8>> {
    let recipe = Recipe {
        model: Counts,
        boards: boards(&[[5, 5, 5], [5, 5, 5], [5, 5, 5], [5, 5, 5], [4, 4, 4], [6, 6, 2]], &[[6, 5, 4]]),
        opening: games::any_opening,
        start: Vec::new(),
        plies: [2.0, 4.0],
        levelling: 0,
        round_samples: 25_000,
        rate: 0.001,
    };
    Ok(recipe.train::<{ counts::ROWS }>(rounds, report)?.to_bytes())
}

fn boards(plain: &[[usize; 3]], with_fixed_homes: &[[usize; 3]]) -> Vec<Rules<2>> {
    let board = |&[width, height, depth]: &[usize; 3], homes: usize| {
        let shape = Shape { width, height, depth };
        Rules::new(shape, 2, start_squares(shape).into_iter().take(homes))
    };
    plain.iter().map(|size| board(size, 0)).chain(with_fixed_homes.iter().map(|size| board(size, 2))).collect()
}

/// Each sample, with the number of its board.
type Samples<const N: usize> = VecDeque<(usize, Sample<N>)>;

impl<const N: usize, const WIDTH: usize, M: Model<N, WIDTH>> Recipe<N, WIDTH, M> {
    fn train<const ROWS: usize>(&self, rounds: usize, report: Report) -> Result<Network<WIDTH, ROWS>> {
        let mut rng = SeededRng::new(1);
        let mut trainer = self.trainer(ROWS, &mut rng);
        let mut samples = Samples::new();
        let mut memory = Memory::new(MEGABYTE)?;
        for round in 0..rounds {
            let (progress, network) = (round as f32 / rounds as f32, trainer.network::<ROWS>());
            let evaluators: Vec<_> =
                self.boards.iter().map(|rules| self.model.evaluator(rules, &network.rows[..])).collect();
            for (board, evaluator) in evaluators.iter().enumerate() {
                memory.clear();
                self.play(board, evaluator, &memory, self.depth(progress), &mut samples, &mut rng);
            }
            // Early labels are poor, so the window covers only the latest part of the run.
            let kept = KEPT_SAMPLES.min(self.round_samples * (2 + round / 3));
            samples.drain(..samples.len().saturating_sub(kept));
            let loss = self.fit(&mut trainer, &evaluators, &samples, progress, &mut rng);
            report(round + 1, loss);
        }
        Ok(trainer.network())
    }

    fn trainer(&self, rows: usize, rng: &mut SeededRng) -> Trainer<WIDTH> {
        let mut trainer = Trainer::new(rows, self.model.first_head(), rng);
        self.start.iter().enumerate().for_each(|(index, row)| trainer.set_row(index, row));
        trainer
    }

    /// `progress` goes from 0 to 1 over the run.
    fn depth(&self, progress: f32) -> i32 {
        ((self.plies[0] + (self.plies[1] - self.plies[0]) * progress.sqrt()) * PLY as f32) as i32
    }

    /// A round's fitting. Returns its mean loss.
    fn fit(
        &self,
        trainer: &mut Trainer<WIDTH>,
        evaluators: &[AnyEvaluator<N>],
        samples: &Samples<N>,
        progress: f32,
        rng: &mut SeededRng,
    ) -> f32 {
        let (batches, rate) = (REUSE * self.round_samples / BATCH, self.rate * (1.02 - progress));
        Cpu::best().run_widest(
            #[inline(always)]
            |_| fit_batches(trainer, evaluators, samples, batches, rate, rng),
        )
    }

    /// Adds one board's share of a round's samples.
    fn play(
        &self,
        board: usize,
        evaluator: &AnyEvaluator<N>,
        memory: &Memory,
        depth: i32,
        samples: &mut Samples<N>,
        rng: &mut SeededRng,
    ) {
        let (rules, job) = (&self.boards[board], Job::unattended());
        let mut tree = Tree::new(rules, evaluator, Table { memory, age: 0 }, job.unlimited().meter());
        let wanted = samples.len() + self.round_samples / self.boards.len();
        while samples.len() < wanted {
            tree.table.age = tree.table.age.wrapping_add(1);
            let opening = (self.opening)(rules, rng);
            samples.extend(
                play_game(&mut tree, opening, depth, self.levelling, rng).into_iter().map(|sample| (board, sample)),
            );
        }
    }
}

#[inline(always)]
fn fit_batches<const N: usize, const WIDTH: usize>(
    trainer: &mut Trainer<WIDTH>,
    evaluators: &[AnyEvaluator<N>],
    samples: &Samples<N>,
    batches: usize,
    rate: f32,
    rng: &mut SeededRng,
) -> f32 {
    let mut views = [(Vec::new(), 0), (Vec::new(), 0)];
    let mut loss = 0.0;
    for _ in 0..batches {
        let batch: Vec<_> = (0..BATCH).map(|_| samples[rng.below(samples.len())]).collect();
        for (board, sample) in batch {
            evaluators[board].write_views(&sample.position, sample.has_stepped, &mut views);
            let passes = [trainer.forward(&views[0].0, views[0].1), trainer.forward(&views[1].0, views[1].1)];
            let error = expected_result(passes[0].output + passes[1].output) - sample.value;
            loss += error * error;
            for ((rows, head), pass) in views.iter().zip(&passes) {
                trainer.backward(rows, *head, pass, error);
            }
        }
        trainer.step_used_rows(rate, 0.01);
    }
    loss / (batches * BATCH) as f32
}
