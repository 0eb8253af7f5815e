//! `fewestdrops`, without search: each line needs a fixed number of drops in each column.
//!
//! The shortest paths are the orderings of the cheapest lines' drops. None wins before its last
//! drop, or a cheaper line would exist.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use num_bigint::BigUint;

use super::board::{Board, Status};
use super::grid::Spot;
use super::rules::Player;

/// A number of drops for each column that gets any.
type Needs = BTreeMap<usize, usize>;

pub struct FewestDrops {
    pub drops: usize,
    cheapest: BTreeSet<Needs>,
}

impl FewestDrops {
    /// `None` if `player` cannot win, or another team already has.
    pub fn find(board: &Board, player: Player) -> Option<Self> {
        if let Status::Winner(_) = board.status() {
            let has_won = board.players_in_lines().any(|owner| board.rules().team(owner) == board.rules().team(player));
            return has_won.then(|| Self { drops: 0, cheapest: BTreeSet::from([Needs::new()]) });
        }
        let all: Vec<Needs> =
            board.grid().lines(board.rules().connect).filter_map(|line| needs(board, player, line)).collect();
        let drops = all.iter().map(|needs| needs.values().sum()).min()?;
        Some(Self { drops, cheapest: all.into_iter().filter(|needs| needs.values().sum::<usize>() == drops).collect() })
    }

    /// The number of paths: a multinomial coefficient for each set of drops.
    pub fn count(&self) -> BigUint {
        let mut factorials = vec![BigUint::from(1u8)];
        for number in 1..=self.drops {
            factorials.push(&factorials[number - 1] * number);
        }
        let repeats = |needs: &Needs| needs.values().map(|&drops| &factorials[drops]).product::<BigUint>();
        self.cheapest.iter().map(|needs| &factorials[self.drops] / repeats(needs)).sum()
    }

    /// Every path as columns counted from 1, in numeric order, made as they are asked for.
    pub fn paths(&self) -> impl Iterator<Item = Vec<u8>> {
        let sorted = |needs: &Needs| {
            needs.iter().flat_map(|(&column, &drops)| std::iter::repeat_n(column as u8 + 1, drops)).collect()
        };
        let mut upcoming: BinaryHeap<Reverse<Vec<u8>>> = self.cheapest.iter().map(sorted).map(Reverse).collect();
        std::iter::from_fn(move || {
            let Reverse(path) = upcoming.pop()?;
            upcoming.extend(next_ordering(&path).map(Reverse));
            Some(path)
        })
    }
}

/// The drops that complete a line, or `None` if something else fills a cell or shuts it off.
fn needs(board: &Board, player: Player, line: impl Iterator<Item = Spot>) -> Option<Needs> {
    let mut needs = Needs::new();
    for (column, row) in line.filter(|&spot| !board.belongs_to_team_of(spot, player)) {
        let drops = row.checked_sub(board.top(column))? + 1;
        needs.entry(column).and_modify(|most| *most = drops.max(*most)).or_insert(drops);
    }
    Some(needs)
}

/// The next larger arrangement of the same columns.
fn next_ordering(path: &[u8]) -> Option<Vec<u8>> {
    let pivot = path.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let mut next = path.to_vec();
    next.swap(pivot, path.iter().rposition(|&column| column > path[pivot])?);
    next[pivot + 1..].reverse();
    Some(next)
}
