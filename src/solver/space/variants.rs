//! Vector kernels for two kinds of rule besides Wordle's: counts of tiles, and tiles scored alone.
//!
//! Both score each of some words against each of some blocks, into a block of `out` for each pair.

use fearless_simd::{Select, Simd, SimdBase, SimdMask};

use super::Spelling;
use super::lanes::{Block, Code};
use super::pattern::LONGEST;
use super::rule::{Role, Tiles};
use crate::words::WordId;

/// Each lane's entry of `table`, of which only the first `used` can be asked for.
#[inline(always)]
fn look_up<S: Simd>(simd: S, table: &[u8], used: usize, indices: S::u8s) -> S::u8s {
    let (lanes, mut found) = (S::u8s::LEN, S::u8s::splat(simd, 0));
    for first in (0..used).step_by(lanes) {
        let part = S::u8s::from_slice(simd, &table[first..][..lanes]);
        found |= part.swizzle_dyn_precise(indices - first as u8);
    }
    found
}

/// Scores by [`Rule::Counts`](super::rule::Rule::Counts), in which guess and secret can change places.
#[inline(always)]
pub fn score_counts<S: Simd, C: Code>(
    simd: S,
    numbers: &[u8],
    (spelling, length): (&Spelling, usize),
    words: &[WordId],
    blocks: &[Block<u8>],
    out: &mut [Block<C>],
) {
    let (zero, count) = (S::u8s::splat(simd, 0), out.len() / words.len());
    let [mut many, mut copies_before, mut one] = [[zero; LONGEST]; 3];
    for (block, places) in blocks.chunks_exact(length).take(count).enumerate() {
        for step in Block::<u8>::steps::<S>() {
            for place in 0..length {
                many[place] = places[place].load(simd, step);
                copies_before[place] = copies::<S>(zero, many[place], &many[..place]);
            }
            for (index, &word) in words.iter().enumerate() {
                for (place, &letter) in spelling.of(word)[..length].iter().enumerate() {
                    one[place] = S::u8s::splat(simd, letter as u8);
                }
                let mut counts = zero;
                for place in 0..length {
                    let is_shared = copies::<S>(zero, many[place], &one[..length])
                        .simd_gt(copies_before[place]);
                    counts = is_shared.select(counts + 1, counts);
                    counts = many[place]
                        .simd_eq(one[place])
                        .select(counts + length as u8, counts);
                }
                let found = look_up(simd, numbers, length * (length + 1) + 1, counts);
                let out = out[index * count + block].lanes::<S, u8>(step);
                for (out, &number) in out.iter_mut().zip(found.as_slice()) {
                    *out = C::narrow(number.into());
                }
            }
        }
    }
}

#[inline(always)]
fn copies<S: Simd>(mut count: S::u8s, letter: S::u8s, places: &[S::u8s]) -> S::u8s {
    for &other in places {
        count = letter.simd_eq(other).select(count + 1, count);
    }
    count
}

/// Scores by [`Tiles`], on an `alphabet` that fits a byte. Equal words get the number `win`.
#[inline(always)]
pub fn score_tiles<S: Simd, C: Code>(
    simd: S,
    (tiles, alphabet, win): (&Tiles, usize, u32),
    spelling: &Spelling,
    (words, role): (&[WordId], Role),
    blocks: &[Block<u8>],
    out: &mut [Block<C>],
) {
    for (&word, out) in words
        .iter()
        .zip(out.chunks_exact_mut(out.len() / words.len()))
    {
        for (places, out) in blocks.chunks_exact(spelling.length).zip(out) {
            for step in Block::<u8>::steps::<S>() {
                let out = out.lanes::<S, u8>(step);
                let [mut difference, mut row] = [S::u8s::splat(simd, 0); 2];
                if size_of::<C>() > 1 {
                    out.fill(C::narrow(0));
                }
                for (&letter, place) in spelling.of(word).iter().zip(places) {
                    let others = place.load(simd, step);
                    difference |= others ^ letter as u8;
                    let found = look_up(simd, tiles.row(letter, role), alphabet, others);
                    // A row that fits a byte stays in a register.
                    if size_of::<C>() == 1 {
                        row = row * tiles.kinds as u8 + found;
                        continue;
                    }
                    for (out, &tile) in out.iter_mut().zip(found.as_slice()) {
                        *out = C::narrow(Into::<u32>::into(*out) * tiles.kinds + u32::from(tile));
                    }
                }
                if size_of::<C>() == 1 {
                    for (out, &row) in out.iter_mut().zip(row.as_slice()) {
                        *out = C::narrow(row.into());
                    }
                }
                let equal = difference.simd_eq(0).to_bitmask();
                super::lanes::set_bits(equal).for_each(|lane| out[lane] = C::narrow(win));
            }
        }
    }
}
