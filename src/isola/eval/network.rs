//! The learned evaluation, for two players on flat boards up to 7x7.
//!
//! Each player has a view of the board, turned so that its piece stands in one triangle of ten
//! squares. A view's features are the crossed squares and the other piece, relative to that square.
//! The guess is the sum of one output a view. A smaller board is a 7x7 one with a crossed border.

use std::sync::LazyLock;

use super::{Candidate, Evaluator, Viewpoint};
use crate::board::{Bits, Square};
use crate::isola::rules::{Player, Position, Rules};
use crate::learn::{LOGIT, Network, Row};
use crate::search::{MAX_GUESS, Score};

pub const HIDDEN: usize = 192;
const SIDE: usize = 7;
const SQUARES: usize = SIDE * SIDE;
/// For each of the ten home squares: a row for each crossed square, then for each square of the other piece.
pub const FIRST_HEAD: usize = 10 * 2 * SQUARES;
/// Heads go by the half of the turn, by whose view it is, and by that player's 0 to 8 exits.
pub const ROWS: usize = FIRST_HEAD + 2 * 2 * 9;

pub type Weights = Network<HIDDEN, ROWS>;

/// `crossdrop train isola` rebuilds the file.
pub static EMBEDDED: LazyLock<Weights> = LazyLock::new(|| {
    Weights::from_bytes(include_bytes!("isola.net")).expect("`crossdrop train isola` wrote isola.net")
});

/// The row for a crossed square in the view of a piece, both in 7x7 coordinates.
fn crossed_row([mut x, mut y]: [usize; 2], [mut cross_x, mut cross_y]: [usize; 2]) -> u16 {
    for (piece, cross) in [(&mut x, &mut cross_x), (&mut y, &mut cross_y)] {
        if *piece > SIDE / 2 {
            (*piece, *cross) = (SIDE - 1 - *piece, SIDE - 1 - *cross);
        }
    }
    if y > x {
        (x, y, cross_x, cross_y) = (y, x, cross_y, cross_x);
    }
    ((x * (x + 1) / 2 + y) * 2 * SQUARES + cross_y * SIDE + cross_x) as u16
}

#[inline(always)]
fn head(has_stepped: bool, is_mover: bool, exits: Bits<1>) -> usize {
    FIRST_HEAD + (2 * usize::from(has_stepped) + usize::from(is_mover)) * 9 + exits.count().min(8)
}

pub struct Learned<'a> {
    rules: &'a Rules<1>,
    weights: &'a Weights,
    /// By a piece's square and then a crossed square.
    rows: Vec<[u16; 64]>,
    /// By a piece's square: the sum of the border's rows.
    borders: Vec<Row<HIDDEN>>,
}

impl<'a> Learned<'a> {
    pub fn suits<const N: usize>(rules: &Rules<N>) -> bool {
        let shape = rules.shape();
        rules.players == 2 && shape.depth == 1 && shape.width <= SIDE && shape.height <= SIDE
    }

    /// `rules` must suit.
    pub fn new(rules: &'a Rules<1>, weights: &'a Weights) -> Self {
        let shape = rules.shape();
        let corner = [(SIDE - shape.width) / 2, (SIDE - shape.height) / 2];
        let place = |square| [0, 1].map(|axis| corner[axis] + shape.coordinates(square)[axis]);
        let places: Vec<[usize; 2]> = shape.all().map(place).collect();
        let border: Vec<_> =
            (0..SQUARES).map(|number| [number % SIDE, number / SIDE]).filter(|at| !places.contains(at)).collect();
        let rows_for =
            |&piece| std::array::from_fn(|square| places.get(square).map_or(0, |&cross| crossed_row(piece, cross)));
        let border_for = |&piece| {
            let mut sum = Row::ZERO;
            border.iter().for_each(|&cross| sum.add(&weights.rows[usize::from(crossed_row(piece, cross))]));
            sum
        };
        Self {
            rules,
            weights,
            rows: places.iter().map(rows_for).collect(),
            borders: places.iter().map(border_for).collect(),
        }
    }

    /// The mover's view and then the other player's, as feature rows and a head. For 7x7 only.
    #[inline(always)]
    pub fn write_views(&self, position: &Position<1>, has_stepped: bool, views: &mut [(Vec<u16>, usize); 2]) {
        for ((rows, view_head), player) in views.iter_mut().zip([position.mover, position.next_player()]) {
            let by_square = &self.rows[usize::from(position.piece(player))];
            rows.clear();
            rows.extend(self.rules.crossed(position).into_iter().map(|square| by_square[usize::from(square)]));
            rows.push(by_square[usize::from(position.piece(Player(1 - player.0)))] + SQUARES as u16);
            *view_head = head(has_stepped, player == position.mover, self.rules.exits(position, player));
        }
    }

    #[inline(always)]
    fn row(&self, piece: Square, square: Square, offset: usize) -> &Row<HIDDEN> {
        &self.weights.rows[usize::from(self.rows[usize::from(piece)][usize::from(square) % 64]) + offset]
    }

    /// A view's sum without the other piece.
    #[inline(always)]
    fn sum(&self, piece: Square, crossed: Bits<1>) -> Row<HIDDEN> {
        let mut sum = self.borders[usize::from(piece)];
        for square in crossed {
            sum.add(self.row(piece, square, 0));
        }
        sum
    }
}

#[inline(always)]
fn to_score(one_view: i32, other_view: i32) -> Score {
    (one_view / (LOGIT / 100) + other_view / (LOGIT / 100)).clamp(-MAX_GUESS, MAX_GUESS)
}

impl Evaluator<1> for Learned<'_> {
    /// Each player's sum of crossed squares. A cross adds a row to both, and a step redoes one.
    type State = [Row<HIDDEN>; 2];

    #[inline(always)]
    fn state(&self, position: &Position<1>) -> Self::State {
        let crossed = self.rules.crossed(position);
        [self.sum(position.pieces[0], crossed), self.sum(position.pieces[1], crossed)]
    }

    #[inline(always)]
    fn after_step(&self, state: &Self::State, stepped: &Position<1>) -> Self::State {
        let mut state = *state;
        state[stepped.mover.index() % 2] = self.sum(stepped.piece(stepped.mover), self.rules.crossed(stepped));
        state
    }

    #[inline(always)]
    fn after_cross(&self, state: &Self::State, stepped: &Position<1>, square: Square) -> Self::State {
        let mut state = *state;
        for (sum, &piece) in state.iter_mut().zip(&stepped.pieces) {
            sum.add(self.row(piece, square, 0));
        }
        state
    }

    #[inline(always)]
    fn guess_steps(&self, at: Viewpoint<1, Self::State>, squares: Bits<1>, mut each: impl FnMut(Candidate) -> bool) {
        let (mover, other) = (at.position.mover, at.position.next_player());
        let (crossed, other_piece) = (self.rules.crossed(at.position), at.position.piece(other));
        for square in squares {
            let stepped = at.position.stepped(square);
            let own_head = &self.weights.rows[head(true, true, self.rules.exits(&stepped, mover))];
            let other_head = &self.weights.rows[head(true, false, self.rules.exits(&stepped, other))];
            let own_view = self.sum(square, crossed).output_with(self.row(square, other_piece, SQUARES), own_head);
            let other_view =
                at.state[other.index() % 2].output_with(self.row(other_piece, square, SQUARES), other_head);
            if each(Candidate { square, guess: to_score(own_view, other_view) }) {
                return;
            }
        }
    }

    #[inline(always)]
    fn guess_crosses(&self, at: Viewpoint<1, Self::State>, squares: Bits<1>, mut each: impl FnMut(Candidate) -> bool) {
        let (mover, other) = (at.position.mover, at.position.next_player());
        let (own_piece, other_piece) = (at.position.piece(mover), at.position.piece(other));
        let (own_exits, other_exits) = (self.rules.exits(at.position, mover), self.rules.exits(at.position, other));
        let (mut own_sum, mut other_sum) = (at.state[mover.index() % 2], at.state[other.index() % 2]);
        own_sum.add(self.row(own_piece, other_piece, SQUARES));
        other_sum.add(self.row(other_piece, own_piece, SQUARES));
        for square in squares {
            // After the cross it is the other player's turn, so the outputs are from that side.
            let own_head = &self.weights.rows[head(false, false, own_exits.without(square))];
            let other_head = &self.weights.rows[head(false, true, other_exits.without(square))];
            let own_view = own_sum.output_with(self.row(own_piece, square, 0), own_head);
            let other_view = other_sum.output_with(self.row(other_piece, square, 0), other_head);
            if each(Candidate { square, guess: -to_score(own_view, other_view) }) {
                return;
            }
        }
    }
}
