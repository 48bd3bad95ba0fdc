//! A word list as a Rhai value: shared rather than copied.

use std::cell::Cell;
use std::sync::{Arc, OnceLock};

use rhai::{Array, Dynamic};

use super::guard::{Outcome, throw, waiting};
use super::ratings::RatingCache;
use crate::engine::{Position, Scorer};
use crate::prose::count;
use crate::words::{Constraints, Entry, Language, Lexicon, Standing, WordId, WordList, WordSet};

/// How many words a printed list shows.
const SHOWN: usize = 50;

/// A word list, in alphabetical order.
///
/// Rhai copies it at every call of a closure. One counter of its own makes that cheap, where the
/// counters inside are shared by all threads.
#[derive(Clone)]
pub struct Words(Arc<Deferred>);

/// A list that is put in order only when a word of it is asked for. For a whole dictionary that
/// takes long, and a search by its index does without.
struct Deferred {
    /// The dictionary, and the least standing of the words that are taken from it.
    source: Option<(Arc<WordList>, Standing)>,
    list: OnceLock<List>,
}

impl std::ops::Deref for Words {
    type Target = List;

    fn deref(&self) -> &List {
        self.0.list.get_or_init(|| {
            let set = match &self.0.source {
                Some((list, Standing::Allowed)) => WordSet::whole(&waiting(|| list.all_lengths())),
                Some((list, least)) => {
                    let entries = list.entries().map(|(entry, _)| entry);
                    playable(list, entries.filter(|entry| entry.standing >= *least))
                }
                None => WordSet::from_words::<&str>(&[]),
            };
            List::new(set, None)
        })
    }
}

/// Those `entries` of `list` that have no punctuation.
fn playable<'a>(list: &WordList, entries: impl Iterator<Item = Entry<'a>>) -> WordSet {
    let entries = entries.filter(|entry| !entry.has_punctuation());
    WordSet::whole(&Arc::new(Lexicon::new(list.language().clone(), entries)))
}

thread_local! {
    /// The word last handed to a script, which is likely the next that it asks about.
    static LAST_WORD: Cell<WordId> = const { Cell::new(WordId(0)) };
}

/// What a word list holds.
pub struct List {
    pub set: WordSet,
    /// The position that it came from, which knows how guesses score.
    pub origin: Option<Arc<dyn Position>>,
    /// How some guesses split it.
    pub ratings: RatingCache,
    /// What scores guesses against it in bulk, once that has been asked for.
    pub scorer: OnceLock<Option<Scorer>>,
}

impl List {
    fn new(set: WordSet, origin: Option<Arc<dyn Position>>) -> Self {
        Self {
            set,
            origin,
            ratings: RatingCache::default(),
            scorer: OnceLock::new(),
        }
    }
}

impl Words {
    fn new(set: WordSet, origin: Option<Arc<dyn Position>>) -> Self {
        let list = List::new(set, origin).into();
        Self(Arc::new(Deferred { source: None, list }))
    }

    /// The words of `list` whose standing is `least` or more, at every length.
    pub fn from_list(list: &Arc<WordList>, least: Standing) -> Self {
        Self(Arc::new(Deferred {
            source: Some((Arc::clone(list), least)),
            list: OnceLock::new(),
        }))
    }

    /// The dictionary, if it is the whole of one.
    pub fn whole_list(&self) -> Option<&WordList> {
        match &self.0.source {
            Some((list, Standing::Allowed)) => Some(list),
            _ => None,
        }
    }

    /// The language that its words are played in.
    pub fn language(&self) -> &Language {
        match &self.0.source {
            Some((list, _)) => list.language(),
            None => self.set.lexicon().language(),
        }
    }

    /// The memory that it takes so far, apart from its lexicon.
    pub fn bytes(&self) -> usize {
        (self.0.list.get()).map_or(0, |list| size_of_val(list.set.ids()))
    }

    /// Its words that `constraints` allow.
    pub fn allowed_by(&self, constraints: &Constraints) -> Self {
        match self.whole_list() {
            Some(list) => Self::plain(playable(list, list.find(constraints).into_iter())),
            None => Self::new(self.set.allowed_by(constraints), self.origin.clone()),
        }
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

    /// The ID of `word` in the lexicon, whether or not this list has it.
    pub fn id_of(&self, word: &str) -> Option<WordId> {
        let (lexicon, last) = (self.set.lexicon(), LAST_WORD.get());
        if last.index() < lexicon.len() && lexicon.spelling(last) == word {
            return Some(last);
        }
        lexicon.find(&lexicon.language().letters(word))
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

    /// Its words as an array.
    pub fn to_array(&self) -> Array {
        self.set.iter().map(Into::into).collect()
    }

    /// The place that `index` names; a negative one counts from the end.
    pub fn place(&self, index: i64) -> Outcome<usize> {
        let size = self.set.len() as i64;
        if !(-size..size).contains(&index) {
            let words = count(self.set.len(), "word");
            throw!("There is no word [{index}] in a list of {words}.");
        }
        Ok(index.rem_euclid(size) as usize)
    }

    /// The word at `index`.
    pub fn at(&self, index: i64) -> Outcome<Dynamic> {
        Ok(self.word(self.set.ids()[self.place(index)?]))
    }
}

impl std::fmt::Display for Words {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let quoted = self.set.iter().map(|word| format!("{word:?}"));
        let mut shown: Vec<_> = quoted.take(SHOWN).collect();
        if self.set.len() > SHOWN {
            shown.push(format!(
                "and {}",
                count(self.set.len() - SHOWN, "more word")
            ));
        }
        write!(f, "[{}]", shown.join(", "))
    }
}

impl serde::Serialize for Words {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.set.iter())
    }
}

impl IntoIterator for Words {
    type Item = Dynamic;
    type IntoIter = Box<dyn Iterator<Item = Dynamic>>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new((0..self.set.len()).map(move |place| self.word(self.set.ids()[place])))
    }
}
