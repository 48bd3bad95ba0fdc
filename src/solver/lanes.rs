//! The integers that vector code works in, and the instruction set it runs on.

use fearless_simd::{Level, Simd, SimdInt, SimdIntElement};

/// How many words a [`Block`] covers: a whole number of vectors on every instruction set.
pub(super) const BLOCK: usize = 64;

/// One number for each of [`BLOCK`] words, aligned to a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block<C>(pub [C; BLOCK]);

impl<C: Code> Default for Block<C> {
    fn default() -> Self {
        Self([C::default(); BLOCK])
    }
}

/// An integer type wide enough for a game's letters and outcomes. The narrower, the faster.
pub(super) trait Code: SimdIntElement + Into<u32> + Send + Sync + 'static {
    /// The largest value.
    const MAX: u32;
    /// A full vector of it.
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    /// The low bits of `value`.
    fn narrow(value: u32) -> Self;

    /// The value as an index into a table.
    fn index(self) -> usize {
        Into::<u32>::into(self) as usize
    }
}

macro_rules! impl_code {
    ($($integer:ident in $vector:ident),*) => {$(
        impl Code for $integer {
            const MAX: u32 = $integer::MAX as u32;
            type Vector<S: Simd> = S::$vector;

            #[inline(always)]
            fn narrow(value: u32) -> Self {
                value as Self
            }
        }
    )*};
}
impl_code!(u8 in u8s, u16 in u16s, u32 in u32s);

/// Evaluates `$body` with the type `$code` set to the narrowest [`Code`] that `$space` fits in.
macro_rules! with_code {
    ($space:expr, $code:ident => $body:expr) => {
        match $space.code_count() {
            ..=0x100 => {
                type $code = u8;
                $body
            }
            0x101..=0x1_0000 => {
                type $code = u16;
                $body
            }
            _ => {
                type $code = u32;
                $body
            }
        }
    };
}
pub(super) use with_code;

/// The name of the instruction set that scoring uses on this machine.
pub fn vector_path() -> &'static str {
    match Level::new() {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => "AVX-512",
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(_) => "AVX2",
        #[cfg(target_arch = "aarch64")]
        Level::Neon(_) => "NEON",
        _ => "portable",
    }
}

/// Every instruction set that this machine can run.
#[cfg(test)]
pub(super) fn available_levels() -> Vec<Level> {
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
    }
    levels
}
