//! The engines, one folder each, and what they share.

pub mod alphabet;
pub mod deduction;
mod duel;
mod hangman;

pub use hangman::Hangman;
