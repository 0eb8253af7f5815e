//! A board's size, and the numbering of its squares.

use std::fmt;

use crate::error::{Result, in_range, refuse};

const MAX_SIDE: usize = 26;
pub const MAX_SQUARES: usize = 2048;

/// A square's number, from 0: by Z, then Y, then X.
pub type Square = u16;

/// Coordinates as users write them, from 1. A flat board's squares have no `z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: u64,
    pub y: u64,
    pub z: Option<u64>,
}

impl Point {
    pub fn joined(&self, separator: char) -> impl fmt::Display {
        fmt::from_fn(move |out| {
            write!(out, "{}{separator}{}", self.x, self.y)?;
            self.z.map_or(Ok(()), |z| write!(out, "{separator}{z}"))
        })
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.joined(',').fmt(out)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
    pub depth: usize,
}

impl Shape {
    pub const fn flat(width: usize, height: usize) -> Self {
        Self { width, height, depth: 1 }
    }

    pub fn new(width: u64, height: u64, depth: u64) -> Result<Self> {
        let side = |length| in_range("a side", length, 1..=MAX_SIDE);
        let shape = Self { width: side(width)?, height: side(height)?, depth: side(depth)? };
        if shape.squares() > MAX_SQUARES {
            refuse!(Limit, "a {shape} board has {} squares, and the most is {MAX_SQUARES}", shape.squares());
        }
        Ok(shape)
    }

    #[inline]
    pub fn squares(&self) -> usize {
        self.width * self.height * self.depth
    }

    pub fn all(&self) -> std::ops::Range<Square> {
        0..self.squares() as Square
    }

    /// The square at coordinates counted from 0.
    #[inline]
    pub fn at(&self, x: usize, y: usize, z: usize) -> Square {
        (x + self.width * (y + self.height * z)) as Square
    }

    /// A square's coordinates, counted from 0.
    #[inline]
    pub fn coordinates(&self, square: Square) -> [usize; 3] {
        let number = usize::from(square);
        [number % self.width, number / self.width % self.height, number / (self.width * self.height)]
    }

    /// The squares that repeating an offset leads to, as far as the edge.
    #[inline]
    pub fn ray(self, from: Square, offset: [isize; 3]) -> impl Iterator<Item = Square> {
        let (mut at, sides) = (self.coordinates(from), [self.width, self.height, self.depth]);
        std::iter::from_fn(move || {
            at = [0, 1, 2].map(|axis| at[axis].wrapping_add_signed(offset[axis]));
            (0..3).all(|axis| at[axis] < sides[axis]).then(|| self.at(at[0], at[1], at[2]))
        })
    }

    /// The image of a square through the board's centre.
    pub fn opposite(&self, square: Square) -> Square {
        self.squares() as Square - 1 - square
    }

    pub fn point(&self, square: Square) -> Point {
        let [x, y, z] = self.coordinates(square).map(|coordinate| coordinate as u64 + 1);
        Point { x, y, z: (self.depth > 1).then_some(z) }
    }

    pub fn square(&self, point: Point) -> Result<Square> {
        if self.depth > 1 && point.z.is_none() {
            refuse!(Syntax, "{point} needs a third number on a {self} board");
        }
        let index =
            |coordinate: u64, side: usize| (1..=side as u64).contains(&coordinate).then(|| coordinate as usize - 1);
        match (index(point.x, self.width), index(point.y, self.height), index(point.z.unwrap_or(1), self.depth)) {
            (Some(x), Some(y), Some(z)) => Ok(self.at(x, y, z)),
            _ => refuse!(Illegal, "{point} is off the {self} board"),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)?;
        if self.depth > 1 { write!(out, "x{}", self.depth) } else { Ok(()) }
    }
}
