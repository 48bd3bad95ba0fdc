//! A language's rules for letter case and for letters that count as the same.

use std::borrow::Cow;
use std::ops::RangeInclusive;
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
    /// Small letters that are played as two: `('œ', ['o', 'e'])`.
    pub split: Vec<(char, [char; 2])>,
    /// Pairs of small letters that are played as one: `['i', 'j']`.
    pub joined: Vec<[char; 2]>,
    /// The rows of its keyboard, from the top.
    pub keyboard: Vec<String>,
}

/// Turns text into letters. The default ignores case and keeps accented letters distinct.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Language(Arc<Tables>);

#[derive(Debug, Default, PartialEq, Eq)]
struct Tables {
    code: Option<String>,
    alphabet: String,
    same: FxHashMap<Letter, Letter>,
    ignored_marks: Vec<char>,
    case: Vec<(char, char)>,
    split: Vec<(char, [char; 2])>,
    /// Each pair, with the letter that it makes.
    joined: Vec<([Letter; 2], Letter)>,
    keyboard: Vec<String>,
    /// Whether one of the ASCII letters counts as another letter, or as two.
    merges_ascii: bool,
}

/// A word as it is shown, with the letters that it is played as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// In lower case, with its accents.
    pub spelling: String,
    /// One for each of the spelling's [`Language::tiles`].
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
        let merges_ascii = same.iter().any(|(from, to)| from.is_ascii() && from != to)
            || rules.split.iter().any(|(whole, _)| whole.is_ascii());
        let tile = |pair: &[char; 2]| {
            (
                pair.map(Letter::from),
                Letter::from_cluster(&String::from_iter(pair)),
            )
        };
        Self(Arc::new(Tables {
            code: Some(code.to_owned()),
            alphabet: rules.alphabet.clone(),
            same,
            ignored_marks,
            case: rules.case.clone(),
            split: rules.split.clone(),
            joined: rules.joined.iter().map(tile).collect(),
            keyboard: rules.keyboard.clone(),
            merges_ascii,
        }))
    }

    /// The code that `--language` knows it by; none for the default.
    pub fn code(&self) -> Option<&str> {
        self.0.code.as_deref()
    }

    /// The letters of its table's alphabet; none if it gives none.
    pub fn alphabet(&self) -> Vec<Letter> {
        let mut letters = self.apart(&self.0.alphabet);
        letters.extend(self.0.joined.iter().map(|&(_, tile)| tile));
        letters
    }

    /// The rows of its keyboard; none if its table gives none. A pair that is one tile ends the last.
    pub fn keyboard(&self) -> Vec<Vec<Letter>> {
        let mut rows = Vec::from_iter(self.0.keyboard.iter().map(|row| self.apart(row)));
        if let Some(last) = rows.last_mut() {
            last.extend(self.0.joined.iter().map(|&(_, tile)| tile));
        }
        rows
    }

    /// The letters of `text`, none of which joins its neighbour.
    fn apart(&self, text: &str) -> Vec<Letter> {
        clusters(text)
            .flat_map(|cluster| self.letters(cluster))
            .collect()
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

    /// `text` in capitals, tile for tile: `ß` becomes `SS` only where it is played as two letters.
    pub fn uppercase(&self, text: &str) -> String {
        let mut capitals = String::with_capacity(text.len());
        let parts = |small: char| match self.parts(small.into()) {
            Some([first, second]) => [Some(first), Some(second)],
            None => [Some(small), None],
        };
        for small in text.chars().flat_map(parts).flatten() {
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

    /// The letters that `text` is played as.
    pub fn letters(&self, text: &str) -> Vec<Letter> {
        let mut letters = Vec::with_capacity(text.len());
        self.spell(text, &mut letters);
        letters
    }

    /// `text` cut into a piece for each of its letters, with their case and accents: what the tiles
    /// show. These are its grapheme clusters, unless the language joins or splits some.
    pub fn tiles(&self, text: &str) -> Vec<String> {
        if !self.resizes() {
            return clusters(text).map(str::to_owned).collect();
        }
        let (mut tiles, mut letters) = (Vec::<String>::new(), Vec::new());
        for cluster in clusters(text) {
            let small = self.lowercase(cluster);
            let letter = self.letter(&small);
            let pieces = match self.parts(letter) {
                Some(parts) if small == cluster => parts.map(String::from).to_vec(),
                Some(parts) => parts.map(|part| self.uppercase(&part.to_string())).to_vec(),
                None => vec![cluster.to_owned()],
            };
            for piece in pieces {
                self.push(self.letter(&self.lowercase(&piece)), &mut letters, 0);
                match tiles.len() == letters.len() {
                    true => tiles[letters.len() - 1] += &piece,
                    false => tiles.push(piece),
                }
            }
        }
        tiles
    }

    /// How many letters `text` is played as.
    pub fn length(&self, text: &str) -> usize {
        match (text.is_ascii(), &self.0.joined[..]) {
            (true, []) if !self.0.merges_ascii => text.len(),
            _ if self.may_resize(text) => self.letters(text).len(),
            (true, _) => text.len(),
            (false, _) => clusters(text).count(),
        }
    }

    /// Whether a word can have more or fewer letters than it is written with.
    pub fn resizes(&self) -> bool {
        !self.0.split.is_empty() || !self.0.joined.is_empty()
    }

    /// The same for `text`; it errs towards yes.
    fn may_resize(&self, text: &str) -> bool {
        let ends_pair = |c: char| self.0.joined.iter().any(|(pair, _)| pair[1] == c.into());
        self.resizes()
            && text
                .chars()
                .any(|c| !c.is_ascii_lowercase() || self.0.merges_ascii || ends_pair(c))
    }

    /// How many characters a word with one of these `lengths` can be written with.
    pub(super) fn characters(&self, lengths: &RangeInclusive<usize>) -> RangeInclusive<usize> {
        let times = |is_empty: bool| if is_empty { 1 } else { 2 };
        let least = lengths.start().div_ceil(times(self.0.split.is_empty()));
        least
            ..=lengths
                .end()
                .saturating_mul(times(self.0.joined.is_empty()))
    }

    /// Whether one of the letters `a` to `z` counts as another.
    pub(super) fn merges_ascii(&self) -> bool {
        self.0.merges_ascii
    }

    /// Whether a word of the letters `a` to `z` is played as it is written.
    pub(super) fn keeps_ascii(&self) -> bool {
        !self.0.merges_ascii && self.0.joined.is_empty()
    }

    /// Adds the letters of `text` to `letters`; for searches, which cannot afford to allocate.
    pub(super) fn spell(&self, text: &str, letters: &mut Vec<Letter>) {
        let start = letters.len();
        let is_plain = |c| is_plain_small_letter(c) && c != 'ς';
        let is_small_ascii = |byte| matches!(byte, b'!'..=b'@' | b'a'..=b'z');
        if self.keeps_ascii() && text.bytes().all(is_small_ascii) {
            letters.extend(text.bytes().map(|byte| Letter::from(char::from(byte))));
        } else if self.0.ignored_marks.is_empty() && text.chars().all(is_plain) {
            text.chars()
                .for_each(|c| self.push(c.into(), letters, start));
        } else {
            for cluster in clusters(&self.lowercase(text)) {
                self.push(self.letter(cluster), letters, start);
            }
        }
    }

    /// Adds what `letter` counts as to the word that begins at `start` in `letters`.
    fn push(&self, letter: Letter, letters: &mut Vec<Letter>, start: usize) {
        let mut add = |letter| {
            let letter = *self.0.same.get(&letter).unwrap_or(&letter);
            let last = letters[start..].last().copied();
            let mut joined = self.0.joined.iter();
            match joined.find(|&&([first, second], _)| second == letter && Some(first) == last) {
                Some(&(_, tile)) => _ = letters.splice(letters.len() - 1.., [tile]),
                None => letters.push(letter),
            }
        };
        match self.parts(letter) {
            Some(parts) => parts.map(Letter::from).into_iter().for_each(add),
            None => add(letter),
        }
    }

    /// The two letters that `letter` is played as, if it is.
    fn parts(&self, letter: Letter) -> Option<[char; 2]> {
        let found = self
            .0
            .split
            .iter()
            .find(|&&(whole, _)| letter == whole.into());
        found.map(|&(_, parts)| parts)
    }

    /// `text` as a word of this language.
    pub fn word(&self, text: &str) -> Word {
        let spelling = self.lowercase(text);
        let letters = self.letters(&spelling);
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
    fn a_letter_can_be_two_tiles_and_two_letters_one() {
        let rules = LanguageRules {
            same: vec!["eé".to_owned()],
            split: vec![('ß', ['s', 's']), ('œ', ['o', 'e']), ('ĳ', ['i', 'j'])],
            joined: vec![['i', 'j']],
            ..LanguageRules::default()
        };
        let language = Language::new("xx", &rules);
        for (text, plain, tiles) in [
            ("Straße", "strasse", "S t r a s s e"),
            ("ŒUVRÉ", "oeuvre", "O E U V R É"),
            ("IJsvrĳ", "ijsvrij", "IJ s v r ij"),
            ("jiij", "jiij", "j i ij"),
        ] {
            assert_eq!(language.letters(text), language.letters(plain));
            assert_eq!(language.tiles(text).join(" "), tiles);
            assert_eq!(language.length(text), tiles.split(' ').count());
            assert_eq!(language.length(plain), language.letters(text).len());
        }
        assert_eq!(language.uppercase("größe"), "GRÖSSE");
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
