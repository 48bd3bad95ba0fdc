//! Evil Hangman's side of the game: it has no word, and keeps as many as it can.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::position::HangmanPosition;
use super::{LONGEST_WORD, playable};
use crate::engine::{Random, Setup};
use crate::error::{Result, fail};

/// The adversary does without lengths that have fewer words than this, if it can.
const ROOM_TO_DODGE: usize = 50;

/// The length of its word.
pub fn length(setup: &Setup, random: &mut Random) -> Result<usize> {
    let mut sizes = BTreeMap::<usize, usize>::new();
    for entry in playable(setup)? {
        let letters = setup.words.language().letters(entry.text);
        if letters.len() <= LONGEST_WORD && letters.iter().all(|letter| letter.is_alphabetic()) {
            *sizes.entry(letters.len()).or_default() += 1;
        }
    }
    let enough = sizes
        .values()
        .copied()
        .max()
        .unwrap_or(0)
        .min(ROOM_TO_DODGE);
    let lengths = sizes
        .into_iter()
        .filter(|&(_, size)| size >= enough)
        .map(|(length, _)| length);
    match random.sample(lengths.collect(), 1)[..] {
        [length] => Ok(length),
        _ => fail!(
            "{} needs words of letters only. Load another list.",
            setup.game
        ),
    }
}

impl HangmanPosition {
    /// A word of the largest family; ties reveal fewer letters, then take the smaller mask.
    pub fn dodge(&self, guess: &str) -> Option<String> {
        let candidates = &self.slots.first()?.candidates;
        let Some(letter) = self.single_letter(guess) else {
            let other = candidates
                .iter()
                .find(|word| self.essence(word) != self.essence(guess));
            return other.or(candidates.iter().next()).map(str::to_owned);
        };
        let mut families = BTreeMap::<Vec<bool>, (usize, _)>::new();
        for &id in candidates.ids() {
            let places = candidates
                .lexicon()
                .letters(id)
                .iter()
                .map(|&other| other == letter);
            families.entry(places.collect()).or_insert((0, id)).0 += 1;
        }
        let revealed = |places: &[bool]| places.iter().filter(|&&shown| shown).count();
        let kept = families
            .iter()
            .min_by_key(|(places, (size, _))| (Reverse(*size), revealed(places)))?;
        Some(candidates.lexicon().spelling(kept.1.1).to_owned())
    }
}
