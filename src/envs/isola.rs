//! Isola and Isolation as an environment.
//!
//! A turn that chooses a cross is the action `way * squares + cross`, where a way is one of the piece's steps. Any
//! other turn is the number of the square that it goes to.
//!
//! An array's rows count from the top, and a board's from the bottom. The rules cannot tell a board from its mirror
//! image, so the environment plays that, and its squares are then numbered as the array's cells are.

use super::env::{Env, Results, Seats, Spaces};
use super::planes::{MAX_PLANES, Planes, only_if};
use crate::board::{Bits, Shape, Square, Step};
use crate::isola::{Cross, Game, Player, Position, Rules, Status, Turn};

/// Where a way leads off the board.
const OFF: Square = Square::MAX;

/// For boards of up to `64 * N` squares.
pub struct IsolaEnv<const N: usize> {
    rules: Rules<N>,
    mirror: Vec<Square>,
    ways: usize,
    /// By square, then by way.
    targets: Vec<Square>,
    planes: Planes,
    squares: Planes,
}

/// A piece's steps as `[x, y, z]`, in ascending order. Those that fit nowhere on the board count too.
fn ways(step: Step, shape: Shape) -> Vec<[isize; 3]> {
    let roomy = Shape { width: 3, height: 3, depth: if shape.depth > 1 { 3 } else { 1 } };
    let longest = if step == Step::Queen { shape.width.max(shape.height).max(shape.depth) as isize - 1 } else { 1 };
    let slides = |offset: [isize; 3]| (1..=longest).map(move |length| offset.map(|along| along * length));
    let mut ways: Vec<_> = step.offsets(roomy).flat_map(slides).collect();
    ways.sort_unstable();
    ways
}

impl<const N: usize> IsolaEnv<N> {
    pub fn new(game: &Game) -> Self {
        let (shape, given) = (game.shape(), game.rules());
        let flipped = |[x, y, z]: [usize; 3]| shape.at(x, shape.height - 1 - y, z);
        let mirror: Vec<_> = shape.all().map(|square| flipped(shape.coordinates(square))).collect();
        let fixed = given.fixed().into_iter().map(|square| mirror[usize::from(square)]);
        let ways = if given.style.cross == Cross::Any { ways(given.style.step, shape) } else { Vec::new() };
        let targets = |from| ways.iter().map(move |&[x, y, z]| shape.ray(from, [x, -y, z]).next().unwrap_or(OFF));
        Self {
            rules: Rules::styled(given.style, shape, given.players, fixed),
            ways: ways.len(),
            targets: shape.all().flat_map(targets).collect(),
            planes: Planes::new(shape.squares(), given.players + 2),
            squares: Planes::new(shape.squares(), 1),
            mirror,
        }
    }

    /// A piece that is not yet placed stays so.
    fn mirrored(&self, square: Square) -> Square {
        self.mirror.get(usize::from(square)).copied().unwrap_or(square)
    }

    #[inline(always)]
    fn targets(&self, position: &Position<N>) -> &[Square] {
        &self.targets[usize::from(position.piece(position.mover)) * self.ways..][..self.ways]
    }

    #[inline(always)]
    fn turn(&self, position: &Position<N>, action: usize) -> Option<Turn> {
        let (way, square) = (action / self.mirror.len(), (action % self.mirror.len()) as Square);
        let step = match self.rules.chooses_cross(position) {
            true => *self.targets(position).get(way).filter(|&&step| step != OFF)?,
            false => (way == 0).then_some(square)?,
        };
        let is_legal =
            self.rules.steps(position).contains(step) && self.rules.crosses_after(position, step).contains(square);
        is_legal.then_some(Turn { step, cross: square })
    }
}

impl<const N: usize> Env for IsolaEnv<N> {
    type Position = Game;
    type State = Position<N>;

    fn spaces(&self) -> Spaces {
        let Shape { width, height, depth } = self.rules.shape();
        let observation = [depth, height, width, self.planes.count()][usize::from(depth == 1)..].to_vec();
        Spaces { observation, actions: self.ways.max(1) * self.mirror.len(), players: self.rules.players }
    }

    fn state(&self, game: &Game) -> Position<N> {
        let given = game.position().resized::<N>();
        let empty = given.empty.into_iter().map(|square| self.mirrored(square)).collect();
        Position { empty, pieces: given.pieces.map(|piece| self.mirrored(piece)), ..given }
    }

    #[inline(always)]
    fn mover(&self, position: &Position<N>) -> usize {
        position.mover.index()
    }

    fn side(&self, position: &Position<N>) -> Seats {
        1 << position.mover.index()
    }

    #[inline(always)]
    fn results(&self, position: &Position<N>) -> Results {
        match self.rules.status(position) {
            Status::Turn(_) => Results { won: 0, lost: !Seats::from(position.active), is_over: false },
            Status::Winner(winner) => Results { won: 1 << winner.index(), lost: !(1 << winner.index()), is_over: true },
        }
    }

    fn move_of(&self, position: &Position<N>, action: usize) -> Option<Turn> {
        let Turn { step, cross } = self.turn(position, action)?;
        Some(Turn { step: self.mirrored(step), cross: self.mirrored(cross) })
    }

    #[inline(always)]
    fn play(&self, position: &mut Position<N>, action: usize) -> bool {
        let Some(turn) = self.turn(position, action) else { return false };
        *position = self.rules.play(position, turn);
        true
    }

    #[inline(always)]
    fn observe(&self, position: &Position<N>, seat: usize, out: &mut [u8]) {
        let (players, crossed, fixed) = (self.rules.players, self.rules.crossed(position), self.rules.fixed());
        let piece = |seat: usize| match Player(seat as u8) {
            player if position.is_placed(player) => Bits::NONE.with(position.piece(player)),
            _ => Bits::NONE,
        };
        // A constant number of planes unrolls the usual case.
        if players == 2 {
            return self.planes.write(&[piece(seat), piece(seat ^ 1), crossed, fixed], out);
        }
        let mut sets = [fixed; MAX_PLANES];
        (0..players).for_each(|ahead| sets[ahead] = piece((seat + ahead) % players));
        sets[players] = crossed;
        self.planes.write(&sets[..players + 2], out);
    }

    #[inline(always)]
    fn mask(&self, position: &Position<N>, out: &mut [u8]) {
        let (steps, squares) = (self.rules.steps(position), self.mirror.len());
        if !self.rules.chooses_cross(position) {
            out[..self.ways * squares].fill(0);
            return self.squares.write(&[steps], out);
        }
        for (way, &step) in self.targets(position).iter().enumerate() {
            let is_legal = (step != OFF) & steps.contains(step);
            let crosses = only_if(is_legal, self.rules.crosses_after(position, step));
            self.squares.write(&[crosses], &mut out[way * squares..]);
        }
    }
}
