//! Trains the move-ordering network on the solver's own proofs.
//!
//! From random positions it walks down proof trees. At each node it proves every move from an empty
//! table, and teaches the network how many nodes each would cost if it were tried first.

use super::guide::{FIRST_HEAD, HIDDEN, ROWS, Survey};
use super::layout::Layout;
use super::moves::{Moves, beta_for, lanes_of};
use super::node::Node;
use super::prover::Prover;
use super::table::Tables;
use super::word::{Lanes, Packed, Word};
use crate::connect4::exact::ExactScore;
use crate::error::Result;
use crate::learn::Trainer;
use crate::platform::{Cpu, MEGABYTE, Memory, SeededRng};
use crate::search::Job;

const LANES: usize = Packed::MAX_WIDTH;
/// The boards to learn from. 10x6 is left out, to test on.
const SIZES: [(usize, usize); 8] = [(7, 6), (7, 6), (7, 6), (7, 7), (8, 6), (9, 5), (10, 4), (10, 5)];
/// Nodes with fewer empty cells are not labelled.
const FEWEST_CELLS: i32 = 16;
/// A proof longer than this is abandoned, with its node.
const MAX_PROOF_NODES: u64 = 5_000;
const BATCH: usize = 256;
const EPOCHS: usize = 6;

/// One move of a labelled node.
struct Choice {
    end: Node<Packed>,
    survey: Survey,
    beta: ExactScore,
    passes: bool,
    nodes: u64,
}

struct Labeller {
    layout: Layout<Packed>,
    memory: Memory,
    rng: SeededRng,
    samples: Vec<Vec<Choice>>,
}

/// Labels `samples` nodes and returns the network's file. `report` hears how many are labelled.
pub fn train(samples: usize, mut report: impl FnMut(usize)) -> Result<Vec<u8>> {
    let layouts = SIZES.map(|(width, height)| Layout::new(width, height, 4, std::iter::empty()));
    let memory = Memory::new(MEGABYTE / 4)?;
    let mut labeller = Labeller { layout: layouts[0], memory, rng: SeededRng::new(1), samples: Vec::new() };
    while labeller.samples.len() < samples {
        labeller.layout = labeller.rng.pick(&layouts);
        labeller.label_random_tree();
        report(labeller.samples.len());
    }
    let Labeller { mut rng, mut samples, .. } = labeller;
    let mut trainer = Trainer::new(ROWS, FIRST_HEAD, &mut rng);
    for epoch in 0..EPOCHS {
        rng.shuffle(&mut samples);
        let rate = 0.004 * (1.0 - epoch as f32 / EPOCHS as f32);
        Cpu::best().run(
            #[inline(always)]
            || fit(&mut trainer, &samples, rate),
        );
    }
    Ok(trainer.network::<ROWS>().to_bytes())
}

/// One pass that fits each output to minus the logarithm of its move's mean cost, up to a constant
/// for the node. The mean matters, not the median: a few dear mistakes outweigh many cheap hits.
#[inline(always)]
fn fit(trainer: &mut Trainer<HIDDEN>, samples: &[Vec<Choice>], rate: f32) {
    let mut passes = Vec::with_capacity(LANES);
    for batch in samples.chunks(BATCH) {
        for choices in batch {
            let cheapest = choices.iter().filter(|choice| choice.passes).map(|choice| choice.nodes).min().unwrap_or(0);
            passes.clear();
            for choice in choices {
                let (rows, head) = choice.survey.rows();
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
}

impl Labeller {
    fn label_random_tree(&mut self) {
        let mut node = Node::new(&self.layout, Packed::ZERO, Packed::ZERO);
        for _ in 0..node.left() as usize - 18 - self.rng.below(11) {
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
    fn label_tree(&mut self, node: &Node<Packed>, beta: ExactScore) {
        if node.left() < FEWEST_CELLS {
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
    fn label(&mut self, node: &Node<Packed>, beta: ExactScore) -> Option<Vec<Choice>> {
        let mut moves = Moves::<Packed, LANES>::new();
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
            let allowance = cheapest.map_or(MAX_PROOF_NODES, |nodes| MAX_PROOF_NODES.min(12 * nodes + 60));
            let (passes, nodes) =
                match self.prove(allowance, |prover| prover.search(&end, moves.keys.get(lane), end_beta)) {
                    Some((score, nodes)) => (sign * score >= beta, nodes),
                    None => (false, cheapest.and(Some(allowance))?),
                };
            let survey = Survey::new(&self.layout, node, beta.into(), &moves.outcome(lane));
            choices.push(Choice { end, survey, beta: end_beta, passes, nodes });
        }
        Some(choices)
    }

    /// Runs `work` with an empty table. Returns its result and nodes, unless it runs out.
    fn prove<R>(&mut self, nodes: u64, work: impl FnOnce(&mut Prover<Packed, LANES>) -> R) -> Option<(R, u64)> {
        self.memory.clear();
        let job = Job::unattended();
        let meter = job.unlimited().with_nodes(nodes).meter();
        let mut prover = Prover::new(self.layout, Tables::single(&self.memory), meter, Cpu::best());
        let result = work(&mut prover);
        (!prover.meter.expired()).then(|| (result, prover.meter.counted()))
    }
}
