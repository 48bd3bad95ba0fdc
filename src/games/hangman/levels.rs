//! Levels: a list cut in three by how many different letters its entries have.

use crate::engine::Graded;
use crate::words::{Language, Letter};

/// The ways to write levels 1, 2 and 3, twice over.
pub const SPELLINGS: &[&str] = &["1", "2", "3", "easy", "medium", "hard"];

/// The level that one of the [`SPELLINGS`] stands for.
pub fn number(spelling: &str) -> u32 {
    SPELLINGS
        .iter()
        .position(|&known| known == spelling)
        .unwrap_or(0) as u32
        % 3
        + 1
}

/// `entries` from easiest to hardest; equals keep their order.
pub fn grade<'a>(entries: impl Iterator<Item = &'a str>, language: &Language) -> Vec<Graded> {
    let distinct = |text| {
        let letters = language.letters(text);
        let is_first = |&(place, letter): &(usize, &Letter)| {
            letter.is_alphabetic() && !letters[..place].contains(letter)
        };
        letters.iter().enumerate().filter(is_first).count()
    };
    let mut counted: Vec<_> = entries.map(|text| (distinct(text), text)).collect();
    counted.sort_by_key(|&(distinct, _)| distinct);
    let cuts = [counted.len() / 3, 2 * counted.len() / 3];
    let graded = counted
        .into_iter()
        .enumerate()
        .map(|(rank, (distinct_letters, text))| Graded {
            text: text.to_owned(),
            distinct_letters,
            level: 1 + cuts.iter().filter(|&&cut| rank >= cut).count() as u32,
        });
    graded.collect()
}
