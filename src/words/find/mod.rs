//! Finding words: what is asked of a word, the index that searches a list for it, and anagrams.

mod anagram;
mod constraint;
mod graph;
mod index;
mod pattern;
#[cfg(test)]
mod tests;

pub use anagram::{Anagrams, anagrams};
pub use constraint::{Constraint, Constraints};
pub use graph::{Node, Visits};
