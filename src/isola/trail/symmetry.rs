//! A board's turns and reflections: steps that are copies of others, and the mirror strategy.

use super::board::Board;
use crate::board::{Bits, Shape, Square, Step};

/// Where each square goes.
struct Map(Vec<Square>);

impl Map {
    /// A piece that is not placed stays so.
    fn image(&self, square: Square) -> Square {
        self.0.get(usize::from(square)).copied().unwrap_or(square)
    }
}

pub struct Symmetries<const N: usize> {
    /// All but the identity.
    maps: Vec<Map>,
    /// For each square, its images.
    images: Vec<Bits<N>>,
}

impl<const N: usize> Symmetries<N> {
    pub fn new(shape: Shape) -> Self {
        let sides = [shape.width, shape.height, shape.depth];
        let orders = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
        let mut maps: Vec<Vec<Square>> = Vec::new();
        for order in orders.into_iter().filter(|order| order.map(|axis| sides[axis]) == sides) {
            for flips in 0..8 {
                let image = |square| {
                    let at = shape.coordinates(square);
                    let flipped =
                        |axis: usize| if flips >> axis & 1 == 1 { sides[axis] - 1 - at[axis] } else { at[axis] };
                    let [x, y, z] = order.map(flipped);
                    shape.at(x, y, z)
                };
                let map = shape.all().map(image).collect();
                if !maps.contains(&map) {
                    maps.push(map);
                }
            }
        }
        let maps: Vec<Map> = maps.into_iter().skip(1).map(Map).collect();
        let images = shape.all().map(|square| maps.iter().map(|map| map.image(square)).collect()).collect();
        Self { maps, images }
    }

    /// A quick test that rules out nearly every position.
    #[inline(always)]
    fn may_send(&self, from: Square, to: Square) -> bool {
        self.images.get(usize::from(from)).map_or(from == to, |images| images.contains(to))
    }
}

impl<const N: usize> Board<'_, N> {
    /// The mover's steps, with only one of those that a symmetry of the position makes alike.
    #[inline(always)]
    pub fn distinct_steps(&self, empty: Bits<N>, me: Square, foe: Square) -> Bits<N> {
        let steps = self.exits(me, empty);
        let may_stay = self.symmetries.may_send(me, me) && self.symmetries.may_send(foe, foe);
        if may_stay { steps & !self.copies(steps, empty, [me, foe]) } else { steps }
    }

    #[inline(never)]
    fn copies(&self, steps: Bits<N>, empty: Bits<N>, pieces: [Square; 2]) -> Bits<N> {
        let keeps = |map: &&Map| {
            pieces.map(|piece| map.image(piece)) == pieces && empty.into_iter().all(|at| empty.contains(map.image(at)))
        };
        let copies = |map: &Map| steps.into_iter().filter(|&step| map.image(step) < step).collect();
        self.symmetries.maps.iter().filter(keeps).map(copies).fold(Bits::NONE, |all, some: Bits<N>| all | some)
    }

    /// Whether the mover loses to a player who copies each step.
    ///
    /// That takes a symmetry that swaps the pieces and pairs off the empty squares. A step then takes
    /// one of a pair, the copy takes the other, and the same holds again, so the copier is never stuck.
    /// A queen could stop on the way of its own copy, but only by sliding from a square to its partner.
    #[inline(always)]
    pub fn is_mirrored(&self, empty: Bits<N>, me: Square, foe: Square) -> bool {
        self.symmetries.may_send(me, foe) && empty.count().is_multiple_of(2) && self.pairs_off(empty, me, foe)
    }

    #[inline(never)]
    fn pairs_off(&self, empty: Bits<N>, me: Square, foe: Square) -> bool {
        self.symmetries.maps.iter().any(|map| {
            let has_partner = |square| {
                let partner = map.image(square);
                (partner != square && empty.contains(partner) && map.image(partner) == square)
                    && (self.step != Step::Queen || !self.exits(square, empty).contains(partner))
            };
            map.image(me) == foe && empty.into_iter().all(has_partner)
        })
    }
}
