//! Comparing words. A game's `score` calls these millions of times.

use std::hash::Hash;

use rhai::{Array, Dynamic};
use unicode_segmentation::UnicodeSegmentation;

use super::bounded::array;
use super::setup::in_language;
use super::words::listed;
use super::{Api, Outcome, whole};
use crate::script::data::{STRING_BYTES, text_of};
use crate::script::guard::{reserve, throw};
use crate::solver::{LENGTHS, score};
use crate::words::{Language, Letter};

thread_local!(static PLAIN: Language = Language::default());

pub fn register(api: &mut Api) {
    api.section(
        "Letters",
        "A letter is what a reader sees as one, however it is encoded. In a game's hooks, letters are those of \
         its language.",
    );
    api.add(
        "letters(word)",
        "Its letters, as an array of strings",
        |word: &str| tiles(word).map_or_else(|| array(word.graphemes(true)), array),
    );
    api.add(
        "distinct_letters(word)",
        "Its different letters, in order of appearance",
        |word: &str| {
            let is_letter = |letter: &str| letter.starts_with(char::is_alphanumeric);
            if let Some((tiles, letters)) =
                tiles(word).zip(in_language(|language| language.letters(word)))
            {
                let is_first = |place: usize| !letters[..place].contains(&letters[place]);
                let tiles = tiles.into_iter().zip(0..letters.len());
                return array(tiles.filter_map(|(tile, place)| {
                    (is_letter(&tile) && is_first(place)).then_some(tile)
                }));
            }
            let mut seen = rustc_hash::FxHashSet::default();
            array((word.graphemes(true)).filter(|&letter| is_letter(letter) && seen.insert(letter)))
        },
    );
    api.add(
        "distinct(array)",
        "Its different strings, in order of appearance",
        |items: Dynamic| -> Outcome<Array> {
            let mut seen = rustc_hash::FxHashSet::default();
            let texts = listed(&items)?.into_iter();
            Ok(array(texts.filter(|text| seen.insert(text.clone()))))
        },
    );
    api.add(
        "join(array, between)",
        "Its strings as one, with that text between them; without it, end to end",
        join,
    );
    api.also("join", |items: Dynamic| join(items, ""));
    // Rhai's own would call a function of that name, and `hint` or `move` may well be a word.
    api.also("index_of", |items: &mut Array, text: &str| {
        index_of(items, text, 0)
    });
    api.also("index_of", index_of);
    api.add(
        "chunks(array, n)",
        "Its items in arrays of n, such as the rows of a grid",
        |items: Array, size: i64| -> Outcome<Array> {
            let Ok(size @ 1..) = usize::try_from(size) else {
                throw!("A chunk has one item or more, not {size}.");
            };
            Ok(items
                .chunks(size)
                .map(|chunk| Dynamic::from(chunk.to_vec()))
                .collect())
        },
    );
    api.add(
        "is_letter(text)",
        "Whether it is one letter, and no digit or mark",
        |text: &str| {
            text.starts_with(char::is_alphabetic)
                && (text.graphemes(true).count() == 1
                    || tiles(text).is_some_and(|tiles| tiles.len() == 1))
        },
    );
    api.add(
        "same_places(a, b)",
        "In how many places two words have the same letter",
        same_places,
    );
    api.add(
        "common_letters(a, b)",
        "How many letters they share, in any place; each copy is matched once",
        common_letters,
    );
    api.add(
        "count(text, letter)",
        "How many times the text has the letter",
        |text: &str, letter: &str| {
            let count = match in_own_language(text, letter) {
                Some([text, letter]) => text.iter().filter(|&&other| letter == [other]).count(),
                None => text
                    .graphemes(true)
                    .filter(|&other| other == letter)
                    .count(),
            };
            count as i64
        },
    );
    api.add(
        "precedes(a, b)",
        "Whether one letter or word comes before the other in a dictionary, where `ñ` follows `n`",
        |a: &str, b: &str| {
            let [a, b] = letters_of(a, b);
            a < b
        },
    );
    api.add(
        "wordle_score(guess, secret)",
        "Wordle's feedback, such as `bbygb`, for two words or two arrays of letters",
        |guess: &str, secret: &str| {
            let [guess, secret] = letters_of(guess, secret);
            wordle_score(&guess, &secret)
        },
    );
    api.also("wordle_score", |guess: Array, secret: Array| {
        let (guess, secret) = (listed(&guess.into())?, listed(&secret.into())?);
        // Only which are equal matters, so each stands for its first place in the secret.
        let letter = |text: &String| {
            let place = secret
                .iter()
                .take(*LENGTHS.end())
                .position(|other| other == text);
            Letter::from(place.map_or('z', |place| char::from(b'a' + place as u8)))
        };
        let [guess, secret] =
            [&guess, &secret].map(|texts| Vec::from_iter(texts.iter().map(letter)));
        wordle_score(&guess, &secret)
    });
    api.add(
        "codes(symbols, length)",
        "Every string of that length over these symbols",
        codes,
    );
}

/// A piece of `text` for each of its letters, in a game that has a language.
fn tiles(text: &str) -> Option<Vec<String>> {
    /// Longer text is no word, and is cut up within the script's limit on memory.
    const LONGEST: usize = 2000;
    in_language(|language| (text.len() <= LONGEST).then(|| language.tiles(text))).flatten()
}

/// The letters of two words, in a game that has a language.
fn in_own_language(left: &str, right: &str) -> Option<[Vec<Letter>; 2]> {
    in_language(|language| [left, right].map(|text| language.letters(text)))
}

/// The same anywhere.
fn letters_of(left: &str, right: &str) -> [Vec<Letter>; 2] {
    in_own_language(left, right)
        .unwrap_or_else(|| PLAIN.with(|plain| [left, right].map(|text| plain.letters(text))))
}

fn join(items: Dynamic, between: &str) -> Outcome<String> {
    let texts = listed(&items)?;
    reserve(texts.len().saturating_mul(between.len()))?;
    Ok(texts.join(between))
}

/// The first place of `text` from `start`, which counts from the end if it is negative; or -1.
fn index_of(items: &mut Array, text: &str, start: i64) -> i64 {
    let start = if start < 0 {
        start + items.len() as i64
    } else {
        start
    };
    let mut places = (0..).zip(items.iter()).filter(|&(place, _)| place >= start);
    let found = places.find(|(_, item)| text_of(item).as_deref() == Some(text));
    found.map_or(-1, |(place, _)| place)
}

fn same_places(left: &str, right: &str) -> i64 {
    fn count<T: Eq>(left: impl Iterator<Item = T>, right: impl Iterator<Item = T>) -> i64 {
        left.zip(right)
            .map(|(left, right)| i64::from(left == right))
            .sum()
    }
    if let Some([left, right]) = in_own_language(left, right) {
        return count(left.iter(), right.iter());
    }
    match left.is_ascii() && right.is_ascii() {
        true => count(left.bytes(), right.bytes()),
        false => count(left.graphemes(true), right.graphemes(true)),
    }
}

fn common_letters(left: &str, right: &str) -> i64 {
    fn take(spare: &mut u32) -> i64 {
        let is_left = *spare > 0;
        *spare -= u32::from(is_left);
        is_left.into()
    }
    fn count<T: Eq + Hash>(left: impl Iterator<Item = T>, right: impl Iterator<Item = T>) -> i64 {
        let mut spare = rustc_hash::FxHashMap::<_, u32>::default();
        right.for_each(|letter| *spare.entry(letter).or_default() += 1);
        left.map(|letter| spare.get_mut(&letter).map_or(0, take))
            .sum()
    }
    if let Some([left, right]) = in_own_language(left, right) {
        return count(left.iter(), right.iter());
    }
    if left.is_ascii() && right.is_ascii() {
        let mut spare = [0; 128];
        right.bytes().for_each(|byte| spare[usize::from(byte)] += 1);
        return left
            .bytes()
            .map(|byte| take(&mut spare[usize::from(byte)]))
            .sum();
    }
    count(left.graphemes(true), right.graphemes(true))
}

fn wordle_score(guess: &[Letter], secret: &[Letter]) -> Outcome<String> {
    if guess.len() != secret.len() || guess.len() > *LENGTHS.end() {
        let (guess, secret, most) = (guess.len(), secret.len(), LENGTHS.end());
        throw!(
            "Wordle scores words of one length, {most} at most, and these have {guess} and {secret} letters."
        );
    }
    Ok(score(guess, secret).written(guess.len()))
}

/// More codes than this would not fit the memory that a script may take by default.
const MOST_CODES: usize = 5_000_000;

fn codes(symbols: &str, length: i64) -> Outcome<Array> {
    let length = whole(length, "length")?;
    reserve(symbols.len().saturating_mul(STRING_BYTES))?;
    let symbols: Vec<_> = symbols.graphemes(true).collect();
    let total = symbols
        .len()
        .saturating_pow(length.try_into().unwrap_or(u32::MAX));
    if total > MOST_CODES {
        let symbols = symbols.len();
        return Err(format!(
            "{symbols} symbols make more than {MOST_CODES} codes of length {length}, too many to list. Choose a shorter length or fewer symbols."
        ).into());
    }
    reserve(total.saturating_mul(length.saturating_add(STRING_BYTES)))?;
    let mut text = String::new();
    let mut digits = vec![0; length];
    let code = |_| {
        text.clear();
        text.extend(digits.iter().map(|&digit| symbols[digit]));
        for digit in digits.iter_mut().rev() {
            *digit = (*digit + 1) % symbols.len();
            if *digit > 0 {
                break;
            }
        }
        text.as_str().into()
    };
    Ok((0..total).map(code).collect())
}
