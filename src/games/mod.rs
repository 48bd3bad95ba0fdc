//! The engines, one folder each, and what they share.

mod alphabet;
pub mod deduction;
mod hangman;
mod wordle;

pub use hangman::Hangman;
pub use wordle::Wordle;
