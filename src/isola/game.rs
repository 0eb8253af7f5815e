//! A position with its rules, and checked turns.

use std::fmt;
use std::sync::Arc;

use super::rules::{
    MAX_PLAYERS, Player, Position, Rules, Start, Status, Style, Turn, UNPLACED, start_position, start_squares,
};
use crate::board::{Bits, MAX_WORDS, Point, Shape, Square, Step};
use crate::error::{Result, in_range, refuse};
use crate::platform::SeededRng;

pub(super) const PIECES: &str = "PpQqRrSs";

/// A game is kept in the widest bit sets. Searches narrow them.
pub type Squares = Bits<MAX_WORDS>;

impl Player {
    /// `c`, `h` or `3` to `8`. `1` and `2` stand for the first two.
    pub fn named(name: &str) -> Option<Self> {
        match name.as_bytes() {
            [b'c' | b'C'] => Some(Self(0)),
            [b'h' | b'H'] => Some(Self(1)),
            [digit @ b'1'..=b'8'] => Some(Self(digit - b'1')),
            _ => None,
        }
    }

    pub fn symbol(self) -> char {
        char::from(b"ch345678"[self.index()])
    }
}

impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(out)
    }
}

/// A turn as typed, not yet checked against a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParsedTurn {
    /// UCI's spelling also names the square left.
    pub from: Option<Point>,
    pub step: Point,
    /// The same as `step` if none is named.
    pub cross: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Crossed,
    Piece(Player),
}

impl Cell {
    pub fn symbol(self) -> char {
        match self {
            Self::Empty => '-',
            Self::Crossed => 'x',
            Self::Piece(player) => player.symbol(),
        }
    }
}

/// A position as read from a FEN or a file, not yet checked.
pub struct Setup {
    pub shape: Shape,
    /// One for each square.
    pub cells: Vec<Cell>,
    pub mover: Player,
    pub out: Vec<Player>,
    pub fixed: Vec<Square>,
    pub style: Style,
    /// The fewest players there are. It matters only while pieces are missing, with a free start.
    pub seats: usize,
}

impl Setup {
    /// The highest seat that has a piece, and at least two and `seats`.
    pub fn players(&self) -> usize {
        let seat = |cell: &Cell| if let Cell::Piece(player) = cell { player.index() + 1 } else { 0 };
        let unplaced = self.out.iter().filter(|_| self.style.start == Start::Free).map(|player| player.index() + 1);
        self.cells.iter().map(seat).chain(unplaced).fold(self.seats.max(2), usize::max)
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    rules: Arc<Rules<MAX_WORDS>>,
    position: Position<MAX_WORDS>,
    /// A FEN's two counters: turns played, and the round.
    pub(super) counters: [u64; 2],
    /// The letters that its FEN had for the pieces.
    pub(super) letters: &'static str,
}

impl Game {
    pub fn standard() -> Self {
        let rules = Rules::new(Shape::flat(7, 7), 2, []);
        Self::starting_at(start_position(&rules, Player(0)), Arc::new(rules))
    }

    fn starting_at(position: Position<MAX_WORDS>, rules: Arc<Rules<MAX_WORDS>>) -> Self {
        Self { position: rules.put_out_stuck(position), rules, counters: [0, 1], letters: PIECES }
    }

    /// These rules again if they are the same, since their tables take a while to build.
    fn rules_for(&self, style: Style, shape: Shape, players: usize, fixed: &[Square]) -> Result<Arc<Rules<MAX_WORDS>>> {
        if !fixed.is_empty() {
            style.allow_fixed_homes()?;
        }
        let (old, fixed) = (&self.rules, Squares::from_iter(fixed.iter().copied()));
        let same = (old.style, old.shape(), old.players, old.fixed()) == (style, shape, players, fixed);
        Ok(if same { Arc::clone(old) } else { Arc::new(Rules::styled(style, shape, players, fixed)) })
    }

    /// A new game in the same style.
    pub fn restarted(&self, shape: Shape, players: u64, first: Player, fixed_homes: bool) -> Result<Self> {
        self.restarted_as(self.rules.style, shape, players, first, fixed_homes)
    }

    pub fn restarted_as(
        &self,
        style: Style,
        shape: Shape,
        players: u64,
        first: Player,
        fixed_homes: bool,
    ) -> Result<Self> {
        let players = in_range("players", players, 2..=MAX_PLAYERS)?;
        let homes = &start_squares(shape)[..players];
        if style.start == Start::Free && shape.squares() <= players {
            refuse!(Limit, "a {shape} board is too small for {players} players: no square would be left to step to");
        }
        if style.step == Step::Knight && style.step.offsets(shape).next().is_none() {
            refuse!(Limit, "a {shape} board is too small for a knight to step");
        }
        if style.start == Start::Homes && Squares::from_iter(homes.iter().copied()).count() < players {
            refuse!(Limit, "a {shape} board is too small for {players} players: two would start on one square");
        }
        check_seat(first, players)?;
        let rules = self.rules_for(style, shape, players, if fixed_homes { homes } else { &[] })?;
        let position = start_position(&rules, first);
        if !rules.steps(&position).any() {
            refuse!(Limit, "a {shape} board is too small for {players} players: {first} would have no first step");
        }
        Ok(Self::starting_at(position, rules))
    }

    /// A new game from any position.
    pub fn set_up(&self, setup: &Setup) -> Result<Self> {
        let (shape, players) = (setup.shape, in_range("players", setup.players() as u64, 2..=MAX_PLAYERS)?);
        let squares_with = |wanted| shape.all().filter(move |&square| setup.cells[usize::from(square)] == wanted);
        let mut pieces = [0; MAX_PLAYERS];
        for player in (0..players as u8).map(Player) {
            pieces[player.index()] = match squares_with(Cell::Piece(player)).take(2).collect::<Vec<_>>()[..] {
                [square] => square,
                [] if setup.style.start == Start::Free => UNPLACED,
                [] => refuse!(Illegal, "player {player} has no piece"),
                _ => refuse!(Illegal, "player {player} has two pieces"),
            };
        }
        check_seat(setup.mover, players)?;
        let mut active = u8::MAX >> (MAX_PLAYERS - players);
        for &player in &setup.out {
            check_seat(player, players)?;
            active &= !(1 << player.index());
        }
        if setup.out.contains(&setup.mover) || active.count_ones() < 2 {
            refuse!(Illegal, "the player to move and at least one other must not be out");
        }
        let position = Position { empty: squares_with(Cell::Empty).collect(), pieces, active, mover: setup.mover };
        check_order_of_placing(&position)?;
        Ok(Self::starting_at(position, self.rules_for(setup.style, shape, players, &setup.fixed)?))
    }

    pub fn rules(&self) -> &Rules<MAX_WORDS> {
        &self.rules
    }

    pub fn position(&self) -> &Position<MAX_WORDS> {
        &self.position
    }

    pub fn shape(&self) -> Shape {
        self.rules.shape()
    }

    pub fn status(&self) -> Status {
        self.rules.status(&self.position)
    }

    pub fn cell(&self, square: Square) -> Cell {
        match self.rules.seats().find(|&player| self.position.piece(player) == square) {
            Some(player) => Cell::Piece(player),
            None if self.position.empty.contains(square) => Cell::Empty,
            None => Cell::Crossed,
        }
    }

    /// The players put out so far, except the last loser of a finished game.
    pub fn out(&self) -> impl Iterator<Item = Player> {
        self.rules.seats().filter(|&player| !self.position.is_active(player))
    }

    /// Whether exactly the usual start squares cannot be crossed.
    pub fn has_fixed_homes(&self) -> bool {
        self.rules.fixed() == start_squares(self.shape())[..self.rules.players].iter().copied().collect()
    }

    pub fn points(&self, squares: Squares) -> Vec<Point> {
        squares.into_iter().map(|square| self.shape().point(square)).collect()
    }

    pub fn require_unfinished(&self) -> Result<()> {
        match self.status() {
            Status::Turn(_) => Ok(()),
            Status::Winner(winner) => refuse!(State, "the game is over: {winner} has won"),
        }
    }

    /// The empty squares one step from a square, by default the mover's.
    pub fn options(&self, around: Option<Point>) -> Result<Squares> {
        let square = around.map_or(Ok(self.position.piece(self.position.mover)), |point| self.shape().square(point))?;
        Ok(self.rules.moves.from(square, self.position.empty))
    }

    /// What the mover may cross after stepping to a square: nothing, if its turn chooses no cross.
    pub fn crosses_after(&self, step: Square) -> Squares {
        self.rules.crosses_after(&self.position, step).without(step)
    }

    pub fn legal_step(&self, point: Point) -> Result<Square> {
        self.require_unfinished()?;
        let (square, mover) = (self.shape().square(point)?, self.position.mover);
        if self.rules.steps(&self.position).contains(square) {
            return Ok(square);
        }
        let from = self.position.piece(mover);
        let cause = match self.cell(square) {
            Cell::Empty if self.rules.exits(&self.position, mover).contains(square) => {
                "that leaves nothing to cross".into()
            }
            Cell::Empty if self.rules.moves.from(from, self.rules.geometry.all).contains(square) => {
                format!("the way from {} is blocked", self.shape().point(from))
            }
            Cell::Empty => match self.rules.style.step {
                Step::King => format!("it is not next to {}", self.shape().point(from)),
                Step::Knight => format!("it is not a knight's step from {}", self.shape().point(from)),
                Step::Queen => format!("it is not in line with {}", self.shape().point(from)),
            },
            Cell::Crossed => "it is crossed".into(),
            Cell::Piece(player) => format!("{player} stands there"),
        };
        refuse!(Illegal, "{mover} cannot step to {point}: {cause}")
    }

    pub fn legal_turn(&self, typed: ParsedTurn) -> Result<Turn> {
        let (step, mover) = (self.legal_step(typed.step)?, self.position.mover);
        if let Some(from) = typed.from
            && self.shape().square(from)? != self.position.piece(mover)
        {
            refuse!(Illegal, "it is {mover}'s turn, and {mover} is not on {from}");
        }
        let cross = self.shape().square(typed.cross)?;
        if !self.rules.chooses_cross(&self.position) {
            // UCI's spelling of a trail names the square left as the cross.
            if cross == step || cross == self.position.piece(mover) {
                return Ok(Turn::to(step));
            }
            let cause = match self.position.is_placed(mover) {
                true => "with cross=trail only the square left is crossed",
                false => "placing a piece crosses nothing",
            };
            refuse!(Illegal, "{mover} cannot cross {}: {cause}", typed.cross);
        }
        if self.crosses_after(step).contains(cross) {
            return Ok(Turn { step, cross });
        }
        let cause = match self.cell(cross) {
            _ if cross == step => format!("{mover} has just stepped there"),
            Cell::Piece(player) if player != mover => format!("{player} stands there"),
            Cell::Crossed => "it is already crossed".into(),
            _ => "it is a fixed home".into(),
        };
        refuse!(Illegal, "{mover} cannot cross {}: {cause}", typed.cross)
    }

    /// A step alone, which is a whole turn unless it has a cross to choose.
    pub fn legal_bare_step(&self, step: Point) -> Result<Turn> {
        if self.rules.chooses_cross(&self.position) {
            refuse!(Syntax, "expected 'cross' and a square at the end of the line");
        }
        self.legal_step(step).map(Turn::to)
    }

    /// A step picked uniformly, then a cross picked uniformly. The game must be unfinished.
    pub fn random_turn(&self, rng: &mut SeededRng) -> Turn {
        let mut pick = |squares: Squares| squares.into_iter().nth(rng.below(squares.count())).unwrap_or_default();
        let step = pick(self.rules.steps(&self.position));
        Turn { step, cross: pick(self.rules.crosses_after(&self.position, step)) }
    }

    /// Plays a legal turn, and returns the players that it puts out, in turn order.
    pub fn play(&mut self, turn: Turn) -> Vec<Player> {
        let before = self.position;
        self.position = self.rules.play(&before, turn);
        let [turns, round] = self.counters;
        self.counters = [turns.saturating_add(1), round.saturating_add(u64::from(self.position.mover < before.mover))];
        let seats =
            (1..=self.rules.players).map(|ahead| Player(((before.mover.index() + ahead) % self.rules.players) as u8));
        let mut out: Vec<_> =
            seats.filter(|&player| before.is_active(player) && !self.position.is_active(player)).collect();
        if let Status::Winner(_) = self.status() {
            out.push(self.position.mover);
        }
        out
    }
}

/// Every piece is placed before any steps, so those still off the board are the next to move.
fn check_order_of_placing(position: &Position<MAX_WORDS>) -> Result<()> {
    let mut order: Vec<Player> = position.active_players().collect();
    order.sort_by_key(|&player| player < position.mover);
    match order.windows(2).find(|pair| position.is_placed(pair[0]) && !position.is_placed(pair[1])) {
        Some(&[placed, unplaced]) => {
            refuse!(Illegal, "player {unplaced} has no piece, and would have to place it before {placed} steps")
        }
        _ => Ok(()),
    }
}

fn check_seat(player: Player, players: usize) -> Result<()> {
    if player.index() >= players {
        refuse!(Illegal, "there is no player {player} in a game of {players}");
    }
    Ok(())
}
