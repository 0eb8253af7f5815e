//! Boards on which to ask one of the handout's queries.
//!
//! Each can be answered from its rows alone: every player has a piece, there are no teams, and nobody has won.

use super::seen::Seen;
use crate::connect4::fewest::FewestDrops;
use crate::connect4::{Board, Cell, Game, Grid, Rules, Spot, Teams, file, queries};
use crate::error::{Result, refuse};
use crate::game::Query;
use crate::platform::SeededRng;

const TRIES: usize = 5000;
/// These keep `fewestdrops` within the reach of a program that tries every sequence of drops.
const MAX_DROPS: usize = 4;
const MAX_PATHS: u32 = 60;
const MAX_ROOM_WITHOUT_A_WIN: usize = 7;

/// What the teacher has fixed. The rest varies from board to board.
#[derive(Clone, Copy)]
pub struct Fixed {
    pub size: Option<[u64; 2]>,
    pub players: Option<u64>,
}

pub struct Exercise {
    pub game: Game,
    pub result: bool,
}

impl Exercise {
    /// The handout's file: a list of drops, and the framed rows.
    pub fn text(&self) -> String {
        let drops: Vec<String> = self.game.listed().iter().map(u64::to_string).collect();
        format!("[{}].\n{}.\n", drops.join(","), file::framed_rows(self.game.board().grid()).join(".\n"))
    }
}

/// Distinct boards, half of them with the answer true, in no order.
pub fn exercises(query: Query, fixed: Fixed, count: usize, rng: &mut SeededRng) -> Result<Vec<Exercise>> {
    let mut results: Vec<bool> = (0..count).map(|place| place % 2 == 0).collect();
    rng.shuffle(&mut results);
    let mut seen = Seen::for_about(count);
    let mut exercise = |result| {
        for _ in 0..TRIES {
            let board = candidate(query, result, fixed, rng)?;
            if suits(&board, query, result) && seen.insert(file::framed_rows(board.grid())) {
                let drops = (0..1 + rng.below(10)).map(|_| 1 + rng.below(board.grid().width()) as u64).collect();
                return Ok(Exercise { game: Game::new(board, 1, drops), result });
            }
        }
        refuse!(State, "found too few boards whose answer is {result}; leave size= or players= open, or ask for fewer")
    };
    results.into_iter().map(&mut exercise).collect()
}

fn suits(board: &Board, query: Query, result: bool) -> bool {
    let has_everyone = (1..=board.rules().players).all(|player| board.grid().pieces().any(|owner| owner == player));
    has_everyone
        && board.players_in_lines().next().is_none()
        && match query {
            Query::ColumnsAndPlayers => queries::columns_and_players(board) == result,
            Query::NotStackedTeammates => queries::stacked_teammates(board).is_empty() == result,
            Query::NotDiagonalTeammates => queries::diagonal_teammates(board).is_empty() == result,
            Query::FewestDrops { .. } => match FewestDrops::find(board, 1) {
                Some(fewest) => result && fewest.drops <= MAX_DROPS && fewest.count() <= MAX_PATHS.into(),
                None => !result && board.fillable() <= MAX_ROOM_WITHOUT_A_WIN,
            },
        }
}

/// A board that is likely to have the answer `result`.
fn candidate(query: Query, result: bool, fixed: Fixed, rng: &mut SeededRng) -> Result<Board> {
    let is_fewest = matches!(query, Query::FewestDrops { .. });
    // A crowded board has pieces in its top row and corners, and full columns.
    let is_crowded = (is_fewest && !result) || rng.percent(30);
    let longest = if is_crowded { [7, 6] } else { [12, 10] };
    let [width, height] = fixed.size.unwrap_or_else(|| longest.map(|longest| 4 + rng.below(longest - 3) as u64));
    let rules = Rules::new(fixed.players.unwrap_or_else(|| rng.pick(&[2, 2, 3, 3, 4, 5])), 4, &Teams::None)?;
    let mut grid = Grid::empty(width, height)?;
    let cells = grid.width() * grid.height();
    let pieces = match is_crowded {
        true => cells.saturating_sub(rng.below(MAX_ROOM_WITHOUT_A_WIN + 1)),
        false => usize::from(rules.players) + rng.below(cells.div_ceil(2)),
    };
    let apart: &[(isize, isize)] = match query {
        Query::NotStackedTeammates => &[(0, 1)],
        Query::NotDiagonalTeammates => &[(1, 1), (1, -1)],
        _ => &[],
    };
    // Most false boards are one piece away from true ones.
    let is_near_miss = !result && !apart.is_empty() && rng.percent(80);
    // A last player with a single piece is easily overlooked.
    let has_latecomer = query == Query::ColumnsAndPlayers && rules.players > 2 && rng.percent(40);
    let regulars = rules.players - u8::from(has_latecomer);
    fill(&mut grid, regulars, pieces, if result || is_near_miss { apart } else { &[] }, rng);
    if is_near_miss {
        join_one_pair(&mut grid, rng.pick(apart), rng);
    }
    let taken: Vec<Spot> = grid.spots().filter(|&spot| has_latecomer && grid[spot] != Cell::Empty).collect();
    if !taken.is_empty() {
        grid[rng.pick(&taken)] = Cell::Piece(rules.players);
    }
    Ok(Board::new(grid, rules, 1))
}

/// Drops up to `pieces` in turn, with no line of four, and no two of a player's touching along `apart`.
fn fill(grid: &mut Grid, players: u8, pieces: usize, apart: &[(isize, isize)], rng: &mut SeededRng) {
    let (mut tops, mut left) = (vec![0; grid.width()], pieces);
    // A player with no such drop passes, so some turns place nothing.
    for player in (1..=players).cycle().take(2 * pieces) {
        let run = |spot, direction, sign: isize| {
            let is_own = |steps: &isize| {
                grid.offset(spot, direction, sign * steps).is_some_and(|next| grid[next] == Cell::Piece(player))
            };
            (1..4).take_while(is_own).count()
        };
        let allows = |spot: Spot| {
            [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().all(|direction| {
                run(spot, direction, 1) + run(spot, direction, -1) < if apart.contains(&direction) { 1 } else { 3 }
            })
        };
        let open: Vec<Spot> =
            tops.iter().copied().enumerate().filter(|&spot| spot.1 < grid.height() && allows(spot)).collect();
        if left > 0 && !open.is_empty() {
            let (column, row) = rng.pick(&open);
            (grid[(column, row)], tops[column], left) = (Cell::Piece(player), row + 1, left - 1);
        }
    }
}

/// Gives a piece the owner of its neighbour along `direction`: often at an edge, where loops end too soon.
fn join_one_pair(grid: &mut Grid, direction: (isize, isize), rng: &mut SeededRng) {
    let pairs = grid.spots().filter_map(|spot| Some((spot, grid.offset(spot, direction, 1)?)));
    let mut pairs: Vec<(Spot, Spot)> =
        pairs.filter(|&(one, other)| grid[one] != Cell::Empty && grid[other] != Cell::Empty).collect();
    rng.shuffle(&mut pairs);
    let chosen = match rng.below(5) {
        0 => pairs.iter().min_by_key(|(one, _)| one.0),
        1 => pairs.iter().max_by_key(|(one, _)| one.0),
        2 => pairs.iter().min_by_key(|(one, _)| one.1),
        3 => pairs.iter().max_by_key(|(one, _)| one.1),
        _ => pairs.first(),
    };
    if let Some(&(one, other)) = chosen {
        grid[other] = grid[one];
    }
}
