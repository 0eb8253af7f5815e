//! What a piece sees, as the rows of a network.
//!
//! A piece looks through a *frame* of squares, mirrored and turned so that its nearest edges come
//! first. How near those edges are picks a *bucket*. Each bucket has two planes of rows, with a row
//! for each square of the frame: one for a crossed square there, and one for the rival. A square off
//! the board counts as crossed. After the buckets come a plane for fixed homes, the *rings*, and the heads of each phase.
//! A ring has a row for each set of exits, since the shape that they make says more than each does alone.

use crate::board::{Bits, Shape, Square};
use crate::isola::rules::Rules;

/// Edges this far away or further share a bucket.
const FAR: usize = 3;
/// Heads go by the half of the turn, by whose view it is, and by that player's number of exits.
pub const HEADS_PER_ROLE: usize = 9;
const HEADS_PER_PARITY: usize = 4 * HEADS_PER_ROLE;
/// Two pieces that share their last squares both run out of harmless crosses. So from the first turn on it matters
/// whether the empty squares are odd or even, and no sum of rows can tell.
const HEADS_PER_PHASE: usize = 2 * HEADS_PER_PARITY;

/// The steps to a piece's neighbours, along the axes of its frame.
const AROUND: [[isize; 2]; 8] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
const ROWS_PER_RING: usize = 1 << AROUND.len();
const RINGS: usize = 4;

/// Numbers the pairs of distances to an edge, the larger first.
const fn bucket([far, near]: [usize; 2]) -> usize {
    far * (far + 1) / 2 + near
}

/// A piece has one ring on an edge, and others when it is next to two edges, one, or none.
fn ring(edges: [usize; 2]) -> usize {
    if edges.contains(&0) { 0 } else { edges[0].min(2) + edges[1].min(2) - 1 }
}

/// How a network's rows are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The frame's length along each axis.
    side: usize,
    anchor: Anchor,
    /// Each phase of the game has its own heads. It lasts this many crosses, but the earliest has all the rest.
    phase_length: usize,
    phases: usize,
}

/// Where the frame lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Anchor {
    /// In the corner nearest the piece, with the board's short axis first.
    Corner,
    /// Around the whole board.
    Board,
    /// Around the piece.
    Piece,
}

impl Layout {
    /// A whole board of up to 5x6. Only squares that are mirror images share a bucket.
    pub const TINY: Self = Self { side: 6, anchor: Anchor::Corner, phase_length: 2, phases: 15 };
    /// A whole board of up to 7x7. Like the last, it does not tell fixed homes from other squares.
    pub const SMALL: Self = Self { side: 7, anchor: Anchor::Board, phase_length: 4, phases: 11 };
    /// Four steps around the piece, on any board.
    pub const FLAT: Self = Self { side: 9, anchor: Anchor::Piece, phase_length: 1, phases: 1 };

    pub fn of(shape: Shape) -> Self {
        match (shape.width.min(shape.height), shape.width.max(shape.height)) {
            (..=5, ..=6) => Self::TINY,
            (_, ..=7) => Self::SMALL,
            _ => Self::FLAT,
        }
    }

    const fn follows(self) -> bool {
        matches!(self.anchor, Anchor::Piece)
    }

    /// The rows in a plane.
    pub const fn plane(self) -> usize {
        self.side * self.side
    }

    const fn first_home(self) -> usize {
        bucket([FAR + 1, 0]) * 2 * self.plane()
    }

    const fn first_ring(self) -> usize {
        self.first_home() + if self.follows() { self.plane() } else { 0 }
    }

    pub const fn first_head(self) -> usize {
        self.first_ring() + RINGS * ROWS_PER_RING
    }

    pub const fn rows(self) -> usize {
        self.first_head() + self.phases * HEADS_PER_PHASE
    }

    /// The first of the heads for positions with this many empty squares.
    pub fn heads(self, empty: usize) -> usize {
        let phase = (empty / self.phase_length).min(self.phases - 1);
        self.first_head() + phase * HEADS_PER_PHASE + empty % 2 * HEADS_PER_PARITY
    }

    pub const fn with_one_phase(self) -> Self {
        Self { phases: 1, ..self }
    }

    /// For each row, the row that does its work in [`Self::with_one_phase`].
    pub fn rows_of_one_phase(self) -> impl Iterator<Item = usize> {
        let heads = self.first_head()..self.with_one_phase().rows();
        (0..self.first_head()).chain(heads.cycle()).take(self.rows())
    }

    /// For each row of [`Self::FLAT`], the row of [`Self::SMALL`] that is most like it, if any is.
    pub fn small_rows_for_flat() -> Vec<Option<usize>> {
        let (small, flat) = (Self::SMALL, Self::FLAT);
        let mut rows = Vec::new();
        for [x, y] in (0..=FAR).flat_map(|x| (0..=x).map(move |y| [x, y])) {
            let first = bucket([x, y]) * 2 * small.plane();
            let along = |piece: usize, at: usize| (piece + at).checked_sub(flat.side / 2).filter(|&at| at < small.side);
            let same = |cell: usize| {
                let place = along(y, cell / flat.side)? * small.side + along(x, cell % flat.side)?;
                (cell != flat.plane() / 2).then_some(first + place)
            };
            rows.extend((0..flat.plane()).map(same));
            let far_corner = first + small.plane() - 1;
            rows.extend((0..flat.plane()).map(|cell| Some(same(cell).unwrap_or(far_corner) + small.plane())));
        }
        rows.resize(flat.first_ring(), None);
        rows.extend((small.first_ring()..small.first_head()).map(Some));
        rows.extend((small.heads(small.plane() / 4 * 3)..).take(HEADS_PER_PHASE).map(Some));
        rows
    }
}

/// One of the board's axes, as a piece sees it.
struct Axis {
    index: usize,
    mirrored: bool,
    /// How many squares lie between the piece and the nearer edge.
    edge: usize,
    /// The piece's place in the frame.
    place: usize,
}

/// What a piece on one square sees.
pub struct View<const N: usize> {
    /// The board's squares that are in the frame.
    pub seen: Bits<N>,
    /// The rows that hold in every position: squares off the board, and fixed homes.
    pub constant_rows: Vec<u16>,
    origin: i32,
    strides: [i32; 2],
    /// By [`AROUND`]. The piece's own square stands for those off the board, since it is no exit either.
    neighbours: [Square; AROUND.len()],
    ring: usize,
}

impl<const N: usize> View<N> {
    pub fn new(layout: Layout, rules: &Rules<N>, piece: Square) -> Self {
        let shape = rules.shape();
        let (sides, at) = ([shape.width, shape.height], shape.coordinates(piece));
        let mut axes = [0, 1].map(|index| {
            let length = if layout.anchor == Anchor::Board { layout.side } else { sides[index] };
            let low = at[index] + (length - sides[index]) / 2;
            let edge = low.min(length - 1 - low);
            Axis { index, mirrored: edge < low, edge, place: if layout.follows() { layout.side / 2 } else { edge } }
        });
        let is_cornered = layout.anchor == Anchor::Corner;
        let is_turned = if is_cornered { shape.width > shape.height } else { axes[0].edge < axes[1].edge };
        if is_turned {
            axes.swap(0, 1);
        }
        let coordinate = |axis: &Axis, steps: isize| {
            let moved = at[axis.index].checked_add_signed(if axis.mirrored { -steps } else { steps });
            moved.filter(|&coordinate| coordinate < sides[axis.index])
        };
        let edges = axes.each_ref().map(|axis| axis.edge.min(FAR));
        let first = if is_cornered { edges[0] * FAR + edges[1] } else { bucket(edges) } * 2 * layout.plane();
        let neighbour = |steps: [isize; 2]| {
            let mut to = at;
            for (axis, step) in axes.iter().zip(steps) {
                to[axis.index] = coordinate(axis, step)?;
            }
            Some(shape.at(to[0], to[1], 0))
        };
        let mut view = Self {
            seen: Bits::NONE,
            constant_rows: Vec::new(),
            origin: first as i32,
            strides: [0; 2],
            neighbours: AROUND.map(|steps| neighbour(steps).unwrap_or(piece)),
            ring: layout.first_ring() + ring(edges) * ROWS_PER_RING,
        };

        // For each axis and each place along it: its share of the cell's number, and its coordinate if on the board.
        let mut places = [Vec::new(), Vec::new()];
        for (rank, axis) in axes.iter().enumerate() {
            let (stride, sign) = (layout.side.pow(rank as u32), if axis.mirrored { -1 } else { 1 });
            view.strides[axis.index] = sign * stride as i32;
            view.origin += (axis.place * stride) as i32 - view.strides[axis.index] * at[axis.index] as i32;
            let share = |place: usize| (place * stride, coordinate(axis, place as isize - axis.place as isize));
            // The bucket already tells of an edge that is not far.
            let start = if axis.edge < FAR { axis.place - axis.edge } else { 0 };
            places[axis.index] = (start..layout.side).map(share).collect();
        }
        for &(row, y) in &places[1] {
            for &(column, x) in &places[0] {
                let cell = row + column;
                let (Some(x), Some(y)) = (x, y) else {
                    view.constant_rows.push((first + cell) as u16);
                    continue;
                };
                view.seen = view.seen.with(shape.at(x, y, 0));
                if layout.follows() && !rules.crossable.contains(shape.at(x, y, 0)) {
                    view.constant_rows.push((layout.first_home() + cell) as u16);
                }
            }
        }
        view
    }

    /// The row for a crossed square at these coordinates, which must be seen.
    #[inline(always)]
    pub fn row(&self, [x, y]: [u8; 2]) -> usize {
        let [along_x, along_y] = self.strides;
        (self.origin + along_x * i32::from(x) + along_y * i32::from(y)) as usize
    }

    /// The ring's row for these exits.
    #[inline(always)]
    pub fn exits_row(&self, exits: Bits<N>) -> usize {
        let mut row = self.ring;
        for (bit, &square) in self.neighbours.iter().enumerate() {
            row += usize::from(exits.contains(square)) << bit;
        }
        row
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tiny_board_looks_the_same_mirrored_or_turned() {
        let rows = |shape: Shape, moved: &dyn Fn([usize; 2]) -> [usize; 2]| {
            let (rules, upright) = (Rules::<1>::new(shape, 2, []), Shape::flat(4, 6));
            let image = |square| moved([0, 1].map(|axis| upright.coordinates(square)[axis]));
            let seen_from = |[x, y]: [usize; 2]| {
                let view = View::new(Layout::of(shape), &rules, shape.at(x, y, 0));
                let rows_of = |[to_x, to_y]: [usize; 2]| {
                    let exit = Bits::NONE.with(shape.at(to_x, to_y, 0)).without(shape.at(x, y, 0));
                    [view.row([to_x as u8, to_y as u8]), view.exits_row(exit)]
                };
                upright.all().map(|square| rows_of(image(square))).collect::<Vec<_>>()
            };
            upright.all().map(|piece| seen_from(image(piece))).collect::<Vec<_>>()
        };
        let upright = rows(Shape::flat(4, 6), &|at| at);
        assert_eq!(rows(Shape::flat(4, 6), &|[x, y]| [3 - x, y]), upright);
        assert_eq!(rows(Shape::flat(6, 4), &|[x, y]| [5 - y, x]), upright);
        assert_ne!(upright[0], upright[1]);
    }

    #[test]
    fn a_frame_holds_the_nearby_squares_at_their_true_distances() {
        for (width, height) in [(1, 9), (6, 8), (11, 11), (26, 4)] {
            let shape = Shape::flat(width, height);
            let (layout, rules) = (Layout::of(shape), Rules::<2>::new(shape, 2, []));
            let gaps = |one: [usize; 3], other: [usize; 3]| {
                let mut gaps = [0, 1, 2].map(|axis| one[axis].abs_diff(other[axis]));
                gaps.sort_unstable();
                gaps
            };
            let in_frame =
                |row: usize| [0, 1, 2].map(|axis| row % layout.plane() / layout.side.pow(axis) % layout.side);
            for piece in shape.all() {
                let view = View::new(layout, &rules, piece);
                let mut rows: Vec<usize> = view.constant_rows.iter().map(|&row| row.into()).collect();
                for square in shape.all() {
                    let expected = gaps(shape.coordinates(piece), shape.coordinates(square));
                    assert_eq!(view.seen.contains(square), expected[2] <= layout.side / 2);
                    if view.seen.contains(square) {
                        let row = view.row([0, 1].map(|axis| shape.coordinates(square)[axis] as u8));
                        assert_eq!(gaps(in_frame(row), in_frame(layout.plane() / 2)), expected);
                        assert!(!rows.contains(&row));
                        rows.push(row);
                    }
                }
                assert!(rows.iter().all(|row| row / layout.plane() == rows[0] / layout.plane()));
            }
        }
    }
}
