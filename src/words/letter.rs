//! A letter: what a reader sees as one, however it is encoded.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{LazyLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;
use unicode_normalization::char::decompose_canonical;
use unicode_segmentation::UnicodeSegmentation;

/// Codes from here on stand for clusters of several characters.
const FIRST_CLUSTER: u32 = char::MAX as u32 + 1;

/// The most bytes in one letter. The longest real ones, in Indic scripts and emoji, have about 35.
pub(super) const LONGEST_CLUSTER: usize = 64;

/// Clusters are interned, so that a letter is a plain number that means the same in every list.
static CLUSTERS: LazyLock<RwLock<Clusters>> = LazyLock::new(RwLock::default);

#[derive(Default)]
struct Clusters {
    texts: Vec<Box<str>>,
    codes: FxHashMap<Box<str>, u32>,
}

/// Whether `c` is in the blocks of Latin, Greek, Cyrillic or Hebrew and never joins a neighbour.
///
/// Most lists have nothing else, and can do without Unicode's slower rules.
fn stands_alone(c: char) -> bool {
    matches!(c, ' '..='\u{2ff}' | 'Ά' | 'Έ'..='\u{482}' | '\u{48a}'..='\u{52f}' | 'א'..='ת')
}

/// Whether `c` is a letter that neither lower-casing nor normalising can change.
pub(super) fn is_plain_small_letter(c: char) -> bool {
    c.is_ascii_lowercase()
        || matches!(c, 'а'..='я' | 'א'..='ת')
        || (stands_alone(c) && c.is_lowercase())
}

/// The grapheme clusters of `text`.
pub(super) fn clusters(text: &str) -> impl Iterator<Item = &str> {
    let (simple, complex) = match text.chars().all(stands_alone) {
        true => (text, ""),
        false => ("", text),
    };
    simple
        .split_inclusive(|_| true)
        .chain(complex.graphemes(true))
}

/// One grapheme cluster of a word. Digits and punctuation are letters too, though not alphabetic.
///
/// Letters order as a dictionary has them: `ñ` follows `n`, not `z`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Letter(u32);

impl Letter {
    /// The letter for one normalised grapheme cluster.
    pub(super) fn from_cluster(cluster: &str) -> Self {
        let mut chars = cluster.chars();
        if let (Some(only), None) = (chars.next(), chars.next()) {
            return only.into();
        }
        // Interned text is never freed, so marks piled on without end are cut off.
        let cluster = &cluster[..cluster.floor_char_boundary(LONGEST_CLUSTER)];
        let mut clusters = CLUSTERS.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(&code) = clusters.codes.get(cluster) {
            return Self(code);
        }
        let code = FIRST_CLUSTER + clusters.texts.len() as u32;
        clusters.texts.push(cluster.into());
        clusters.codes.insert(cluster.into(), code);
        Self(code)
    }

    /// Each of `letters` once, in alphabetical order.
    pub(super) fn distinct(letters: &[Self]) -> Vec<Self> {
        let mut seen = Vec::new();
        for letter in letters {
            let code = letter.0 as usize;
            if code >= seen.len() {
                seen.resize(code + 1, false);
            }
            seen[code] = true;
        }
        let codes = (0..).zip(seen).filter(|&(_, seen)| seen);
        let mut distinct = Vec::from_iter(codes.map(|(code, _)| Self(code)));
        distinct.sort_unstable();
        distinct
    }

    /// Whether this is a letter of some alphabet, rather than a digit, space or mark.
    pub fn is_alphabetic(self) -> bool {
        self.first_char().is_alphabetic()
    }

    pub(super) fn is_ascii(self) -> bool {
        self.0 < 0x80
    }

    fn first_char(self) -> char {
        char::from_u32(self.0).unwrap_or_else(|| {
            let clusters = CLUSTERS.read().unwrap_or_else(PoisonError::into_inner);
            let text = &clusters.texts[(self.0 - FIRST_CLUSTER) as usize];
            text.chars().next().unwrap_or_default()
        })
    }

    /// Apart from `cmp`, so that the usual case is small enough to inline.
    #[inline(never)]
    fn cmp_accented(self, other: Self) -> Ordering {
        let by_text = || match self.0.max(other.0) < FIRST_CLUSTER {
            true => self.0.cmp(&other.0),
            // A cluster's code depends on when it was first met.
            false => self.to_string().cmp(&other.to_string()),
        };
        self.base().cmp(&other.base()).then_with(by_text)
    }

    /// The letter without its accents.
    fn base(self) -> char {
        let mut base = None;
        decompose_canonical(self.first_char(), |part| _ = base.get_or_insert(part));
        match base.unwrap_or_default() {
            'ß' => 's',
            // Turkish has it between h and i.
            'ı' => 'h',
            other => other,
        }
    }
}

/// Which letters a word has. A to Z have a bit each, and all others share the rest.
#[derive(Clone, Copy)]
pub(super) struct LetterSet(pub u64);

impl LetterSet {
    /// The same as [`Self::of`] in one pass over the bytes, if they are all from `a` to `z`.
    pub fn of_small_ascii(text: &str) -> Option<Self> {
        let bit = |byte: u8| 1u64 << byte.wrapping_sub(b'a').min(26);
        let set = text.bytes().fold(0, |set, byte| set | bit(byte));
        (set < 1 << 26).then_some(Self(set))
    }

    pub fn of(letters: &[Letter]) -> Self {
        let bit = |letter: &Letter| match letter.0.wrapping_sub('a'.into()) {
            place @ 0..26 => 1u64 << place,
            other => 1 << (26 + other % 38),
        };
        Self(letters.iter().map(bit).fold(0, |set, bit| set | bit))
    }
}

impl From<char> for Letter {
    fn from(character: char) -> Self {
        Self(character.into())
    }
}

impl Ord for Letter {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match self == other || (self.0 | other.0) < 0x80 {
            true => self.0.cmp(&other.0),
            false => self.cmp_accented(*other),
        }
    }
}

impl PartialOrd for Letter {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(character) = char::from_u32(self.0) {
            return character.fmt(f);
        }
        let clusters = CLUSTERS.read().unwrap_or_else(PoisonError::into_inner);
        clusters.texts[(self.0 - FIRST_CLUSTER) as usize].fmt(f)
    }
}

impl fmt::Debug for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{self}'")
    }
}

#[cfg(test)]
mod tests {
    use unicode_normalization::is_nfc;

    use super::*;

    #[test]
    fn the_shortcuts_agree_with_unicode() {
        for c in ('\0'..='\u{700}').filter(|&c| stands_alone(c)) {
            let text = format!("a{c}{c}a");
            assert!(clusters(&text).eq(text.graphemes(true)), "{c:?}");
            if is_plain_small_letter(c) {
                assert!(
                    c.is_alphabetic() && is_nfc(&text) && text.to_lowercase() == text,
                    "{c:?}"
                );
            }
        }
    }

    #[test]
    fn letters_order_as_in_a_dictionary() {
        let mut letters = ['z', 'ñ', 'o', 'i', 'ß', 'ı', 'n', 't', 'h', 'ä'].map(Letter::from);
        letters.sort();
        assert_eq!(
            letters,
            ['ä', 'h', 'ı', 'i', 'n', 'ñ', 'o', 'ß', 't', 'z'].map(Letter::from)
        );
    }
}
