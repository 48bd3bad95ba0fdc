//! Anagrams of one word or several.
//!
//! Phrases of fewer words are searched first, and among those of one size, the ones whose rarest
//! word is commonest. So a search that is cut short has found its best.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Constraint, Constraints, pattern};
use crate::error::{Result, fail};
use crate::platform::Watch;
use crate::words::{Entry, Letter, WordList};

/// The most different letters to arrange.
const MOST_KINDS: usize = 32;
/// A search stops when it has this many phrases, and leaves a size once it has tried this many words.
const MOST_PHRASES: usize = 200_000;
const MOST_STEPS: usize = 100_000_000;

/// How many copies there are of each of the different letters.
type Counts = [u8; MOST_KINDS];

/// What a search found.
pub struct Anagrams<'a> {
    /// Each set of words once: the fewest words first, and among those the best known.
    pub phrases: Vec<Vec<Entry<'a>>>,
    /// Whether these are all that there are.
    pub is_complete: bool,
}

/// The phrases of up to `most_words` words that use every one of `letters`.
pub fn anagrams<'a>(
    list: &'a WordList,
    letters: &str,
    most_words: usize,
    watch: &Watch,
) -> Result<Anagrams<'a>> {
    anagrams_within(list, letters, most_words, MOST_PHRASES, watch)
}

pub(super) fn anagrams_within<'a>(
    list: &'a WordList,
    typed: &str,
    most_words: usize,
    most_phrases: usize,
    watch: &Watch,
) -> Result<Anagrams<'a>> {
    let language = list.language();
    // A name or a saying is typed with its punctuation, which is no part of the anagram.
    let rack = typed.replace(['\'', '’', '-', '!', '.'], " ");
    let letters = pattern::letters(&rack, true, language)?;
    let mut kinds = letters.clone();
    kinds.sort_unstable();
    kinds.dedup();
    if letters.is_empty() || kinds.len() > MOST_KINDS {
        fail!("Give some letters, at most {MOST_KINDS} of them different.");
    } else if most_words > 1 && letters.iter().any(|&letter| pattern::is_blank(letter)) {
        fail!("Blanks work only in an anagram of one word. Leave out the blank, or --words.");
    }
    let shortest = if most_words > 1 { 1 } else { letters.len() };
    let fitting = [
        Constraint::From(rack),
        Constraint::Length(shortest, letters.len()),
    ];
    let mut entries = list.find(&Constraints::new(language, fitting)?);
    if most_words <= 1 {
        let phrases = entries.into_iter().map(|entry| vec![entry]).collect();
        return Ok(Anagrams {
            phrases,
            is_complete: true,
        });
    }
    entries.sort_by_key(|entry| Reverse(entry.familiarity().to_bits()));

    let tally = |letters: &[Letter]| -> Counts {
        let copies = |kind| {
            letters
                .iter()
                .filter(|&letter| Some(letter) == kinds.get(kind))
                .count()
        };
        let mut counts = [0; MOST_KINDS];
        (0..kinds.len()).for_each(|kind| counts[kind] = copies(kind) as u8);
        counts
    };
    let words: Vec<_> = (entries
        .iter()
        .map(|entry| tally(&language.letters(entry.text))))
    .collect();
    let mut search = Search::new(&words, most_phrases, watch);
    let all: Vec<_> = (0..words.len()).collect();
    let mut is_complete = true;
    for size in 1..=most_words.min(letters.len()) {
        // Each size has its own steps, since many letters may have no short phrase at all.
        search.steps = 0;
        is_complete &= search.extend(&tally(&letters), size, &all);
    }
    watch.check()?;

    let mut found = search.found;
    found.sort_by_cached_key(|phrase| {
        let product: f64 = phrase
            .iter()
            .map(|&word| f64::from(entries[word].familiarity()))
            .product();
        (phrase.len(), Reverse(product.to_bits()))
    });
    let spelled = |phrase: Vec<usize>| {
        let mut words: Vec<_> = phrase.into_iter().map(|word| entries[word]).collect();
        words.sort_by_key(|entry| entry.text);
        words
    };
    let phrases = found.into_iter().map(spelled).collect();
    Ok(Anagrams {
        phrases,
        is_complete,
    })
}

/// A search among numbered words, the commonest first. A phrase lists them from the rarest on.
struct Search<'s> {
    words: &'s [Counts],
    by_letters: FxHashMap<Counts, Vec<usize>>,
    chosen: Vec<usize>,
    found: Vec<Vec<usize>>,
    most_phrases: usize,
    steps: usize,
    watch: &'s Watch,
}

impl<'s> Search<'s> {
    fn new(words: &'s [Counts], most_phrases: usize, watch: &'s Watch) -> Self {
        let mut by_letters = FxHashMap::<_, Vec<_>>::default();
        for (word, counts) in words.iter().enumerate() {
            by_letters.entry(*counts).or_default().push(word);
        }
        Self {
            words,
            by_letters,
            chosen: Vec::new(),
            found: Vec::new(),
            most_phrases,
            steps: 0,
            watch,
        }
    }

    /// Spends the letters that are `left` on exactly `size` more of the `usable` words, which
    /// ascend. Says whether the search may go on.
    fn extend(&mut self, left: &Counts, size: usize, usable: &[usize]) -> bool {
        if size == 1 {
            let fitting = self.by_letters.get(left).into_iter().flatten();
            for &word in fitting.take_while(|&word| Some(word) <= usable.last()) {
                if self.found.len() == self.most_phrases {
                    return false;
                }
                self.found.push([&self.chosen[..], &[word]].concat());
            }
            return true;
        }
        for (place, &word) in usable.iter().enumerate() {
            let rest: Counts = std::array::from_fn(|kind| left[kind] - self.words[word][kind]);
            let fits = |&next: &usize| {
                (self.words[next].iter().zip(rest))
                    .fold(true, |fits, (&has, most)| fits & (has <= most))
            };
            let next: Vec<_> = match size {
                // The last word is looked up, which costs about as much as trying ten.
                2 => Vec::new(),
                _ => usable[..=place].iter().copied().filter(fits).collect(),
            };
            self.steps += if size == 2 { 10 } else { place + 10 };
            self.chosen.push(word);
            let goes_on = self.extend(
                &rest,
                size - 1,
                if size == 2 { &usable[..=place] } else { &next },
            );
            self.chosen.pop();
            if !goes_on || self.steps > MOST_STEPS || self.watch.is_interrupted() {
                return false;
            }
        }
        true
    }
}
