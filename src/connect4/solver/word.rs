//! The two integer types that hold a whole board.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::platform::mix;

pub trait Word:
    Copy
    + Ord
    + Send
    + Sync
    + std::fmt::Debug
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    /// Whether each column is one byte and a line is four, so that every shift is a constant.
    const BYTE_COLUMNS: bool;

    fn up(self, bits: u32) -> Self;
    fn down(self, bits: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn count(self) -> u32;
    fn reverse_bytes(self) -> Self;
    fn low_word(self) -> u64;
    /// A hash, and whatever else is needed to tell this key from all others.
    fn hash(self) -> (u64, u64);

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::ZERO
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.minus(Self::ONE)
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & Self::ZERO.minus(self)
    }
}

macro_rules! arithmetic {
    () => {
        const ZERO: Self = 0;
        const ONE: Self = 1;

        #[inline(always)]
        fn up(self, bits: u32) -> Self {
            self.unbounded_shl(bits)
        }
        #[inline(always)]
        fn down(self, bits: u32) -> Self {
            self.unbounded_shr(bits)
        }
        #[inline(always)]
        fn plus(self, other: Self) -> Self {
            self.wrapping_add(other)
        }
        #[inline(always)]
        fn minus(self, other: Self) -> Self {
            self.wrapping_sub(other)
        }
        #[inline(always)]
        fn count(self) -> u32 {
            self.count_ones()
        }
        #[inline(always)]
        fn reverse_bytes(self) -> Self {
            self.swap_bytes()
        }
        #[inline(always)]
        fn low_word(self) -> u64 {
            self as u64
        }
    };
}

impl Word for u64 {
    const BYTE_COLUMNS: bool = true;
    arithmetic!();

    #[inline(always)]
    fn hash(self) -> (u64, u64) {
        (mix(self), 0)
    }
}

impl Word for u128 {
    const BYTE_COLUMNS: bool = false;
    arithmetic!();

    #[inline(always)]
    fn hash(self) -> (u64, u64) {
        let high = (self >> 64) as u64;
        (mix(self as u64 ^ mix(high).rotate_left(32)), high)
    }
}
