//! One board of Wordle, or of any game that is won by guessing the secret itself.
//! `docs/solver.md` has the method.

pub mod hint;
mod huge;
mod improve;
pub mod openings;
mod rollout;
mod search;
pub mod solve;
mod strategies;
pub mod tree;
pub mod verdict;
