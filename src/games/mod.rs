//! The engines, one folder each, and what they share.

pub mod alphabet;
mod cornering;
pub mod deduction;
mod hangman;

pub use hangman::Hangman;
