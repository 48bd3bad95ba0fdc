//! Wordle on several boards, where one guess plays on all. `docs/searches.md` has the method.
//!
//! The boards' secrets are taken to be independent, and clues do not bind later guesses.

mod endgame;
mod field;
mod hint;
mod playout;
mod ranking;
mod shortlist;
#[cfg(test)]
mod tests;

pub use hint::{appraise, best};
pub use ranking::rank;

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
