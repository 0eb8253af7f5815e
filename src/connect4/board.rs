//! The rules of Connect Four: where a piece lands, whose turn it is, and who has won.

use super::grid::{Cell, DIRECTIONS, Grid, Spot};
use super::rules::{Player, Rules, Teams};
use crate::error::{Result, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Turn(Player),
    Winner(Player),
    Draw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    grid: Grid,
    rules: Rules,
    /// The row where each column's next piece lands; the height when it is full.
    tops: Vec<usize>,
    fillable: usize,
    turn: Player,
    winner: Option<Player>,
}

impl Board {
    /// Takes the grid as it is. If it holds lines already, the lowest player in one has won.
    pub fn new(grid: Grid, rules: Rules, turn: Player) -> Self {
        let top =
            |column| (0..grid.height()).rposition(|row| grid[(column, row)] != Cell::Empty).map_or(0, |row| row + 1);
        let tops: Vec<usize> = (0..grid.width()).map(top).collect();
        let fillable = tops.iter().map(|top| grid.height() - top).sum();
        let mut board = Self { grid, rules, tops, fillable, turn, winner: None };
        let winner = board.players_in_lines().min();
        board.winner = winner;
        board
    }

    pub fn standard() -> Self {
        Self::new(Grid::standard(), Rules::STANDARD, 1)
    }

    /// An empty board for two players.
    pub fn duel(width: u64, height: u64, connect: u64) -> Result<Self> {
        Ok(Self::new(Grid::empty(width, height)?, Rules::new(2, connect, &Teams::None)?, 1))
    }

    /// Names who made the winning drop, which the cells alone cannot say in a team game.
    pub fn credit_win(&mut self, player: Player) {
        if self.players_in_lines().any(|member| member == player) {
            self.winner = Some(player);
        }
    }

    /// The owner of each piece that is part of a finished line.
    pub fn players_in_lines(&self) -> impl Iterator<Item = Player> {
        self.grid.spots().filter_map(|spot| match self.grid[spot] {
            Cell::Piece(player) if self.makes_line(spot, player) => Some(player),
            _ => None,
        })
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Who drops next, or would if the game went on.
    #[inline]
    pub fn turn(&self) -> Player {
        self.turn
    }

    /// How many more pieces fit. Holes under a wall or a floating piece do not count.
    #[inline]
    pub fn fillable(&self) -> usize {
        self.fillable
    }

    #[inline]
    pub fn top(&self, column: usize) -> usize {
        self.tops[column]
    }

    #[inline]
    pub fn is_full(&self, column: usize) -> bool {
        self.tops[column] == self.grid.height()
    }

    #[inline]
    pub fn status(&self) -> Status {
        match self.winner {
            Some(player) => Status::Winner(player),
            None if self.fillable == 0 => Status::Draw,
            None => Status::Turn(self.turn),
        }
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        !matches!(self.status(), Status::Turn(_))
    }

    pub fn require_unfinished(&self) -> Result<()> {
        match self.status() {
            Status::Turn(_) => Ok(()),
            Status::Winner(player) => refuse!(State, "the game is over: player {player} has won"),
            Status::Draw => refuse!(State, "the game is over: the board is full"),
        }
    }

    /// The legal drops, left to right.
    pub fn playable(&self) -> impl Iterator<Item = usize> {
        (0..self.grid.width()).filter(|&column| self.winner.is_none() && !self.is_full(column))
    }

    /// Turns a typed column, counted from 1, into an index.
    pub fn column(&self, number: u64) -> Result<usize> {
        if !(1..=self.grid.width() as u64).contains(&number) {
            refuse!(Illegal, "column {number} is off the board: the columns are 1 to {}", self.grid.width());
        }
        Ok(number as usize - 1)
    }

    /// Checks a typed drop, and returns its column's index.
    pub fn legal_drop(&self, number: u64) -> Result<usize> {
        self.require_unfinished()?;
        let column = self.column(number)?;
        if self.is_full(column) {
            refuse!(Illegal, "column {number} is full");
        }
        Ok(column)
    }

    #[inline]
    pub fn belongs_to_team_of(&self, spot: Spot, player: Player) -> bool {
        matches!(self.grid[spot], Cell::Piece(owner) if self.rules.team(owner) == self.rules.team(player))
    }

    /// Whether a piece of `player` at `spot` is, or would be, part of a winning line.
    #[inline]
    pub fn makes_line(&self, spot: Spot, player: Player) -> bool {
        let run = |direction, sign: isize| {
            let joins = |steps: &isize| {
                self.grid
                    .offset(spot, direction, sign * steps)
                    .is_some_and(|next| self.belongs_to_team_of(next, player))
            };
            (1..self.rules.connect as isize).take_while(joins).count()
        };
        DIRECTIONS.into_iter().any(|direction| 1 + run(direction, 1) + run(direction, -1) >= self.rules.connect)
    }

    /// Whether `player` would win by dropping into a column that has room.
    pub fn wins_at(&self, column: usize, player: Player) -> bool {
        self.makes_line((column, self.tops[column]), player)
    }

    /// Plays a column from [`Self::playable`].
    pub fn play(&mut self, column: usize) {
        self.winner = self.wins_at(column, self.turn).then_some(self.turn);
        self.grid[(column, self.tops[column])] = Cell::Piece(self.turn);
        self.tops[column] += 1;
        self.fillable -= 1;
        self.pass();
    }

    pub fn after(&self, column: usize) -> Self {
        let mut next = self.clone();
        next.play(column);
        next
    }

    pub fn pass(&mut self) {
        self.turn = self.rules.after(self.turn);
    }

    pub fn give_turn(&mut self, player: Player) {
        self.turn = player;
    }

    /// Takes back the last piece played in `column`, and gives its owner the turn.
    pub fn take_back(&mut self, column: usize) {
        self.tops[column] -= 1;
        if let Cell::Piece(player) = std::mem::replace(&mut self.grid[(column, self.tops[column])], Cell::Empty) {
            self.turn = player;
        }
        self.fillable += 1;
        self.winner = None;
    }
}
