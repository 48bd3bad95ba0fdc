//! One board of Wordle, or of any game that is won by guessing the secret itself.
//! `docs/solver.md` has the method.

pub mod hint;
mod rollout;
mod search;
pub mod solve;
pub mod symmetry;
pub mod tree;
pub mod verdict;
