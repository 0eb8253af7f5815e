//! The squares that a duel's pieces can reach, numbered for induction, and their symmetries.

use crate::board::{Bits, Shape, Square};
use crate::isola::rules::{Position, Rules};

/// A bit for each of the region's squares.
pub type Row = u32;
pub const MAX_SQUARES: usize = Row::BITS as usize;
/// A block of more sets than two to this power falls out of the cache.
pub const MAX_INNER: usize = 10;

/// The numbers of a row's squares, rising.
#[inline(always)]
pub fn members(row: Row) -> impl Iterator<Item = usize> {
    Bits([u64::from(row)]).into_iter().map(usize::from)
}

/// The squares whose numbers are in `start..end`.
pub fn span(start: usize, end: usize) -> Row {
    ((1u64 << end) - (1u64 << start)) as Row
}

pub struct Region {
    /// The *inner* squares, then the *outer* ones, then the fixed homes. A symmetry keeps each kind apart.
    pub squares: Vec<Square>,
    pub inner: usize,
    /// How many are inner or outer.
    pub crossable: usize,
    /// How many crossable squares are out of reach.
    pub spares: usize,
    pub neighbours: [Row; MAX_SQUARES],
    /// Where each symmetry takes each square, by their numbers. The first moves nothing.
    pub symmetries: Vec<Vec<usize>>,
}

impl Region {
    /// `None` if the pieces can reach too many squares.
    pub fn of<const N: usize>(rules: &Rules<N>, position: &Position<N>) -> Option<Self> {
        let mut reached: Bits<N> = position.active_players().map(|player| position.piece(player)).collect();
        for _ in 0..MAX_SQUARES {
            reached = reached | (rules.geometry.spread(reached) & position.empty);
            if reached.count() > MAX_SQUARES {
                return None;
            }
        }
        let [crossable, fixed] = [rules.crossable, rules.fixed()].map(|kind| (reached & kind).into_iter().collect());
        Some(Self::new(rules.shape(), crossable, fixed, (rules.crosses(position) & !reached).count()))
    }

    fn new(shape: Shape, crossable: Vec<Square>, fixed: Vec<Square>, spares: usize) -> Self {
        let unordered = [&crossable[..], &fixed].concat();
        let places: Vec<[usize; 3]> = unordered.iter().map(|&square| shape.coordinates(square)).collect();
        let symmetries = symmetries(&places, crossable.len());

        // Squares that the symmetries hardly move go inside, since only the outer ones save work.
        let orbit = |square: usize| symmetries.iter().fold(0, |orbit: Row, images| orbit | 1 << images[square]);
        let mut orbits: Vec<Row> = (0..crossable.len()).map(orbit).collect();
        orbits.sort_unstable_by_key(|&orbit| (orbit.count_ones(), orbit));
        orbits.dedup();
        let most_inner = MAX_INNER.saturating_sub((spares + 1).ilog2() as usize);
        let (mut order, mut inner) = (Vec::new(), 0);
        for orbit in orbits {
            order.extend(members(orbit));
            inner = if order.len() <= most_inner { order.len() } else { inner };
        }
        order.extend(crossable.len()..unordered.len());

        let mut neighbours = [0; MAX_SQUARES];
        for (row, &square) in neighbours.iter_mut().zip(&order) {
            let gap = |other: usize| (0..3).map(|axis| places[square][axis].abs_diff(places[other][axis])).max();
            *row = order.iter().rev().fold(0, |row, &other| row << 1 | Row::from(gap(other) == Some(1)));
        }
        let number = |square| order.iter().take_while(|&&other| other != square).count();
        let renumbered = |images: &Vec<usize>| order.iter().map(|&square| number(images[square])).collect();
        Self {
            squares: order.iter().map(|&square| unordered[square]).collect(),
            inner,
            crossable: crossable.len(),
            spares,
            neighbours,
            symmetries: symmetries.iter().map(renumbered).collect(),
        }
    }

    /// A square's number, or the number of squares if it is out of reach.
    pub fn number(&self, square: Square) -> u8 {
        self.squares.iter().take_while(|&&other| other != square).count() as u8
    }

    pub fn outer(&self) -> Row {
        span(self.inner, self.crossable)
    }

    pub fn fixed(&self) -> Row {
        span(self.crossable, self.squares.len())
    }

    /// How many sets of outer squares there are, if images count once. By Burnside's lemma, that is
    /// the mean number of sets that a symmetry leaves alone: two to the power of its cycles.
    pub fn outer_sets(&self) -> u64 {
        let cycles = |images: &Vec<usize>| {
            let later = |square| std::iter::successors(Some(images[square]), |&image| Some(images[image]));
            let is_lowest = |&square: &usize| later(square).find(|&image| image <= square) == Some(square);
            members(self.outer()).filter(is_lowest).count()
        };
        self.symmetries.iter().map(|images| 1 << cycles(images)).sum::<u64>() / self.symmetries.len() as u64
    }
}

/// The ways to mirror and turn `places` onto themselves, with the first `crossable` kept among themselves.
fn symmetries(places: &[[usize; 3]], crossable: usize) -> Vec<Vec<usize>> {
    let along = |axis: usize| places.iter().map(move |place| place[axis]);
    let [low, high] = [Iterator::min, Iterator::max].map(|end| [0, 1, 2].map(|axis| end(along(axis)).unwrap_or(0)));
    let mut found = Vec::new();
    for axes in [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]] {
        for mirrors in 0..8 {
            let image = |(square, place): (usize, &[usize; 3])| {
                let moved = [0, 1, 2].map(|to| {
                    let from = axes[to];
                    low[to] + if mirrors >> to & 1 == 0 { place[from] - low[from] } else { high[from] - place[from] }
                });
                let image = places.iter().position(|&other| other == moved)?;
                ((image < crossable) == (square < crossable)).then_some(image)
            };
            let images: Option<Vec<usize>> = places.iter().enumerate().map(image).collect();
            found.extend(images.filter(|images| !found.contains(images)));
        }
    }
    found
}

/// Moves all of a row's squares at once, a byte at a time.
pub struct Permutation(Box<[[Row; 256]; 4]>);

impl Permutation {
    /// From each square's number and its image's.
    pub fn new(pairs: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut images = [0; MAX_SQUARES];
        pairs.for_each(|(square, image)| images[square] = 1 << image);
        let mut tables = Box::new([[0; 256]; 4]);
        for (table, images) in tables.iter_mut().zip(images.chunks(8)) {
            for byte in 1..256 {
                table[byte] = table[byte & (byte - 1)] | images[byte.trailing_zeros() as usize];
            }
        }
        Self(tables)
    }

    #[inline(always)]
    pub fn of(&self, row: Row) -> Row {
        let byte = |index: usize| self.0[index][usize::from(row.to_le_bytes()[index])];
        byte(0) | byte(1) | byte(2) | byte(3)
    }
}
