//! Fingerprints of sets, wide enough that a proof can rest on two of them being equal.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use crate::hash::scramble;
use crate::words::WordId;

/// The sum of a scrambled 128-bit number for each member of a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(pub u64, pub u64);

/// What a member stands for, so that word 5 and feature 5 have different keys.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Word,
    Feature,
    Guess,
    GuessesLeft,
    Spelling,
}

impl Key {
    /// The key of a set with one member, whose `number` has 55 bits at most.
    #[inline]
    pub fn of(kind: Kind, number: impl Into<u64>) -> Self {
        let seed = (kind as u64) << 56 | number.into() << 1;
        Self(scramble(seed), scramble(seed + 1))
    }

    /// The key of a set of `words`.
    pub fn of_all(kind: Kind, words: &[WordId]) -> Self {
        words.iter().map(|word| Self::of(kind, word.0)).sum()
    }

    /// The key of this set without its subset `part`.
    pub fn without(self, part: Self) -> Self {
        Self(self.0.wrapping_sub(part.0), self.1.wrapping_sub(part.1))
    }
}

impl Add for Key {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0), self.1.wrapping_add(other.1))
    }
}

impl AddAssign for Key {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Key {
    fn sum<I: Iterator<Item = Self>>(keys: I) -> Self {
        keys.fold(Self::default(), Add::add)
    }
}
