//! What the search minimises: guesses summed over the candidates by weight, plus a penalty for losses.

/// Each secret's weight times the guesses it takes, summed.
pub type Cost = u64;

/// The cost of what cannot be done, and the limit of a search that has none.
pub const IMPOSSIBLE: Cost = 1 << 61;

/// How many guesses a lost game costs beyond its own. It is played on to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Penalty(pub u64);

impl Penalty {
    /// No game may be lost.
    pub const FORBIDDEN: Self = Self(IMPOSSIBLE);
    /// A loss outweighs any number of guesses.
    pub const STRICT: Self = Self(1 << 32);

    /// The cost of losing the secrets of this total `weight`.
    #[inline]
    pub fn on(self, weight: u64) -> Cost {
        self.0.saturating_mul(weight).min(IMPOSSIBLE)
    }
}
