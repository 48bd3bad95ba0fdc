//! Counts the size of every group for a whole block of guesses at once, in a game with few outcomes.
//!
//! With many more candidates than outcomes nearly every guess makes every group, so the clashes of
//! all guesses are the same. What tells them apart is how even their groups are.

use fearless_simd::{Bytes, Simd, SimdBase, SimdMask};

use crate::solver::space::lanes::{Block, Code};

/// The most rows, whose counts must fit a lane.
pub const MOST_ROWS: usize = u16::MAX as usize;
/// One pass over the rows counts this many outcomes, two to a byte, in as many registers as there are.
const AT_ONCE: usize = 14;
/// The rows that half a byte can count.
const RUN: usize = 15;

/// For each pair of outcomes in a pass, what each outcome adds to the pair's byte.
static INCREMENTS: [Block<u8>; AT_ONCE / 2] = {
    let mut tables = [Block([0; 64]); AT_ONCE / 2];
    let mut lane = 0;
    while lane < 64 {
        if lane % 16 < AT_ONCE {
            tables[lane % 16 / 2].0[lane] = 1 << (lane % 2 * 4);
        }
        lane += 1;
    }
    tables
};

/// What [`excess`] finds for each guess of a block.
#[derive(Default)]
pub struct Excess {
    /// Over all groups and thresholds, the words by which the group exceeds the threshold.
    pub sums: Block<u32>,
    /// A bit for each guess that leaves all the rows in one group.
    pub unsplit: u64,
    /// The most groups that any guess makes.
    pub most_groups: usize,
}

/// Measures the groups of the outcomes below `outcomes` against ascending `thresholds`.
#[inline(always)]
pub fn excess<S: Simd, C: Code>(
    simd: S,
    rows: &[Block<C>],
    outcomes: usize,
    thresholds: &[u32],
) -> Excess {
    match rows.len() {
        ..=0xff => excess_in::<S, C, u8>(simd, rows, outcomes, thresholds),
        _ => excess_in::<S, C, u16>(simd, rows, outcomes, thresholds),
    }
}

/// The same, counting in lanes of `N`.
#[inline(always)]
fn excess_in<S: Simd, C: Code, N: Code>(
    simd: S,
    rows: &[Block<C>],
    outcomes: usize,
    thresholds: &[u32],
) -> Excess {
    let (mut found, zero) = (Excess::default(), N::splat(simd, 0));
    let mut groups = Block::<N>::default();
    for first in (0..outcomes).step_by(AT_ONCE) {
        let sizes = sizes::<S, C, N>(simd, rows, first as u8);
        let sizes = &sizes[..AT_ONCE.min(outcomes - first)];
        for step in Block::<N>::steps::<S>() {
            let (mut largest, mut filled) = (zero, groups.load(simd, step));
            for size in sizes {
                let size = size.load(simd, step);
                largest = largest.max(size);
                filled += size.min(N::splat(simd, 1));
            }
            groups.store::<S>(step, filled);
            let is_whole = largest.simd_eq(N::splat(simd, rows.len() as u32));
            found.unsplit |= is_whole.to_bitmask() << (step * N::Vector::<S>::LEN);
            for &threshold in thresholds
                .iter()
                .take_while(|&&size| size < rows.len() as u32)
            {
                let (threshold, mut over) = (N::splat(simd, threshold), zero);
                for size in sizes {
                    over += size.load(simd, step).max(threshold) - threshold;
                }
                for (sum, &over) in found
                    .sums
                    .lanes::<S, N>(step)
                    .iter_mut()
                    .zip(over.as_slice())
                {
                    *sum += Into::<u32>::into(over);
                }
            }
        }
    }
    found.most_groups = groups
        .0
        .iter()
        .map(|groups| groups.index())
        .fold(0, usize::max);
    found
}

/// The size of each guess's group for each of the outcomes from `first`.
#[inline(always)]
fn sizes<S: Simd, C: Code, N: Code>(simd: S, rows: &[Block<C>], first: u8) -> [Block<N>; AT_ONCE] {
    let (zero, elsewhere) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, 15));
    let mut sizes = [Block::<N>::default(); AT_ONCE];
    for step in Block::<u8>::steps::<S>() {
        for rows in rows.chunks(RUN * 17) {
            let mut bytes = [zero; AT_ONCE];
            for rows in rows.chunks(RUN) {
                let mut pairs = [zero; AT_ONCE / 2];
                for row in rows {
                    let outcomes = (row.load(simd, step).to_bytes() - first).min(elsewhere);
                    for (pair, table) in pairs.iter_mut().zip(&INCREMENTS) {
                        *pair += table.load(simd, 0).swizzle_dyn_within_blocks(outcomes);
                    }
                }
                for (bytes, pair) in bytes.as_chunks_mut::<2>().0.iter_mut().zip(pairs) {
                    bytes[0] += pair & 15;
                    bytes[1] += pair >> 4;
                }
            }
            for (sizes, bytes) in sizes.iter_mut().zip(bytes) {
                for (size, &more) in sizes.lanes::<S, u8>(step).iter_mut().zip(bytes.as_slice()) {
                    *size = N::narrow(Into::<u32>::into(*size) + u32::from(more));
                }
            }
        }
    }
    sizes
}
