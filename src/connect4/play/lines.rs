//! Counts what each possible line holds, to score a drop without looking at the whole board.

use crate::connect4::board::Board;
use crate::connect4::grid::{Cell, Spot};
use crate::connect4::rules::Player;
use crate::search::Score;

/// A line's worth by how many pieces it still lacks.
const WORTH: [Score; 8] = [0, 40, 12, 3, 2, 1, 1, 0];
/// Added to a threat in a row that its owner gets when the columns fill up in pairs.
const ON_OWN_ROW: Score = 70;

#[derive(Clone, Copy, Default)]
struct Window {
    by_player: [u8; 3],
    pieces: u8,
    /// The player of the first piece. The line is alive while it holds no other's.
    owner: Player,
    /// The sum of the empty cells' rows, so the row of the last one.
    empty_rows: u16,
}

pub struct Lines {
    lines: Vec<Window>,
    /// By cell number: the lines through it.
    through: Vec<Vec<u16>>,
    connect: u8,
    hero: Player,
    /// The parity of the rows that suit the hero.
    hero_rows: u16,
    /// The lines' worth to the hero, less their worth to the other player.
    pub balance: Score,
}

impl Lines {
    /// The hero is the player who is to move.
    pub fn new(board: &Board) -> Self {
        let (grid, rules) = (board.grid(), board.rules());
        let hero_rows = ((grid.height() + board.fillable()) % 2) as u16;
        let through = vec![Vec::new(); grid.width() * grid.height()];
        let mut all = Self {
            lines: Vec::new(),
            through,
            connect: rules.connect as u8,
            hero: board.turn(),
            hero_rows,
            balance: 0,
        };
        let is_usable = |spot: Spot| spot.1 >= board.top(spot.0) || matches!(grid[spot], Cell::Piece(_));
        for spots in grid.lines(rules.connect).filter(|spots| spots.clone().all(is_usable)) {
            spots.clone().for_each(|spot| all.through[grid.number(spot)].push(all.lines.len() as u16));
            all.lines.push(Window { empty_rows: spots.map(|(_, row)| row as u16).sum(), ..Window::default() });
        }
        for spot in grid.spots() {
            if let Cell::Piece(player) = grid[spot] {
                all.add(grid.number(spot), spot.1, player);
            }
        }
        all
    }

    /// The worth of a live line of `player` to the hero.
    #[inline]
    fn worth(&self, player: Player, pieces: u8, empty_rows: u16) -> Score {
        let (lacking, is_hero) = (self.connect - pieces, player == self.hero);
        let on_own_row = lacking == 1 && (empty_rows % 2 == self.hero_rows) == is_hero;
        let worth =
            if pieces == 0 { 0 } else { WORTH[usize::from(lacking) % 8] + if on_own_row { ON_OWN_ROW } else { 0 } };
        if is_hero { worth } else { -worth }
    }

    /// How a piece of `player` in a cell would change the balance, and whether it completes a line.
    #[inline]
    pub fn gain(&self, cell: usize, row: usize, player: Player) -> (Score, bool) {
        let (mut gain, mut wins) = (0, false);
        for &index in &self.through[cell] {
            let line = &self.lines[usize::from(index)];
            if line.by_player[usize::from(line.owner)] == line.pieces {
                gain -= self.worth(line.owner, line.pieces, line.empty_rows);
                if line.pieces == 0 || line.owner == player {
                    gain += self.worth(player, line.pieces + 1, line.empty_rows - row as u16);
                    wins |= line.pieces + 1 == self.connect;
                }
            }
        }
        (gain, wins)
    }

    pub fn add(&mut self, cell: usize, row: usize, player: Player) {
        self.balance += self.gain(cell, row, player).0;
        for &index in &self.through[cell] {
            let line = &mut self.lines[usize::from(index)];
            line.owner = if line.pieces == 0 { player } else { line.owner };
            line.by_player[usize::from(player)] += 1;
            line.pieces += 1;
            line.empty_rows -= row as u16;
        }
    }

    /// Takes back the latest piece, and restores the balance from before it.
    pub fn remove(&mut self, cell: usize, row: usize, player: Player, balance: Score) {
        for &index in &self.through[cell] {
            let line = &mut self.lines[usize::from(index)];
            line.by_player[usize::from(player)] -= 1;
            line.pieces -= 1;
            line.empty_rows += row as u16;
        }
        self.balance = balance;
    }
}
