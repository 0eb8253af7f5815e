//! The rules of Isola, for every size and number of players.

use crate::board::{Bits, Geometry, Shape, Square};

pub const MAX_PLAYERS: usize = 8;

/// A seat in turn order, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Player(pub u8);

impl Player {
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % MAX_PLAYERS
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    pub step: Square,
    pub cross: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Turn(Player),
    Winner(Player),
}

/// The last player to get stuck stays the mover, and is not marked out. So the game is over exactly
/// when the mover has no step, and a finished position still says whose turn it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<const N: usize> {
    pub empty: Bits<N>,
    pub pieces: [Square; MAX_PLAYERS],
    /// A bit for each player who is not out: always two or more.
    pub active: u8,
    pub mover: Player,
}

impl<const N: usize> Position<N> {
    #[inline(always)]
    pub fn piece(&self, player: Player) -> Square {
        self.pieces[player.index()]
    }

    #[inline(always)]
    pub fn is_active(&self, player: Player) -> bool {
        self.active >> player.index() & 1 != 0
    }

    #[inline(always)]
    pub fn active_players(&self) -> impl Iterator<Item = Player> + use<N> {
        Bits([u64::from(self.active)]).into_iter().map(|seat| Player(seat as u8))
    }

    #[inline(always)]
    pub fn is_duel(&self) -> bool {
        self.active.count_ones() == 2
    }

    /// The active player whose turn follows the mover's.
    #[inline(always)]
    pub fn next_player(&self) -> Player {
        let first = u32::from(self.mover.0) + 1;
        Player(((first + self.active.rotate_right(first).trailing_zeros()) % 8) as u8)
    }

    /// The first half of a turn.
    #[inline(always)]
    pub fn stepped(mut self, to: Square) -> Self {
        let from = std::mem::replace(&mut self.pieces[self.mover.index()], to);
        self.empty = self.empty.with(from).without(to);
        self
    }

    pub fn resized<const M: usize>(&self) -> Position<M> {
        Position { empty: self.empty.resized(), pieces: self.pieces, active: self.active, mover: self.mover }
    }
}

/// What stays the same through a game.
#[derive(Clone, Debug)]
pub struct Rules<const N: usize> {
    pub geometry: Geometry<N>,
    pub players: usize,
    /// Every square but the fixed homes.
    pub crossable: Bits<N>,
}

impl<const N: usize> Rules<N> {
    pub fn new(shape: Shape, players: usize, fixed: impl IntoIterator<Item = Square>) -> Self {
        let geometry = Geometry::new(shape);
        let crossable = geometry.all & !Bits::from_iter(fixed);
        Self { geometry, players, crossable }
    }

    pub fn resized<const M: usize>(&self) -> Rules<M> {
        Rules::new(self.shape(), self.players, self.fixed())
    }

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        self.geometry.shape
    }

    pub fn fixed(&self) -> Bits<N> {
        self.geometry.all & !self.crossable
    }

    pub fn seats(&self) -> impl Iterator<Item = Player> + use<N> {
        (0..self.players as u8).map(Player)
    }

    #[inline(always)]
    pub fn crossed(&self, position: &Position<N>) -> Bits<N> {
        position.pieces[..self.players]
            .iter()
            .fold(self.geometry.all & !position.empty, |set, &piece| set.without(piece))
    }

    /// The empty neighbours of a player's piece.
    #[inline(always)]
    pub fn exits(&self, position: &Position<N>, player: Player) -> Bits<N> {
        self.geometry.neighbours(position.piece(player)) & position.empty
    }

    /// The mover's legal steps: the exits that leave something to cross.
    #[inline(always)]
    pub fn steps(&self, position: &Position<N>) -> Bits<N> {
        let exits = self.exits(position, position.mover);
        if self.crossable.contains(position.piece(position.mover)) {
            return exits;
        }
        match self.crosses(position).count() {
            0 => Bits::NONE,
            1 => exits & !self.crossable,
            _ => exits,
        }
    }

    /// What may be crossed once the step is made.
    #[inline(always)]
    pub fn crosses(&self, stepped: &Position<N>) -> Bits<N> {
        stepped.empty & self.crossable
    }

    /// In a duel, a cross that leaves the other player with no exit.
    #[inline(always)]
    pub fn finishing_cross(&self, stepped: &Position<N>) -> Option<Square> {
        let exits = self.exits(stepped, stepped.next_player());
        match exits.count() {
            0 => self.crosses(stepped).first(),
            1 => (exits & self.crossable).first(),
            _ => None,
        }
    }

    /// The second half of a turn.
    #[inline(always)]
    pub fn cross(&self, mut stepped: Position<N>, square: Square) -> Position<N> {
        stepped.empty = stepped.empty.without(square);
        stepped.mover = stepped.next_player();
        self.put_out_stuck(stepped)
    }

    /// Passes the turn on until a player can step, or only two remain.
    #[inline(always)]
    pub fn put_out_stuck(&self, mut position: Position<N>) -> Position<N> {
        while !position.is_duel() && !self.steps(&position).any() {
            position.active &= !(1 << position.mover.index());
            position.mover = position.next_player();
        }
        position
    }

    #[inline(always)]
    pub fn play(&self, position: &Position<N>, turn: Turn) -> Position<N> {
        self.cross(position.stepped(turn.step), turn.cross)
    }

    pub fn status(&self, position: &Position<N>) -> Status {
        if self.steps(position).any() { Status::Turn(position.mover) } else { Status::Winner(position.next_player()) }
    }

    /// Every legal turn, by step and then by cross.
    pub fn turns(&self, position: &Position<N>) -> impl Iterator<Item = Turn> {
        let crosses = |step| self.crosses(&position.stepped(step)).into_iter().map(move |cross| Turn { step, cross });
        self.steps(position).into_iter().flat_map(crosses)
    }
}

/// Where each player starts. On a small board two of them may coincide.
pub fn start_squares(shape: Shape) -> [Square; MAX_PLAYERS] {
    let [x, y, z] = [shape.width, shape.height, shape.depth].map(|side| (side - 1) / 2);
    let top = shape.height - 1;
    let odd_seats = [shape.at(x, 0, z), shape.at(0, top - y, z), shape.at(0, 0, z), shape.at(0, top, z)];
    std::array::from_fn(|seat| if seat % 2 == 0 { odd_seats[seat / 2] } else { shape.opposite(odd_seats[seat / 2]) })
}

/// The position before the first turn.
pub fn start_position<const N: usize>(rules: &Rules<N>, first: Player) -> Position<N> {
    let mut pieces = start_squares(rules.shape());
    pieces[rules.players..].fill(0);
    let empty = pieces[..rules.players].iter().fold(rules.geometry.all, |empty, &piece| empty.without(piece));
    Position { empty, pieces, active: u8::MAX >> (MAX_PLAYERS - rules.players), mover: first }
}
