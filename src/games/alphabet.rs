//! The alphabet map, and the most common letter in each position.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthStr;

use crate::engine::{Block, Reply};
use crate::words::{Language, Letter, Lexicon, WordSet};

/// Beyond this, an alphabet is too large to draw, and only the letters played are shown.
const MOST_DRAWN: usize = 100;
/// With the labels, this fills 80 columns.
const MAP_WIDTH: usize = 68;

/// The basic letters of the scripts that have few.
const SCRIPTS: [RangeInclusive<char>; 4] = ['a'..='z', 'а'..='я', 'α'..='ω', 'א'..='ת'];

/// The letters of `lexicon` and of its language, or without one, of the scripts that it uses.
///
/// Those of a short list alone would spell out its words.
pub fn alphabet(lexicon: &Lexicon) -> BTreeSet<Letter> {
    let (used, language) = (lexicon.alphabet(), lexicon.language());
    let mut letters = language.alphabet();
    if letters.is_empty() {
        let scripts = SCRIPTS.map(|script| language.letters(&script.collect::<String>()));
        let is_used = |(index, script): &(usize, Vec<Letter>)| {
            (*index == 0 && used.is_empty())
                || script
                    .iter()
                    .any(|letter| used.binary_search(letter).is_ok())
        };
        let scripts = scripts.into_iter().enumerate().filter(is_used);
        letters.extend(scripts.flat_map(|(_, script)| script));
    }
    letters.extend(used);
    letters
        .into_iter()
        .filter(|letter| letter.is_alphabetic())
        .collect()
}

/// `letter` as a capital.
pub fn capital(language: &Language, letter: Letter) -> String {
    language.uppercase(&letter.to_string())
}

/// `text` followed by spaces up to `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Which letters the secret is known to use, and known not to.
pub struct AlphabetMap {
    /// The words that still fit, whose lexicon gives the alphabet.
    pub candidates: WordSet,
    /// Letters known to be in the secret.
    pub used: BTreeSet<Letter>,
    /// Letters known not to be.
    pub not_used: BTreeSet<Letter>,
}

impl AlphabetMap {
    fn language(&self) -> &Language {
        self.candidates.lexicon().language()
    }

    /// The letters worth drawing, in order.
    pub fn drawn_letters(&self) -> Vec<Letter> {
        let mut letters = alphabet(self.candidates.lexicon());
        if letters.len() > MOST_DRAWN {
            letters.clear();
        }
        letters.extend(self.used.iter().chain(&self.not_used));
        letters.into_iter().collect()
    }

    /// The alphabet with a `Used:` and a `Not Used:` row under it.
    pub fn map(&self) -> Block {
        let letters = self.drawn_letters();
        let capital = |&letter| capital(self.language(), letter);
        let cell = letters
            .iter()
            .map(|letter| capital(letter).width())
            .max()
            .unwrap_or(1)
            + 1;
        let mut lines = Vec::new();
        for part in letters.chunks((MAP_WIDTH / cell).max(1)) {
            let rows = [
                ("Alphabet:", None),
                ("Used:", Some(&self.used)),
                ("Not Used:", Some(&self.not_used)),
            ];
            for (label, shown) in rows {
                let cells = part.iter().map(|letter| match shown {
                    Some(shown) if !shown.contains(letter) => padded("", cell),
                    _ => padded(&capital(letter), cell),
                });
                lines.push(format!("{label:10}{}", cells.collect::<String>()));
            }
        }
        Block::picture(lines)
    }

    /// For each position, the letter that most candidates have there; ties go to the earlier.
    fn most_common(&self) -> Vec<Letter> {
        let mut counts: Vec<BTreeMap<Letter, usize>> = Vec::new();
        for &id in self.candidates.ids() {
            let letters = self.candidates.lexicon().letters(id);
            counts.resize_with(counts.len().max(letters.len()), BTreeMap::new);
            for (place, &letter) in letters.iter().enumerate() {
                *counts[place].entry(letter).or_default() += 1;
            }
        }
        let winner = |counts: BTreeMap<_, _>| counts.into_iter().min_by_key(|&(_, n)| Reverse(n));
        counts
            .into_iter()
            .filter_map(winner)
            .map(|(letter, _)| letter)
            .collect()
    }

    /// A line for the most common letter in each position.
    pub fn most_common_lines(&self) -> Block {
        Block::picture(
            self.most_common()
                .into_iter()
                .zip(1..)
                .map(|(letter, place)| {
                    format!(
                        "Most Common Letter in position {place} is {}",
                        capital(self.language(), letter)
                    )
                }),
        )
    }

    /// The reply to `letters`.
    pub fn reply(&self) -> Reply {
        fn texts<'a>(letters: impl IntoIterator<Item = &'a Letter>) -> Vec<String> {
            letters.into_iter().map(Letter::to_string).collect()
        }
        Reply::default()
            .field("used", texts(&self.used))
            .field("not_used", texts(&self.not_used))
            .field("most_common", texts(&self.most_common()))
            .block(self.map())
            .block(Block::Gap)
            .block(self.most_common_lines())
    }
}
