//! Trains on a small board's games, with labels corrected by induction.

use super::{AnyEvaluator, HIDDEN, Layout, Model, Recipe, Report, Samples};
use crate::error::{Result, error};
use crate::isola::proof::Induction;
use crate::isola::rules::{Player, Position, Rules, start_position};
use crate::learn::Network;
use crate::platform::{Cpu, MEGABYTE, Memory, SeededRng};
use crate::search::Job;

/// How much of a label is the true result. The rest is the search's, which knows a quick win from a slow one.
const TRUTH: f32 = 0.7;

/// `player` plays all the games first, so that one pass of induction can label them.
pub fn train(
    recipe: &Recipe<1, HIDDEN, Layout>,
    player: &AnyEvaluator<1>,
    rounds: usize,
    report: Report,
) -> Result<Network<HIDDEN, { Layout::TINY.rows() }>> {
    let (mut rng, rules, memory) = (SeededRng::new(1), &recipe.boards[0], Memory::new(MEGABYTE)?);
    let (mut trainer, mut samples) = (recipe.trainer(Layout::TINY.rows(), &mut rng), Samples::new());
    for _ in 0..rounds {
        recipe.play(0, player, &memory, recipe.depth(0.0), &mut samples, &mut rng);
    }
    relabel(rules, &mut samples)?;
    let start = trainer.network::<{ Layout::TINY.rows() }>();
    let evaluators = [recipe.model.evaluator(rules, &start.rows[..])];
    for round in 0..rounds {
        let loss = recipe.fit(&mut trainer, &evaluators, &samples, round as f32 / rounds as f32, &mut rng);
        report(round + 1, loss);
    }
    Ok(trainer.network())
}

/// The board must have no fixed homes, and few enough squares for induction.
pub fn relabel(rules: &Rules<1>, samples: &mut Samples<1>) -> Result<()> {
    // A sample's own position, or those after each cross if it is in mid-turn.
    let positions = |position: Position<1>, has_stepped: bool| {
        let crosses = has_stepped.then(|| rules.crosses(&position)).into_iter().flatten();
        crosses.map(move |cross| rules.cross(position, cross)).chain((!has_stepped).then_some(position))
    };
    let all = samples.iter().flat_map(|(_, sample)| positions(sample.position, sample.has_stepped));
    let lost = Induction::within(rules, &start_position(rules, Player(0)), usize::MAX)
        .and_then(|plan| plan.are_lost(all, &mut Job::unattended().unlimited().meter(), Cpu::best()))
        .ok_or_else(|| error!(Limit, "there is too little memory to solve {}", rules.shape()))?;
    let mut lost = &lost[..];
    for (_, sample) in samples {
        let own;
        (own, lost) = lost.split_at(positions(sample.position, sample.has_stepped).count());
        let wins = own.contains(&true) == sample.has_stepped;
        sample.value += TRUTH * (if wins { 1.0 } else { -1.0 } - sample.value);
    }
    Ok(())
}
