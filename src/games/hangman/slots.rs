//! Which listed words fit each word of the mask, and why others do not.

use super::position::{HangmanPosition, Slot};
use crate::games::alphabet::capital;
use crate::prose::count;
use crate::words::{Letter, WordSet};

impl HangmanPosition {
    /// The first place where `word` cannot stand in `slot`.
    fn misfit(&self, slot: &Slot, word: &[Letter]) -> Option<usize> {
        self.mask.0[slot.places.clone()]
            .iter()
            .zip(word)
            .position(|(cell, letter)| match cell {
                Some(glyph) if glyph.letter.is_alphabetic() => glyph.letter != *letter,
                // Lists and secrets differ in their apostrophes.
                Some(_) => letter.is_alphabetic(),
                None => self.guessed.contains(letter) || !letter.is_alphabetic(),
            })
    }

    /// Drops the candidates that no longer fit, widening to all allowed words if none is left.
    pub fn narrow(&mut self) {
        let wrong: Vec<_> = self
            .wrong_answers
            .iter()
            .map(|answer| self.essence(answer))
            .collect();
        let narrowed = |slot: &Slot| {
            let lexicon = slot.candidates.lexicon();
            let is_wrong =
                |id| self.slots.len() == 1 && wrong.contains(&self.essence(lexicon.spelling(id)));
            let fits = |id| {
                self.misfit(slot, lexicon.letters(id)).is_none()
                    && (wrong.is_empty() || !is_wrong(id))
            };
            let mut slot = Slot {
                candidates: slot.candidates.filter_ids(fits),
                ..slot.clone()
            };
            if slot.candidates.is_empty() && !std::mem::replace(&mut slot.widened, true) {
                slot.candidates = WordSet::whole(lexicon).filter_ids(fits);
            }
            slot
        };
        self.slots = self.slots.iter().map(narrowed).collect();
    }

    /// Why `text` is neither the secret nor a word of it, if it cannot be.
    pub fn objection(&self, text: &str) -> Option<String> {
        let word = self.language().letters(text);
        let whole = Slot {
            places: 0..self.mask.0.len(),
            ..self.slots[0].clone()
        };
        let is_whole = text.contains(' ') || self.slots.len() == 1;
        let slots = if is_whole {
            std::slice::from_ref(&whole)
        } else {
            &self.slots[..]
        };
        let objections = slots
            .iter()
            .filter(|slot| slot.places.len() == word.len())
            .map(|slot| {
                let Some(place) = self.misfit(slot, &word) else {
                    return match self
                        .wrong_answers
                        .iter()
                        .any(|answer| self.essence(answer) == self.essence(text))
                    {
                        true => Some("it has been guessed".to_owned()),
                        false => (!text.contains(' ') && !slot.candidates.contains(text))
                            .then(|| "it fits the mask, but is not an expected answer".to_owned()),
                    };
                };
                let (letter, number) = (capital(self.language(), word[place]), place + 1);
                Some(match &self.mask.0[slot.places.start + place] {
                    Some(glyph) => format!(
                        "position {number} is {}",
                        self.language().uppercase(&glyph.text)
                    ),
                    None if self.wrong_letters().any(|wrong| wrong == word[place]) => {
                        format!("{letter} was a miss")
                    }
                    None => format!("{letter} would be showing in position {number}"),
                })
            });
        objections.collect::<Option<Vec<_>>>().map(|objections| {
            let no_place = || format!("the mask has no place for {}", count(word.len(), "letter"));
            objections.into_iter().next().unwrap_or_else(no_place)
        })
    }
}
