//! Ranks the root's turns, and spells out what the tree expects after each.

use super::proof::Proof;
use super::sampler::{Branch, Tally};
use super::tree::{Node, Tree};
use super::walk::{Chances, Choice, Walk};
use super::{Crowd, Evidence};
use crate::search::{Verdict, logit};

/// A mean of `n` playouts is trusted to within this much over the root of `n`.
const DOUBT: f32 = 1.0;
/// Only a proof gives a chance of 0 or 1, and lines that are nearly all draws keep their order.
const LEAST_DOUBT: f32 = 0.005;
/// The most turns of a line that is not proved.
const GUESSED_TURNS: usize = 12;

pub struct Line {
    pub verdict: Verdict,
    pub turns: Vec<(Choice, Option<Choice>)>,
    pub chances: Chances,
}

/// Reads a tree whose root has its turns listed.
pub struct Lines<'a> {
    pub tree: &'a Tree,
    pub crowd: &'a Crowd<'a>,
}

impl<'a> Lines<'a> {
    /// The node of a branch's first half, if it has two, and its last node.
    fn nodes(&self, (first, second): Branch) -> (Option<&'a Node>, &'a Node) {
        let first = &self.tree.children(&self.tree.root)[first];
        second.map_or((None, first), |second| (Some(first), &self.tree.children(first)[second]))
    }

    pub fn proof(&self, branch: Branch) -> Option<Proof> {
        self.nodes(branch).1.proof()
    }

    /// Orders a side's choices: quick wins, slow wins, the rest by what they surely get, slow losses, quick losses.
    fn merit(&self, node: &Node, side: usize) -> f32 {
        match (node.proof(), node.visits() as f32) {
            (Some(proof), _) if proof.is_won_by(side) => 1e5 - f32::from(proof.turns),
            (Some(proof), _) if proof.is_lost_by(side) => f32::from(proof.turns) - 1e5,
            (Some(proof), _) if proof.is_drawn() => self.crowd.sides.draw_share(),
            (_, 0.0) => -2.0 * DOUBT,
            (_, visits) => node.total() / visits - DOUBT / visits.sqrt(),
        }
    }

    /// Sorts the root's turns from the best down.
    pub fn rank(&self, branches: &mut [Branch], side: usize) {
        let key = |branch| {
            let (half, last) = self.nodes(branch);
            (self.merit(last, side), half.map_or(1.0, Node::prior) * last.prior())
        };
        branches.sort_by(|&one, &other| key(other).partial_cmp(&key(one)).expect("merits are numbers"));
    }

    /// The lines of some branches, by their verdicts and chances from the best down.
    pub fn spell(&self, branches: impl Iterator<Item = (Branch, Tally)>, walk: &mut dyn Walk) -> Vec<Line> {
        let Crowd { sides, round, .. } = *self.crowd;
        walk.restart();
        let side = walk.side();
        let line = |(branch, tally): (Branch, Tally)| {
            let [drawn, lead] =
                [tally.draws, tally.sums.into_iter().fold(0.0, f64::max)].map(|sum| (sum / tally.count) as f32);
            let trust = (self.crowd.trust)(Evidence { playouts: tally.count as f32, drawn, lead });
            let trust = trust.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT);
            let (proof, mut chances) = (self.proof(branch), sides.drawn());
            for (chance, sum) in chances.iter_mut().zip(tally.sums) {
                *chance += trust * ((sum / tally.count) as f32 - *chance);
            }
            let verdict = proof.and_then(|proof| proof.verdict(side, round));
            if let (Some(proof), Some(_)) = (proof, verdict) {
                chances = proof.correct(chances, sides);
            }
            // A draw is scored as half a win, which is too much among three sides while there is still a choice.
            let is_told = |&verdict: &Verdict| {
                verdict != Verdict::Draw || sides.count() <= 2 || proof.is_some_and(|proof| proof.turns == 0)
            };
            let verdict = verdict.filter(is_told).unwrap_or(Verdict::Guess(logit(chances[side])));
            Line { verdict, turns: self.expected_play(branch, walk), chances }
        };
        let mut lines: Vec<Line> = branches.map(line).collect();
        // Wins and losses are in their places already.
        let is_open = |line: &Line| !matches!(line.verdict, Verdict::Mate(_));
        for open in lines.split_mut(|line| !is_open(line)) {
            open.sort_by(|one, other| other.chances[side].total_cmp(&one.chances[side]));
        }
        lines
    }

    /// A branch's turn and the best turns after it: to the end if it is proved, and always one reply.
    fn expected_play(&self, branch: Branch, walk: &mut dyn Walk) -> Vec<(Choice, Option<Choice>)> {
        let ((half, last), is_proved) = (self.nodes(branch), self.proof(branch).is_some());
        let first = half.map_or((last.choice(), None), |half| (half.choice(), Some(last.choice())));
        walk.restart();
        [Some(first.0), first.1].into_iter().flatten().for_each(|choice| walk.play(choice));
        let (mut turns, mut node) = (vec![first], Some(last));
        while walk.proof().is_none_or(|proof| proof.turns > 0) {
            let is_known = node.is_some_and(|node| !self.tree.children(node).is_empty());
            if !(is_proved || turns.len() == 1 || (is_known && turns.len() < GUESSED_TURNS)) {
                break;
            }
            let first = self.play_best(&mut node, walk);
            turns.push((first, walk.is_mid_turn().then(|| self.play_best(&mut node, walk))));
        }
        turns
    }

    /// Moves the walk and its node on by the best choice: the tree's, or past its edge the likeliest.
    fn play_best(&self, node: &mut Option<&'a Node>, walk: &mut dyn Walk) -> Choice {
        let merit = |node| self.merit(node, walk.side());
        let children = node.map_or(&[][..], |node| self.tree.children(node));
        *node = children.iter().rev().max_by(|one, other| merit(one).total_cmp(&merit(other)));
        let choice = node.map_or_else(|| likeliest(walk), Node::choice);
        walk.play(choice);
        choice
    }
}

fn likeliest(walk: &mut dyn Walk) -> Choice {
    let mut choices = Vec::new();
    walk.list(1, &mut choices);
    choices.into_iter().max_by_key(|(_, odds)| odds.to_bits()).expect("the game goes on").0
}
