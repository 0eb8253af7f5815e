//! Picks the widest vector instructions at run time, so that one binary is fast and portable.

mod dot;

/// An instruction set that this processor has. Only [`Cpu::available`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    /// Every 64-bit Arm has it, so the portable code is already compiled for it. This adds the code written by hand.
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl Cpu {
    /// Every usable instruction set, slowest first.
    pub fn available() -> Vec<Self> {
        #[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), expect(unused_mut))]
        let mut found = vec![Self(Level::Portable)];
        #[cfg(target_arch = "x86_64")]
        {
            macro_rules! has {
                ($($feature:tt)+) => { $(std::arch::is_x86_feature_detected!($feature))&&+ };
            }
            if has!("avx2" "bmi1" "bmi2" "lzcnt" "popcnt") {
                found.push(Self(Level::Avx2));
                if has!("avx512f" "avx512bw" "avx512dq" "avx512vl" "avx512vbmi2" "avx512vpopcntdq") {
                    found.push(Self(Level::Avx512));
                }
            }
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            found.push(Self(Level::Neon));
        }
        found
    }

    /// The fastest instruction set, or the usable one that `CROSSDROP_CPU` names.
    pub fn best() -> Self {
        static BEST: std::sync::LazyLock<Cpu> = std::sync::LazyLock::new(|| {
            let wanted = std::env::var("CROSSDROP_CPU").unwrap_or_default();
            let available = Cpu::available();
            let named = available.iter().find(|cpu| cpu.name() == wanted);
            *named.unwrap_or(&available[available.len() - 1])
        });
        *BEST
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => "avx512",
            #[cfg(target_arch = "aarch64")]
            Level::Neon => "neon",
        }
    }

    /// Runs `work` compiled for this instruction set, up to AVX2. That reaches only inlined code, so mark the
    /// closure and its hot callees `#[inline(always)]`. `docs/connect4.md` has the measured gain.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.0 != Level::Portable {
            // SAFETY: `available` saw every feature that `avx2` enables before it made either other level.
            return unsafe { avx2(work) };
        }
        portable(work)
    }

    /// For a closure that is named before it is run. Left to itself it would be `FnMut`, and be called through a
    /// shim that is not inlined, which loses the instruction set.
    #[inline(always)]
    pub fn work<R, F: FnOnce(usize) -> R>(work: F) -> F {
        work
    }

    /// As [`Self::run`], with one more copy to compile, for code that fills 512-bit vectors. `work` is told how many
    /// 64-bit words to take at a time, as a constant.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run_widest<R>(self, work: impl FnOnce(usize) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.0 == Level::Avx512 {
            // SAFETY: `available` saw every feature that `avx512` enables before it made this value.
            return unsafe {
                avx512(
                    #[inline(always)]
                    || work(8),
                )
            };
        }
        self.run(
            #[inline(always)]
            || work(4),
        )
    }
}

#[inline(never)]
fn portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi2,avx512vpopcntdq")]
fn avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}
