//! Games whose secret is a pair of words on one board, as in Xordle. Guessing both wins.

mod analysis;
mod candidates;
mod position;
mod state;

pub use state::PairPosition;
