//! Chooses a drop for one of two players: a bounded search, which the exact solver overrules when it can.

mod lines;
mod proof;
#[cfg(test)]
mod tests;
mod tree;

use proof::Proofs;
use tree::Tree;

use super::board::Board;
use super::solver::Solver;
use crate::search::{
    Budget, RootMove, Score, ScoredLine, SearchParams, Table, Verdict, leaders, promote_proved, rank_moves,
};

/// The solver's nodes for each node of the bounded search.
const SOLVER_SHARE: u64 = 8;
/// The most nodes that go into playing out the final proved lines.
const LINE_NODES: u64 = 300_000;
/// Uncounted nodes for finishing the proved lines of a pass, and of the last pass.
const GRACE_NODES: (u64, u64) = (2000, 30_000);

/// About how many nodes a second's search of this board visits.
pub fn nodes_per_second(board: &Board, with_solver: bool) -> u64 {
    let (width, height) = (board.grid().width(), board.grid().height());
    match Solver::is_vectorised(board) && with_solver {
        true if width * (height + 1) <= 64 => 3_000_000,
        true => 1_000_000,
        false => 25_000_000 / (width.max(7) * board.rules().connect) as u64,
    }
}

/// The same for a long proof, whose nodes are quicker.
pub fn proof_nodes_per_second(board: &Board) -> u64 {
    if Solver::is_vectorised(board) { 3_000_000 } else { nodes_per_second(board, true) }
}

/// The legal drops that are in `only`, or all of them if that is empty.
pub fn allowed(board: &Board, only: &[usize]) -> Vec<usize> {
    board.playable().filter(|column| only.is_empty() || only.contains(column)).collect()
}

/// The drops that do no immediate harm: a win if there is one, else those that leave the rivals'
/// first chance to win furthest off. This needs no search, so no budget is too small for it.
pub fn careful_drops(board: &Board, columns: &[usize]) -> Vec<usize> {
    let (rules, mover) = (board.rules(), board.turn());
    let respite = |column: usize| {
        if board.wins_at(column, mover) {
            return usize::MAX;
        }
        let next = board.after(column);
        let later_players = std::iter::successors(Some(next.turn()), |&player| Some(rules.after(player)))
            .take_while(|&player| player != mover);
        let can_win = |player: &u8| next.playable().any(|column| next.wins_at(column, *player));
        match later_players.zip(0..).find(|(player, _)| can_win(player)) {
            Some((player, turns)) if rules.team(player) != rules.team(mover) => turns,
            _ => usize::from(rules.players),
        }
    };
    let respites: Vec<usize> = columns.iter().map(|&column| respite(column)).collect();
    columns
        .iter()
        .zip(&respites)
        .filter(|&(_, respite)| Some(respite) == respites.iter().max())
        .map(|(&column, _)| column)
        .collect()
}

/// The best lines of an unfinished duel, however small the budget.
pub fn choose(
    board: &Board,
    solver: Option<&Solver>,
    table: Table,
    params: &SearchParams<usize>,
) -> Vec<ScoredLine<usize>> {
    let columns = allowed(board, params.only);
    let careful = careful_drops(board, &columns);
    let mut tree = Tree::new(board, table, params.budget.meter());
    // Without proofs this is a lower level's choice, and no level may be offered a careless drop.
    let mut drops = tree.root_moves(if params.lines > 1 && params.proofs { &columns } else { &careful });
    drops.sort_by_key(|drop| !careful.contains(&drop.play));
    let has_best_drop = columns.len() == board.playable().count();
    let proofs =
        solver.filter(|_| params.proofs).map(|solver| Proofs { board, solver, lines: params.lines, has_best_drop });
    let mut allowance = 0u64;
    for depth in 1.. {
        let started = tree.meter.counted();
        let complete = depth == 1
            || rank_moves(&mut drops, params.lines, |rank, drop, alpha| {
                tree.score_drop(drop.play, depth as i32, alpha, rank < params.lines)
            });
        tree.meter.poll();
        promote_proved(&mut drops, params.lines);
        let is_deepest = !complete || depth >= params.depth || depth as usize > 2 * board.fillable();
        let is_settled = match &proofs {
            Some(proofs) => {
                // A decided root leaves the search little to do, so then the solver's allowance grows by itself.
                let floor = if drops[0].proved.is_decided() { allowance.saturating_mul(2) } else { 0 };
                allowance = floor.max(SOLVER_SHARE * (tree.meter.counted() - started) + 1000);
                // Once the search has nothing to add, the solver gets all that is left, unless a depth was the limit.
                let gets_all = is_deepest && depth < params.depth;
                proofs.advance(&mut drops, if gets_all { params.budget } else { params.budget.with_nodes(allowance) })
            }
            None => drops.iter().take(params.lines).all(|drop| drop.proved.is_decided()),
        };
        promote_proved(&mut drops, params.lines);
        let is_last = is_deepest || is_settled || params.soft_budget.is_spent();
        let root = Root { board, table, tree: &tree, proofs: proofs.as_ref() };
        let lines = root.lines(&drops, params, is_last);
        params.announce(depth, tree.deepest as u32, &lines);
        if is_last {
            return lines;
        }
    }
    unreachable!("the depth is bounded")
}

/// What it takes to spell out the leading drops' lines.
struct Root<'a> {
    board: &'a Board,
    table: Table<'a>,
    tree: &'a Tree<'a>,
    proofs: Option<&'a Proofs<'a>>,
}

impl Root<'_> {
    fn lines(&self, drops: &[RootMove<usize>], params: &SearchParams<usize>, is_last: bool) -> Vec<ScoredLine<usize>> {
        let (counted, uncounted) = if is_last { (LINE_NODES, GRACE_NODES.1) } else { (0, GRACE_NODES.0) };
        let budget = params.soft_budget.with_nodes(counted);
        budget.aside(uncounted, |grace| {
            let line = |(drop, worth): (&RootMove<usize>, Score)| {
                let mut moves = vec![drop.play];
                if drop.proved.is_decided() {
                    let usable = [budget, grace].into_iter().filter(|budget| !budget.is_spent());
                    usable.for_each(|budget| self.finish(&mut moves, drop, worth, budget));
                }
                let moves = if moves.len() > 1 { moves } else { self.tree.expected_play(drop.play) };
                ScoredLine { verdict: verdict(drop, worth), moves }
            };
            leaders(drops, params.lines).map(line).collect()
        })
    }

    /// Plays a proved line out, with whichever of the solver and the search proved it.
    fn finish(&self, play: &mut Vec<usize>, drop: &RootMove<usize>, worth: Score, budget: Budget) {
        match self.proofs {
            Some(proofs) if drop.proved.is_exact() || drop.score != worth => proofs.finish(play, worth, budget),
            _ => Tree::new(self.board, self.table, budget.meter()).finish(play, worth),
        }
    }
}

fn verdict(drop: &RootMove<usize>, worth: Score) -> Verdict {
    if worth == 0 && drop.proved.is_exact() { Verdict::Draw } else { Verdict::of(worth, 1) }
}
