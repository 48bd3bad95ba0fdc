//! The mask: what is showing of the secret.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::error::{Result, fail};
use crate::prose::count;
use crate::words::{Language, Letter};

/// The most letters, spaces and marks that a secret may have.
pub const LONGEST: usize = 1000;

/// How hidden letters look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `E***E`
    Stars,
    /// `E _ _ _ E`
    Blanks,
}

/// One letter, space or mark, as written and as played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub text: String,
    pub letter: Letter,
}

/// A glyph for each place of the secret, or none where a letter is hidden.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask(pub Vec<Option<Glyph>>);

/// The letters, spaces and marks of `text`.
pub fn glyphs(text: &str, language: &Language) -> Vec<Glyph> {
    let text: String = text.nfc().collect();
    let tiles = language.tiles(&text).into_iter();
    (tiles.zip(language.letters(&text)))
        .map(|(text, letter)| Glyph { text, letter })
        .collect()
}

fn is_blank(glyph: &Glyph) -> bool {
    matches!(&*glyph.text, "_" | "*")
}

fn is_letter_place(cell: &Option<Glyph>) -> bool {
    cell.as_ref()
        .is_none_or(|glyph| glyph.letter.is_alphabetic())
}

impl Mask {
    /// A word of `length` hidden letters.
    pub fn blank(length: usize) -> Self {
        Self(vec![None; length])
    }

    /// `secret` with all its letters hidden.
    pub fn of_secret(secret: &str, language: &Language) -> Result<Self> {
        let show = |glyph: Glyph| (!glyph.letter.is_alphabetic()).then_some(glyph);
        Self(glyphs(secret, language).into_iter().map(show).collect())
            .checked("A secret needs at least one letter. Type a word or a phrase.")
    }

    /// A mask as a player copies it from paper: `_a__e`, `*a**e` or `_ a _ _ e`.
    pub fn typed(text: &str, language: &Language) -> Result<Self> {
        let text = text.trim();
        let is_spaced = text
            .split_whitespace()
            .all(|part| language.length(part) == 1);
        let words: Vec<String> = match is_spaced {
            true => text
                .split("  ")
                .map(|word| word.replace(' ', ""))
                .filter(|word| !word.is_empty())
                .collect(),
            false => text.split_whitespace().map(str::to_owned).collect(),
        };
        let glyphs = glyphs(&words.join(" "), language).into_iter();
        Self(
            glyphs
                .map(|glyph| (!is_blank(&glyph)).then_some(glyph))
                .collect(),
        )
        .checked("A mask needs a `_` or `*` for each hidden letter, as in `_a__e`.")
    }

    fn checked(self, if_nothing_is_hidden: &str) -> Result<Self> {
        if self.0.len() > LONGEST {
            fail!("A secret has at most {LONGEST} characters. Choose a shorter one.");
        }
        if self.is_complete() {
            fail!("{if_nothing_is_hidden}");
        }
        Ok(self)
    }

    /// Whether nothing is hidden.
    pub fn is_complete(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    /// The mask with a letter for each hidden place, so that no mark of the secret is mistaken
    /// for one. [`Mask::of_secret`] reads it back.
    pub fn outline(&self) -> String {
        self.cells("a").collect()
    }

    /// The mask as feedback.
    pub fn as_feedback(&self) -> String {
        self.cells("_").collect()
    }

    /// The mask as the player sees it.
    pub fn drawn(&self, style: Style) -> String {
        match style {
            Style::Stars => self.cells("*").collect(),
            Style::Blanks => self.cells("_").collect::<Vec<_>>().join(" "),
        }
    }

    fn cells<'a>(&'a self, hidden: &'a str) -> impl Iterator<Item = &'a str> {
        self.0
            .iter()
            .map(move |cell| cell.as_ref().map_or(hidden, |glyph| &glyph.text))
    }

    /// The alphabetic letters that are showing.
    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        self.0
            .iter()
            .flatten()
            .map(|glyph| glyph.letter)
            .filter(|letter| letter.is_alphabetic())
    }

    /// The mask once the letters of `secret` that `reveal` accepts are showing too.
    pub fn revealing(&self, secret: Vec<Glyph>, reveal: impl Fn(Letter) -> bool) -> Self {
        let cell = |(cell, glyph): (&Option<Glyph>, Glyph)| {
            cell.clone().or(reveal(glyph.letter).then_some(glyph))
        };
        Self(self.0.iter().zip(secret).map(cell).collect())
    }

    /// This mask as it is written anew in `text`. Spaces and marks may be left out.
    pub fn rewritten(&self, text: &str, language: &Language) -> Result<Self> {
        let mut typed = glyphs(text, language);
        // Written out in full, the secret's own `_` and `*` can be told from blanks by their places.
        let keeps_marks =
            self.0
                .iter()
                .zip(&typed)
                .all(|(cell, glyph)| match is_letter_place(cell) {
                    true => glyph.letter.is_alphabetic() || is_blank(glyph),
                    false => cell.as_ref() == Some(glyph),
                });
        if typed.len() == self.0.len() && keeps_marks {
            let mut cells = self.0.iter();
            typed.retain(|_| cells.next().is_some_and(is_letter_place));
        }
        typed.retain(|glyph| glyph.letter.is_alphabetic() || is_blank(glyph));
        let places = self.0.iter().filter(|cell| is_letter_place(cell)).count();
        if typed.len() != places {
            fail!(
                "The mask has {}, and `{text}` has {}. Type the new mask, or `no` for a miss.",
                count(places, "letter"),
                typed.len()
            );
        }
        let mut rewritten = self.clone();
        let cells = rewritten.0.iter_mut().filter(|cell| is_letter_place(cell));
        for ((cell, glyph), place) in cells.zip(typed).zip(1..) {
            match cell {
                Some(known) if known.letter != glyph.letter => {
                    fail!(
                        "Letter {place} is already known to be `{}`. Keep it in the mask, or `undo`.",
                        known.text
                    )
                }
                None if !is_blank(&glyph) => *cell = Some(glyph),
                _ => {}
            }
        }
        Ok(rewritten)
    }

    /// The places of each word: letters, with any apostrophes and hyphens inside them.
    pub fn words(&self) -> Vec<Range<usize>> {
        let is_letter = |place: usize| self.0.get(place).is_some_and(is_letter_place);
        let is_joint = |place: usize| {
            let is_mark = self.0[place]
                .as_ref()
                .is_some_and(|glyph| matches!(&*glyph.text, "'" | "’" | "-"));
            is_mark && is_letter(place + 1)
        };
        let mut words: Vec<Range<usize>> = Vec::new();
        for place in 0..self.0.len() {
            match words.last_mut() {
                Some(word) if word.end == place && (is_letter(place) || is_joint(place)) => {
                    word.end += 1
                }
                _ if is_letter(place) => words.push(place..place + 1),
                _ => {}
            }
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_mask_is_read_in_either_style() {
        let language = Language::default();
        for typed in ["I_'_ _i__", "I*'* *i**", "I _ ' _   _ i _ _"] {
            assert_eq!(
                Mask::typed(typed, &language).unwrap().drawn(Style::Blanks),
                "I _ ' _   _ i _ _"
            );
            let hidden = Mask::of_secret("It's time", &language).unwrap();
            assert_eq!(
                hidden
                    .rewritten(typed, &language)
                    .unwrap()
                    .drawn(Style::Stars),
                "I*'* *i**"
            );
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(512))]

        #[test]
        fn feedback_is_read_back_whatever_marks_the_secret_has(secret in "[abñ_* '!1-]{0,8}a[abñ_* '!1-]{0,8}") {
            let language = Language::default();
            let hidden = Mask::of_secret(&secret, &language).unwrap();
            prop_assert_eq!(&Mask::of_secret(&hidden.outline(), &language).unwrap(), &hidden);
            let shown = hidden.revealing(glyphs(&secret, &language), |letter| letter == 'a'.into());
            prop_assert_eq!(hidden.rewritten(&shown.as_feedback(), &language), Ok(shown));
        }
    }
}
