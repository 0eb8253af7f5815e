//! A network's output in full-width vectors. The compiler's own code for it uses half of each.

use super::Cpu;

impl Cpu {
    /// The wrapping sum of `h * h * weight`, where `h` is `a + b` clamped to `0..=top`, and `h * weight` fits an `i16`.
    /// `None` if this instruction set has no code for it. `docs/isola.md` has the measured gain.
    #[inline(always)]
    #[allow(unsafe_code)]
    #[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), expect(unused_variables))]
    pub fn weighted_squares<const WIDTH: usize>(self, rows: [&[i16; WIDTH]; 3], top: i16) -> Option<i32> {
        match self.0 {
            // SAFETY: `available` saw AVX2 before it made this value.
            #[cfg(target_arch = "x86_64")]
            super::Level::Avx2 if WIDTH.is_multiple_of(16) => Some(unsafe { x86::avx2(rows, top) }),
            // SAFETY: likewise for AVX-512.
            #[cfg(target_arch = "x86_64")]
            super::Level::Avx512 if WIDTH.is_multiple_of(32) => Some(unsafe { x86::avx512(rows, top) }),
            // SAFETY: likewise for NEON.
            #[cfg(target_arch = "aarch64")]
            super::Level::Neon if WIDTH.is_multiple_of(8) => Some(unsafe { arm::neon(rows, top) }),
            _ => None,
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn avx2<const WIDTH: usize>([a, b, weights]: [&[i16; WIDTH]; 3], top: i16) -> i32 {
        // SAFETY: here and below, both types are plain integers of the same size.
        let load =
            |row: &[i16; WIDTH], index: usize| unsafe { transmute::<[i16; 16], __m256i>(row.as_chunks().0[index]) };
        let (zero, top) = (_mm256_setzero_si256(), _mm256_set1_epi16(top));
        let mut total = zero;
        for index in 0..WIDTH / 16 {
            let hidden =
                _mm256_min_epi16(_mm256_max_epi16(_mm256_add_epi16(load(a, index), load(b, index)), zero), top);
            total =
                _mm256_add_epi32(total, _mm256_madd_epi16(_mm256_mullo_epi16(hidden, load(weights, index)), hidden));
        }
        unsafe { transmute::<__m256i, [i32; 8]>(total) }.into_iter().fold(0, i32::wrapping_add)
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    pub fn avx512<const WIDTH: usize>([a, b, weights]: [&[i16; WIDTH]; 3], top: i16) -> i32 {
        // SAFETY: both types are plain integers of the same size.
        let load =
            |row: &[i16; WIDTH], index: usize| unsafe { transmute::<[i16; 32], __m512i>(row.as_chunks().0[index]) };
        let (zero, top) = (_mm512_setzero_si512(), _mm512_set1_epi16(top));
        let mut total = zero;
        for index in 0..WIDTH / 32 {
            let hidden =
                _mm512_min_epi16(_mm512_max_epi16(_mm512_add_epi16(load(a, index), load(b, index)), zero), top);
            total =
                _mm512_add_epi32(total, _mm512_madd_epi16(_mm512_mullo_epi16(hidden, load(weights, index)), hidden));
        }
        _mm512_reduce_add_epi32(total)
    }
}

#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod arm {
    use std::arch::aarch64::*;
    use std::mem::transmute;

    #[inline]
    #[target_feature(enable = "neon")]
    pub fn neon<const WIDTH: usize>([a, b, weights]: [&[i16; WIDTH]; 3], top: i16) -> i32 {
        // SAFETY: both types are plain integers of the same size.
        let load =
            |row: &[i16; WIDTH], index: usize| unsafe { transmute::<[i16; 8], int16x8_t>(row.as_chunks().0[index]) };
        let (zero, top) = (vdupq_n_s16(0), vdupq_n_s16(top));
        // Two totals, so that a product need not wait for the one before.
        let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
        for index in 0..WIDTH / 8 {
            let hidden = vminq_s16(vmaxq_s16(vaddq_s16(load(a, index), load(b, index)), zero), top);
            let weighted = vmulq_s16(hidden, load(weights, index));
            low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(hidden));
            high = vmlal_high_s16(high, weighted, hidden);
        }
        vaddvq_s32(vaddq_s32(low, high))
    }
}
