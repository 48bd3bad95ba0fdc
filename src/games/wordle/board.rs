//! One board: its clues, and the words that they leave.

use super::knowledge::Knowledge;
use crate::error::Result;
use crate::solver::{Clue, Mode, Space, Tile};
use crate::words::WordSet;

/// What is known about one secret.
#[derive(Clone)]
pub struct WordleBoard {
    /// One for each guess, up to the one that solved it; none while the board is hidden.
    pub clues: Vec<Clue>,
    /// The words that fit every clue.
    pub candidates: WordSet,
    /// The words that the mode leaves legal.
    pub legal: WordSet,
    /// Whether the expected answers ran out, so that the candidates come from all allowed words.
    pub widened: bool,
}

impl WordleBoard {
    /// A board before the first guess.
    pub fn new(candidates: WordSet) -> Self {
        let legal = WordSet::whole(candidates.lexicon());
        Self {
            clues: Vec::new(),
            candidates,
            legal,
            widened: false,
        }
    }

    /// Whether its secret has been guessed.
    pub fn is_solved(&self) -> bool {
        self.clues.last().is_some_and(is_win)
    }

    /// Takes in one more clue. Fails if no string of letters could have given them all.
    pub fn learn(&mut self, clue: Clue, space: &Space, mode: Mode) -> Result<()> {
        let lexicon = space.lexicon();
        self.narrow(&clue, space, mode);
        self.clues.push(clue);
        if self.candidates.is_empty() {
            Knowledge::of(&self.clues, lexicon.language())?;
            let fits = |id| self.clues.iter().all(|clue| clue.fits(lexicon.letters(id)));
            self.candidates = self.legal.filter_ids(fits);
            self.widened = true;
        }
        Ok(())
    }

    /// Drops the candidates and the guesses that `clue` rules out.
    pub fn narrow(&mut self, clue: &Clue, space: &Space, mode: Mode) {
        let lexicon = space.lexicon();
        self.candidates = match lexicon.find(&clue.guess) {
            Some(guess) => {
                let mut outcomes = space.outcomes(guess, self.candidates.ids()).into_iter();
                self.candidates
                    .filter_ids(|_| outcomes.next().is_some_and(|got| got.0 == clue.pattern.0))
            }
            None => self
                .candidates
                .filter_ids(|id| clue.fits(lexicon.letters(id))),
        };
        if mode != Mode::Normal {
            self.legal = self
                .legal
                .filter_ids(|id| clue.breach(lexicon.letters(id), mode).is_none());
        }
    }
}

/// Whether `clue` says that its guess is the secret.
pub fn is_win(clue: &Clue) -> bool {
    tiles(clue).iter().all(|&tile| tile == Tile::Correct)
}

/// The tiles of `clue`.
pub fn tiles(clue: &Clue) -> Vec<Tile> {
    clue.pattern.tiles(clue.guess.len())
}
