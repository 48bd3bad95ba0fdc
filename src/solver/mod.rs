//! Partitions, ranking and exact search. Knows no commands, terminal or scripts.

pub mod boards;
pub mod duel;
pub mod hangman;

mod adviser;
mod best;
mod features;
mod kernel;
mod key;
mod lanes;
mod log2;
mod mode;
mod pattern;
mod proof;
mod ranking;
mod rating;
mod rollout;
mod search;
mod sieve;
mod solve;
mod space;
mod symmetry;
#[cfg(test)]
mod tests;
mod tree;

pub use best::{Plan, Plans, appraise, best};
pub use lanes::vector_path;
pub use mode::{Breach, Clue, Mode};
pub use pattern::{LENGTHS, Pattern, Tile, score};
pub use ranking::{Measure, Ranking, rank};
pub use rating::{Rating, rate, rate_each};
pub use solve::{Goal, Line, Search, Solution, Verdict, solve};
pub use space::{Outcome, Problem, Space};
pub use tree::Tree;
