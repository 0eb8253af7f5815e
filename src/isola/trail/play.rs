//! Chooses a step: ever deeper searches, in turn with tries at a proof.

use super::Trail;
use super::board::Node;
use super::search::Search;
use super::tree::{PLY, reduction};
use crate::board::{Square, Step};
use crate::isola::rules::{Position, Turn, UNPLACED};
use crate::search::{
    Budget, DECIDED, Proved, RootMove, Score, ScoredLine, SearchParams, Verdict, WIN, leaders, promote_proved,
    rank_moves,
};

/// Once the best steps are decided, the search gets this many more nodes: to find a quicker win, or the hardest defence.
const NODES_AFTER_PROOF: (u64, u64) = (20_000, 3_000_000);
/// Uncounted nodes for the lines of a pass, and of the last pass.
const GRACE_NODES: (u64, u64) = (2_000, 50_000);
/// The most turns of a line that is not proved.
const GUESSED_TURNS: usize = 12;

impl<const N: usize> Trail<'_, N> {
    /// The best lines of an unfinished duel, however small the budget.
    pub fn choose(&self, position: &Position<N>, params: &SearchParams<Turn>) -> Vec<ScoredLine<Turn>> {
        let root = self.board.root(position);
        let (mut moves, mut search) = (self.root_moves(&root, params), self.search(params.budget));
        let is_start = root.foe == UNPLACED && params.only.is_empty() && params.lines == 1;
        // The first piece goes in the centre unless a proof says otherwise. From there it mirrors any piece that is
        // placed a step away, which a search of the opening is too shallow to value.
        let is_centre = |step: &RootMove<Square>| is_start && self.board.rules.shape().opposite(step.play) == step.play;
        let centre = moves.iter().position(is_centre).inspect(|&place| moves.swap(0, place));
        let (searched, mut enough_nodes) = (if centre.is_some() { 1 } else { moves.len() }, u64::MAX);
        for depth in 1.. {
            let started = search.meter.counted();
            let complete = self.pass(&mut search, &root, &mut moves[..searched], depth, params.lines);
            search.meter.poll();
            promote_proved(&mut moves, params.lines);
            if params.proofs {
                let spent = search.meter.counted() - started;
                let nodes = if self.is_within_reach(&root, spent) { 8 * spent } else { spent / 8 };
                let budget = params.budget.with_nodes(nodes);
                if is_start {
                    self.prove_start(&root, &mut moves, budget);
                } else {
                    self.prove_leaders(&root, &mut moves, params.lines, budget);
                }
                promote_proved(&mut moves, params.lines);
            }
            let best = || moves.iter().take(params.lines);
            if best().all(|step| step.proved.is_decided()) {
                let more = if moves[0].proved.wins() { NODES_AFTER_PROOF.0 } else { NODES_AFTER_PROOF.1 };
                enough_nodes = enough_nodes.min(params.budget.nodes() + more);
            }
            let is_last = !complete
                || best().all(|step| step.score.abs() > DECIDED)
                || depth >= params.depth
                || params.soft_budget.is_spent()
                || params.budget.nodes() > enough_nodes;
            let lines: Vec<_> = params.budget.aside(if is_last { GRACE_NODES.1 } else { GRACE_NODES.0 }, |grace| {
                let line = |(step, worth): (&RootMove<Square>, Score)| ScoredLine {
                    verdict: Verdict::of(worth, 1),
                    moves: self.line(&root, step.play, worth, grace),
                };
                leaders(&moves, params.lines).map(line).collect()
            });
            params.announce(depth, search.deepest as u32, &lines);
            if is_last {
                return lines;
            }
        }
        unreachable!("the depth is bounded")
    }

    /// Whether a proof may take no more than a few times `nodes`. Each further square about doubles its cost.
    fn is_within_reach(&self, root: &Node<N>, nodes: u64) -> bool {
        let free = match self.board.step {
            Step::King => 23,
            Step::Knight => 46,
            Step::Queen => 13,
        };
        root.empty.count() <= free + (nodes + 1).ilog2() as usize
    }

    fn root_moves(&self, root: &Node<N>, params: &SearchParams<Turn>) -> Vec<RootMove<Square>> {
        let steps = match params.only {
            [] if params.lines == 1 => self.board.distinct_steps(root.empty, root.me, root.foe),
            [] => self.board.exits(root.me, root.empty),
            only => only.iter().map(|turn| turn.step).collect(),
        };
        let mut moves = Vec::new();
        for step in steps {
            let child = self.board.after(root, step);
            let is_stuck = !self.board.exits(child.me, child.empty).any();
            let mut listed = RootMove::new(step, -Score::from(child.guess), is_stuck.then_some(WIN - 1));
            if params.proofs && self.board.is_mirrored(child.empty, child.me, child.foe) {
                listed.proved.narrow(ending(&child, false));
            }
            moves.push(listed);
        }
        sort_by_score(&mut moves);
        moves
    }

    /// Scores the root's steps at `depth`. Returns whether it finished.
    fn pass(
        &self,
        search: &mut Search<N>,
        root: &Node<N>,
        moves: &mut [RootMove<Square>],
        depth: u32,
        lines: usize,
    ) -> bool {
        let best_guess = moves.iter().map(|step| step.guess).max().unwrap_or(0);
        rank_moves(moves, lines, |rank, step, alpha| {
            if search.meter.spend(1) {
                return None;
            }
            let (child, depth) = (self.board.after(root, step.play), (depth as i32 - 1) * PLY);
            let reduction = (rank >= lines).then_some(reduction(best_guess - step.guess));
            let score = search.score_child(&child, 1, depth, reduction, (alpha, WIN));
            (!search.meter.expired()).then_some(score)
        })
    }

    /// Proves the first placement as a whole. Often every one loses, and then the best must not make way
    /// for a worse one just because its own loss was proved first.
    fn prove_start(&self, root: &Node<N>, moves: &mut [RootMove<Square>], budget: Budget) {
        let Some(win) = self.search(budget).winning_step(root) else { return };
        for step in moves.iter_mut().filter(|step| win.is_none_or(|win| win == step.play)) {
            step.proved.narrow(ending(&self.board.after(root, step.play), win.is_none()));
        }
    }

    /// Proves steps one by one, best first. Each that loses makes way for another.
    fn prove_leaders(&self, root: &Node<N>, moves: &mut [RootMove<Square>], mut wanted: usize, budget: Budget) {
        let mut search = self.search(budget);
        for step in moves {
            if !step.proved.is_decided() {
                let child = self.board.after(root, step.play);
                let Some(foe_wins) = search.wins(&child) else { return };
                step.proved.narrow(ending(&child, foe_wins));
            }
            wanted -= usize::from(step.proved.wins());
            if wanted == 0 {
                return;
            }
        }
    }

    /// The play expected after a step. A proved line goes on to the end of the game, if the budget allows.
    fn line(&self, root: &Node<N>, first: Square, worth: Score, budget: Budget) -> Vec<Turn> {
        let (mut search, is_proved) = (self.search(budget), worth.abs() > DECIDED);
        let (mut node, mut line) = (self.board.after(root, first), vec![Turn::to(first)]);
        loop {
            let (ply, exits) = (line.len(), self.board.exits(node.me, node.empty));
            let remembered = search.remembered(&node).filter(|&step| exits.contains(step));
            let guessed = || exits.into_iter().min_by_key(|&step| self.board.after(&node, step).guess);
            let step = match is_proved {
                _ if search.meter.spend(exits.count() as u64) && ply > 1 => None,
                true if ply.is_multiple_of(2) == (worth > 0) => self.in_time(&mut search, &node, ply, worth.abs()),
                false if ply >= GUESSED_TURNS => None,
                false if ply > 1 => remembered,
                _ => remembered.or_else(guessed),
            };
            let Some(step) = step else { return line };
            line.push(Turn::to(step));
            node = self.board.after(&node, step);
        }
    }

    /// A step that is proved to win, as soon as `score` says.
    fn in_time(&self, search: &mut Search<N>, node: &Node<N>, ply: usize, score: Score) -> Option<Square> {
        let plies = WIN - score - ply as Score;
        if node.empty.count() as Score <= plies + 1 {
            return search.winning_step(node)?;
        }
        let (mut steps, remembered): (Vec<_>, _) =
            (self.board.exits(node.me, node.empty).into_iter().collect(), search.remembered(node));
        steps.extend(remembered.filter(|step| steps.contains(step)));
        (1..=2 * plies).find_map(|depth| {
            steps.iter().rev().copied().find(|&step| {
                let found = -search.score(&self.board.after(node, step), ply + 1, depth * PLY, (-score, 1 - score)).0;
                found >= score && !search.meter.expired()
            })
        })
    }
}

/// What a proof of `child` says of the step that leads to it. At the latest, the game ends when the squares run out.
fn ending<const N: usize>(child: &Node<N>, foe_wins: bool) -> Proved {
    let squares = child.empty.count() as Score;
    if foe_wins { Proved::at_most((squares + 1) / 2 * 2 - WIN) } else { Proved::at_least(WIN - 1 - squares / 2 * 2) }
}

// A sort within generic code would be compiled again for each width.
fn sort_by_score(moves: &mut [RootMove<Square>]) {
    moves.sort_by_key(|step| -step.score);
}
