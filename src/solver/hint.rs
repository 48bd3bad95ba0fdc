//! The advice that every ranking and search gives.

use crate::words::WordId;

/// A move, and what comes of it. The move is a word, or in Hangman a letter.
///
/// With several boards, or several hidden words, the figures from `entropy` to `words_left` are
/// sums over them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hint<M = WordId> {
    /// The move.
    pub guess: M,
    /// The chance that it is the secret of some board, or that the secret has the letter.
    pub chance: f64,
    /// The information that its outcome gives, in bits.
    pub entropy: f64,
    /// How many outcomes it can have, the win included.
    pub groups: u32,
    /// The most words that it can leave.
    pub largest_group: u32,
    /// The words that it leaves on average. A win leaves one.
    pub words_left: f64,
    /// The guesses, or Hangman's misses, expected from this move on, if a search was made.
    pub expected: Option<f64>,
    /// The longest game from this move on, if it is known.
    pub worst: Option<u32>,
    /// The chance of winning, if it is known.
    pub win_chance: Option<f64>,
    /// Whether the search's figures are proven to be those of the best play after this move.
    pub exact: bool,
}

impl<M> Hint<M> {
    /// A move with no figures yet.
    pub fn new(guess: M) -> Self {
        Self {
            guess,
            chance: 0.0,
            entropy: 0.0,
            groups: 0,
            largest_group: 0,
            words_left: 0.0,
            expected: None,
            worst: None,
            win_chance: None,
            exact: false,
        }
    }

    /// Adds the move's figures on one more board, or one more hidden word.
    pub(super) fn add<N>(&mut self, other: &Hint<N>) {
        self.chance += (1.0 - self.chance) * other.chance;
        self.entropy += other.entropy;
        self.groups += other.groups;
        self.largest_group += other.largest_group;
        self.words_left += other.words_left;
    }
}

/// The moves that a ranking or a search recommends.
#[derive(Clone, Debug, PartialEq)]
pub struct Hints<M = WordId> {
    /// Best first.
    pub hints: Vec<Hint<M>>,
    /// Whether it is proven that no move is better than the first.
    pub proven: bool,
    /// The size of the fixed sample of candidates that shortlisted the moves, if one was needed.
    pub sampled: Option<usize>,
}
