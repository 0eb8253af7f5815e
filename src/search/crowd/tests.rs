//! What holds of the search's lines in any game.

use std::fmt::Debug;

use crate::platform::SeededRng;
use crate::search::{Job, MAX_DEPTH, ScoredLine, SearchParams, Signal, Verdict};

type Lines<M> = Vec<(ScoredLine<M>, Vec<f32>)>;

#[derive(Debug)]
pub struct Ask<M> {
    pub nodes: u64,
    pub lines: usize,
    pub only: Vec<M>,
    pub threads: usize,
    pub is_stopped: bool,
}

impl<M: Copy + Debug + PartialEq> Ask<M> {
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes, lines: 1, only: Vec::new(), threads: 1, is_stopped: false }
    }

    pub fn random(legal: &[M], rng: &mut SeededRng) -> Self {
        let (is_restricted, is_shared) = (rng.percent(30), rng.percent(2));
        Self {
            lines: rng.pick(&[1, 1, 3, 100]),
            only: legal.iter().copied().filter(|_| is_restricted && rng.percent(40)).collect(),
            threads: if is_shared { 3 } else { 1 },
            ..Self::nodes(if is_shared { 50_000 } else { rng.pick(&[0, 100, 3000]) })
        }
    }

    pub fn run(&self, search: impl FnOnce(&SearchParams<M>) -> Lines<M>) -> Lines<M> {
        let (signal, &Self { lines, threads, ref only, .. }) = (Signal::default(), self);
        if self.is_stopped {
            signal.stop();
        }
        let job = Job::new(&signal, &|_| ());
        let (budget, depth) = (job.unlimited().with_nodes(self.nodes), MAX_DEPTH);
        search(&SearchParams {
            budget,
            soft_budget: budget,
            depth,
            lines,
            only,
            threads,
            proofs: true,
            report: &|_| (),
        })
    }

    /// The lines must be as many as asked for, allowed, distinct, in order, and the same `again`.
    pub fn check(&self, legal: &[M], lines: &Lines<M>, again: impl FnOnce(&Self) -> Lines<M>) {
        let allowed = if self.only.is_empty() { legal } else { &self.only };
        assert_eq!(lines.len(), self.lines.min(allowed.len()));
        for (rank, (line, _)) in lines.iter().enumerate() {
            let first = line.moves[0];
            assert!(allowed.contains(&first) && lines[..rank].iter().all(|(other, _)| other.moves[0] != first));
        }
        let merits = lines.iter().filter_map(|(line, _)| match line.verdict {
            Verdict::Guess(score) => Some(-score),
            Verdict::Mate(turns) => Some(turns - turns.signum() * 10_000),
            Verdict::Draw => None,
        });
        assert!(merits.is_sorted(), "{lines:?}");
        assert!(self.threads > 1 || format!("{lines:?}") == format!("{:?}", again(self)));
    }
}

pub fn sums_to_one(chances: &[f32]) -> bool {
    (chances.iter().sum::<f32>() - 1.0).abs() < 1e-4
}
