//! The rules of Isola and of the Isolation family, for every size and number of players.

use crate::board::{Bits, Geometry, Shape, Square, Step, Steps};
use crate::error::{Result, refuse};

pub const MAX_PLAYERS: usize = 8;
/// Where a piece is until its player places it.
pub const UNPLACED: Square = Square::MAX;

/// Which square a turn crosses. [`IsolaRules`](crate::IsolaRules) has an example.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[non_exhaustive]
#[strum(serialize_all = "lowercase")]
pub enum Cross {
    /// An empty square of the mover's choice.
    #[default]
    Any,
    /// The square just left.
    Trail,
}

/// Where the pieces start. [`IsolaRules`](crate::IsolaRules) has an example.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[non_exhaustive]
#[strum(serialize_all = "lowercase")]
pub enum Start {
    /// On their usual squares.
    #[default]
    Homes,
    /// Off the board. A player's first turn places its piece on any empty square, and crosses nothing.
    Free,
}

/// Which game of the family is played. The default is Isola.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style {
    pub step: Step,
    pub cross: Cross,
    pub start: Start,
}

impl Style {
    /// The keys that are not at their defaults, with their values.
    pub fn keys(self) -> impl Iterator<Item = (&'static str, String)> {
        let all = |Self { step, cross, start }| {
            [("step", step.to_string()), ("cross", cross.to_string()), ("start", start.to_string())]
        };
        all(self).into_iter().zip(all(Self::default())).filter(|(key, usual)| key != usual).map(|(key, _)| key)
    }

    /// Refuses fixed homes where they make no sense.
    pub fn allow_fixed_homes(self) -> Result<()> {
        if self.cross == Cross::Trail {
            refuse!(Illegal, "homes cannot be fixed with cross=trail: a trail crosses every square that is left");
        }
        if self.start == Start::Free {
            refuse!(Illegal, "homes cannot be fixed with start=free: the pieces have no homes");
        }
        Ok(())
    }
}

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
    /// The same as `step` if the turn chooses no cross: it leaves a trail, or places a piece.
    pub cross: Square,
}

impl Turn {
    /// A turn that chooses no cross.
    #[inline(always)]
    pub fn to(step: Square) -> Self {
        Self { step, cross: step }
    }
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

    /// Pieces are placed in turn order, so once the mover's is placed, every active player's is.
    #[inline(always)]
    pub fn is_placed(&self, player: Player) -> bool {
        self.piece(player) != UNPLACED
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

    /// The first half of a turn that chooses a cross.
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
    pub style: Style,
    pub moves: Steps<N>,
    pub players: usize,
    /// Every square but the fixed homes.
    pub crossable: Bits<N>,
}

impl<const N: usize> Rules<N> {
    /// Isola's own rules.
    pub fn new(shape: Shape, players: usize, fixed: impl IntoIterator<Item = Square>) -> Self {
        Self::styled(Style::default(), shape, players, fixed)
    }

    /// There may be `fixed` squares only if the style allows them.
    pub fn styled(style: Style, shape: Shape, players: usize, fixed: impl IntoIterator<Item = Square>) -> Self {
        let geometry = Geometry::new(shape);
        let crossable = geometry.all & !Bits::from_iter(fixed);
        Self { moves: Steps::new(&geometry, style.step), geometry, style, players, crossable }
    }

    pub fn resized<const M: usize>(&self) -> Rules<M> {
        Rules::styled(self.style, self.shape(), self.players, self.fixed())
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
            .filter(|&&piece| piece != UNPLACED)
            .fold(self.geometry.all & !position.empty, |set, &piece| set.without(piece))
    }

    /// Whether the mover's turn has a cross to choose.
    #[inline(always)]
    pub fn chooses_cross(&self, position: &Position<N>) -> bool {
        self.style.cross == Cross::Any && position.is_placed(position.mover)
    }

    /// Whether the rest of the game is Isola itself, which its networks and its induction assume.
    pub fn is_isola(&self, position: &Position<N>) -> bool {
        self.style.step == Step::King && self.chooses_cross(position)
    }

    /// The empty squares that a player's piece can step to, or be placed on.
    #[inline(always)]
    pub fn exits(&self, position: &Position<N>, player: Player) -> Bits<N> {
        self.moves.from(position.piece(player), position.empty)
    }

    /// The mover's legal steps: the exits that leave something to cross.
    #[inline(always)]
    pub fn steps(&self, position: &Position<N>) -> Bits<N> {
        let exits = self.exits(position, position.mover);
        if self.crossable.contains(position.piece(position.mover)) || !position.is_placed(position.mover) {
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

    /// The `cross` of each legal turn with this step.
    #[inline(always)]
    pub fn crosses_after(&self, position: &Position<N>, step: Square) -> Bits<N> {
        if self.chooses_cross(position) { self.crosses(&position.stepped(step)) } else { Bits::NONE.with(step) }
    }

    /// In a duel, a cross that leaves the other player with no exit, if it has one at most.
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
        if turn.cross != turn.step {
            return self.cross(position.stepped(turn.step), turn.cross);
        }
        // The square left, if there is one, never becomes empty.
        let mut moved = *position;
        moved.pieces[position.mover.index()] = turn.step;
        self.cross(moved, turn.step)
    }

    pub fn status(&self, position: &Position<N>) -> Status {
        if self.steps(position).any() { Status::Turn(position.mover) } else { Status::Winner(position.next_player()) }
    }

    /// Every legal turn, by step and then by cross.
    pub fn turns(&self, position: &Position<N>) -> impl Iterator<Item = Turn> {
        let crosses = |step| self.crosses_after(position, step).into_iter().map(move |cross| Turn { step, cross });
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
    let (mut pieces, mut empty) = ([UNPLACED; MAX_PLAYERS], rules.geometry.all);
    if rules.style.start == Start::Homes {
        pieces = start_squares(rules.shape());
        empty = pieces[..rules.players].iter().fold(empty, |empty, &piece| empty.without(piece));
    }
    pieces[rules.players..].fill(0);
    Position { empty, pieces, active: u8::MAX >> (MAX_PLAYERS - rules.players), mover: first }
}
