//! A game of Hangman as its player knows it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use super::LONGEST_WORD;
use super::mask::{Mask, Style, glyphs};
use crate::engine::{
    Analysis, Board, BoardState, Checked, Facts, Feedback, Moves, Position, Scene, Score, Status,
    Turn, View, fields_of,
};
use crate::error::{Result, fail};
use crate::games::alphabet::alphabet;
use crate::games::cornering::Cornering;
use crate::words::{Entry, Language, Letter, Lexicon, Standing, WordList, WordSet};

/// How a miss is recorded. It is not `no`, which a mask can spell.
const MISS: &str = "-";

/// What stays the same through a game.
pub struct Rules {
    /// The dictionary that hints reason from; never the phrase list.
    pub words: Arc<WordList>,
    pub language: Language,
    pub limit: u32,
    pub style: Style,
    pub phrases: bool,
    pub adversary: bool,
}

/// One word of the secret, and the listed words that fit it.
#[derive(Clone)]
pub struct Slot {
    pub places: Range<usize>,
    pub candidates: WordSet,
    /// Whether the expected answers ran out, so that the candidates come from all allowed words.
    pub widened: bool,
}

impl Slot {
    /// A word at these `places`, before the mask has narrowed it.
    pub fn new(places: Range<usize>, rules: &Rules) -> Self {
        let least = match (rules.adversary, rules.phrases) {
            (true, _) => Standing::Secret,
            (false, true) => Standing::Allowed,
            (false, false) => Standing::Answer,
        };
        let length = if places.len() <= LONGEST_WORD {
            places.len()
        } else {
            0
        };
        let lexicon = rules.words.lexicon_with_punctuation(length);
        Self {
            places,
            candidates: WordSet::new(&lexicon, lexicon.ids_from(least)),
            widened: false,
        }
    }
}

/// The mask, and the letters and answers that have been tried.
#[derive(Clone)]
pub struct HangmanPosition {
    pub rules: Arc<Rules>,
    pub mask: Mask,
    /// In the order that they were chosen.
    pub guessed: Vec<Letter>,
    /// Whole answers that were wrong.
    pub wrong_answers: Vec<String>,
    pub slots: Vec<Slot>,
    /// The alphabet of the dictionary, each letter as a word.
    pub alphabet: Arc<Lexicon>,
}

impl HangmanPosition {
    /// The position at `mask`, whose letters count as already guessed.
    pub fn opening(rules: Rules, mask: Mask) -> Self {
        let slot = |places| Slot::new(places, &rules);
        let slots: Vec<_> = mask.words().into_iter().map(slot).collect();
        let letters = slots
            .iter()
            .flat_map(|slot| alphabet(slot.candidates.lexicon()));
        let letters: Vec<_> = letters.map(|letter| letter.to_string()).collect();
        let alphabet = Lexicon::new(
            rules.language.clone(),
            letters.iter().map(|letter| Entry::plain(letter)),
        );
        let mut position = Self {
            guessed: mask
                .letters()
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect(),
            rules: Arc::new(rules),
            mask,
            wrong_answers: Vec::new(),
            slots,
            alphabet: Arc::new(alphabet),
        };
        position.narrow();
        position
    }

    pub fn language(&self) -> &Language {
        &self.rules.language
    }

    /// The guessed letters that the secret lacks.
    pub fn wrong_letters(&self) -> impl Iterator<Item = Letter> {
        self.guessed
            .iter()
            .copied()
            .filter(|&letter| self.mask.letters().all(|shown| shown != letter))
    }

    pub fn misses_made(&self) -> u32 {
        (self.wrong_letters().count() + self.wrong_answers.len()) as u32
    }

    pub fn misses_left(&self) -> u32 {
        self.rules.limit.saturating_sub(self.misses_made())
    }

    pub fn is_solved(&self, slot: &Slot) -> bool {
        self.mask.0[slot.places.clone()].iter().all(Option::is_some)
    }

    /// The feedback for a miss.
    pub fn miss() -> Feedback {
        Feedback::new(MISS)
    }

    /// The letter that `text` is, if it is a single one.
    pub fn single_letter(&self, text: &str) -> Option<Letter> {
        match self.language().letters(text)[..] {
            [letter] if letter.is_alphabetic() => Some(letter),
            _ => None,
        }
    }

    /// What decides whether two whole answers are the same: their letters, without marks.
    pub fn essence(&self, text: &str) -> Vec<Letter> {
        self.language()
            .letters(text)
            .into_iter()
            .filter(|letter| letter.is_alphabetic())
            .collect()
    }

    /// The mask that `text` gives as the feedback for `guess`.
    fn mask_after(&self, guess: &str, text: &str) -> Result<Mask> {
        let mask = self.mask.rewritten(text, self.language())?;
        let letter = self.single_letter(guess);
        let new = self
            .mask
            .0
            .iter()
            .zip(&mask.0)
            .filter_map(|(old, new)| new.as_ref().filter(|_| old.is_none()));
        for glyph in new {
            if letter.map_or(self.guessed.contains(&glyph.letter), |letter| {
                letter != glyph.letter
            }) {
                fail!(
                    "Guessing `{guess}` cannot uncover `{}`. Type the mask again, or `undo`.",
                    glyph.text
                );
            }
        }
        if letter.is_none() && mask != self.mask && !mask.letters().eq(self.essence(guess)) {
            fail!("A whole answer is right or wrong. Type `yes` or `no`.");
        }
        Ok(mask)
    }

    fn feedback_for(&self, mask: &Mask) -> Feedback {
        Feedback::new(if *mask == self.mask {
            MISS.to_owned()
        } else {
            mask.as_feedback()
        })
    }
}

impl Position for HangmanPosition {
    fn status(&self) -> Status {
        match self.misses_left() {
            _ if self.mask.is_complete() => Status::Won,
            0 => Status::Lost,
            _ => Status::Playing,
        }
    }

    fn candidates(&self) -> WordSet {
        self.slots
            .iter()
            .find(|slot| !self.is_solved(slot))
            .unwrap_or(&self.slots[0])
            .candidates
            .clone()
    }

    fn allowed(&self) -> WordSet {
        WordSet::whole(&self.alphabet)
            .filter_ids(|id| !self.guessed.contains(&self.alphabet.letters(id)[0]))
    }

    fn judge(&self, guess: &str, secrets: &[String]) -> Result<Feedback> {
        let Some(secret) = secrets.first().cloned().or_else(|| self.dodge(guess)) else {
            fail!("No word of the list fits this game. Start another.");
        };
        let glyphs = glyphs(&secret, self.language());
        if glyphs.len() != self.mask.0.len() {
            fail!(
                "`{secret}` does not have the mask's length. Give one of {}.",
                self.mask.0.len()
            );
        }
        Ok(self.feedback_for(&match self.single_letter(guess) {
            Some(guessed) => self.mask.revealing(glyphs, |letter| letter == guessed),
            None => {
                let is_right = self.essence(guess) == self.essence(&secret);
                self.mask.revealing(glyphs, |_| is_right)
            }
        }))
    }

    fn after(&self, guess: &str, feedback: &Feedback) -> Result<Arc<dyn Position>> {
        let mut next = self.clone();
        let text = feedback.to_string();
        if text != MISS {
            next.mask = self.mask_after(guess, &text)?;
        }
        match self.single_letter(guess) {
            Some(letter) => next.guessed.push(letter),
            None if text == MISS => next.wrong_answers.push(guess.to_owned()),
            None => {}
        }
        next.narrow();
        Ok(Arc::new(next))
    }

    fn check(&self, typed: &str) -> Result<Checked> {
        let spelling = self.language().lowercase(typed.trim());
        let essence = self.essence(&spelling);
        Ok(match self.single_letter(&spelling) {
            Some(letter) if self.guessed.contains(&letter) => {
                let plain = spelling.nfd().next().unwrap_or_default();
                let article = if "aefhilmnorsx".contains(plain) {
                    "an"
                } else {
                    "a"
                };
                Checked::Harmless(format!("You have already guessed {article} '{spelling}'."))
            }
            Some(_) => Checked::Move(spelling),
            None if essence.len() < 2 => Checked::Harmless(Moves::Letters.refusal(typed)),
            None if self
                .wrong_answers
                .iter()
                .any(|answer| self.essence(answer) == essence) =>
            {
                Checked::Harmless(format!("You have already guessed '{spelling}'."))
            }
            None => Checked::Move(spelling),
        })
    }

    fn read_feedback(&self, guess: &str, text: &str) -> Result<Feedback> {
        let mask = self
            .mask_after(guess, text)
            .or_else(|misfit| match &*text.to_lowercase() {
                "no" | "n" | "miss" | MISS => Ok(self.mask.clone()),
                "yes" | "y" if self.single_letter(guess).is_none() => self.mask_after(guess, guess),
                _ => Err(misfit),
            })?;
        Ok(self.feedback_for(&mask))
    }

    fn score(&self) -> Score {
        Score::Misses {
            made: self.misses_made(),
            limit: self.rules.limit,
        }
    }

    fn facts(&self) -> Facts {
        let board = |(slot, number): (&Slot, usize)| Board {
            label: format!(
                "Word {number}, {}",
                Mask(self.mask.0[slot.places.clone()].to_vec()).as_feedback()
            ),
            candidates: slot.candidates.clone(),
            state: if self.is_solved(slot) {
                BoardState::Solved
            } else {
                BoardState::Open
            },
        };
        let caveat = match &self.slots[..] {
            [slot] if slot.widened && self.status() == Status::Playing => {
                Some(match slot.candidates.is_empty() {
                    true => "No listed word fits. If a mask is mistyped, `undo` takes it back.",
                    false => {
                        "No expected answer fits, so the candidates are widened to all allowed words."
                    }
                })
            }
            _ => None,
        };
        let solution = match self.mask.is_complete() {
            true => vec![self.mask.as_feedback()],
            false => (self.candidates().iter().take(self.rules.adversary.into()))
                .map(str::to_owned)
                .collect(),
        };
        let fields = json!({
            "mask": self.mask.drawn(self.rules.style),
            "misses_left": self.misses_left(),
            "guessed": Vec::from_iter(self.guessed.iter().map(Letter::to_string)),
        });
        Facts {
            boards: self.slots.iter().zip(1..).map(board).collect(),
            caveat: caveat.map(str::to_owned),
            solution,
            fields: fields_of(&fields),
            ..Facts::default()
        }
    }

    fn view(&self, scene: &Scene<'_>) -> View {
        self.drawn(scene)
    }

    fn objection_to(&self, text: &str, _: &[Turn]) -> Result<Option<String>> {
        Ok(self.objection(text))
    }

    fn analysis(&self) -> Option<Box<dyn Analysis + '_>> {
        let plain = Box::new(self.clone());
        let allowance = Some(self.misses_left().saturating_sub(1));
        Some(match self.rules.adversary {
            true => Box::new(Cornering {
                position: self,
                plain,
                adversary: &*self.rules,
                allowance,
            }),
            false => plain,
        })
    }
}
