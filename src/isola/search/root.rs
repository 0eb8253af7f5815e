//! One thread's list of the root's turns, and its pass over them.

use super::TURN;
use super::tree::{self, Node, Tree};
use crate::isola::eval::Candidate;
use crate::isola::rules::{Position, Turn};
use crate::search::{DECIDED, RootMove, WIN, rank_moves};

/// Up to this many turns are all listed at the root, whatever the budget. A flat 8x8 has fewer.
const SMALL_ROOT: usize = 512;

pub struct Root<'a, const N: usize> {
    pub tree: Tree<'a, N>,
    pub node: Node<N>,
    /// Best first.
    pub moves: Vec<RootMove<Turn>>,
    /// Whether an unlisted turn might matter: a large board's unlikely crosses are left out at first.
    pub partial: bool,
    only: &'a [Turn],
}

impl<'a, const N: usize> Root<'a, N> {
    pub fn new(tree: Tree<'a, N>, position: &Position<N>, only: &'a [Turn]) -> Self {
        let partial = only.is_empty() && tree.rules.steps(position).count() * position.empty.count() > SMALL_ROOT;
        let mut root = Self { node: tree.root(*position), tree, moves: Vec::new(), partial, only };
        root.list_turns();
        root
    }

    /// Whether every listed turn loses, but an unlisted one might not.
    pub fn loss_is_in_doubt(&self) -> bool {
        self.partial && self.moves[0].proved.loses()
    }

    /// Lists turns with their guesses, best step first, so that a short budget still finds a good one.
    fn list_turns(&mut self) {
        let (tree, position) = (&mut self.tree, &self.node.position);
        let mut steps = tree.guesses(&self.node, tree.legal(&self.node));
        sort_by_guess(&mut steps);
        self.moves.clear();
        for Candidate { square: step, .. } in steps {
            let stepped = tree.child(&self.node, step);
            let crosses = match (self.only, self.partial) {
                ([], true) => tree.likely_crosses(&stepped.position, position.piece(position.mover), 2 * TURN),
                ([], false) => tree.legal(&stepped),
                (only, _) => only.iter().filter(|turn| turn.step == step).map(|turn| turn.cross).collect(),
            };
            for Candidate { square: cross, guess } in tree.guesses(&stepped, crosses) {
                let ending = tree.ending(&tree.rules.cross(stepped.position, cross), 2);
                self.moves.push(RootMove::new(Turn { step, cross }, guess, ending));
            }
            if N > 2 && tree.meter.expired() && !self.moves.is_empty() {
                self.partial = true;
                break;
            }
        }
        sort_by_score(&mut self.moves);
    }

    /// One pass at `depth`. Returns whether it finished.
    pub fn search(&mut self, depth: i32, lines: usize) -> bool {
        let best_guess = self.moves.iter().map(|turn| turn.guess).max().unwrap_or(0);
        let (tree, node) = (&mut self.tree, &self.node);
        let complete = rank_moves(&mut self.moves, lines, |rank, turn, alpha| {
            let leads = rank < lines;
            let reduction = if leads { 0 } else { tree::reduction(rank, best_guess - turn.guess) };
            let cross = Candidate { square: turn.play.cross, guess: turn.guess };
            if reduction >= depth - TURN && turn.guess <= alpha {
                return Some(turn.guess);
            }
            let stepped = tree.child(node, turn.play.step);
            let score = tree.search_move(&stepped, cross, depth - TURN, reduction, (alpha, WIN), leads);
            (!tree.meter.expired()).then_some(score)
        }) && !self.tree.meter.expired();
        if complete && self.loss_is_in_doubt() && self.moves[0].score < -DECIDED {
            let longest_defence = self.moves[0];
            self.partial = false;
            self.list_turns();
            self.moves.retain(|turn| turn.play != longest_defence.play);
            self.moves.insert(0, longest_defence);
            return self.search(depth, lines);
        }
        complete
    }
}

// A sort within generic code would be compiled again for each width.
fn sort_by_guess(steps: &mut [Candidate]) {
    steps.sort_by_key(|step| -step.guess);
}

fn sort_by_score(moves: &mut [RootMove<Turn>]) {
    moves.sort_by_key(|turn| -turn.score);
}
