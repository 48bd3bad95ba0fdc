//! Hangman: which letter to guess, for a word or a phrase. `docs/searches.md` has the method.
//!
//! A move is an alphabetic letter that has not been guessed. Marks such as `'` are never hidden.

mod hedge;
mod hint;
mod phrase;
mod ranking;
mod search;
mod sets;
mod solve;
mod table;
#[cfg(test)]
mod tests;

pub use hedge::{has_free_choice, hedge};
pub use hint::{appraise, best};
pub use ranking::{rank, rate};
pub use solve::{Bounds, solve};

use crate::words::{Letter, Lexicon, WordId, WordSet};

/// One hidden word.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    /// Gives the candidates their letters, 64 at most, and their weights.
    pub lexicon: &'a Lexicon,
    /// The words that fit the mask so far. Not empty.
    pub candidates: &'a [WordId],
}

impl<'a> Slot<'a> {
    /// The word that is one of `candidates`.
    pub fn of(candidates: &'a WordSet) -> Self {
        Self {
            lexicon: candidates.lexicon(),
            candidates: candidates.ids(),
        }
    }
}

/// A position of a game.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    /// One for a word; for a phrase, one for each unfinished word.
    pub slots: &'a [Slot<'a>],
    /// The letters tried so far, right or wrong.
    pub guessed: &'a [Letter],
    /// At least 1: the game is lost on the last.
    pub misses_left: u32,
}
