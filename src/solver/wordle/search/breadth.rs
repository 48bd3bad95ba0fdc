//! How widely a search looks.

/// How many moves each position tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breadth {
    /// All that could be best, so that costs are proven.
    Full,
    /// The most promising few, so that costs are those of a good strategy.
    Narrow {
        /// The moves that any position tries.
        least: usize,
        /// A position tries one more for each `step` of its weight.
        step: u64,
        /// How many more it tries, in search of one that never loses, if those all can.
        rescuers: usize,
        /// How many blocks of guesses it chooses them from.
        most_blocks: usize,
    },
}

impl Breadth {
    /// The same `least` moves in every position, chosen from all guesses.
    pub fn narrow(least: usize, rescuers: usize) -> Self {
        Self::Narrow {
            least,
            step: u64::MAX,
            rescuers,
            most_blocks: usize::MAX,
        }
    }

    /// How many moves a position of this `weight` tries, unless it tries all.
    pub(super) fn moves(self, weight: u64) -> Option<usize> {
        match self {
            Self::Full => None,
            Self::Narrow { least, step, .. } => Some(least + (weight / step) as usize),
        }
    }

    /// Whether a position of this `weight` plays its most promising move, come what may.
    pub(super) fn is_greedy(self, weight: u64) -> bool {
        matches!(self, Self::Narrow { rescuers: 0, .. }) && self.moves(weight) == Some(1)
    }

    pub(super) fn most_blocks(self) -> usize {
        match self {
            Self::Full => usize::MAX,
            Self::Narrow { most_blocks, .. } => most_blocks,
        }
    }
}
