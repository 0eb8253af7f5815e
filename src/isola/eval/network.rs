//! The learned evaluation, for two players on any flat board.
//!
//! Each player has a [`View`] of the board, and the guess is the sum of one output a view.

use std::cell::RefCell;
use std::sync::LazyLock;

use super::view::{HEADS_PER_ROLE, Layout, View};
use super::{Candidate, Evaluator, Viewpoint, Views, to_score};
use crate::board::{Bits, Shape, Square};
use crate::isola::rules::{Player, Position, Rules};
use crate::learn::{self, Network, Row};
use crate::platform::Cpu;

pub const HIDDEN: usize = 192;

/// The rows of the network that is built in for a board. `crossdrop train` rebuilds the files.
pub fn embedded(shape: Shape) -> &'static [Row<HIDDEN>] {
    type Embedded<const ROWS: usize> = LazyLock<Network<HIDDEN, ROWS>>;
    static TINY: Embedded<{ Layout::TINY.rows() }> = LazyLock::new(|| learn::embedded!("isola-tiny.net"));
    static SMALL: Embedded<{ Layout::SMALL.rows() }> = LazyLock::new(|| learn::embedded!("isola.net"));
    static FLAT: Embedded<{ Layout::FLAT.rows() }> = LazyLock::new(|| learn::embedded!("isola-flat.net"));
    match Layout::of(shape) {
        Layout::TINY => &TINY.rows[..],
        Layout::SMALL => &SMALL.rows[..],
        _ => &FLAT.rows[..],
    }
}

/// The rows of one view, without those of the rival and the exits, when these squares in sight are crossed.
#[derive(Clone, Copy)]
pub struct Sum<const N: usize> {
    row: Row<HIDDEN>,
    crossed: Bits<N>,
}

/// Each player's sum of crossed squares. A cross adds a row to both, and a step redoes one.
pub type State = [Row<HIDDEN>; 2];
/// For each square, the last sum that was seen from it.
pub type Memo<const N: usize> = RefCell<Vec<Sum<N>>>;

pub struct Learned<'a, const N: usize> {
    rules: &'a Rules<N>,
    pub layout: Layout,
    weights: &'a [Row<HIDDEN>],
    /// These three go by square.
    views: Vec<View<N>>,
    blank_sums: Vec<Sum<N>>,
    coordinates: Vec<[u8; 2]>,
    /// By the number of empty squares.
    first_heads: Vec<usize>,
    cpu: Cpu,
}

impl<'a, const N: usize> Learned<'a, N> {
    /// With the network that is built in for this board.
    pub fn new(rules: &'a Rules<N>) -> Self {
        let layout = Layout::of(rules.shape());
        Self::with_weights(rules, layout, embedded(rules.shape()))
    }

    pub fn with_weights(rules: &'a Rules<N>, layout: Layout, weights: &'a [Row<HIDDEN>]) -> Self {
        let shape = rules.shape();
        let views: Vec<_> = shape.all().map(|piece| View::new(layout, rules, piece)).collect();
        let blank_sum = |view: &View<N>| {
            let mut sum = Row::ZERO;
            view.constant_rows.iter().for_each(|&row| sum.add(&weights[usize::from(row)]));
            Sum { row: sum, crossed: Bits::NONE }
        };
        Self {
            rules,
            layout,
            weights,
            blank_sums: views.iter().map(blank_sum).collect(),
            views,
            coordinates: shape.all().map(|square| [0, 1].map(|axis| shape.coordinates(square)[axis] as u8)).collect(),
            first_heads: (0..=shape.squares()).map(|empty| layout.heads(empty)).collect(),
            cpu: Cpu::best(),
        }
    }

    #[inline(always)]
    fn view(&self, piece: Square) -> &View<N> {
        &self.views[usize::from(piece)]
    }

    #[inline(always)]
    fn crossed_row(&self, piece: Square, square: Square) -> usize {
        self.view(piece).row(self.coordinates[usize::from(square)])
    }

    /// A rival out of sight has the row of the piece's own square.
    #[inline(always)]
    fn rival_row(&self, piece: Square, rival: Square) -> usize {
        let square = if self.view(piece).seen.contains(rival) { rival } else { piece };
        self.layout.plane() + self.crossed_row(piece, square)
    }

    /// The first of the heads for one view of a position. The number of exits picks among them.
    #[inline(always)]
    fn heads(&self, empty: usize, has_stepped: bool, is_mover: bool) -> usize {
        self.first_heads[empty] + (2 * usize::from(has_stepped) + usize::from(is_mover)) * HEADS_PER_ROLE
    }

    /// The sum for `crossed`, from an earlier one of the same view.
    #[inline(always)]
    fn sum(&self, earlier: &Sum<N>, piece: Square, crossed: Bits<N>) -> Sum<N> {
        let (view, mut row) = (self.view(piece), earlier.row);
        let crossed = crossed & view.seen;
        for square in crossed & !earlier.crossed {
            row.add(&self.weights[view.row(self.coordinates[usize::from(square)])]);
        }
        for square in earlier.crossed & !crossed {
            row.subtract(&self.weights[view.row(self.coordinates[usize::from(square)])]);
        }
        Sum { row, crossed }
    }

    #[cold]
    fn start_memo(&self, sums: &mut Vec<Sum<N>>) {
        sums.clone_from(&self.blank_sums);
    }

    /// A search comes back to a square with nearly the same crosses, so only a few rows change.
    #[inline(always)]
    fn remembered_sum(&self, memo: &Memo<N>, piece: Square, crossed: Bits<N>) -> Row<HIDDEN> {
        let mut sums = memo.borrow_mut();
        if sums.is_empty() {
            self.start_memo(&mut sums);
        }
        let sum = self.sum(&sums[usize::from(piece)], piece, crossed);
        sums[usize::from(piece)] = sum;
        sum.row
    }

    /// One view's output. `sum` has all its rows but that of the exits, and `heads` is the first for its role.
    #[inline(always)]
    fn output(&self, sum: &Row<HIDDEN>, piece: Square, exits: Bits<N>, heads: usize) -> i32 {
        sum.output_on(self.cpu, &self.weights[self.view(piece).exits_row(exits)], &self.weights[heads + exits.count()])
    }

    #[inline(always)]
    fn plus(&self, mut sum: Row<HIDDEN>, row: usize) -> Row<HIDDEN> {
        sum.add(&self.weights[row]);
        sum
    }

    #[inline(always)]
    fn before_cross(&self, at: Viewpoint<N, State>, player: Player, rival: Player) -> BeforeCross<N> {
        let (piece, exits) = (at.position.piece(player), self.rules.exits(at.position, player));
        let sum = self.plus(at.state[player.index() % 2], self.rival_row(piece, at.position.piece(rival)));
        let with_exits = self.plus(sum, self.view(piece).exits_row(exits));
        let heads = self.heads(at.position.empty.count().saturating_sub(1), false, player != at.position.mover);
        BeforeCross { sum, with_exits, piece, exits, heads, unchanged: None }
    }

    pub fn state(&self, position: &Position<N>) -> State {
        let crossed = self.rules.crossed(position);
        [0, 1].map(|seat| {
            self.sum(&self.blank_sums[usize::from(position.pieces[seat])], position.pieces[seat], crossed).row
        })
    }

    #[inline(always)]
    pub fn after_step(&self, memo: &Memo<N>, state: &State, stepped: &Position<N>) -> State {
        let mut state = *state;
        state[stepped.mover.index() % 2] =
            self.remembered_sum(memo, stepped.piece(stepped.mover), self.rules.crossed(stepped));
        state
    }

    #[inline(always)]
    pub fn after_cross(&self, state: &State, stepped: &Position<N>, square: Square) -> State {
        let mut state = *state;
        for (sum, &piece) in state.iter_mut().zip(&stepped.pieces) {
            if self.view(piece).seen.contains(square) {
                sum.add(&self.weights[self.crossed_row(piece, square)]);
            }
        }
        state
    }

    /// What training sees of a position. Each view's last row is that of its exits.
    pub fn write_views(&self, position: &Position<N>, has_stepped: bool, views: &mut Views) {
        let players = [position.mover, position.next_player()];
        for (index, (rows, head)) in views.iter_mut().enumerate() {
            let (piece, exits) = (position.piece(players[index]), self.rules.exits(position, players[index]));
            rows.clone_from(&self.view(piece).constant_rows);
            for square in self.rules.crossed(position) & self.view(piece).seen {
                rows.push(self.crossed_row(piece, square) as u16);
            }
            rows.push(self.rival_row(piece, position.piece(players[1 - index])) as u16);
            rows.push(self.view(piece).exits_row(exits) as u16);
            *head = self.heads(position.empty.count(), has_stepped, index == 0) + exits.count();
        }
    }

    /// What a cross in sight puts in place of a player's last row and head.
    #[inline(always)]
    pub fn view_of_cross(&self, stepped: &Position<N>, player: Player, cross: Square) -> ([u16; 2], usize) {
        let (piece, exits) = (stepped.piece(player), self.rules.exits(stepped, player).without(cross));
        let rows = [self.crossed_row(piece, cross) as u16, self.view(piece).exits_row(exits) as u16];
        (rows, self.heads(stepped.empty.count() - 1, false, player != stepped.mover) + exits.count())
    }
}

/// One player's view while the mover picks a cross.
struct BeforeCross<const N: usize> {
    /// Without the row of the exits, and with it.
    sum: Row<HIDDEN>,
    with_exits: Row<HIDDEN>,
    piece: Square,
    exits: Bits<N>,
    heads: usize,
    /// The output after any cross that is out of sight, once it is known.
    unchanged: Option<i32>,
}

impl<const N: usize> BeforeCross<N> {
    #[inline(always)]
    fn output(&mut self, network: &Learned<N>, cross: Square) -> i32 {
        if self.exits.contains(cross) {
            let sum = network.plus(self.sum, network.crossed_row(self.piece, cross));
            return network.output(&sum, self.piece, self.exits.without(cross), self.heads);
        }
        let is_seen = network.view(self.piece).seen.contains(cross);
        let feature = match self.unchanged {
            _ if is_seen => &network.weights[network.crossed_row(self.piece, cross)],
            Some(output) => return output,
            None => &Row::ZERO,
        };
        let output = self.with_exits.output_on(network.cpu, feature, &network.weights[self.heads + self.exits.count()]);
        if !is_seen {
            self.unchanged = Some(output);
        }
        output
    }
}

impl<const N: usize> Evaluator<N> for Learned<'_, N> {
    type State = State;
    type Memo = Memo<N>;
    const HAS_LONG_ROWS: bool = true;

    #[inline(always)]
    fn guess_steps(
        &self,
        memo: &Self::Memo,
        at: Viewpoint<N, Self::State>,
        squares: Bits<N>,
        mut each: impl FnMut(Candidate) -> bool,
    ) {
        let (mover, other) = (at.position.mover, at.position.next_player());
        let (crossed, other_piece) = (self.rules.crossed(at.position), at.position.piece(other));
        let empty = at.position.empty.count();
        let (own_heads, other_heads) = (self.heads(empty, true, true), self.heads(empty, true, false));

        for square in squares {
            let stepped = at.position.stepped(square);
            let own_sum = self.plus(self.remembered_sum(memo, square, crossed), self.rival_row(square, other_piece));
            let other_sum = self.plus(at.state[other.index() % 2], self.rival_row(other_piece, square));
            let own_view = self.output(&own_sum, square, self.rules.exits(&stepped, mover), own_heads);
            let other_view = self.output(&other_sum, other_piece, self.rules.exits(&stepped, other), other_heads);
            if each(Candidate { square, guess: to_score(own_view, other_view) }) {
                return;
            }
        }
    }

    #[inline(always)]
    fn guess_crosses(&self, at: Viewpoint<N, Self::State>, squares: Bits<N>, mut each: impl FnMut(Candidate) -> bool) {
        let (mover, other) = (at.position.mover, at.position.next_player());

        let mut own_view = self.before_cross(at, mover, other);
        let mut other_view = self.before_cross(at, other, mover);
        for square in squares {
            // After the cross it is the other player's turn, so the outputs are from that side.
            let guess = -to_score(own_view.output(self, square), other_view.output(self, square));
            if each(Candidate { square, guess }) {
                return;
            }
        }
    }
}
