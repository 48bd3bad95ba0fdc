//! The words that a list lacks: spellings that fit the mask, and how likely the secret is one of them.

use std::collections::BTreeSet;

use super::LONGEST_WORD;
use super::position::{HangmanPosition, Slot};
use crate::engine::Position;
use crate::solver::spelling::{Shape, Speller, Unlisted};
use crate::words::WordSet;

/// The share of secrets that are taken to be unlisted, before the first guess.
const UNLISTED_SHARE: f64 = 0.1;
/// How many spellings stand in for the candidates once there are none.
const SAMPLE: u16 = 1000;
/// How many are weighed against candidates that still fit.
const SMALL_SAMPLE: u16 = 150;

impl HangmanPosition {
    /// For each unfinished word, its candidates, or else a sample of the spellings that fit it.
    pub fn open_words(&self) -> Vec<WordSet> {
        let open = self.slots.iter().filter(|slot| !self.is_solved(slot));
        let words = open.map(|slot| match slot.candidates.is_empty() {
            true => self.unlisted(slot, SAMPLE).words,
            false => slot.candidates.clone(),
        });
        words.filter(|words| !words.is_empty()).collect()
    }

    /// Unlisted spellings that fit `slot`, and the chance that its word is such a one after all.
    pub fn rivals(&self, slot: &Slot) -> (WordSet, f64) {
        let Unlisted { words, chance } = self.unlisted(slot, SMALL_SAMPLE);
        let lexicon = slot.candidates.lexicon();
        let weight = |&id| f64::from(lexicon.weight(id));
        let fitting: f64 = slot.candidates.ids().iter().map(weight).sum();
        let listed = (1.0 - UNLISTED_SHARE) * fitting / lexicon.total_weight() as f64;
        let unlisted = UNLISTED_SHARE * chance;
        (words, unlisted / (unlisted + listed))
    }

    /// About `size` unlisted spellings that fit `slot`.
    fn unlisted(&self, slot: &Slot, size: u16) -> Unlisted {
        let speller = Speller::of(&self.rules.words);
        let allowed = self.allowed();
        let mut untried: BTreeSet<_> = speller.alphabet().collect();
        untried.extend(
            allowed
                .ids()
                .iter()
                .map(|&id| allowed.lexicon().letters(id)[0]),
        );
        untried.retain(|letter| letter.is_alphabetic() && !self.guessed.contains(letter));

        // Of a word that is too long for the solver, the part with the first blank will do.
        let cells = &self.mask.0[slot.places.clone()];
        let shown = cells.iter().take_while(|cell| cell.is_some()).count();
        let cells = &cells[shown.min(cells.len().saturating_sub(LONGEST_WORD))..];
        let places = cells.iter().take(LONGEST_WORD).map(|cell| match cell {
            Some(glyph) => vec![glyph.letter],
            None => untried.iter().copied().collect(),
        });
        let shape = Shape {
            places: places.collect(),
            needed: Vec::new(),
        };
        let wrong: Vec<_> = self
            .wrong_answers
            .iter()
            .map(|answer| self.essence(answer))
            .collect();
        let is_untried =
            |word: &[_]| self.slots.len() > 1 || wrong.iter().all(|tried| tried != word);
        speller.unlisted(&shape, slot.candidates.lexicon(), size, is_untried)
    }
}
