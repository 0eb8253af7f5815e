//! Trains on a board that induction can solve, where every cross of a position has a true label.

use super::games::{any_opening, expected_result};
use super::{AnyEvaluator, HIDDEN, Layout, Learned, Report};
use crate::board::{Bits, Shape};
use crate::error::{Result, error};
use crate::isola::eval::{Candidate, Views};
use crate::isola::proof::Induction;
use crate::isola::rules::{Player, Position, Rules, start_position};
use crate::isola::search::tree::Tree;
use crate::learn::{Network, Shared, Trainer};
use crate::platform::{Cpu, MEGABYTE, Memory, SeededRng};
use crate::search::{Job, Score, Table};

const ROWS: usize = Layout::TINY.rows();
/// Each stage's ninths of the rounds, and its first learning rate. A stage plays its games with the network of the
/// one before, and labels them all in one pass of induction.
const STAGES: [(usize, f32); 3] = [(1, 0.008), (4, 0.005), (4, 0.002)];
const BATCH: usize = 512;
/// For each round.
const SAMPLES: usize = 40 * BATCH;
const BATCHES: usize = 200;
/// A position is close if its best guess is this near to even. Few of the others are kept.
const CLOSE: Score = 400;
/// A position in mid-turn counts as this many of its crosses.
const STEP_WEIGHT: f32 = 3.0;
/// A smaller error is passed back only now and then, at this size. That saves half of the work.
const SMALL_ERROR: f32 = 0.06;

/// A position in mid-turn, and the crosses that win it.
pub struct Sample {
    pub stepped: Position<1>,
    pub wins: Bits<1>,
}

/// The board must have few enough squares for induction.
pub fn train(shape: Shape, rounds: usize, report: Report) -> Result<Network<HIDDEN, ROWS>> {
    let (rules, mut rng, mut done) = (Rules::new(shape, 2, []), SeededRng::new(1), 0);
    let mut trainer = Trainer::new(ROWS, Layout::TINY.first_head(), &mut rng);
    for (ninths, rate) in STAGES {
        let (rounds, network) = ((rounds * ninths).div_ceil(9), trainer.network::<ROWS>());
        let learned = || Learned::with_weights(&rules, Layout::TINY, &network.rows[..]);
        let player = if done == 0 { AnyEvaluator::new(&rules, false) } else { AnyEvaluator::Learned(learned()) };
        let (samples, learned) = (samples(&rules, &player, rounds * SAMPLES, &mut rng)?, learned());
        for round in 0..rounds {
            let rate = rate * (1.005 - round as f32 / rounds as f32);
            let loss = Cpu::best().run_widest(
                #[inline(always)]
                |_| fit(&mut trainer, &learned, &samples, rate, &mut rng),
            );
            done += 1;
            report(done, loss);
        }
    }
    Ok(trainer.network())
}

/// At least `count` samples from the games of `player`, who goes by guesses alone.
pub fn samples(rules: &Rules<1>, player: &AnyEvaluator<1>, count: usize, rng: &mut SeededRng) -> Result<Vec<Sample>> {
    let (memory, job, mut positions) = (Memory::new(MEGABYTE)?, Job::unattended(), Vec::new());
    let mut tree = Tree::new(rules, player, Table { memory: &memory, age: 0 }, job.unlimited().meter());
    while positions.len() < count {
        play(&mut tree, &mut positions, rng);
    }
    let crosses = |&stepped: &Position<1>| stepped.empty.into_iter().map(move |cross| rules.cross(stepped, cross));
    let mut lost = Induction::within(rules, &start_position(rules, Player(0)), usize::MAX)
        .and_then(|plan| plan.are_lost(positions.iter().flat_map(crosses), &mut tree.meter, Cpu::best()))
        .ok_or_else(|| error!(Limit, "there is too little memory to solve {}", rules.shape()))?
        .into_iter();
    let label = |stepped: Position<1>| Sample {
        stepped,
        wins: stepped.empty.into_iter().filter(|_| lost.next() == Some(true)).collect(),
    };
    Ok(positions.into_iter().map(label).collect())
}

/// Adds a game's positions in mid-turn. It starts with some random plies, and then often keeps itself even.
fn play(tree: &mut Tree<1>, positions: &mut Vec<Position<1>>, rng: &mut SeededRng) {
    let (mut node, random_plies, levelling) = (tree.root(any_opening(tree.rules, rng)), rng.below(10), rng.below(100));
    while tree.legal(&node).any() {
        let guesses = tree.guesses(&node, tree.legal(&node));
        let is_close = guesses.iter().map(|candidate| candidate.guess).max().is_some_and(|best| best.abs() < CLOSE);
        // There are few positions in the first turns, and every game passes through them.
        if node.left.is_some() && rng.percent(if is_close && node.ply > 4 { 100 } else { 15 }) {
            positions.push(node.position);
        }
        let (is_random, levels) = ((node.ply as usize) < random_plies || rng.percent(5), rng.percent(levelling));
        let merit = |candidate: &&Candidate| match (is_random, levels) {
            (true, _) => rng.below(1000) as Score,
            (false, true) => rng.below(150) as Score - candidate.guess.abs(),
            (false, false) => rng.below(100) as Score + candidate.guess,
        };
        let Some(chosen) = guesses.iter().max_by_key(merit) else { return };
        node = tree.child(&node, chosen.square);
    }
}

/// A round's fitting. Returns the mean of its samples' squared errors.
#[inline(always)]
fn fit(trainer: &mut Trainer<HIDDEN>, learned: &Learned<1>, samples: &[Sample], rate: f32, rng: &mut SeededRng) -> f32 {
    let (mut views, mut loss) = (Views::default(), 0.0);
    for _ in 0..BATCHES {
        for _ in 0..BATCH {
            loss += teach(trainer, learned, &samples[rng.below(samples.len())], &mut views, rng);
        }
        trainer.step_used_rows(rate, 0.01);
    }
    loss / (BATCHES * BATCH) as f32
}

/// Adds the gradients for a position in mid-turn and for those after each cross. Returns the first's squared error.
#[inline(always)]
fn teach(
    trainer: &mut Trainer<HIDDEN>,
    learned: &Learned<1>,
    Sample { stepped, wins }: &Sample,
    views: &mut Views,
    rng: &mut SeededRng,
) -> f32 {
    learned.write_views(stepped, true, views);
    let [(own, own_exits), (other, other_exits)] = views.each_ref().map(|(rows, _)| rows.split_at(rows.len() - 1));
    let mut shared = [trainer.share(own), trainer.share(other)];
    let least_error = SMALL_ERROR * (rng.below(1000) as f32 + 0.5) / 1000.0;
    for cross in stepped.empty {
        let (own, own_head) = learned.view_of_cross(stepped, stepped.mover, cross);
        let (other, other_head) = learned.view_of_cross(stepped, stepped.next_player(), cross);
        judge(trainer, &mut shared, [(&own, own_head), (&other, other_head)], !wins.contains(cross), 1.0, least_error);
    }
    let ends = [(own_exits, views[0].1), (other_exits, views[1].1)];
    let error = judge(trainer, &mut shared, ends, wins.any(), STEP_WEIGHT, least_error);
    trainer.settle(&shared[0]);
    trainer.settle(&shared[1]);
    error * error
}

/// Returns one position's error, and adds its gradient if that reaches `least_error`.
#[inline(always)]
fn judge(
    trainer: &mut Trainer<HIDDEN>,
    shared: &mut [Shared<HIDDEN>; 2],
    ends: [(&[u16], usize); 2],
    mover_wins: bool,
    weight: f32,
    least_error: f32,
) -> f32 {
    let [(own, own_head), (other, other_head)] = ends;
    let passes = [trainer.forward_from(&shared[0], own, own_head), trainer.forward_from(&shared[1], other, other_head)];
    let error = expected_result(passes[0].output + passes[1].output) - if mover_wins { 1.0 } else { -1.0 };
    if error.abs() >= least_error {
        let slope = weight * error.abs().max(SMALL_ERROR).copysign(error);
        for ((shared, (rows, head)), pass) in shared.iter_mut().zip(ends).zip(&passes) {
            trainer.backward_to(shared, rows, head, pass, slope);
        }
    }
    error
}
