//! Trains the move-ordering network on the solver's own proofs.
//!
//! From random positions it walks down proof trees. At each node it proves every move from an empty
//! table, and teaches the network how many nodes each would cost if it were tried first.

use super::layout::Layout;
use super::moves::{Moves, beta_for, lanes_of};
use super::node::Node;
use super::order::{self, FEATURES, FIRST_HEAD, GUIDED_FROM, HIDDEN, ROWS};
use super::prover::Prover;
use super::table::Tables;
use super::word::{Bytes, Lanes, Word};
use crate::connect4::exact::ExactScore;
use crate::error::Result;
use crate::learn::Trainer;
use crate::platform::{Cpu, MEGABYTE, Memory, SeededRng};
use crate::search::Job;

const LANES: usize = 8;
/// A proof longer than this is abandoned, with its node.
const MAX_PROOF_NODES: u64 = 30_000;
const BATCH: usize = 256;
const EPOCHS: usize = 8;

/// One move of a labelled node.
struct Choice {
    end: Node<Bytes>,
    sign: i32,
    beta: ExactScore,
    passes: bool,
    nodes: u64,
}

struct Labeller {
    layout: Layout<Bytes>,
    memory: Memory,
    rng: SeededRng,
    samples: Vec<Vec<Choice>>,
}

/// Labels `samples` nodes and returns the network's file. `report` hears how many are labelled.
pub fn train(samples: usize, mut report: impl FnMut(usize)) -> Result<Vec<u8>> {
    let layout = Layout::new(7, 6, 4, std::iter::empty());
    let mut labeller = Labeller { layout, memory: Memory::new(MEGABYTE)?, rng: SeededRng::new(1), samples: Vec::new() };
    while labeller.samples.len() < samples {
        labeller.label_random_tree();
        report(labeller.samples.len());
    }
    let Labeller { mut rng, mut samples, .. } = labeller;
    let mut trainer = Trainer::<HIDDEN, ROWS>::new(FIRST_HEAD, &mut rng);
    for epoch in 0..EPOCHS {
        rng.shuffle(&mut samples);
        let rate = 0.004 * (1.0 - epoch as f32 / EPOCHS as f32);
        Cpu::best().run(
            #[inline(always)]
            || fit(&mut trainer, &layout, &samples, rate, &mut rng),
        );
    }
    Ok(trainer.network().to_bytes())
}

/// One pass that fits each output to minus the logarithm of its move's mean cost, up to a constant
/// for the node. The mean matters, not the median: a few dear mistakes outweigh many cheap hits.
#[inline(always)]
fn fit(
    trainer: &mut Trainer<HIDDEN, ROWS>,
    layout: &Layout<Bytes>,
    samples: &[Vec<Choice>],
    rate: f32,
    rng: &mut SeededRng,
) {
    let mut passes = Vec::with_capacity(LANES);
    for batch in samples.chunks(BATCH) {
        for choices in batch {
            let mirrored = rng.percent(50);
            let cheapest = choices.iter().filter(|choice| choice.passes).map(|choice| choice.nodes).min().unwrap_or(0);
            passes.clear();
            for choice in choices {
                let (rows, head) = choice.features(layout, mirrored);
                let pass = trainer.forward(&rows, head);
                passes.push((choice.cost(cheapest) * pass.output.exp(), rows, head, pass));
            }
            let total: f32 = passes.iter().map(|(surprise, ..)| surprise).sum();
            for (surprise, rows, head, pass) in &passes {
                trainer.backward(rows, *head, pass, surprise / total - 1.0 / choices.len() as f32);
            }
        }
        trainer.step(rate, 0.02);
    }
}

impl Choice {
    /// The nodes spent if this move is tried first. After a failure, a passing move is still to find.
    fn cost(&self, cheapest: u64) -> f32 {
        (self.nodes + 3 + if self.passes { 0 } else { 2 * (cheapest + 3) }) as f32
    }

    #[inline(always)]
    fn features(&self, layout: &Layout<Bytes>, mirrored: bool) -> ([u16; FEATURES], usize) {
        let image = || Node::new(layout, layout.mirror(self.end.mover), layout.mirror(self.end.waiting));
        order::features(layout, &if mirrored { image() } else { self.end }, self.sign, self.beta)
    }
}

impl Labeller {
    fn label_random_tree(&mut self) {
        let mut node = Node::new(&self.layout, Bytes::ZERO, Bytes::ZERO);
        for _ in 0..9 + self.rng.below(12) {
            let safe = node.safe_moves(&self.layout);
            let rests = std::iter::successors(Some(safe), |rest| Some(rest.without_lowest()));
            let cells: Vec<_> = rests.take_while(|rest| rest.any()).map(Word::lowest).collect();
            if cells.is_empty() {
                return;
            }
            node = node.after(&self.layout, self.rng.pick(&cells));
        }
        // Most of a solve goes into tests near a draw.
        let spread = self.rng.pick(&[1, 1, 2, 3, 5, 12]);
        let beta = self.rng.below(2 * spread) as ExactScore - spread as ExactScore + 1;
        if let (_, Ok(end)) = node.settle(&self.layout) {
            self.label_tree(&end, beta);
        }
    }

    /// Follows the cheapest proof, or a few moves at random where all must be refuted. Choosing by
    /// the solver's own cost would pick out its mistakes, and teach the network to contradict it.
    fn label_tree(&mut self, node: &Node<Bytes>, beta: ExactScore) {
        if node.left() < GUIDED_FROM {
            return;
        }
        let Some(mut choices) = self.label(node, beta) else { return };
        self.rng.shuffle(&mut choices);
        let cheapest = choices.iter().filter(|choice| choice.passes).min_by_key(|choice| choice.nodes);
        let next: Vec<_> = match cheapest {
            Some(choice) if choice.nodes <= self.rng.below(8) as u64 => return,
            Some(choice) => vec![(choice.end, choice.beta)],
            None => choices.iter().take(3).map(|choice| (choice.end, choice.beta)).collect(),
        };
        if cheapest.is_some() && choices.len() > 1 {
            self.samples.push(choices);
        }
        for (end, beta) in next {
            self.label_tree(&end, beta);
        }
    }

    /// Proves each open move of a node, in the solver's order.
    fn label(&mut self, node: &Node<Bytes>, beta: ExactScore) -> Option<Vec<Choice>> {
        let mut moves = Moves::<Bytes, LANES>::new();
        if self.prove(MAX_PROOF_NODES, |prover| prover.expand(node, beta, &mut moves))?.0.is_some() {
            return None;
        }
        let mut choices: Vec<Choice> = Vec::new();
        let mut untried = moves.open;
        for _ in lanes_of::<LANES>(moves.open) {
            let lane = moves.best_of(untried);
            untried &= !(1 << lane);
            let (end, sign) = (moves.end(lane), moves.sign(lane));
            let end_beta = beta_for(sign, beta);
            // A move that costs many times the best so far is cut short, and counts as failing.
            let cheapest = choices.iter().filter(|choice| choice.passes).map(|choice| choice.nodes).min();
            let allowance = cheapest.map_or(MAX_PROOF_NODES, |nodes| MAX_PROOF_NODES.min(30 * nodes + 300));
            let (passes, nodes) =
                match self.prove(allowance, |prover| prover.search(&end, moves.keys.get(lane), end_beta)) {
                    Some((score, nodes)) => (sign * score >= beta, nodes),
                    None => (false, cheapest.and(Some(allowance))?),
                };
            choices.push(Choice { end, sign, beta: end_beta, passes, nodes });
        }
        Some(choices)
    }

    /// Runs `work` with an empty table. Returns its result and nodes, unless it runs out.
    fn prove<R>(&mut self, nodes: u64, work: impl FnOnce(&mut Prover<Bytes, LANES>) -> R) -> Option<(R, u64)> {
        self.memory.clear();
        let job = Job::unattended();
        let meter = job.unlimited().with_nodes(nodes).meter();
        let mut prover = Prover::new(self.layout, Tables::single(&self.memory), meter, Cpu::best());
        let result = work(&mut prover);
        (!prover.meter.expired()).then(|| (result, prover.meter.counted()))
    }
}
