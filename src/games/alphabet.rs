//! The letters that a game's keyboard has.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::words::{Language, Letter, Lexicon};

/// Beyond this, an alphabet is too large to draw, and only the letters played are shown.
const MOST_DRAWN: usize = 100;

/// In a list of so many words, a letter that its language lacks is a stray from a foreign word.
const MANY_WORDS: usize = 1000;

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

/// The letters for a keyboard: those of `lexicon` unless they are too many, and those `played`.
pub fn keys(lexicon: &Lexicon, played: impl IntoIterator<Item = Letter>) -> Vec<Letter> {
    let symbols = lexicon.alphabet();
    let mut keys = match symbols.is_empty() || symbols.iter().any(|symbol| symbol.is_alphabetic()) {
        true => alphabet(lexicon),
        false => symbols.iter().copied().collect(),
    };
    let own = lexicon.language().alphabet();
    if !own.is_empty()
        && lexicon.len() >= MANY_WORDS
        && symbols.iter().any(|symbol| own.contains(symbol))
    {
        keys = own.into_iter().collect();
    }
    if keys.len() > MOST_DRAWN {
        keys.clear();
    }
    keys.extend(played);
    keys.into_iter().collect()
}
