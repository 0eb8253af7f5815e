//! The types that hold a whole board, one for each kind of layout.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::platform::mix;

pub trait Word:
    Copy + Eq + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    /// Whether loops over these words become vector instructions. Then a line is four cells, and
    /// every shift is under 64 bits.
    const IS_VECTOR: bool = true;
    /// The bits of a column, where that is fixed and so every shift is a constant. Otherwise 0.
    const STRIDE: u32 = 0;
    const BYTE_COLUMNS: bool = Self::STRIDE == 8;
    const FOUR_ROWS: bool = Self::STRIDE == 5;
    /// The widest board.
    const MAX_WIDTH: usize;
    /// How many 64-bit parts a word has.
    const PARTS: usize;

    /// A word for each of `N` lanes.
    type Lanes<const N: usize>: Lanes<Self>;
    /// What the table files a position under. Only four rows need more than the word itself.
    type Key: Word;

    fn into_key(self) -> Self::Key;
    fn from_bits(bits: u128) -> Self;
    fn bits(self) -> u128;
    fn up(self, bits: u32) -> Self;
    fn down(self, bits: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn count(self) -> u32;
    fn is_below(self, other: Self) -> bool;

    /// Chooses without a branch.
    #[inline(always)]
    fn pick(condition: bool, yes: Self, no: Self) -> Self {
        select_unpredictable(condition, yes, no)
    }

    /// A hash, and whatever else is needed to tell this key from all others.
    #[inline(always)]
    fn hash(self) -> (u64, u64) {
        let (low, high) = (self.bits() as u64, (self.bits() >> 64) as u64);
        (mix(low ^ mix(high).rotate_left(32)), high)
    }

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

    /// Each member, as a set of its own.
    fn cells(self) -> impl Iterator<Item = Self> {
        let rests = std::iter::successors(Some(self), |rest| Some(rest.without_lowest()));
        rests.take_while(|rest| rest.any()).map(Self::lowest)
    }
}

pub trait Lanes<W>: Copy {
    const ZERO: Self;

    fn get(&self, lane: usize) -> W;
    fn set(&mut self, lane: usize, word: W);
}

impl<W: Word, const N: usize> Lanes<W> for [W; N] {
    const ZERO: Self = [W::ZERO; N];

    #[inline(always)]
    fn get(&self, lane: usize) -> W {
        self[lane]
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, word: W) {
        self[lane] = word;
    }
}

/// A board of up to 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Single<const STRIDE: u32>(u64);

/// Up to 8x7, with a byte for each column.
pub type Bytes = Single<8>;
/// Columns that follow each other with no bits to spare.
pub type Packed = Single<0>;
/// Up to 13x4.
pub type FourRows = Single<5>;

/// A board of up to 128 bits, as a low and a high half. Compilers vectorise these, and not a `u128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Double(u64, u64);

/// Any board of up to 128 bits, with any length of line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct General(u128);

/// The bit operators, applied to each of a type's fields.
macro_rules! bit_operators {
    ($word:ty: $($part:tt)+) => {
        bit_operators!(BitAnd bitand $word: $($part)+);
        bit_operators!(BitOr bitor $word: $($part)+);
        bit_operators!(BitXor bitxor $word: $($part)+);
        impl Not for $word {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                Self($(!self.$part),+)
            }
        }
    };
    ($operator:ident $method:ident $word:ty: $($part:tt)+) => {
        impl $operator for $word {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($(self.$part.$method(other.$part)),+)
            }
        }
    };
}

bit_operators!(Bytes: 0);
bit_operators!(Packed: 0);
bit_operators!(FourRows: 0);
bit_operators!(Double: 0 1);
bit_operators!(General: 0);

/// What a word of one integer leaves to that integer.
macro_rules! integer_word {
    ($word:ty, $integer:ty, $up:ident, $down:ident, $($constants:item)+) => {
        impl Word for $word {
            const ZERO: Self = Self(0);
            const ONE: Self = Self(1);
            const PARTS: usize = size_of::<$integer>() / size_of::<u64>();
            $($constants)+

            type Lanes<const N: usize> = [Self; N];

            #[inline(always)]
            fn into_key(self) -> Self::Key {
                Self::Key::from_bits(self.bits())
            }
            #[inline(always)]
            fn from_bits(bits: u128) -> Self {
                Self(bits as $integer)
            }
            #[inline(always)]
            fn bits(self) -> u128 {
                self.0.into()
            }
            #[inline(always)]
            fn up(self, bits: u32) -> Self {
                Self(self.0.$up(bits))
            }
            #[inline(always)]
            fn down(self, bits: u32) -> Self {
                Self(self.0.$down(bits))
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                Self(self.0.wrapping_add(other.0))
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                Self(self.0.wrapping_sub(other.0))
            }
            #[inline(always)]
            fn count(self) -> u32 {
                self.0.count_ones()
            }
            #[inline(always)]
            fn is_below(self, other: Self) -> bool {
                self.0 < other.0
            }
        }
    };
}

integer_word! {
    Bytes, u64, wrapping_shl, wrapping_shr, type Key = Self; const MAX_WIDTH: usize = 8; const STRIDE: u32 = 8;
}
integer_word! { Packed, u64, wrapping_shl, wrapping_shr, type Key = Self; const MAX_WIDTH: usize = 16; }
integer_word! {
    FourRows, u64, wrapping_shl, wrapping_shr, type Key = Double; const MAX_WIDTH: usize = 16; const STRIDE: u32 = 5;
}
integer_word! {
    General, u128, unbounded_shl, unbounded_shr,
    type Key = Self; const MAX_WIDTH: usize = 64; const IS_VECTOR: bool = false;
}

impl Word for Double {
    const ZERO: Self = Self(0, 0);
    const ONE: Self = Self(1, 0);
    const MAX_WIDTH: usize = 16;
    const PARTS: usize = 2;

    type Lanes<const N: usize> = Halves<N>;
    type Key = Self;

    #[inline(always)]
    fn into_key(self) -> Self {
        self
    }

    #[inline(always)]
    fn from_bits(bits: u128) -> Self {
        Self(bits as u64, (bits >> 64) as u64)
    }

    #[inline(always)]
    fn bits(self) -> u128 {
        u128::from(self.1) << 64 | u128::from(self.0)
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        let bits = bits % 64;
        Self(self.0 << bits, if bits == 0 { self.1 } else { self.1 << bits | self.0 >> (64 - bits) })
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        let bits = bits % 64;
        Self(if bits == 0 { self.0 } else { self.0 >> bits | self.1 << (64 - bits) }, self.1 >> bits)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let low = self.0.wrapping_add(other.0);
        Self(low, self.1.wrapping_add(other.1).wrapping_add((low < self.0).into()))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0), self.1.wrapping_sub(other.1).wrapping_sub((self.0 < other.0).into()))
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0.count_ones() + self.1.count_ones()
    }

    #[inline(always)]
    fn is_below(self, other: Self) -> bool {
        (self.1 < other.1) | ((self.1 == other.1) & (self.0 < other.0))
    }

    #[inline(always)]
    fn pick(condition: bool, yes: Self, no: Self) -> Self {
        Self(select_unpredictable(condition, yes.0, no.0), select_unpredictable(condition, yes.1, no.1))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0 | self.1 != 0
    }
}

/// The low halves side by side, and then the high ones, as vector loads want them.
#[derive(Clone, Copy)]
pub struct Halves<const N: usize>([u64; N], [u64; N]);

impl<const N: usize> Lanes<Double> for Halves<N> {
    const ZERO: Self = Self([0; N], [0; N]);

    #[inline(always)]
    fn get(&self, lane: usize) -> Double {
        Double(self.0[lane], self.1[lane])
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, word: Double) {
        (self.0[lane], self.1[lane]) = (word.0, word.1);
    }
}
