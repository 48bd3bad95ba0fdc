//! Counts clashes for a whole block of guesses at once. The search spends most of its time here.
//!
//! A candidate clashes when a heavier one, in an earlier row, has the same outcome.

use fearless_simd::{Bytes, Select, Simd, SimdBase, SimdInt, SimdMask};

use super::partition::with_zeros;
use crate::solver::space::lanes::{BLOCK, Block, Code, set_bits};
use crate::words::Weight;

/// How many rows are held in registers while the earlier rows stream past them.
pub const HELD: usize = 4;

/// The most rows for [`count`], whose counts must fit a byte. Beyond it [`count_by_sets`] is faster.
pub const MOST_COUNTED: usize = 80;
/// The most rows for which comparing all pairs in [`weigh`] beats [`weigh_by_table`].
pub const MOST_WEIGHED: usize = 500;

/// For each of the [`HELD`] rows from `first`, a vector that is zero in the lanes where it clashes.
#[inline(always)]
fn distances<S: Simd, C: Code>(
    simd: S,
    rows: &[Block<C>],
    first: usize,
    step: usize,
) -> [C::Vector<S>; HELD] {
    let [mut held, mut nearest] = [[C::splat(simd, u32::MAX); HELD]; 2];
    for (index, row) in rows[first..first + HELD].iter().enumerate() {
        held[index] = row.load(simd, step);
        for earlier in 0..index {
            nearest[index] = nearest[index].min(held[index] ^ held[earlier]);
        }
    }
    for earlier in &rows[..first] {
        let earlier = earlier.load(simd, step);
        for index in 0..HELD {
            nearest[index] = nearest[index].min(held[index] ^ earlier);
        }
    }
    nearest
}

/// Returns a bit for each guess with fewer than `ceiling` clashes, and puts their number in `out`.
///
/// `rows` is padded to a multiple of [`HELD`]; `weights` are 1, and 0 for the padding.
#[inline(always)]
pub fn count<S: Simd, C: Code>(
    simd: S,
    rows: &[Block<C>],
    weights: &[Weight],
    ceiling: u32,
    out: &mut Block<u32>,
) -> u64 {
    let ceiling = C::splat(simd, ceiling.min(MOST_COUNTED as u32));
    let mut below = 0;
    for step in Block::<C>::steps::<S>() {
        let (mut clashes, mut hopeful) = (C::splat(simd, 0), 0);
        for (chunk, weights) in weights.as_chunks::<HELD>().0.iter().enumerate() {
            let distances = distances(simd, rows, chunk * HELD, step);
            for index in 0..HELD {
                let clash = distances[index].simd_eq(C::splat(simd, 0));
                clashes = clash.select(clashes + C::splat(simd, weights[index]), clashes);
            }
            hopeful = clashes.simd_lt(ceiling).to_bitmask();
            if hopeful == 0 {
                break;
            }
        }
        let first_lane = step * C::Vector::<S>::LEN;
        for lane in set_bits(hopeful) {
            out.0[first_lane + lane] = clashes[lane].into();
        }
        below |= hopeful << first_lane;
    }
    below
}

/// As [`count`], for fewer than 256 outcomes in bytes, in time proportional to the number of rows.
///
/// Each lane collects the outcomes that it meets in a set of 256 bits, a byte in each of 32 vectors.
#[inline(always)]
pub fn count_by_sets<S: Simd, C: Code>(
    simd: S,
    rows: &[Block<C>],
    ceiling: u32,
    out: &mut Block<u32>,
) -> u64 {
    /// The vectors that one pass over the rows fills, few enough to stay in registers.
    const AT_ONCE: usize = 8;
    let bits = S::u8s::from_fn(simd, |lane| 1 << (lane % 8));
    let (none, lanes) = (S::u8s::splat(simd, 0), S::u8s::LEN);
    let mut below = 0;
    for step in Block::<C>::steps::<S>() {
        let mut groups = none;
        for pass in 0..32 / AT_ONCE {
            let mut sets = [none; AT_ONCE];
            for row in rows {
                let outcomes = row.load(simd, step).to_bytes();
                let bit = bits.swizzle_dyn_within_blocks(outcomes & 7);
                let byte = (outcomes & !7) - (pass * AT_ONCE * 8) as u8;
                for (index, set) in sets.iter_mut().enumerate() {
                    *set |= byte.simd_eq(index as u8 * 8).select(bit, none);
                }
            }
            for set in sets {
                groups += set.count_ones();
            }
        }
        for lane in 0..lanes {
            let clashes = rows.len() as u32 - u32::from(groups[lane]);
            out.0[step * lanes + lane] = clashes;
            below |= u64::from(clashes < ceiling) << (step * lanes + lane);
        }
    }
    below
}

/// As [`count`], but adds up the `weights` of the rows that clash.
#[inline(always)]
pub fn weigh<S: Simd, C: Code>(
    simd: S,
    rows: &[Block<C>],
    weights: &[Weight],
    ceiling: u32,
    out: &mut Block<u32>,
) -> u64 {
    // Sums need wider lanes than outcomes do, so one vector of outcomes feeds up to four of sums.
    let (lanes, wide_lanes) = (C::Vector::<S>::LEN, S::u32s::LEN);
    let parts = lanes / wide_lanes;
    let mut below = 0;
    for step in Block::<C>::steps::<S>() {
        let (mut sums, mut hopeful) = ([S::u32s::splat(simd, 0); 4], 0);
        for (chunk, weights) in weights.as_chunks::<HELD>().0.iter().enumerate() {
            let distances = distances(simd, rows, chunk * HELD, step);
            for index in 0..HELD {
                let clashes = distances[index].simd_eq(C::splat(simd, 0)).to_bitmask();
                for (part, sum) in sums[..parts].iter_mut().enumerate() {
                    let clash = S::mask32s::from_bitmask(simd, clashes >> (part * wide_lanes));
                    *sum = clash.select(*sum + weights[index], *sum);
                }
            }
            hopeful = 0;
            for (part, sum) in sums[..parts].iter().enumerate() {
                hopeful |= sum.simd_lt(ceiling).to_bitmask() << (part * wide_lanes);
            }
            if hopeful == 0 {
                break;
            }
        }
        for (part, &sum) in sums[..parts].iter().enumerate() {
            out.store::<S>(step * parts + part, sum);
        }
        below |= hopeful << (step * lanes);
    }
    below
}

/// As [`weigh`], for the guesses in `wanted`, in time proportional to the number of rows.
///
/// A sum that overflows is reported as the largest that fits, which is still a lower bound.
pub fn weigh_by_table<C: Code>(
    rows: &[Block<C>],
    weights: &[Weight],
    outcome_count: usize,
    wanted: u64,
    out: &mut Block<u32>,
) -> u64 {
    with_zeros(outcome_count, |last_seen_in| {
        for lane in set_bits(wanted) {
            let (stamp, mut sum) = (lane as u32 + 1, 0);
            for (row, &weight) in rows.iter().zip(weights) {
                let seen = &mut last_seen_in[row.0[lane % BLOCK].index()];
                sum += u64::from(*seen == stamp) * u64::from(weight);
                *seen = stamp;
            }
            out.0[lane] = sum.try_into().unwrap_or(u32::MAX);
        }
        last_seen_in[..outcome_count].fill(0);
    });
    wanted
}
