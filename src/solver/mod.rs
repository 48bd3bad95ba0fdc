//! Partitions, ranking and exact search. Knows no commands, terminal or scripts.

mod mode;
mod pattern;

pub use mode::{Breach, Clue, Mode};
pub use pattern::{LENGTHS, Pattern, Tile, score};
