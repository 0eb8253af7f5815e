//! Connect Four as an environment. An action is a column, from 0.

use super::env::{Env, Results, Seats, Spaces};
use super::planes::{MAX_PLANES, Planes, only_if};
use crate::board::{Bits, Square};
use crate::connect4::{Board, Cell, Game, Spot, Status};

/// For boards of up to `64 * N` cells and up to `SEATS` players. Cells count by rows from the top left.
pub struct Connect4Env<const N: usize, const SEATS: usize> {
    width: usize,
    height: usize,
    players: usize,
    /// Each seat's team.
    teams: [Seats; SEATS],
    walls: Bits<N>,
    columns: Vec<Bits<N>>,
    /// For each direction, the cells from which a whole line fits on the board.
    fits: [Bits<N>; 4],
    /// The shifts that join single pieces into runs, doubling their length each time, until they are lines.
    joins: Vec<[usize; 4]>,
    planes: Planes,
    actions: Planes,
}

#[derive(Clone, Copy)]
pub struct State<const N: usize, const SEATS: usize> {
    pieces: [Bits<N>; SEATS],
    /// Where each column's next piece lands.
    landings: Bits<N>,
    /// The columns that have room, which are the empty cells of the top row.
    open: u64,
    winners: Seats,
    mover: u8,
}

/// Each member moved `step` cells toward the top left. The result of a step past the whole board is never used.
#[inline(always)]
fn back<const N: usize>(set: Bits<N>, step: usize) -> Bits<N> {
    if N == 1 { Bits([set.0[0] >> (step % 64); N]) } else { set.shifted(step).1 }
}

fn cells<const N: usize>(board: &Board, is_member: impl Fn(Spot) -> bool) -> Bits<N> {
    let (width, height) = (board.grid().width(), board.grid().height());
    let number = |(column, row)| ((height - 1 - row) * width + column) as Square;
    board.grid().spots().filter(|&spot| is_member(spot)).map(number).collect()
}

impl<const N: usize, const SEATS: usize> Connect4Env<N, SEATS> {
    pub fn new(board: &Board) -> Self {
        let (grid, rules) = (board.grid(), board.rules());
        let (width, height, players) = (grid.width(), grid.height(), usize::from(rules.players));
        let team = |seat: usize| rules.team(seat as u8 + 1);
        let teammates = |seat| (0..players).filter(|&other| team(other) == team(seat)).map(|other| 1 << other).sum();
        let walls = cells(board, |spot| grid[spot] == Cell::Wall);
        let connect = rules.connect;
        let fits = |way| cells(board, |spot| grid.offset(spot, way, connect as isize - 1).is_some());
        let lengths = (0..).map(|doublings| 1 << doublings).take_while(|&length: &usize| length < connect);
        Self {
            width,
            height,
            players,
            teams: std::array::from_fn(teammates),
            walls,
            columns: (0..width).map(|column| cells(board, |spot| spot.0 == column)).collect(),
            fits: [(1, 0), (-1, -1), (0, -1), (1, -1)].map(fits),
            joins: lengths
                .map(|length| [1, width - 1, width, width + 1].map(|step| step * length.min(connect - length)))
                .collect(),
            planes: Planes::new(width * height, players + usize::from(walls.any())),
            actions: Planes::new(width, 1),
        }
    }

    #[inline(always)]
    fn has_line(&self, pieces: Bits<N>) -> bool {
        let mut runs = [pieces; 4];
        for shifts in &self.joins {
            for way in 0..4 {
                runs[way] = runs[way] & back(runs[way], shifts[way]);
            }
        }
        let mut lines = Bits::NONE;
        for (runs, fits) in runs.into_iter().zip(self.fits) {
            lines = lines | runs & fits;
        }
        lines.any()
    }
}

impl<const N: usize, const SEATS: usize> Env for Connect4Env<N, SEATS> {
    type Position = Game;
    type State = State<N, SEATS>;

    fn spaces(&self) -> Spaces {
        let observation = vec![self.height, self.width, self.planes.count()];
        Spaces { observation, actions: self.width, players: self.players }
    }

    fn state(&self, game: &Game) -> Self::State {
        let board = game.board();
        let mut state =
            State { pieces: [Bits::NONE; SEATS], landings: Bits::NONE, open: 0, winners: 0, mover: board.turn() - 1 };
        for column in 0..self.width {
            let cell = |row| ((self.height - 1 - row) * self.width + column) as Square;
            for row in 0..board.top(column) {
                if let Cell::Piece(player) = board.grid()[(column, row)] {
                    let pieces = &mut state.pieces[usize::from(player) - 1];
                    *pieces = pieces.with(cell(row));
                }
            }
            if !board.is_full(column) {
                state.landings = state.landings.with(cell(board.top(column)));
                state.open |= 1 << column;
            }
        }
        if let Status::Winner(player) = board.status() {
            state.winners = self.teams[usize::from(player) - 1];
        }
        state
    }

    #[inline(always)]
    fn mover(&self, state: &Self::State) -> usize {
        usize::from(state.mover) % SEATS
    }

    #[inline(always)]
    fn side(&self, state: &Self::State) -> Seats {
        self.teams[self.mover(state)]
    }

    #[inline(always)]
    fn results(&self, state: &Self::State) -> Results {
        let (won, is_won) = (state.winners, state.winners != 0);
        Results { won, lost: if is_won { !won } else { 0 }, is_over: is_won | (state.open == 0) }
    }

    #[inline(always)]
    fn move_of(&self, state: &Self::State, action: usize) -> Option<usize> {
        (action < self.columns.len() && state.open >> action & 1 != 0).then_some(action)
    }

    #[inline(always)]
    fn play(&self, state: &mut Self::State, action: usize) -> bool {
        let Some(column) = self.move_of(state, action) else { return false };
        let (cell, mover, side) = (state.landings & self.columns[column], self.mover(state), self.side(state));
        state.landings = state.landings ^ cell ^ back(cell, self.width);
        state.open &= !cell.0[0];
        let mut pieces = Bits::NONE;
        for (seat, own) in state.pieces.iter_mut().enumerate() {
            *own = *own | only_if(seat == mover, cell);
            pieces = pieces | only_if(side >> seat & 1 != 0, *own);
        }
        state.winners = if self.has_line(pieces) { side } else { 0 };
        state.mover = if mover + 1 == self.players { 0 } else { mover as u8 + 1 };
        true
    }

    #[inline(always)]
    fn observe(&self, state: &Self::State, seat: usize, out: &mut [u8]) {
        // A constant number of planes unrolls the usual case.
        if (self.players, self.planes.count()) == (2, 2) {
            return self.planes.write(&[state.pieces[seat & 1], state.pieces[!seat & 1]], out);
        }
        let mut sets = [self.walls; MAX_PLANES];
        sets[..self.players].copy_from_slice(&state.pieces[..self.players]);
        sets[..self.players].rotate_left(seat);
        self.planes.write(&sets[..self.planes.count()], out);
    }

    #[inline(always)]
    fn mask(&self, state: &Self::State, out: &mut [u8]) {
        self.actions.write(&[Bits([state.open])], out);
    }
}
