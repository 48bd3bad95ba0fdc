//! Random numbers that are the same on every platform and in every release.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use crate::hash::stable_hash;

/// A seeded source of random numbers.
///
/// Ranges and samples are derived here from the raw stream, because those of `rand` may change
/// between its releases and seeds, dates and IDs must keep their games.
#[derive(Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// The stream that belongs to `seed`.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// The stream that belongs to `seed` for the `index`th use of some `purpose`.
    pub(crate) fn derived(seed: u64, purpose: &str, index: u64) -> Self {
        Self::new(stable_hash(format!("{seed} {purpose} {index}").bytes()))
    }

    /// How much of the stream has been used.
    pub(crate) fn used(&self) -> u128 {
        self.0.get_word_pos()
    }

    /// Any 64 bits.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but not including, `bound`; 0 when `bound` is.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// Up to `count` of `items`, none of them twice.
    pub(crate) fn sample<T>(&mut self, mut items: Vec<T>, count: usize) -> Vec<T> {
        (0..count.min(items.len()))
            .map(|_| items.swap_remove(self.below(items.len())))
            .collect()
    }
}
