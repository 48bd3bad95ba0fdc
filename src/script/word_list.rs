//! A word list as a Rhai value: shared rather than copied.

use std::cell::Cell;
use std::sync::{Arc, OnceLock};

use rhai::{Array, Dynamic};

use super::guard::{Outcome, throw};
use super::ratings::RatingCache;
use crate::engine::{Position, Scorer};
use crate::prose::count;
use crate::words::{WordId, WordSet};

/// How many words a printed list shows.
const SHOWN: usize = 50;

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

impl Words {
    fn new(set: WordSet, origin: Option<Arc<dyn Position>>) -> Self {
        let ratings = RatingCache::default();
        Self(Arc::new(List {
            set,
            origin,
            ratings,
            scorer: OnceLock::new(),
        }))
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

impl IntoIterator for Words {
    type Item = Dynamic;
    type IntoIter = Box<dyn Iterator<Item = Dynamic>>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new((0..self.set.len()).map(move |place| self.word(self.set.ids()[place])))
    }
}
