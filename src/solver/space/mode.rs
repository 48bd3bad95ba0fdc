//! Which guesses hard and ultra mode leave legal.

use super::pattern::{Pattern, Tile, score};
use crate::words::Letter;

/// How far earlier clues bind later guesses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// Any listed word may be guessed.
    #[default]
    Normal,
    /// Letters in the right place stay there, and every letter found is used again.
    Hard,
    /// Every guess fits all clues so far.
    Ultra,
}

/// A guess with the pattern it got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGuess {
    /// The letters guessed.
    pub guess: Vec<Letter>,
    /// What they were told.
    pub pattern: Pattern,
}

/// The way in which a word goes against a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    /// The letter belongs at this place, counted from 0.
    MustBeAt(Letter, usize),
    /// The letter does not belong at this place, counted from 0.
    CannotBeAt(Letter, usize),
    /// The word needs at least this many of the letter.
    TooFew(Letter, usize),
    /// The word may have at most this many of the letter.
    TooMany(Letter, usize),
}

impl ScoredGuess {
    /// Whether `word` could be the secret, as far as this clue tells.
    pub fn fits(&self, word: &[Letter]) -> bool {
        score(&self.guess, word) == self.pattern
    }

    /// Why `mode` forbids guessing `word` after this clue, if it does.
    pub fn breach(&self, word: &[Letter], mode: Mode) -> Option<Breach> {
        if mode == Mode::Normal {
            return None;
        }
        let tiles = self.pattern.tiles(self.guess.len());
        let row = || self.guess.iter().copied().zip(tiles.iter().copied());
        let found = |letter| {
            row()
                .filter(|&(l, tile)| l == letter && tile != Tile::Absent)
                .count()
        };
        let copies = |letter| word.iter().filter(|&&l| l == letter).count();

        let moved = row().enumerate().find_map(|(place, (letter, tile))| {
            (tile == Tile::Correct && word[place] != letter)
                .then_some(Breach::MustBeAt(letter, place))
        });
        let hard = moved.or_else(|| {
            let (letter, _) = row().find(|&(letter, _)| copies(letter) < found(letter))?;
            Some(Breach::TooFew(letter, found(letter)))
        });
        if hard.is_some() || mode == Mode::Hard {
            return hard;
        }
        row().enumerate().find_map(|(place, (letter, tile))| {
            if tile == Tile::Absent && copies(letter) > found(letter) {
                return Some(Breach::TooMany(letter, found(letter)));
            }
            (tile != Tile::Correct && word[place] == letter)
                .then_some(Breach::CannotBeAt(letter, place))
        })
    }
}
