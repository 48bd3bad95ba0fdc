//! Wordle on several boards, where one guess plays on all. `docs/searches.md` has the method.
//!
//! The boards' secrets are taken to be independent, and clues do not bind later guesses.

mod advice;
mod endgame;
mod field;
mod figures;
mod playout;
mod shortlist;
#[cfg(test)]
mod tests;

pub use advice::{appraise, best};
pub use figures::rank;

use super::Space;
use crate::words::WordId;

/// A position of a game.
#[derive(Clone, Copy)]
pub struct Boards<'a> {
    /// The game.
    pub space: &'a Space,
    /// The candidates of each unsolved board in view, ascending. At least one board; none empty.
    pub boards: &'a [&'a [WordId]],
    /// How many unsolved boards are still hidden.
    pub hidden: usize,
    /// The words that may be guessed now, ascending.
    pub allowed: &'a [WordId],
    /// The guesses that remain, or `None` when there is no limit.
    pub guesses_left: Option<u32>,
}

/// A guess, and what it does to the boards in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The word to guess.
    pub guess: WordId,
    /// The chance that it solves some board.
    pub chance: f64,
    /// The bits that it is expected to give, summed over the boards.
    pub entropy: f64,
    /// The most words that it can leave, summed over the boards.
    pub largest_group: u32,
    /// The words that it leaves on average, summed over the boards.
    pub words_left: f64,
    /// The guesses until the last board is solved, this one included, if a search was made.
    pub expected: Option<f64>,
    /// The most guesses that the play behind `expected` takes, if that is known.
    pub worst: Option<u32>,
    /// Whether `expected` is that of the proven best play after this guess.
    pub exact: bool,
}

/// The guesses that a search or a ranking recommends.
#[derive(Clone, Debug, PartialEq)]
pub struct Moves {
    /// Best first.
    pub moves: Vec<Move>,
    /// Whether no guess is better than the first.
    pub proven: bool,
    /// The size of the fixed sample of candidates that shortlisted the guesses, if one was needed.
    pub sampled: Option<usize>,
}
