//! What a game must supply to be an environment.

use crate::game::Position;

/// The shapes of an environment's arrays.
#[derive(Clone)]
pub struct Spaces {
    /// Layers if there are several, rows from the top, columns, and planes.
    pub observation: Vec<usize>,
    pub actions: usize,
    pub players: usize,
}

impl Spaces {
    pub fn observation_bytes(&self) -> usize {
        self.observation.iter().product()
    }
}

/// A bit for each seat.
pub type Seats = u16;

/// Whose game has ended. A player can lose before the game is over.
#[derive(Clone, Copy, Default)]
pub struct Results {
    pub won: Seats,
    pub lost: Seats,
    pub is_over: bool,
}

impl Results {
    /// These seats lose, and all the others win.
    pub fn forfeit(lost: Seats) -> Self {
        Self { won: !lost, lost, is_over: true }
    }

    /// 1 for a win, -1 for a loss, and otherwise 0.
    #[inline(always)]
    pub fn reward(self, seat: usize) -> i8 {
        (self.won >> seat & 1) as i8 - (self.lost >> seat & 1) as i8
    }

    /// The seat's reward, once its game has ended.
    pub fn of(self, seat: usize) -> Option<i8> {
        Some(self.reward(seat)).filter(|&reward| reward != 0 || self.is_over)
    }
}

/// One board and set of rules, with numbers for moves and planes for positions.
pub trait Env: Send + Sync + 'static {
    type Position: Position;
    /// A position in bit sets whose members are numbered as an array's cells are.
    type State: Copy + Send + Sync;

    fn spaces(&self) -> Spaces;
    /// The position must have this board and these rules.
    fn state(&self, position: &Self::Position) -> Self::State;
    fn mover(&self, state: &Self::State) -> usize;
    /// The mover and its teammates.
    fn side(&self, state: &Self::State) -> Seats;
    fn results(&self, state: &Self::State) -> Results;

    /// `None` if the action is illegal. The game must be unfinished, here and in `play` and `mask`.
    fn move_of(&self, state: &Self::State, action: usize) -> Option<<Self::Position as Position>::Move>;
    /// Returns whether the action was legal. If not, nothing has changed.
    fn play(&self, state: &mut Self::State, action: usize) -> bool;

    /// Writes at the start of `out`, and may clear the bytes that follow. So does `mask`.
    fn observe(&self, state: &Self::State, seat: usize, out: &mut [u8]);
    fn mask(&self, state: &Self::State, out: &mut [u8]);
}
