//! Chooses a turn among three or more players, by sampling how the game may go on.

mod playout;
#[cfg(test)]
mod tests;
mod tree;

use tree::{Branch, ROOT, Tree};

use super::eval::logit;
use super::rules::{Position, Rules, Status, Turn};
use crate::search::{ScoredLine, SearchParams, Verdict};

/// A line, and each seat's chance of winning after its first turn.
pub type SampledLine = (ScoredLine<Turn>, Vec<f32>);

/// The tree has no even depth, so depth `d` stands for this many playouts times `d` cubed.
const FIRST_PLAYOUTS: u32 = 50;

/// The best lines of an unfinished game, however small the budget. The tree may take about `bytes`.
pub fn choose<const N: usize>(
    rules: &Rules<N>,
    position: &Position<N>,
    params: &SearchParams<Turn>,
    bytes: usize,
) -> Vec<SampledLine> {
    let allowed = || if params.only.is_empty() { rules.turns(position).collect() } else { params.only.to_vec() };
    let wins = |turn: &Turn| rules.status(&rules.play(position, *turn)) == Status::Winner(position.mover);
    let (winning, others): (Vec<Turn>, Vec<Turn>) =
        if may_win_at_once(rules, position) { allowed().into_iter().partition(wins) } else { Default::default() };
    let certain = rules.seats().map(|seat| f32::from(seat == position.mover)).collect::<Vec<_>>();
    let won = |&turn| (ScoredLine { verdict: Verdict::Mate(1), moves: vec![turn] }, certain.clone());
    let won: Vec<SampledLine> = winning.iter().take(params.lines).map(won).collect();
    let announce = |depth, lines: &[SampledLine]| {
        params.announce(depth, depth, &lines.iter().map(|(line, _)| line.clone()).collect::<Vec<_>>());
    };
    if !won.is_empty() && (won.len() == params.lines || others.is_empty()) {
        announce(1, &won);
        return won;
    }

    let (only, wanted) = (if won.is_empty() { params.only } else { &others }, params.lines - won.len());
    let mut tree = Tree::new(rules, *position, only, wanted > 1, bytes, params.budget.meter());
    let (mut playouts, mut leaders) = (0, Vec::new());
    for depth in 1u32.. {
        while playouts < FIRST_PLAYOUTS.saturating_mul(depth.pow(3)) && !tree.meter.expired() {
            // With several lines, every other playout goes to each in turn, so that their means can be compared.
            let shared = (leaders.len() > 1 && playouts % 2 == 1).then(|| playouts as usize / 2 % leaders.len());
            tree.sample(shared.map(|rank| leaders[rank]));
            playouts += 1;
        }
        tree.meter.poll();
        leaders = most_visited(&mut tree, wanted);
        let mut lines = won.clone();
        for &branch in &leaders {
            let chances = tree.chances(branch)[..rules.players].to_vec();
            let verdict = Verdict::Guess(logit(chances[position.mover.index()]));
            lines.push((ScoredLine { verdict, moves: tree.expected_play(branch) }, chances));
        }
        sort_by_chance(&mut lines, position.mover.index());
        announce(depth, &lines);
        if depth >= params.depth || tree.meter.expired() || params.soft_budget.is_spent() {
            return lines;
        }
    }
    unreachable!("the depth is bounded")
}

/// A turn takes at most two of a rival's exits, unless it also leaves it nothing to cross.
fn may_win_at_once<const N: usize>(rules: &Rules<N>, position: &Position<N>) -> bool {
    let is_cornered = |player| player == position.mover || rules.exits(position, player).count() <= 2;
    position.active_players().all(is_cornered) || rules.crosses(position).count() <= 3
}

/// Up to `count` of the root's turns: those with the most visits, and then the likeliest.
fn most_visited<const N: usize>(tree: &mut Tree<N>, count: usize) -> Vec<Branch> {
    let mut steps: Vec<usize> = tree.children(ROOT).collect();
    tree::sort_by_visits(&mut steps, &tree.nodes);
    let mut branches = Vec::new();
    for step in steps {
        // One line takes the best cross of the best step, since a step's visits are split among its crosses.
        if branches.len() < count || (count > 1 && tree.nodes[step].visits > 0) {
            branches.extend(tree.root_crosses(step).map(|cross| Branch { step, cross }));
        }
    }
    tree::sort_branches(&mut branches, &tree.nodes);
    branches.truncate(count);
    branches
}

fn sort_by_chance(lines: &mut [SampledLine], seat: usize) {
    lines.sort_by(|(_, one), (_, other)| other[seat].total_cmp(&one[seat]));
}
