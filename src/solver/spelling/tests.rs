//! The model against a plain one, and its samples against listing every spelling.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::ngrams::{ORDER, discounts};
use super::*;
use crate::solver::{ScoredGuess, score};
use crate::words::{Constraints, Language, shipped};

/// The symbols of the random texts: nought, [`EDGE`], [`OTHER`] and three letters.
const SYMBOLS: u8 = 6;

fn words() -> impl Strategy<Value = Vec<Vec<Symbol>>> {
    prop::collection::vec(prop::collection::vec(OTHER + 1..SYMBOLS, 1..10), 0..30)
}

fn learned(words: &[Vec<Symbol>]) -> Ngrams {
    let text = words
        .iter()
        .flat_map(|word| word.iter().copied().chain([EDGE]));
    Ngrams::learn(
        &Vec::from_iter([EDGE].into_iter().chain(text)),
        SYMBOLS.into(),
    )
}

fn edged(word: &[Symbol]) -> Vec<Symbol> {
    [&[EDGE], word, &[EDGE]].concat()
}

/// Kneser-Ney as a textbook has it.
fn plain_chance(words: &[Vec<Symbol>], before: &[Symbol], next: Symbol) -> f32 {
    let (mut counts, mut seen) = (BTreeMap::<Vec<Symbol>, u32>::new(), BTreeSet::new());
    for word in words.iter().map(|word| edged(word)) {
        for ngram in (2..=ORDER).flat_map(|length| word.windows(length)) {
            if ngram[0] == EDGE || ngram.len() == ORDER {
                *counts.entry(ngram.to_vec()).or_default() += 1;
            }
            if seen.insert(ngram.to_vec()) {
                *counts.entry(ngram[1..].to_vec()).or_default() += 1;
            }
        }
    }
    let mut chance = 1.0 / f32::from(SYMBOLS);
    for length in 0..=before.len().min(ORDER - 1) {
        let context = &before[before.len() - length..];
        let level = || counts.iter().filter(|(ngram, _)| ngram.len() == length + 1);
        let discounts = discounts(&Vec::from_iter(level().map(|(_, &count)| count)));
        let (mut total, mut share) = (0.0, 0.0);
        for (ngram, &count) in level().filter(|(ngram, _)| ngram.starts_with(context)) {
            let discount = discounts[count.min(3) as usize];
            total += count as f32;
            share += discount * chance;
            if ngram[length] == next {
                share += count as f32 - discount;
            }
        }
        if total > 0.0 {
            chance = share / total;
        }
    }
    chance
}

fn chance_of(ngrams: &Ngrams, word: &[Symbol]) -> f64 {
    let (mut context, mut chance) = (ngrams.after_only(EDGE), 1.0);
    for &symbol in &edged(word)[1..] {
        chance *= f64::from(ngrams.chance(context, symbol));
        context = ngrams.after(context, symbol);
    }
    chance
}

/// Places that each hold any of the three letters.
fn blanks(length: usize) -> Vec<Vec<Choice>> {
    let choice = |symbol| Choice {
        letter: char::from(b'a' + symbol).into(),
        symbol,
    };
    vec![(OTHER + 1..SYMBOLS).map(choice).collect(); length]
}

fn letters(text: &str) -> Vec<Letter> {
    Language::default().letters(text)
}

fn clues(secret: &str, guesses: &[&str]) -> Vec<ScoredGuess> {
    let clue = |guess: &&str| ScoredGuess {
        guess: letters(guess),
        pattern: score(&letters(guess), &letters(secret)),
    };
    guesses.iter().map(clue).collect()
}

fn likeliest(words: &WordSet, count: usize) -> Vec<&str> {
    let spelling = |id| words.lexicon().spelling(id);
    words.likeliest(count).into_iter().map(spelling).collect()
}

proptest! {
    #![proptest_config(crate::seeded_cases(24))]

    #[test]
    fn chances_are_those_of_the_plain_model(
        words in words(),
        word in prop::collection::vec(OTHER..SYMBOLS, 0..10),
    ) {
        let (ngrams, mut all) = (learned(&words), Vec::new());
        let word = edged(words.first().filter(|_| word.len() % 2 == 0).unwrap_or(&word));
        let mut context = ngrams.after_only(EDGE);
        for (place, &next) in word.iter().enumerate().skip(1) {
            let plain = plain_chance(&words, &word[..place], next);
            ngrams.chances(context, &mut all);
            for chance in [ngrams.chance(context, next), all[usize::from(next)]] {
                prop_assert!((chance / plain - 1.0).abs() < 1e-4, "{chance} is not {plain}");
            }
            prop_assert!((all.iter().sum::<f32>() - 1.0).abs() < 1e-4);
            context = ngrams.after(context, next);
        }
    }

    #[test]
    fn a_sample_with_room_is_every_spelling_and_a_smaller_one_weighs_about_as_much(words in words()) {
        let (ngrams, places) = (learned(&words), blanks(7));
        let symbol = |letter: &Letter| letter.to_string().as_bytes()[0] - b'a';
        let all = sample::draw(&ngrams, &places, &[], 3000);
        prop_assert_eq!(all.len(), 3usize.pow(7));
        for (word, chance) in &all {
            let word: Vec<_> = word.iter().map(symbol).collect();
            prop_assert!((chance / chance_of(&ngrams, &word) - 1.0).abs() < 1e-9);
        }
        let some = sample::draw(&ngrams, &places, &[], 400);
        let total = |drawn: &[(_, f64)]| drawn.iter().map(|(_, chance)| chance).sum::<f64>();
        prop_assert!(some.len() <= 500);
        prop_assert!((total(&some) / total(&all) - 1.0).abs() < 0.15);
    }

    #[test]
    fn clues_give_exactly_the_unlisted_spellings_that_fit(
        secret in "[abc]{5}",
        guesses in prop::collection::vec("[abc]{5}", 1..3),
    ) {
        let list = WordList::from_words("abc", ["abcab", "aabbc", "cabba"]);
        let (listed, guesses) = (list.lexicon(5), Vec::from_iter(guesses.iter().map(String::as_str)));
        let clues = clues(&secret, &guesses);
        let spelled = |number: u32| {
            (0..5).rev().map(|place| ['a', 'b', 'c'][(number / 3u32.pow(place) % 3) as usize]).collect()
        };
        let fitting = (0..243).map(spelled).filter(|word: &String| {
            listed.find(&letters(word)).is_none() && clues.iter().all(|clue| clue.fits(&letters(word)))
        });
        let found = Speller::learn(&list).fitting(5, &clues, &Constraints::default(), BTreeSet::new(), &listed);
        prop_assert_eq!(Vec::from_iter(found.iter()), Vec::from_iter(fitting));
    }
}

#[test]
fn likely_spellings_come_first_in_english() {
    let english = shipped::english();
    let speller = Speller::of(&english);
    for (secret, guesses) in [
        ("glowy", &["crane", "moist", "blowy"][..]),
        ("unbookmarked", &["embarkations", "undocumented"]),
    ] {
        let length = secret.len();
        let found = speller.fitting(
            length,
            &clues(secret, guesses),
            &Constraints::default(),
            BTreeSet::new(),
            &english.lexicon(length),
        );
        let found = likeliest(&found, 5);
        assert!(found.contains(&secret), "{found:?}");
    }
}

#[test]
fn any_alphabet_is_learned_and_each_list_has_its_own_model() {
    let russian = Arc::new(WordList::from_words(
        "ru",
        ["кошка", "мошка", "крошка", "ложка", "нож"],
    ));
    let hindi = Arc::new(WordList::from_words(
        "hi",
        ["किताब", "किताबें", "हिसाब", "जवाबें"],
    ));
    for (list, known, ending) in [(&russian, "нош", "ношка"), (&hindi, "हिसा", "हिसाबें")]
    {
        let speller = Speller::of(list);
        let length = letters(ending).len();
        let mut places: Vec<_> = letters(known)
            .into_iter()
            .map(|letter| vec![letter])
            .collect();
        places.resize(length, speller.alphabet().collect());
        let shape = Shape {
            places,
            needed: Vec::new(),
        };
        let found = speller.unlisted(&shape, &list.lexicon(length), 100, |_| true);
        assert_eq!(likeliest(&found.words, 1), [ending]);
    }
}
