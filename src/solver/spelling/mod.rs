//! How the words of a list are spelled, for guessing at words that it lacks.
//! `docs/searches.md` has the method.

mod clues;
mod ngrams;
mod sample;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::fmt::Write;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::cache::{Cache, Identity};
use crate::words::{Entry, Letter, Lexicon, WordList, WordSet};
use ngrams::{EDGE, Ngrams, Symbol};
use sample::Choice;

/// Stands for every letter that the list lacks, or that is too rare to have a symbol of its own.
const OTHER: Symbol = EDGE + 1;
/// A longer list is learned from in even steps, so that learning is never a long wait.
const MOST_BYTES: usize = 4_000_000;
/// In a larger alphabet, a place is tried with only this many of the commonest letters.
const MOST_CHOICES: usize = 128;

/// What is known of a word.
pub struct Shape {
    /// The letters that each place may hold.
    pub places: Vec<Vec<Letter>>,
    /// Letters that it has somewhere, each as often as it is known to.
    pub needed: Vec<Letter>,
}

/// A sample of the spellings that a list lacks.
pub struct Unlisted {
    /// Each has the weight of all the spellings that it stands for.
    pub words: WordSet,
    /// The chance that an unlisted word of this length is one of those.
    pub chance: f64,
}

/// The spelling habits of one word list.
pub struct Speller {
    symbols: FxHashMap<Letter, Symbol>,
    ngrams: Ngrams,
    /// How many of the words have each length.
    lengths: FxHashMap<usize, usize>,
}

impl Speller {
    /// The habits of `list`, learned on the first call and kept until another list is asked for.
    pub fn of(list: &Arc<WordList>) -> Arc<Self> {
        // Threads wait for one of them to learn, which needs no other thread.
        static LATEST: Cache<Identity<WordList>, Arc<OnceLock<Arc<Speller>>>> = Cache::new(1);
        let learned = LATEST.get(Identity::of(list), Arc::default);
        Arc::clone(learned.get_or_init(|| Arc::new(Self::learn(list))))
    }

    /// Learns from every word of `list` alike: rare words are the best guide to unlisted ones.
    pub fn learn(list: &WordList) -> Self {
        let texts = || list.entries().map(|(entry, _)| entry.text);
        let step = texts().map(str::len).sum::<usize>().div_ceil(MOST_BYTES);
        let mut joined = String::from(" ");
        for word in texts().step_by(step.max(1)).flat_map(str::split_whitespace) {
            joined.extend([word, " "]);
        }
        let (letters, space) = (list.language().letters(&joined), Letter::from(' '));
        let mut alphabet = Vec::from_iter(tally(letters.iter().copied()));
        alphabet.retain(|&(letter, _)| letter != space);
        alphabet.sort_unstable_by_key(|&(letter, count)| (Reverse(count), letter));
        let commonest = alphabet.into_iter().map(|(letter, _)| letter);
        let symbols: FxHashMap<_, _> = commonest.zip(OTHER + 1..Symbol::MAX).collect();

        let symbol = |letter| match symbols.get(&letter) {
            Some(&symbol) => symbol,
            None if letter == space => EDGE,
            None => OTHER,
        };
        let mut text: Vec<_> = letters.into_iter().map(symbol).collect();
        // The first space is no letter of its own if a combining mark follows it.
        text[0] = EDGE;
        let lengths = text.split(|&symbol| symbol == EDGE).map(<[_]>::len);
        Self {
            ngrams: Ngrams::learn(&text, usize::from(OTHER) + 1 + symbols.len()),
            symbols,
            lengths: tally(lengths.filter(|&length| length > 0)),
        }
    }

    /// Up to about `size` spellings of this `shape` that `fits` accepts and `listed` lacks. The
    /// likeliest are sure to be among them, and the same question always gets the same answer.
    pub fn unlisted(
        &self,
        shape: &Shape,
        listed: &Lexicon,
        size: u16,
        fits: impl Fn(&[Letter]) -> bool,
    ) -> Unlisted {
        let places: Vec<_> = shape.places.iter().map(|all| self.choices(all)).collect();
        let mut drawn = sample::draw(&self.ngrams, &places, &shape.needed, size);
        drawn.retain(|(letters, _)| fits(letters) && listed.find(letters).is_none());
        let total: f64 = drawn.iter().map(|(_, chance)| chance).sum();

        let written = |(letters, _): &(Vec<Letter>, f64)| {
            let mut text = String::with_capacity(letters.len());
            letters
                .iter()
                .for_each(|letter| _ = write!(text, "{letter}"));
            text
        };
        let texts: Vec<_> = drawn.iter().map(written).collect();
        let entries = texts.iter().zip(&drawn).map(|(text, (_, chance))| Entry {
            weight: (chance / total) as f32,
            ..Entry::plain(text)
        });
        let as_long = self.lengths.get(&places.len()).unwrap_or(&0) + 1;
        let all = self.lengths.values().sum::<usize>() + 1;
        Unlisted {
            words: WordSet::whole(&Arc::new(Lexicon::new(listed.language().clone(), entries))),
            chance: (total * all as f64 / as_long as f64).min(1.0),
        }
    }

    /// The list's letters and marks, in no order. Of a huge alphabet, only the commonest.
    pub fn alphabet(&self) -> impl Iterator<Item = Letter> {
        self.symbols.keys().copied()
    }

    fn choices(&self, letters: &[Letter]) -> Vec<Choice> {
        let choice = |&letter| Choice {
            letter,
            symbol: *self.symbols.get(&letter).unwrap_or(&OTHER),
        };
        let mut choices: Vec<_> = letters.iter().map(choice).collect();
        choices.sort_by_key(|choice| (choice.symbol == OTHER, choice.symbol));
        choices.truncate(MOST_CHOICES);
        choices
    }
}

fn tally<T: std::hash::Hash + Eq>(items: impl IntoIterator<Item = T>) -> FxHashMap<T, usize> {
    let mut counts = FxHashMap::default();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}
