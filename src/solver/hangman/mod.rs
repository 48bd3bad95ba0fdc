//! Hangman: which letter to guess, for a word or a phrase. `docs/searches.md` has the method.
//!
//! A move is an alphabetic letter that has not been guessed. Marks such as `'` are never hidden.

mod advice;
mod figures;
mod phrase;
mod proof;
mod search;
mod sets;
mod table;
#[cfg(test)]
mod tests;

pub use advice::{appraise, best};
pub use figures::rank;
pub use proof::{Bounds, solve};

use crate::words::{Letter, Lexicon, WordId};

/// One hidden word.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    /// Gives the candidates their letters, 64 at most, and their weights.
    pub lexicon: &'a Lexicon,
    /// The words that fit the mask so far. Not empty.
    pub candidates: &'a [WordId],
}

/// A position of a game.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    /// One for a word; for a phrase, one for each unfinished word that some listed word fits.
    pub slots: &'a [Slot<'a>],
    /// The letters tried so far, right or wrong.
    pub guessed: &'a [Letter],
    /// At least 1: the game is lost on the last.
    pub misses_left: u32,
}

/// A letter, and what guessing it does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// The letter to guess.
    pub letter: Letter,
    /// The chance that the secret has it.
    pub hit_chance: f64,
    /// The bits that the reply is expected to give, summed over the slots.
    pub entropy: f64,
    /// The most candidates that any reply leaves, summed over the slots.
    pub largest_group: u32,
    /// The candidates left on average, summed over the slots.
    pub words_left: f64,
    /// The chance of winning, if a search was made.
    pub win_chance: Option<f64>,
    /// The misses from now to the end of the game, this move included, if a search was made.
    pub expected_misses: Option<f64>,
    /// Whether those two are proven to be the optimum after this letter.
    pub exact: bool,
}

/// The letters that a search recommends.
#[derive(Clone, Debug, PartialEq)]
pub struct Choices {
    /// Best first.
    pub choices: Vec<Choice>,
    /// Whether no letter is better than the first.
    pub proven: bool,
}
