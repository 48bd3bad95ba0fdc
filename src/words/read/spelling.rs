//! Decides whether an entry can be played, and tidies its spelling.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::words::Language;
use crate::words::letter::{LONGEST_CLUSTER, clusters, is_plain_small_letter};

/// The most letters in a word.
const LONGEST_WORD: usize = 100;
/// The most letters, spaces and marks in a phrase.
const LONGEST_PHRASE: usize = 500;

/// Words whose `'s` is a contraction, not a possessive.
const CONTRACTED: [&str; 12] = [
    "he", "here", "how", "it", "let", "she", "that", "there", "what", "when", "where", "who",
];

/// Why an entry is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flaw {
    Possessive,
    Digits,
    Spaces,
    Symbols,
    Unprintable,
    Undecodable,
    NoLetters,
    TooLong,
    Fragment,
    Blank,
    Overfull,
    Repeated,
}

impl Flaw {
    /// Reads well after a count.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Possessive => "possessive",
            Self::Digits => "with digits",
            Self::Spaces => "of several words, which --phrases keeps",
            Self::Symbols => "with symbols",
            Self::Unprintable => "with unprintable characters",
            Self::Undecodable => "with bytes that are not valid in the file's encoding",
            Self::NoLetters => "without letters",
            Self::TooLong => "too long",
            Self::Fragment => "marked as no word by itself",
            Self::Blank => "with nothing where the word should be",
            Self::Overfull => "with more cells than the other rows",
            Self::Repeated => "repeated",
        }
    }
}

/// `text` without what typesetting left in it: invisible marks, and ligatures such as `ﬁ`,
/// and other line breaks than `\n`.
pub(super) fn without_typesetting(mut text: String) -> String {
    let is_ligature = |c| matches!(c, 'ﬀ'..='ﬆ');
    let is_break = |c| matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}');
    if !text.is_ascii() && text.contains(|c| is_invisible(c) || is_ligature(c) || is_break(c)) {
        text = text.replace(is_invisible, "").replace(is_break, "\n");
        for ligature in 'ﬀ'..='ﬆ' {
            text = text.replace(ligature, &ligature.nfkc().collect::<String>());
        }
    }
    text
}

/// Marks that editors and web pages leave in text, and that a reader does not see.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}'
    ) || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether `c` is a letter or belongs to one. Persian and Indic words hold joiners.
fn is_of_letter(c: char) -> bool {
    c.is_alphabetic() || is_combining_mark(c) || matches!(c, '\u{200c}' | '\u{200d}')
}

/// `text` as a word in lower case: letters, with any apostrophes and hyphens.
pub(super) fn word<'a>(text: &'a str, language: &Language) -> Result<Cow<'a, str>, Flaw> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_lowercase());
    if text.len() <= LONGEST_WORD && (is_plain || text.chars().all(is_plain_small_letter)) {
        return Ok(text.into());
    }
    check_size(text, LONGEST_WORD)?;
    let mut word = language.lowercase(text);
    if !word.chars().all(char::is_alphabetic) {
        word = word.replace(['’', '‘', '´', '`', '׳'], "'");
        word = word.replace(['‐', '‑', '–', '־'], "-");
        check_marks(&word)?;
    }
    match word.starts_with(is_combining_mark) {
        true => Err(Flaw::Symbols),
        false => Ok(word.into()),
    }
}

fn check_marks(word: &str) -> Result<(), Flaw> {
    let is_stray = |c| !is_of_letter(c) && !matches!(c, '\'' | '-' | '·');
    let is_affix = word.starts_with('-') || word.ends_with('-') || word.contains("--");
    let owner = word.strip_suffix("'s");
    Err(if word.contains(char::is_whitespace) {
        Flaw::Spaces
    } else if word.contains(is_unprintable) {
        Flaw::Unprintable
    } else if word.contains(char::is_numeric) {
        Flaw::Digits
    } else if !has_letters(word) {
        Flaw::NoLetters
    } else if word.contains(is_stray) || is_affix {
        Flaw::Symbols
    } else if owner.is_some_and(|owner| !CONTRACTED.contains(&owner)) {
        Flaw::Possessive
    } else {
        return Ok(());
    })
}

/// `text` as a phrase in its own case, with single spaces.
pub(super) fn phrase(text: &str) -> Result<Cow<'_, str>, Flaw> {
    let phrase = text.split_whitespace().collect::<Vec<_>>().join(" ");
    check_size(&phrase, LONGEST_PHRASE)?;
    if phrase.contains(is_unprintable) {
        return Err(Flaw::Unprintable);
    }
    if !has_letters(&phrase) {
        return Err(Flaw::NoLetters);
    }
    Ok(phrase.nfc().collect())
}

fn has_letters(text: &str) -> bool {
    let is_base = |c: char| c.is_alphabetic() && !is_combining_mark(c);
    clusters(text).any(|letter| letter.starts_with(is_base))
}

fn is_unprintable(c: char) -> bool {
    c.is_control() || c == char::REPLACEMENT_CHARACTER
}

fn check_size(text: &str, most_letters: usize) -> Result<(), Flaw> {
    let is_past_limit =
        |(place, letter): (usize, &str)| place >= most_letters || letter.len() > LONGEST_CLUSTER;
    match text.len() > LONGEST_CLUSTER && clusters(text).enumerate().any(is_past_limit) {
        true => Err(Flaw::TooLong),
        false => Ok(()),
    }
}
