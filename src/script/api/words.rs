//! Word lists in Rhai: shared rather than copied, and filtered natively.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use rhai::{Array, Dynamic, ImmutableString, Map};
use rustc_hash::FxHashMap;

use super::ahead::Ahead;
use super::{Api, Outcome, whole};
use crate::engine::Position;
use crate::error::Error;
use crate::prose::count;
use crate::script::data::{described, texts_of};
use crate::words::{Letter, Lexicon, WordId, WordSet};

/// How many words a printed list shows.
const SHOWN: usize = 50;
/// A shorter list is copied for a script each time.
const FEWEST_TO_KEEP: usize = 1000;

/// A word list, in alphabetical order.
///
/// Rhai copies it at every call of a closure. One counter of its own makes that cheap, where the
/// counters inside are shared by all threads.
#[derive(Clone)]
pub struct Words(Arc<List>);

impl std::ops::Deref for Words {
    type Target = List;

    fn deref(&self) -> &List {
        &self.0
    }
}

thread_local! {
    /// The word last handed to a script, which is likely the next that it asks about.
    static LAST_WORD: Cell<WordId> = const { Cell::new(WordId(0)) };
    /// The words of the last large lexicon that a script went through, as Rhai's strings.
    static SPELLINGS: RefCell<(Weak<Lexicon>, Rc<[ImmutableString]>)> = RefCell::default();
}

/// What a word list holds.
pub struct List {
    pub set: WordSet,
    /// The position that it came from, which knows how guesses score.
    pub origin: Option<Arc<dyn Position>>,
    /// How some guesses split it.
    pub ahead: Ahead,
}

impl Words {
    fn new(set: WordSet, origin: Option<Arc<dyn Position>>) -> Self {
        let ahead = Ahead::default();
        Self(Arc::new(List { set, origin, ahead }))
    }

    /// A list that belongs to no game.
    pub fn plain(set: WordSet) -> Self {
        Self::new(set, None)
    }

    /// A list of the game at `position`.
    pub fn of(set: WordSet, position: &Arc<dyn Position>) -> Self {
        Self::new(set, Some(Arc::clone(position)))
    }

    /// Its words with these `ids`, which ascend.
    pub fn only(&self, ids: impl IntoIterator<Item = WordId>) -> Self {
        Self::new(WordSet::new(self.set.lexicon(), ids), self.origin.clone())
    }

    fn keeping(&self, keep: impl Fn(&[Letter]) -> bool) -> Self {
        let ids = self.set.ids().iter().copied();
        self.only(ids.filter(|&id| keep(self.set.lexicon().letters(id))))
    }

    fn letters(&self, text: &str) -> Vec<Letter> {
        self.set.lexicon().language().letters(text)
    }

    /// The ID of `word` in the lexicon, whether or not this list has it.
    pub fn id_of(&self, word: &str) -> Option<WordId> {
        let (lexicon, last) = (self.set.lexicon(), LAST_WORD.get());
        if last.index() < lexicon.len() && lexicon.spelling(last) == word {
            return Some(last);
        }
        lexicon.find(&self.letters(word))
    }

    /// The ID of `word` if this list has it.
    pub fn find(&self, word: &str) -> Option<WordId> {
        self.id_of(word)
            .filter(|id| self.set.ids().binary_search(id).is_ok())
    }

    /// The word with this `id`, for a script.
    pub fn word(&self, id: WordId) -> Dynamic {
        LAST_WORD.set(id);
        self.set.lexicon().spelling(id).into()
    }

    /// Its words one by one, for a script.
    pub fn words(&self) -> impl Iterator<Item = Dynamic> {
        let lexicon = self.set.lexicon();
        // A strategy goes through all the legal words at every turn, and copying them would show.
        let is_worth_keeping =
            self.set.len() >= FEWEST_TO_KEEP && self.set.len() * 2 > lexicon.len();
        let kept = is_worth_keeping.then(|| {
            SPELLINGS.with_borrow_mut(|(of, spellings)| {
                if of.as_ptr() != Arc::as_ptr(lexicon) {
                    *of = Arc::downgrade(lexicon);
                    *spellings = lexicon
                        .ids()
                        .map(|id| lexicon.spelling(id).into())
                        .collect();
                }
                Rc::clone(spellings)
            })
        });
        self.set.ids().iter().map(move |&id| match &kept {
            Some(spellings) => {
                LAST_WORD.set(id);
                spellings[id.index()].clone().into()
            }
            None => self.word(id),
        })
    }

    /// Its words as an array.
    pub fn to_array(&self) -> Array {
        self.set.iter().map(Into::into).collect()
    }

    /// The place that `index` names; a negative one counts from the end.
    pub fn place(&self, index: i64) -> Outcome<usize> {
        let size = self.set.len();
        let place = if index < 0 {
            index + size as i64
        } else {
            index
        };
        let missing = || {
            Error::new(format!(
                "There is no word [{index}] in a list of {}.",
                count(size, "word")
            ))
        };
        let place = usize::try_from(place).ok().filter(|&place| place < size);
        Ok(place.ok_or_else(missing)?)
    }

    /// The word at `index`.
    pub fn at(&self, index: i64) -> Outcome<Dynamic> {
        Ok(self.word(self.set.ids()[self.place(index)?]))
    }

    fn total_weight(&self) -> f64 {
        self.set
            .ids()
            .iter()
            .map(|&id| f64::from(self.set.lexicon().weight(id)))
            .sum()
    }

    /// For each letter, the sum of `value` over the words that have it: at `place`, or anywhere.
    fn by_letter(
        &self,
        place: Option<usize>,
        value: impl Fn(WordId) -> u32,
    ) -> BTreeMap<Letter, i64> {
        let mut sums = BTreeMap::new();
        for &id in self.set.ids() {
            let letters = self.set.lexicon().letters(id);
            for (at, letter) in letters.iter().enumerate() {
                if place.map_or_else(|| !letters[..at].contains(letter), |place| place == at) {
                    *sums.entry(*letter).or_default() += i64::from(value(id));
                }
            }
        }
        sums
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

impl std::fmt::Display for Words {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shown: Vec<_> = self
            .set
            .iter()
            .take(SHOWN)
            .map(|word| format!("{word:?}"))
            .collect();
        match self.set.len() - shown.len() {
            0 => write!(f, "[{}]", shown.join(", ")),
            more => write!(
                f,
                "[{}, and {}]",
                shown.join(", "),
                count(more, "more word")
            ),
        }
    }
}

impl IntoIterator for Words {
    type Item = Dynamic;
    type IntoIter = Box<dyn Iterator<Item = Dynamic>>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new((0..self.set.len()).map(move |place| self.word(self.set.ids()[place])))
    }
}

fn letter_map<T: Into<Dynamic>>(sums: BTreeMap<Letter, i64>, value: impl Fn(i64) -> T) -> Map {
    sums.into_iter()
        .map(|(letter, sum)| (letter.to_string().into(), value(sum).into()))
        .collect()
}

pub fn register(api: &mut Api) {
    api.section(
        "Word lists",
        "A word list is in alphabetical order, and costs nothing to pass around. It takes `for`, `in`, `[i]` and \
         every method of an array; one that changes it, such as `sort`, turns it into an array. \
         To add its words to an array, use `array.append(words)`: `+=` would add the list as one item.",
    );
    super::arrays::register(api);
    super::closures::register(api);
    register_filters(api);
    api.add(
        "words.weight(word)",
        "The word's share of the list's weight, from 0 to 1",
        |words: &mut Words, word: &str| {
            let weight = |id| f64::from(words.set.lexicon().weight(id)) / words.total_weight();
            words.find(word).map_or(0.0, weight)
        },
    );
    api.add(
        "words.weights()",
        "Those shares for all its words, as an array",
        |words: &mut Words| {
            let total = words.total_weight();
            let share =
                |&id: &WordId| Dynamic::from(f64::from(words.set.lexicon().weight(id)) / total);
            words.set.ids().iter().map(share).collect::<Array>()
        },
    );
    api.add(
        "words.letter_counts()",
        "A map from each letter to the number of words that have it",
        |words: &mut Words| letter_map(words.by_letter(None, |_| 1), |sum| sum),
    );
    api.add(
        "words.letter_counts(place)",
        "The same for one place, counted from 0",
        |words: &mut Words, place: i64| -> Outcome<Map> {
            Ok(letter_map(
                words.by_letter(Some(whole(place, "place")?), |_| 1),
                |sum| sum,
            ))
        },
    );
    api.add(
        "words.letter_chances()",
        "A map from each letter to the chance, by weight, that the word has it",
        |words: &mut Words| {
            let total = words.total_weight();
            letter_map(
                words.by_letter(None, |id| words.set.lexicon().weight(id)),
                |sum| sum as f64 / total,
            )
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
        "words.among(list)",
        "The words that are also in an array or another list",
        |words: &mut Words, others: Dynamic| -> Outcome<Words> {
            let found = listed(&others)?
                .into_iter()
                .filter_map(|word| words.set.find(&word));
            Ok(words.only(found.collect::<std::collections::BTreeSet<_>>()))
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
    let refusal = || {
        Error::new(format!(
            "A list of words belongs here, not {}.",
            described(value)
        ))
    };
    Ok(texts_of(value).ok_or_else(refusal)?)
}
