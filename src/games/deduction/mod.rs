//! The one game of deduction: guess, get a mark, and narrow the secret down, under any [`Rule`].
//!
//! Wordle is its native rule, and a script's hooks make another. Boards, hard mode, the adversary,
//! the keyboard and the solver are written here once for all of them.

mod adversary;
mod analysis;
mod board;
mod engine;
mod everyday;
mod feedback;
mod input;
mod judge;
mod knowledge;
mod loose;
mod pairs;
mod position;
mod rule;
mod state;
mod table;
mod unlisted;
mod view;

pub use engine::{Deduction, GUESSES, LENGTH};
pub use input::TABLE;
pub use rule::Rule;
