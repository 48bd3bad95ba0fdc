//! A position in a guessing game, as the solver is given it.

use super::Space;
use super::mode::Mode;
use super::symmetry::Symmetry;
use crate::solver::budget::Budget;
use crate::words::WordId;

/// A position in a guessing game.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    /// The game.
    pub space: &'a Space,
    /// The words that could be the answer: ascending, and at least one.
    pub candidates: &'a [WordId],
    /// The words that may be guessed now: ascending, the candidates among them.
    pub allowed: &'a [WordId],
    /// How clues bind later guesses. Hard mode binds nothing outside Wordle.
    pub mode: Mode,
    /// The guesses that remain, one at least, or `None` when there is no limit.
    pub guesses_left: Option<u32>,
}

impl<'a> Problem<'a> {
    /// The game's symmetries, if they hold from here on: every guess must be allowed, and stay so.
    pub(crate) fn symmetry(&self, budget: &Budget) -> Option<&'a Symmetry> {
        let is_worthwhile = self.mode == Mode::Normal && self.candidates.len() > 2;
        let symmetry = is_worthwhile.then(|| self.space.symmetry(budget))??;
        (symmetry.guesses() == self.allowed.len()).then_some(symmetry)
    }

    /// The same position for a search of its `top` moves. With two candidates or fewer the best move
    /// is one of them, and laying out the other guesses would be most of the work.
    pub(crate) fn trimmed_for(mut self, top: usize) -> Self {
        if self.candidates.len() <= 2 && top <= 1 {
            self.allowed = self.candidates;
        }
        self
    }

    pub(crate) fn weight(&self, word: WordId) -> u64 {
        self.space.lexicon().weight(word).into()
    }

    pub(crate) fn total_weight(&self) -> u64 {
        self.candidates.iter().map(|&word| self.weight(word)).sum()
    }

    /// The weight of `guess` if it is a candidate, and otherwise 0.
    pub(crate) fn winning_weight(&self, guess: WordId) -> u64 {
        (self.candidates.binary_search(&guess)).map_or(0, |_| self.weight(guess))
    }
}
