//! The learned evaluation for two players in 3-D.
//!
//! A piece there has too many squares around it to learn each one, so this network sees counts: of
//! the squares and walks near a piece, and of those that the rival is near too.

use std::sync::LazyLock;

use super::width::vectorised_if_wide;
use super::{Candidate, Evaluator, Viewpoint, Views, to_score};
use crate::board::{Bits, Square, Tally};
use crate::isola::rules::{Position, Rules};
use crate::learn::{Network, Row, output};
use crate::platform::Cpu;
use crate::search::Score;

pub const HIDDEN: usize = 32;
const FEATURES: usize = 8;
/// How many values a feature can take. Each has a row.
const VALUES: usize = 128;
pub const FIRST_HEAD: usize = FEATURES * VALUES;
/// Heads go by the half of the turn, and by whose view it is.
pub const ROWS: usize = FIRST_HEAD + 4;

/// `crossdrop train isola-solid` rebuilds the file.
pub static EMBEDDED: LazyLock<Network<HIDDEN, ROWS>> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("isola-solid.net")).expect("`crossdrop train` wrote it"));

pub struct Counted<'a, const N: usize> {
    rules: &'a Rules<N>,
    weights: &'a [Row<HIDDEN>],
    cpu: Cpu,
}

/// The empty squares after a move, which differ by at most one from those that a node has tallied.
struct Ground<'a, const N: usize> {
    empty: Bits<N>,
    total: usize,
    tally: &'a Tally<N>,
    /// The squares whose tally is one too high.
    overcounted: Bits<N>,
}

impl<'a, const N: usize> Counted<'a, N> {
    pub fn new(rules: &'a Rules<N>) -> Self {
        Self::with_weights(rules, &EMBEDDED.rows[..])
    }

    pub fn with_weights(rules: &'a Rules<N>, weights: &'a [Row<HIDDEN>]) -> Self {
        Self { rules, weights, cpu: Cpu::best() }
    }

    #[inline(always)]
    fn tally(&self, squares: Bits<N>) -> Tally<N> {
        vectorised_if_wide::<N, _>(
            self.cpu,
            #[inline(always)]
            || self.rules.geometry.tally(squares),
        )
    }

    /// The ground once `square` is taken from the `tallied` squares.
    #[inline(always)]
    fn without<'b>(&self, tallied: Bits<N>, tally: &'b Tally<N>, square: Square) -> Ground<'b, N> {
        let empty = tallied.without(square);
        Ground { empty, total: empty.count(), tally, overcounted: self.rules.geometry.neighbours(square) }
    }

    /// The rows of the player on `piece`. `role` is the number of its head.
    #[inline(always)]
    fn features(&self, ground: &Ground<N>, [piece, rival]: [Square; 2], role: usize) -> [u16; FEATURES] {
        let geometry = &self.rules.geometry;
        let (around, around_rival) = (geometry.neighbours(piece), geometry.neighbours(rival));
        let exits = around & ground.empty;
        let walks = ground.tally.sum(exits) - (exits & ground.overcounted).count() - exits.count();
        let within_two = geometry.spread(exits) & ground.empty;
        let values = [
            4 * exits.count() + role,
            // The first walks matter most.
            walks.min(32 + walks / 3).min(68 + walks / 10),
            within_two.count(),
            (geometry.spread(within_two) & ground.empty).count(),
            4 * (exits & around_rival).count() + role,
            4 * (within_two & around_rival).count() + role,
            4 * around.count() + role,
            ground.total,
        ];
        let mut rows = [0; FEATURES];
        for index in 0..FEATURES {
            rows[index] = (VALUES * index + values[index].min(VALUES - 1)) as u16;
        }
        rows
    }

    /// The guess for the player on the first of `pieces`, whose turn it is.
    #[inline(always)]
    fn guess(&self, ground: &Ground<N>, pieces: [Square; 2], has_stepped: bool) -> Score {
        let mut outputs = [0; 2];
        for view in 0..2 {
            let role = 2 * usize::from(has_stepped) + view;
            outputs[view] = vectorised_if_wide::<N, _>(
                self.cpu,
                #[inline(always)]
                || {
                    output(
                        self.weights,
                        &self.features(ground, [pieces[view], pieces[1 - view]], role),
                        FIRST_HEAD + role,
                    )
                },
            );
        }
        to_score(outputs[0], outputs[1])
    }

    /// What training sees of a position.
    pub fn write_views(&self, position: &Position<N>, has_stepped: bool, views: &mut Views) {
        let (pieces, empty) = (pieces(position), position.empty);
        let ground = Ground { empty, total: empty.count(), tally: &self.tally(empty), overcounted: Bits::NONE };
        for (view, (rows, head)) in views.iter_mut().enumerate() {
            let role = 2 * usize::from(has_stepped) + view;
            rows.clear();
            rows.extend(self.features(&ground, [pieces[view], pieces[1 - view]], role));
            *head = FIRST_HEAD + role;
        }
    }
}

/// The mover's square, and the other player's.
#[inline(always)]
fn pieces<const N: usize>(position: &Position<N>) -> [Square; 2] {
    [position.piece(position.mover), position.piece(position.next_player())]
}

impl<const N: usize> Evaluator<N> for Counted<'_, N> {
    type State = ();
    type Memo = ();

    #[inline(always)]
    fn guess_steps(&self, (): &(), at: Viewpoint<N, ()>, squares: Bits<N>, mut each: impl FnMut(Candidate) -> bool) {
        let [from, other] = pieces(at.position);

        let open = at.position.empty.with(from);
        let tally = self.tally(open);
        for square in squares {
            let guess = self.guess(&self.without(open, &tally, square), [square, other], true);
            if each(Candidate { square, guess }) {
                return;
            }
        }
    }

    #[inline(always)]
    fn guess_crosses(&self, at: Viewpoint<N, ()>, squares: Bits<N>, mut each: impl FnMut(Candidate) -> bool) {
        let ([mover, other], open) = (pieces(at.position), at.position.empty);

        let tally = self.tally(open);
        for square in squares {
            // After the cross it is the other player's turn.
            let guess = -self.guess(&self.without(open, &tally, square), [other, mover], false);
            if each(Candidate { square, guess }) {
                return;
            }
        }
    }
}
