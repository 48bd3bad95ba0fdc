//! Comparing words. A game's `score` calls these millions of times.

use rhai::{Array, Dynamic};
use unicode_segmentation::UnicodeSegmentation;

use super::bounded::array;
use super::setup::game_context;
use super::words::listed;
use super::{Api, Outcome, whole};
use crate::script::data::STRING_BYTES;
use crate::script::guard::{reserve, throw};
use crate::solver::{LENGTHS, score};
use crate::words::{Language, Letter};

thread_local!(static PLAIN: Language = Language::default());

pub fn register(api: &mut Api) {
    api.section(
        "Letters",
        "A letter is what a reader sees as one, however it is encoded.",
    );
    api.add(
        "letters(word)",
        "Its letters, as an array of strings",
        |word: &str| array(word.graphemes(true)),
    );
    api.add(
        "distinct_letters(word)",
        "Its different letters, in order of appearance",
        |word: &str| {
            let mut seen = rustc_hash::FxHashSet::default();
            let is_letter = |letter: &&str| letter.starts_with(char::is_alphanumeric);
            let letters = word.graphemes(true).filter(is_letter);
            array(letters.filter(|&letter| seen.insert(letter)))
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
            // Dutch writes one of its letters as two.
            let is_joined =
                || game_context("").is_ok_and(|game| game.words.language().length(text) == 1);
            text.starts_with(char::is_alphabetic)
                && (text.graphemes(true).count() == 1 || is_joined())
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
            text.graphemes(true)
                .filter(|&other| other == letter)
                .count() as i64
        },
    );
    api.add(
        "precedes(a, b)",
        "Whether one letter or word comes before the other in a dictionary, where `ñ` follows `n`",
        |a: &str, b: &str| PLAIN.with(|plain| plain.letters(a) < plain.letters(b)),
    );
    api.add(
        "wordle_score(guess, secret)",
        "Wordle's feedback, such as `bbygb`, for two words or two arrays of letters",
        |guess: &str, secret: &str| {
            PLAIN.with(|plain| wordle_score(&plain.letters(guess), &plain.letters(secret)))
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

fn join(items: Dynamic, between: &str) -> Outcome<String> {
    let texts = listed(&items)?;
    reserve(texts.len().saturating_mul(between.len()))?;
    Ok(texts.join(between))
}

fn same_places(left: &str, right: &str) -> i64 {
    fn count<T: Eq>(left: impl Iterator<Item = T>, right: impl Iterator<Item = T>) -> i64 {
        left.zip(right)
            .map(|(left, right)| i64::from(left == right))
            .sum()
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
    if left.is_ascii() && right.is_ascii() {
        let mut spare = [0; 128];
        right.bytes().for_each(|byte| spare[usize::from(byte)] += 1);
        return left
            .bytes()
            .map(|byte| take(&mut spare[usize::from(byte)]))
            .sum();
    }
    let mut spare = rustc_hash::FxHashMap::<_, u32>::default();
    right
        .graphemes(true)
        .for_each(|letter| *spare.entry(letter).or_default() += 1);
    left.graphemes(true)
        .map(|letter| spare.get_mut(letter).map_or(0, take))
        .sum()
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
