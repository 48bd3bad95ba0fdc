//! A language's rules for letter case and for letters that count as the same.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::Letter;
use super::letter::{clusters, is_plain_small_letter};

/// Carries a combining mark that is shown by itself.
const DOTTED_CIRCLE: char = '◌';

/// A language's table, as `games.toml` gives it.
#[derive(Clone, Debug, Default)]
pub struct LanguageRules {
    /// Its letters, which are shown whether or not a list uses them.
    pub alphabet: String,
    /// Groups of lower-case letters that count as the group's first, such as `aá`.
    /// Marks on a dotted circle (`◌́`) count for nothing, whichever letter they are on.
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
    alphabet: String,
    same: FxHashMap<Letter, Letter>,
    ignored_marks: Vec<char>,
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
        let mut ignored_marks = Vec::new();
        for group in &rules.same {
            if group.starts_with(DOTTED_CIRCLE) {
                ignored_marks.extend(group.chars().filter(|&c| is_combining_mark(c)));
                continue;
            }
            let letters = Self::default().letters(group);
            same.extend(letters.iter().map(|&letter| (letter, letters[0])));
        }
        Self(Arc::new(Tables {
            code: Some(code.to_owned()),
            alphabet: rules.alphabet.clone(),
            same,
            ignored_marks,
            case: rules.case.clone(),
        }))
    }

    /// The code that `--language` knows it by; none for the default.
    pub fn code(&self) -> Option<&str> {
        self.0.code.as_deref()
    }

    /// The letters of its table's alphabet; none if it gives none.
    pub fn alphabet(&self) -> Vec<Letter> {
        self.letters(&self.0.alphabet)
    }

    /// `text` in lower case and composed form.
    pub fn lowercase(&self, text: &str) -> String {
        if text.is_ascii() && self.0.case.is_empty() {
            return text.to_ascii_lowercase();
        }
        if text.chars().all(is_plain_small_letter) {
            return text.to_owned();
        }
        let mut plain = String::with_capacity(text.len());
        for character in composed(text.into()).chars() {
            match self.0.case.iter().find(|pair| pair.0 == character) {
                Some(&(_, small)) => plain.push(small),
                // Unicode's small İ keeps a second dot, which no keyboard types.
                None if character == 'İ' => plain.push('i'),
                // Asian keyboards type wide Latin letters.
                None if matches!(character, '！'..='～') => {
                    decompose_compatible(character, |part| plain.push(part));
                }
                None => plain.push(character),
            }
        }
        composed(plain.to_lowercase().into()).into_owned()
    }

    /// `text` in capitals, letter for letter: `ß` stays, since `SS` would be two tiles.
    pub fn uppercase(&self, text: &str) -> String {
        let mut capitals = String::with_capacity(text.len());
        for small in text.chars() {
            match self.0.case.iter().find(|pair| pair.1 == small) {
                Some(&(capital, _)) => capitals.push(capital),
                None if small.to_uppercase().skip(1).all(is_combining_mark) => {
                    capitals.extend(small.to_uppercase());
                }
                None => capitals.push(small),
            }
        }
        capitals
    }

    /// The letters that `text` is played as, one for each of its grapheme clusters.
    pub fn letters(&self, text: &str) -> Vec<Letter> {
        self.word(text).letters
    }

    /// Whether it counts some letters as others.
    pub(super) fn joins_letters(&self) -> bool {
        !self.0.same.is_empty()
    }

    /// Replaces `letters` by those of `text`; for searches, which cannot afford to allocate.
    pub(super) fn spell(&self, text: &str, letters: &mut Vec<Letter>) {
        letters.clear();
        if !self.joins_letters() && text.bytes().all(|byte| byte.is_ascii_lowercase()) {
            letters.extend(text.bytes().map(|byte| Letter::from(char::from(byte))));
        } else {
            *letters = self.letters(text);
        }
    }

    /// `text` as a word of this language.
    pub fn word(&self, text: &str) -> Word {
        let spelling = self.lowercase(text);
        let fold = |letter| *self.0.same.get(&letter).unwrap_or(&letter);
        let letters = if spelling.is_ascii() {
            spelling.chars().map(Letter::from).map(fold).collect()
        } else {
            let letters = clusters(&spelling).map(|cluster| self.letter(cluster));
            letters.map(fold).collect()
        };
        Word { spelling, letters }
    }

    fn letter(&self, cluster: &str) -> Letter {
        let is_ignored = |mark: &char| self.0.ignored_marks.contains(mark);
        match cluster {
            // Both sigmas have one capital, so they are one letter wherever case is ignored.
            "ς" => 'σ'.into(),
            "’" => '\''.into(),
            _ if !self.0.ignored_marks.is_empty()
                && cluster.nfd().skip(1).any(|c| is_ignored(&c)) =>
            {
                let unmarked: String = cluster.nfd().filter(|c| !is_ignored(c)).nfc().collect();
                Letter::from_cluster(if unmarked.is_empty() {
                    cluster
                } else {
                    &unmarked
                })
            }
            _ => Letter::from_cluster(cluster),
        }
    }
}

fn composed(text: Cow<'_, str>) -> Cow<'_, str> {
    match is_nfc_quick(text.chars()) {
        IsNormalized::Yes => text,
        _ => text.nfc().collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn language(same: &[&str], case: &[(char, char)]) -> Language {
        let same = same.iter().map(|&group| group.to_owned()).collect();
        Language::new(
            "xx",
            &LanguageRules {
                same,
                case: case.to_vec(),
                ..LanguageRules::default()
            },
        )
    }

    #[test]
    fn accents_are_distinct_unless_the_table_joins_them() {
        let (plain, spanish) = (Language::default(), language(&["aá"], &[]));
        assert_eq!(plain.word("A\u{301}RBOL"), plain.word("árbol"));
        assert_ne!(plain.letters("árbol"), plain.letters("arbol"));
        assert_eq!(spanish.letters("ÁRBOL"), spanish.letters("arbol"));
        assert_eq!(spanish.word("ÁRBOL").spelling, "árbol");
        assert_ne!(spanish.letters("año"), spanish.letters("ano"));
    }

    #[test]
    fn turkish_has_two_letters_i() {
        let turkish = language(&[], &[('I', 'ı'), ('İ', 'i')]);
        assert_eq!(turkish.lowercase("KILIÇ İKI\u{307}"), "kılıç iki");
        assert_eq!(turkish.uppercase("kılıç iki"), "KILIÇ İKİ");
        assert_eq!(Language::default().lowercase("İKİ"), "iki");
    }

    #[test]
    fn greek_is_played_in_capitals_without_accents() {
        let greek = language(&["οό", "ιίϊΐ", "σς"], &[]);
        assert_eq!(greek.letters("ΚΟΣΜΟΣ"), greek.letters("κόσμος"));
        assert_eq!(
            greek.letters(&greek.uppercase("ταΐζω")),
            greek.letters("ταιζω")
        );
        assert!(!greek.uppercase("ταΐζω").contains(char::is_lowercase));
        assert_eq!(
            Language::default().letters("ως")[1..],
            Language::default().letters("Σ")
        );
    }

    #[test]
    fn hebrew_has_final_forms_and_optional_points() {
        let hebrew = language(&["מם", "◌\u{5b8}\u{5b9}\u{5c1}"], &[]);
        assert_eq!(
            hebrew.letters("ש\u{5b8}\u{5c1}לו\u{5b9}ם"),
            hebrew.letters("שלומ")
        );
    }

    #[test]
    fn a_capital_is_one_tile() {
        assert_eq!(Language::default().uppercase("größe"), "GRÖßE");
        assert_eq!(Language::default().lowercase("GRÖẞE"), "größe");
    }

    #[test]
    fn a_letter_with_endless_marks_is_cut_short() {
        let letters = Language::default().letters(&format!("q{}", "\u{301}".repeat(10_000)));
        assert_eq!(letters[0].to_string().len(), 63);
    }
}
