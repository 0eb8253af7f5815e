//! Trains the solver's networks, with no proofs at all.
//!
//! From a random position it walks down the tree that the solver would search, as far as the solver's own bounds end
//! it. On the way back, each test is labelled with what the forecasts of its moves add up to, and the move that was
//! walked counts for its new label. So what the bounds know spreads upwards, round by round.

use std::collections::VecDeque;

use super::forecast::{COST_SCALE, FIRST_HEAD, Forecaster, HIDDEN, ROWS, Survey};
use super::layout::Layout;
use super::moves::{Moves, beta_for, lanes_of};
use super::node::Node;
use super::prover::Prover;
use super::table::Tables;
use super::word::{Packed, Word};
use crate::connect4::exact::{ExactScore, win_with};
use crate::error::Result;
use crate::learn::Trainer;
use crate::platform::{Cpu, MEGABYTE, Memory, SeededRng};
use crate::search::Job;

const LANES: usize = Packed::MAX_WIDTH;
const ROUND_SAMPLES: usize = 16_384;
const KEPT_SAMPLES: usize = 16 * ROUND_SAMPLES;
const BATCH: usize = 512;
/// How much a move's new label counts for, beside its forecast.
const TRUST: f32 = 0.8;
/// Lines meet in the table, so a node costs less than all its moves together: this power of their ratio to the dearest.
const SHARING: f32 = 0.9;

/// The file of the network for any board. 8x5 and 10x6 are left out, to test on.
pub fn any_board(rounds: usize, report: &dyn Fn(usize)) -> Result<Vec<u8>> {
    let sizes =
        [(7, 6), (7, 6), (6, 7), (7, 7), (7, 7), (7, 8), (8, 6), (8, 7), (9, 5), (9, 5), (10, 5), (9, 6), (12, 4)];
    train(&sizes, rounds, report)
}

/// The file of the network for four rows.
pub fn four_rows(rounds: usize, report: &dyn Fn(usize)) -> Result<Vec<u8>> {
    train(&[(9, 4), (10, 4), (11, 4), (11, 4), (12, 4)], rounds, report)
}

/// Whether a settled node scores at least `beta`.
#[derive(Clone, Copy)]
struct Test<'a> {
    layout: &'a Layout<Packed>,
    node: Node<Packed>,
    beta: ExactScore,
}

/// The chance that a test passes, and the logarithm of its nodes.
#[derive(Clone, Copy)]
struct Label {
    chance: f32,
    cost: f32,
}

/// A move's test. Its label is for the player who makes the move, and `sign` is as in [`Moves::sign`].
struct Choice<'a> {
    test: Test<'a>,
    sign: i32,
    label: Label,
}

fn train(sizes: &[(usize, usize)], rounds: usize, report: &dyn Fn(usize)) -> Result<Vec<u8>> {
    let layouts: Vec<_> = sizes.iter().map(|&(width, height)| Layout::new(width, height, 4, [].into_iter())).collect();
    let mut rng = SeededRng::new(1);
    let mut trainer = Trainer::new(ROWS, FIRST_HEAD, &mut rng);
    let (network, table) = (trainer.network(), Memory::new(MEGABYTE / 4)?);
    let mut walker = Walker { network, table, job: Job::unattended(), rng, samples: VecDeque::new() };
    for round in 0..rounds {
        let wanted = walker.samples.len() + ROUND_SAMPLES;
        while walker.samples.len() < wanted {
            let layout = &layouts[walker.rng.below(layouts.len())];
            if let Some(test) = walker.random_test(layout) {
                walker.walk(test, true);
            }
        }
        walker.samples.drain(..walker.samples.len().saturating_sub(KEPT_SAMPLES));
        let rate = 0.0015 * (1.01 - round as f32 / rounds as f32);
        Cpu::best().run(
            #[inline(always)]
            || fit(&mut trainer, &walker.samples, rate, &mut walker.rng),
        );
        walker.network = trainer.network();
        report(round + 1);
    }
    Ok(walker.network.to_bytes())
}

#[inline(always)]
fn fit(trainer: &mut Trainer<HIDDEN>, samples: &VecDeque<(Test, Label)>, rate: f32, rng: &mut SeededRng) {
    let mut parts = Vec::new();
    for _ in 0..ROUND_SAMPLES / BATCH {
        let batch: Vec<_> = (0..BATCH).map(|_| samples[rng.below(samples.len())]).collect();
        for (test, label) in batch {
            trainer.teach_pooled(test.survey().active(test.layout, &mut parts), |[odds, cost]| {
                [chance_of(odds) - label.chance, 0.1 * (COST_SCALE * cost - label.cost).clamp(-3.0, 3.0)]
            });
        }
        trainer.step(rate, 0.04);
    }
}

fn chance_of(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

impl Test<'_> {
    #[inline(always)]
    fn survey(&self) -> Survey<Packed> {
        Survey::new(self.layout, &self.node, self.beta, self.node.outlook(self.layout, self.beta))
    }
}

impl Label {
    fn seen_by(self, sign: i32) -> Self {
        Self { chance: if sign > 0 { self.chance } else { 1.0 - self.chance }, ..self }
    }
}

struct Walker<'a> {
    network: Forecaster,
    /// It stays empty.
    table: Memory,
    job: Job<'static>,
    rng: SeededRng,
    samples: VecDeque<(Test<'a>, Label)>,
}

impl<'a> Walker<'a> {
    fn forecast(&self, test: &Test) -> Label {
        let forecast = Cpu::best().run(
            #[inline(always)]
            || test.survey().forecast(test.layout, &self.network),
        );
        Label { chance: chance_of(forecast.odds), cost: forecast.cost.max(0.0) }
    }

    /// The dearest of a few tests of a random position, since a solve's time goes into those near the true score.
    fn random_test(&mut self, layout: &'a Layout<Packed>) -> Option<Test<'a>> {
        let (mut node, rng) = (Node::new(layout, Packed::ZERO, Packed::ZERO), &mut self.rng);
        let cells = node.left() as usize;
        let most = rng.pick(&[4, cells / 3, cells - 20]);
        for _ in 0..if rng.percent(45) { cells - 22 - rng.below(14) } else { rng.below(most) } {
            let safe: Vec<_> = node.safe_moves(layout).cells().collect();
            node = node.after(layout, (!safe.is_empty()).then(|| rng.pick(&safe))?);
        }
        let node = node.settle(layout).1.ok()?;
        let any = win_with(node.left()) as usize;
        let spreads = &[1, 3, 6, any, any][..=rng.below(5)];
        let betas: Vec<_> = spreads.iter().map(|&spread| rng.below(2 * spread) as i32 - spread as i32 + 1).collect();
        let tests = betas.into_iter().map(|beta| Test { layout, node, beta });
        tests.max_by_key(|test| (1000.0 * self.forecast(test).cost) as i32)
    }

    /// Labels a test, after its moves if the walk `goes_on`.
    fn walk(&mut self, test: Test<'a>, goes_on: bool) -> Label {
        let label = match self.choices(&test) {
            Err(score) => Label { chance: f32::from(score >= test.beta), cost: 0.0 },
            Ok(mut choices) => {
                if goes_on {
                    self.walk_below(&mut choices);
                }
                add_up(&mut choices).0
            }
        };
        self.samples.push_back((test, label));
        label
    }

    /// The moves that need a search, or the bound that makes none needed.
    fn choices(&self, &Test { layout, node, beta }: &Test<'a>) -> std::result::Result<Vec<Choice<'a>>, ExactScore> {
        let (mut moves, cpu) = (Moves::<Packed, LANES>::new(), Cpu::best());
        let prover = Prover::new(*layout, Tables::single(&self.table), self.job.unlimited().meter(), cpu);
        let bound = cpu.run(
            #[inline(always)]
            || prover.expand(&node, beta, &mut moves, 4),
        );
        let choice = |lane| {
            let sign = moves.sign(lane);
            let test = Test { layout, node: moves.end(lane), beta: beta_for(sign, beta) };
            Choice { test, sign, label: self.forecast(&test).seen_by(sign) }
        };
        bound.map_or_else(|| Ok(lanes_of::<LANES>(moves.open).map(choice).collect()), Err)
    }

    /// Walks on by a move that is picked by its share of the nodes. The solver asks about bad moves too, so now and
    /// then any move is picked, and often another is labelled on the side.
    fn walk_below(&mut self, choices: &mut [Choice<'a>]) {
        let shares = add_up(choices).1;
        let mut roll = self.rng.below(1 << 20) as f32 / (1 << 20) as f32 * shares.iter().sum::<f32>();
        let by_share = shares.iter().position(|share| {
            roll -= share;
            roll < 0.0
        });
        let walked = by_share.filter(|_| self.rng.percent(90)).unwrap_or_else(|| self.rng.below(choices.len()));
        let aside = Some(self.rng.below(choices.len())).filter(|&aside| aside != walked && self.rng.percent(50));
        for index in aside.into_iter().chain([walked]) {
            let Choice { test, sign, label } = &mut choices[index];
            let found = self.walk(*test, index == walked).seen_by(*sign);
            label.chance += TRUST * (found.chance - label.chance);
            label.cost += TRUST * (found.cost - label.cost);
        }
    }
}

/// Sorts a node's choices, the most promising first. Returns the node's label, and the nodes that each choice is
/// expected to take, given that it is tried only if those before it fail.
fn add_up(choices: &mut [Choice]) -> (Label, [f32; LANES]) {
    choices
        .sort_by_cached_key(|Choice { label, .. }| (500.0 * label.cost - 1000.0 * (label.chance + 1e-6).ln()) as i32);
    let (mut shares, mut reached, mut chance) = ([0.0; LANES], 1.0, 0.0f32);
    for (share, Choice { label, .. }) in shares.iter_mut().zip(&*choices) {
        *share = reached * label.cost.exp();
        reached *= 1.0 - label.chance;
        chance = chance.max(label.chance);
    }
    let (dearest, total) = (shares.into_iter().fold(1.0, f32::max), 1.0 + shares.iter().sum::<f32>());
    (Label { chance, cost: dearest.ln() + SHARING * (total / dearest).ln() }, shares)
}
