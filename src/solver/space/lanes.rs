//! The integers that vector code works in, and the instruction set it runs on.

use std::ops::Range;

use fearless_simd::{Level, Simd, SimdBase, SimdInt, SimdIntElement};

/// How many words a [`Block`] covers: a whole number of vectors on every instruction set.
pub(crate) const BLOCK: usize = 64;

/// One number for each of [`BLOCK`] words, aligned to a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Block<C>(pub [C; BLOCK]);

impl<C: Code> Default for Block<C> {
    fn default() -> Self {
        Self([C::default(); BLOCK])
    }
}

impl<C: Code> Block<C> {
    /// A step for each of the vectors that make up a block.
    #[inline(always)]
    pub fn steps<S: Simd>() -> Range<usize> {
        0..BLOCK / C::Vector::<S>::LEN
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, step: usize) -> C::Vector<S> {
        let lanes = C::Vector::<S>::LEN;
        SimdBase::from_slice(simd, &self.0[step * lanes..][..lanes])
    }

    /// Its numbers for the words that one `step` over a block of `L` covers.
    #[inline(always)]
    pub fn lanes<S: Simd, L: Code>(&mut self, step: usize) -> &mut [C] {
        let lanes = L::Vector::<S>::LEN;
        &mut self.0[step * lanes..][..lanes]
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, step: usize, vector: C::Vector<S>) {
        vector.store_slice(self.lanes::<S, C>(step));
    }
}

/// Whether `level` counts the bits of a whole vector in one step, which only AVX-512 does.
pub(crate) fn counts_bits_quickly(level: Level) -> bool {
    match level {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => true,
        _ => false,
    }
}

/// The places of the bits that are set in `mask`, ascending.
#[inline]
pub(crate) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// An integer type wide enough for a game's letters and outcomes. The narrower, the faster.
pub(crate) trait Code: SimdIntElement + Into<u32> + Send + Sync + 'static {
    /// A full vector of it.
    type Vector<S: Simd>: SimdInt<S, Element = Self, ByteVector = S::u8s>;

    /// The low bits of `value`.
    fn narrow(value: u32) -> Self;

    /// A vector with `value` in every lane.
    #[inline(always)]
    fn splat<S: Simd>(simd: S, value: u32) -> Self::Vector<S> {
        SimdBase::splat(simd, Self::narrow(value))
    }

    /// The value as an index into a table.
    #[inline(always)]
    fn index(self) -> usize {
        Into::<u32>::into(self) as usize
    }
}

macro_rules! impl_code {
    ($($integer:ident in $vector:ident),*) => {$(
        impl Code for $integer {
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
pub(crate) use with_code;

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
pub(crate) fn available_levels() -> Vec<Level> {
    let older = [
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::new().as_avx2().map(Level::Avx2),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::new().as_sse4_2().map(Level::Sse4_2),
        Some(Level::baseline()),
    ];
    older.into_iter().flatten().chain([Level::new()]).collect()
}
