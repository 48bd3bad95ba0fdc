//! What is known about the positions met so far, shared between threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cost::{Cost, IMPOSSIBLE};
use crate::solver::key::Key;

/// How far the work on a position has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Only its size has been looked at. Never stored.
    Counted,
    /// Every guess has been scanned, and perhaps some searched.
    Scanned,
    /// The cost is exact.
    Solved,
}

/// A lower bound on a position's cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    pub cost: Cost,
    pub stage: Stage,
}

/// A bound, beside half of its key XORed with it: an entry torn by two writers matches no key.
#[derive(Default)]
struct Entry {
    check: AtomicU64,
    bound: AtomicU64,
}

/// The entries that share a cache line. The other half of a key picks the bucket.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

/// A table of fixed size. When full it forgets cheap positions, which costs only time.
pub struct Transpositions {
    buckets: Vec<Bucket>,
}

impl Transpositions {
    pub fn new(bytes: usize) -> Self {
        let count = (bytes / size_of::<Bucket>()).max(1);
        Self {
            buckets: (0..count).map(|_| Bucket::default()).collect(),
        }
    }

    #[inline]
    fn bucket(&self, key: Key) -> &[Entry; 4] {
        let index = (u128::from(key.0) * self.buckets.len() as u128) >> 64;
        &self.buckets[index as usize].0
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Bound> {
        // No branch on what is read, so that the cache misses of successive look-ups overlap.
        let mut found = 0;
        for entry in self.bucket(key) {
            let bound = entry.bound.load(Relaxed);
            let matches = entry.check.load(Relaxed) ^ bound == key.1;
            found = found.max(bound * u64::from(matches));
        }
        (found != 0).then_some(Bound {
            cost: found / 2,
            stage: [Stage::Scanned, Stage::Solved][found as usize % 2],
        })
    }

    pub fn set(&self, key: Key, bound: Bound) {
        let worth_keeping = |entry: &&Entry| {
            let bound = entry.bound.load(Relaxed);
            let is_other = entry.check.load(Relaxed) ^ bound != key.1;
            // An impossible position says nothing of its size, and most are small.
            (is_other, bound != 0, bound / 2 % IMPOSSIBLE)
        };
        if let Some(entry) = self.bucket(key).iter().min_by_key(worth_keeping) {
            let packed = bound.cost.min(IMPOSSIBLE) * 2 + u64::from(bound.stage == Stage::Solved);
            entry.check.store(key.1 ^ packed, Relaxed);
            entry.bound.store(packed, Relaxed);
        }
    }
}
