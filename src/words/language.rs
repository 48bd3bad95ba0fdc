//! A language's rules for letter case and for letters that count as the same.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::Letter;

/// A language's table, as `games.toml` gives it.
#[derive(Clone, Debug, Default)]
pub struct LanguageRules {
    /// Groups of lower-case letters that count as the group's first, such as `aá`.
    pub same: Vec<String>,
    /// Capitals with their small letters, where Unicode's default is wrong: `('I', 'ı')`.
    pub case: Vec<(char, char)>,
}

/// Turns text into letters. The default ignores case and keeps accented letters distinct.
#[derive(Clone, Debug, Default)]
pub struct Language(Arc<Tables>);

#[derive(Debug, Default)]
struct Tables {
    code: Option<String>,
    same: FxHashMap<Letter, Letter>,
    case: Vec<(char, char)>,
}

/// A word as it is shown, with the letters that it is played as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// In lower case, with its accents.
    pub spelling: String,
    /// One for each grapheme cluster of the spelling, as the language counts it.
    pub letters: Vec<Letter>,
}

impl Language {
    /// The language called `code`.
    pub fn new(code: &str, rules: &LanguageRules) -> Self {
        let mut same = FxHashMap::default();
        for group in &rules.same {
            let letters = Self::default().letters(group);
            same.extend(letters.iter().map(|&letter| (letter, letters[0])));
        }
        Self(Arc::new(Tables {
            code: Some(code.to_owned()),
            same,
            case: rules.case.clone(),
        }))
    }

    /// The code that `--language` knows it by; none for the default.
    pub fn code(&self) -> Option<&str> {
        self.0.code.as_deref()
    }

    /// `text` in lower case and composed form.
    pub fn lowercase(&self, text: &str) -> String {
        if text.is_ascii() && self.0.case.is_empty() {
            return text.to_ascii_lowercase();
        }
        let small = |c| {
            self.0
                .case
                .iter()
                .find(|pair| pair.0 == c)
                .map_or(c, |pair| pair.1)
        };
        text.nfc()
            .map(small)
            .collect::<String>()
            .to_lowercase()
            .nfc()
            .collect()
    }

    /// `text` in capitals, letter for letter: `ß` stays, since `SS` would be two tiles.
    pub fn uppercase(&self, text: &str) -> String {
        let capital = |c: char| match self.0.case.iter().find(|pair| pair.1 == c) {
            Some(pair) => pair.0,
            None if c.to_uppercase().len() == 1 => c.to_uppercase().next().unwrap_or(c),
            None => c,
        };
        text.chars().map(capital).collect()
    }

    /// The letters that `text` is played as, one for each of its grapheme clusters.
    pub fn letters(&self, text: &str) -> Vec<Letter> {
        self.word(text).letters
    }

    /// `text` as a word of this language.
    pub fn word(&self, text: &str) -> Word {
        let spelling = self.lowercase(text);
        let fold = |letter| *self.0.same.get(&letter).unwrap_or(&letter);
        let letters = if spelling.is_ascii() {
            spelling.chars().map(Letter::from).map(fold).collect()
        } else {
            spelling
                .graphemes(true)
                .map(Letter::from_cluster)
                .map(fold)
                .collect()
        };
        Word { spelling, letters }
    }
}
