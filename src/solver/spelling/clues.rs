//! Unlisted spellings that fit Wordle's clues.

use std::collections::BTreeSet;

use super::{Shape, Speller};
use crate::solver::{ScoredGuess, Tile};
use crate::words::{Constraints, Letter, Lexicon, WordSet};

/// How many beginnings are followed. The likeliest spellings come from far fewer.
const SAMPLE: u16 = 2000;

impl Speller {
    /// A weighted sample of the spellings of `length` letters that fit all `clues` and what is
    /// `known`, but are not `listed`. They may use `alphabet` as well as the list's own letters.
    pub fn fitting(
        &self,
        length: usize,
        clues: &[ScoredGuess],
        known: &Constraints,
        mut alphabet: BTreeSet<Letter>,
        listed: &Lexicon,
    ) -> WordSet {
        let guessed = clues.iter().flat_map(|clue| clue.guess.iter().copied());
        alphabet.extend(self.alphabet().chain(guessed));
        alphabet.retain(|&letter| letter.is_alphabetic() && *known.copies(letter).end() > 0);
        let letters = || alphabet.iter().copied();
        let permitted = |place| {
            letters()
                .filter(|&letter| known.permits(letter, place, length))
                .collect()
        };
        let mut places: Vec<Vec<_>> = (0..length).map(permitted).collect();
        let least = |letter| std::iter::repeat_n(letter, *known.copies(letter).start());
        let mut needed: Vec<_> = letters().flat_map(least).collect();
        for clue in clues {
            let tiles = clue.pattern.tiles(length);
            let row = || clue.guess.iter().copied().zip(tiles.iter().copied());
            let found: Vec<_> = row()
                .filter(|&(_, tile)| tile != Tile::Absent)
                .map(|(letter, _)| letter)
                .collect();
            let is_spent = |letter| {
                row().any(|shown| shown == (letter, Tile::Absent))
                    && row().all(|shown| shown != (letter, Tile::Misplaced))
            };
            for (letters, (guessed, tile)) in places.iter_mut().zip(row()) {
                letters.retain(|&letter| match tile {
                    Tile::Correct => letter == guessed,
                    _ => letter != guessed && !is_spent(letter),
                });
            }
            for &letter in &found {
                if copies(&needed, letter) < copies(&found, letter) {
                    needed.push(letter);
                }
            }
        }
        let fits = |word: &[Letter]| clues.iter().all(|clue| clue.fits(word));
        self.unlisted(&Shape { places, needed }, listed, SAMPLE, fits)
            .words
            .allowed_by(known)
    }
}

fn copies(letters: &[Letter], letter: Letter) -> usize {
    letters.iter().filter(|&&other| other == letter).count()
}
