//! Filtering and counting the words of a list, natively.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{Array, Dynamic, Map};
use rustc_hash::FxHashMap;

use super::{Api, Outcome, Words, whole};
use crate::script::data::{described, texts_of};
use crate::script::guard::throw;
use crate::words::{Letter, Standing, WordId, WordSet};

impl Words {
    fn keeping(&self, keep: impl Fn(&[Letter]) -> bool) -> Self {
        let ids = self.set.ids().iter().copied();
        self.only(ids.filter(|&id| keep(self.set.lexicon().letters(id))))
    }

    fn ids_among(&self, others: &Dynamic) -> Outcome<BTreeSet<WordId>> {
        let others = listed(others)?.into_iter();
        Ok(others.filter_map(|word| self.set.find(&word)).collect())
    }

    fn letters(&self, text: &str) -> Vec<Letter> {
        self.set.lexicon().language().letters(text)
    }

    fn weight(&self, id: WordId) -> f64 {
        self.set.lexicon().weight(id).into()
    }

    fn total_weight(&self) -> f64 {
        self.set.ids().iter().map(|&id| self.weight(id)).sum()
    }

    /// For each letter, what `figure` makes of the words that have it: at `place`, or anywhere.
    fn by_letter<T: Into<Dynamic>>(
        &self,
        place: Option<usize>,
        figure: impl Fn(Tally) -> T,
    ) -> Map {
        let mut tallies = BTreeMap::<Letter, Tally>::new();
        for &id in self.set.ids() {
            let letters = self.set.lexicon().letters(id);
            for (at, letter) in letters.iter().enumerate() {
                if place.map_or_else(|| !letters[..at].contains(letter), |place| place == at) {
                    let tally = tallies.entry(*letter).or_default();
                    tally.words += 1;
                    tally.weight += self.weight(id);
                }
            }
        }
        let entry =
            |(letter, tally): (Letter, _)| (letter.to_string().into(), figure(tally).into());
        tallies.into_iter().map(entry).collect()
    }

    /// The words by how many changes of one letter, through this list, lead to them from `start`.
    fn rings(&self, start: &str) -> Array {
        let lexicon = self.set.lexicon();
        // Words that are equal but for one place share the letters before and after it.
        let mut alike = FxHashMap::<_, Vec<WordId>>::default();
        fn gaps(letters: &[Letter]) -> impl Iterator<Item = (&[Letter], &[Letter])> {
            (0..letters.len()).map(move |at| (&letters[..at], &letters[at + 1..]))
        }
        for &id in self.set.ids() {
            gaps(lexicon.letters(id)).for_each(|gap| alike.entry(gap).or_default().push(id));
        }
        let mut reached = vec![false; lexicon.len()];
        let mut rings = Array::new();
        let mut ring: Vec<_> = self.set.find(start).into_iter().collect();
        ring.iter().for_each(|id| reached[id.index()] = true);
        while !ring.is_empty() {
            rings.push(Dynamic::from(self.only(ring.iter().copied())));
            let near = ring.iter().flat_map(|&id| gaps(lexicon.letters(id)));
            let near = near.flat_map(|gap| alike.remove(&gap).unwrap_or_default());
            ring = near
                .filter(|id| !std::mem::replace(&mut reached[id.index()], true))
                .collect();
            ring.sort_unstable();
        }
        rings
    }
}

/// The words that have some letter.
#[derive(Default)]
struct Tally {
    words: i64,
    weight: f64,
}

pub fn register(api: &mut Api) {
    register_filters(api);
    api.add(
        "words.weight(word)",
        "The word's share of the list's weight, from 0 to 1",
        |words: &mut Words, word: &str| {
            let share = |id| words.weight(id) / words.total_weight();
            words.find(word).map_or(0.0, share)
        },
    );
    api.add(
        "words.weights()",
        "Those shares for all its words, as an array",
        |words: &mut Words| {
            let total = words.total_weight();
            let share = |&id: &WordId| Dynamic::from(words.weight(id) / total);
            words.set.ids().iter().map(share).collect::<Array>()
        },
    );
    api.add(
        "words.letter_counts()",
        "A map from each letter to the number of words that have it",
        |words: &mut Words| words.by_letter(None, |tally| tally.words),
    );
    api.add(
        "words.letter_counts(place)",
        "The same for one place, counted from 0",
        |words: &mut Words, place: i64| -> Outcome<Map> {
            Ok(words.by_letter(Some(whole(place, "place")?), |tally| tally.words))
        },
    );
    api.add(
        "words.letter_chances()",
        "A map from each letter to the chance, by weight, that the word has it",
        |words: &mut Words| {
            let total = words.total_weight();
            words.by_letter(None, |tally| tally.weight / total)
        },
    );
    api.add(
        "words.rings(word)",
        "An array of lists: the word itself, the words one change of a letter away, those two away, and so on",
        |words: &mut Words, word: &str| words.rings(word),
    );
}

fn register_filters(api: &mut Api) {
    api.add(
        "words.matching(pattern)",
        "The words that fit a pattern such as `c_a_e`; `_`, `?`, `.` and `*` each stand for one letter",
        |words: &mut Words, pattern: &str| {
            let (pattern, blanks) = (words.letters(pattern), words.letters("_?.*"));
            let fits = |(letter, wanted): (&Letter, &Letter)| letter == wanted || blanks.contains(wanted);
            words.keeping(|word| word.len() == pattern.len() && word.iter().zip(&pattern).all(fits))
        },
    );
    api.add(
        "words.containing(letters)",
        "The words that have all these letters, given as a string or an array",
        |words: &mut Words, letters: Dynamic| -> Outcome<Words> {
            let letters = words.letters(&listed(&letters)?.concat());
            Ok(words.keeping(|word| letters.iter().all(|letter| word.contains(letter))))
        },
    );
    api.add(
        "words.without(letters)",
        "The words that have none of them",
        |words: &mut Words, letters: Dynamic| -> Outcome<Words> {
            let letters = words.letters(&listed(&letters)?.concat());
            Ok(words.keeping(|word| !letters.iter().any(|letter| word.contains(letter))))
        },
    );
    api.add(
        "words.of_length(n)",
        "The words of n letters",
        |words: &mut Words, length: i64| words.keeping(|word| word.len() as i64 == length),
    );
    api.add(
        "words.common()",
        "The words that may be drawn as secrets: on the shipped list, the everyday ones but for plurals and past tenses",
        |words: &mut Words| {
            let is_common =
                |id: &WordId| words.set.lexicon().entry(*id).standing == Standing::Secret;
            words.only(words.set.ids().iter().copied().filter(is_common))
        },
    );
    api.add(
        "words.everyday()",
        "The words that most people know, plurals and past tenses included; of a list of your own, every answer",
        |words: &mut Words| {
            let is_known = |id: &WordId| !words.set.lexicon().entry(*id).is_obscure();
            words.only(words.set.ids().iter().copied().filter(is_known))
        },
    );
    api.add(
        "words.among(list)",
        "The words that are also in an array or another list",
        |words: &mut Words, others: Dynamic| -> Outcome<Words> {
            Ok(words.only(words.ids_among(&others)?))
        },
    );
    api.add(
        "words.except(list)",
        "The words that are not",
        |words: &mut Words, others: Dynamic| -> Outcome<Words> {
            let others = words.ids_among(&others)?;
            Ok(words.only((words.set.ids().iter().copied()).filter(|id| !others.contains(id))))
        },
    );
    api.add(
        "words.neighbours(word)",
        "The words that differ from it in exactly one place",
        |words: &mut Words, word: &str| {
            let word = words.letters(word);
            words.keeping(|other| {
                other.len() == word.len()
                    && other.iter().zip(&word).filter(|(a, b)| a != b).count() == 1
            })
        },
    );
    api.add(
        "word_list(array)",
        "A word list of these words",
        |items: Dynamic| -> Outcome<Words> {
            Ok(Words::plain(WordSet::from_words(&listed(&items)?)))
        },
    );
}

/// The words in an argument that should be a list of them.
pub fn listed(value: &Dynamic) -> Outcome<Vec<String>> {
    match texts_of(value) {
        Some(words) => Ok(words),
        None => throw!("A list of words belongs here, not {}.", described(value)),
    }
}
