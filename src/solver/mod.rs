//! Finds good and best moves. Knows no commands, terminal or scripts.
//!
//! There are five searches: `wordle` (one board of any game that is won by guessing the secret),
//! [`quordle`] (several boards), [`pairs`], [`hangman`] and [`adversary`]. They share a budget, set
//! by [`Limits`], and give their advice as [`Hints`].

pub mod adversary;
pub mod hangman;
pub mod pairs;
pub mod quordle;
pub mod spelling;
pub mod two_player;

mod budget;
mod hint;
mod key;
mod log2;
mod ranking;
mod space;
#[cfg(test)]
mod tests;
mod wordle;

pub use budget::{Limits, Work};
pub use hint::{Hint, Hints};
pub use ranking::noisy::rank_noisy;
pub use ranking::split::{rate, rate_each};
pub use ranking::{Measure, rank};
pub use space::lanes::vector_path;
pub use space::mode::{Breach, Mode, ScoredGuess};
pub use space::pattern::{LENGTHS, Pattern, Tile, score};
pub use space::{Outcome, Problem, Space};
pub use wordle::hint::{appraise, best};
#[cfg(test)]
pub(crate) use wordle::openings;
pub use wordle::solve::solve;
pub use wordle::tree::Tree;
pub use wordle::verdict::{Goal, Line, Search, Solution, Verdict};
