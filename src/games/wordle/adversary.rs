//! Absurdle's side of the game: it has no word, and keeps as many as it can.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::solver::{Pattern, Tile, score};
use crate::words::{Letter, WordSet};

/// The pattern that keeps the most candidates, and among those tells the least.
pub fn dodge(candidates: &WordSet, guess: &[Letter]) -> Pattern {
    let mut groups = BTreeMap::<Pattern, usize>::new();
    for &id in candidates.ids() {
        *groups
            .entry(score(guess, candidates.lexicon().letters(id)))
            .or_default() += 1;
    }
    let worst = groups.into_iter().min_by_key(|&(pattern, size)| {
        let of_kind = |kind| {
            pattern
                .tiles(guess.len())
                .iter()
                .filter(|&&tile| tile == kind)
                .count()
        };
        (
            Reverse(size),
            of_kind(Tile::Correct),
            of_kind(Tile::Misplaced),
            pattern,
        )
    });
    worst.map_or(Pattern(0), |(pattern, _)| pattern)
}
