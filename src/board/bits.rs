//! A set of squares in a fixed number of words.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::shape::{MAX_SQUARES, Square};
use crate::platform::mix;

pub const MAX_WORDS: usize = MAX_SQUARES / 64;

/// Evaluates an expression with a constant set to the fewest words that hold a number of squares.
/// With `from two`, one word is not offered, which spares the compiler a copy of the expression.
macro_rules! with_words {
    (from two, $squares:expr, $words:ident => $body:expr) => {
        match $squares {
            ..=128 => {
                const $words: usize = 2;
                $body
            }
            129..=512 => {
                const $words: usize = 8;
                $body
            }
            _ => {
                const $words: usize = $crate::board::MAX_WORDS;
                $body
            }
        }
    };
    ($squares:expr, $words:ident => $body:expr) => {
        if $squares <= 64 {
            const $words: usize = 1;
            $body
        } else {
            with_words!(from two, $squares, $words => $body)
        }
    };
}

pub(crate) use with_words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Self([0; N]);

    #[inline(always)]
    fn locate(square: Square) -> (usize, u64) {
        (usize::from(square) / 64 % N, 1 << (square % 64))
    }

    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        let (word, bit) = Self::locate(square);
        self.0[word] & bit != 0
    }

    #[inline(always)]
    pub fn with(mut self, square: Square) -> Self {
        let (word, bit) = Self::locate(square);
        self.0[word] |= bit;
        self
    }

    #[inline(always)]
    pub fn without(mut self, square: Square) -> Self {
        let (word, bit) = Self::locate(square);
        self.0[word] &= !bit;
        self
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The lowest member.
    #[inline(always)]
    pub fn first(self) -> Option<Square> {
        self.into_iter().next()
    }

    /// The same squares in another number of words, which must be enough for them.
    pub fn resized<const M: usize>(&self) -> Bits<M> {
        Bits(std::array::from_fn(|word| self.0.get(word).copied().unwrap_or(0)))
    }

    /// Each member moved `distance` squares up and down the numbering.
    #[inline(always)]
    pub fn shifted(&self, distance: usize) -> (Self, Self) {
        let (words, bits) = (distance / 64, (distance % 64) as u32);
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        let (mut up, mut down) = (Self::NONE, Self::NONE);
        for index in 0..N {
            let (below, above) = (index.wrapping_sub(words), index + words);
            up.0[index] = word(below) << bits | word(below.wrapping_sub(1)).unbounded_shr(64 - bits);
            down.0[index] = word(above) >> bits | word(above + 1).unbounded_shl(64 - bits);
        }
        (up, down)
    }

    #[inline(always)]
    pub fn hash_with(&self, seed: u64) -> u64 {
        mix(self.0.iter().fold(mix(seed), |hash, word| mix(hash ^ word)))
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident) => {
        impl<const N: usize> $operator for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..N {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    };
}

word_by_word!(BitAnd, bitand);
word_by_word!(BitOr, bitor);
word_by_word!(BitXor, bitxor);

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(mut self) -> Self {
        self.0.iter_mut().for_each(|word| *word = !*word);
        self
    }
}

impl<const N: usize> FromIterator<Square> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::NONE, Self::with)
    }
}

/// The members of a set, lowest first.
pub struct Members<const N: usize> {
    rest: Bits<N>,
    word: usize,
}

impl<const N: usize> Iterator for Members<N> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        while self.word + 1 < N && self.rest.0[self.word] == 0 {
            self.word += 1;
        }
        let bits = &mut self.rest.0[self.word % N];
        let square = (*bits != 0).then(|| (self.word % N * 64) as Square + bits.trailing_zeros() as Square);
        *bits &= bits.wrapping_sub(1);
        square
    }
}

impl<const N: usize> IntoIterator for Bits<N> {
    type Item = Square;
    type IntoIter = Members<N>;

    #[inline(always)]
    fn into_iter(self) -> Members<N> {
        Members { rest: self, word: 0 }
    }
}
