//! Branch-and-bound search for the cheapest strategy. `docs/solver.md` says why each bound holds.

mod best_moves;
mod breadth;
mod clashes;
mod cost;
mod frame;
mod moves;
mod partition;
mod position;
mod scan;
mod searcher;
mod sizes;
mod strategy;
#[cfg(test)]
mod tests;
mod transpositions;
mod traps;

pub use best_moves::{BestMoves, Tried};
pub use breadth::Breadth;
pub use cost::{Cost, IMPOSSIBLE, Penalty};
pub use frame::Frame;
pub use partition::{Move, Partition};
pub use position::Position;
pub use searcher::{Observer, Searcher};
pub use transpositions::Transpositions;
pub use traps::Traps;
