//! Some of a lexicon's words, cheap to copy and hand around.

use std::sync::Arc;

use super::{Entry, Language, Letter, Lexicon, WordId};

/// A set of words in alphabetical order, such as the candidates of a game.
#[derive(Clone)]
pub struct WordSet {
    lexicon: Arc<Lexicon>,
    ids: Arc<[WordId]>,
}

impl WordSet {
    /// The words of `lexicon` with these IDs, which ascend.
    pub(crate) fn new(lexicon: &Arc<Lexicon>, ids: impl IntoIterator<Item = WordId>) -> Self {
        Self {
            lexicon: Arc::clone(lexicon),
            ids: ids.into_iter().collect(),
        }
    }

    /// Every word of `lexicon`.
    pub(crate) fn whole(lexicon: &Arc<Lexicon>) -> Self {
        Self::new(lexicon, lexicon.ids())
    }

    /// A set of the given words.
    pub fn from_words<S: AsRef<str>>(words: &[S]) -> Self {
        let entries = words.iter().map(|word| Entry::plain(word.as_ref()));
        Self::whole(&Arc::new(Lexicon::new(Language::default(), entries)))
    }

    /// The same words as the whole of a lexicon.
    pub(crate) fn renumbered(&self) -> Self {
        if self.len() == self.lexicon.len() {
            return self.clone();
        }
        let entries = self.ids.iter().map(|&id| self.lexicon.entry(id));
        Self::whole(&Arc::new(Lexicon::new(
            self.lexicon.language().clone(),
            entries,
        )))
    }

    /// The lexicon that its IDs belong to.
    pub(crate) fn lexicon(&self) -> &Arc<Lexicon> {
        &self.lexicon
    }

    /// Its words' IDs, ascending.
    pub(crate) fn ids(&self) -> &[WordId] {
        &self.ids
    }

    /// How many words it has.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether it has no word.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// Its words, in alphabetical order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.ids.iter().map(|&id| self.lexicon.spelling(id))
    }

    /// The ID of `word` if the set has it, in any case or equivalent spelling.
    pub(crate) fn find(&self, word: &str) -> Option<WordId> {
        let id = self.lexicon.find(&self.lexicon.language().letters(word))?;
        self.ids.binary_search(&id).ok().map(|_| id)
    }

    /// Whether the set has `word`, in any case or equivalent spelling.
    pub fn contains(&self, word: &str) -> bool {
        self.find(word).is_some()
    }

    /// Whether one of its words begins with `prefix`, or is it. Takes one binary search.
    pub fn has_prefix(&self, prefix: &str) -> bool {
        let prefix = self.lexicon.language().letters(prefix);
        self.first_with_prefix(&prefix).is_some()
    }

    /// The first of its words that begins with `prefix`, or is it.
    pub(crate) fn first_with_prefix(&self, prefix: &[Letter]) -> Option<WordId> {
        let first = self
            .ids
            .partition_point(|&id| self.lexicon.letters(id) < prefix);
        (self.ids.get(first).copied()).filter(|&id| self.lexicon.letters(id).starts_with(prefix))
    }

    /// The letters that follow `prefix` in its words, in alphabetical order.
    pub(crate) fn next_letters(&self, prefix: &[Letter]) -> Vec<Letter> {
        let word = |id: &WordId| self.lexicon.letters(*id);
        let mut rest = &self.ids[self.ids.partition_point(|id| word(id) <= prefix)..];
        rest = &rest[..leading(rest, |id| word(id).starts_with(prefix))];
        let mut letters = Vec::new();
        while let Some(letter) = rest.first().map(|id| word(id)[prefix.len()]) {
            letters.push(letter);
            rest = &rest[leading(rest, |id| word(id)[prefix.len()] == letter)..];
        }
        letters
    }

    /// Whether the set has `word`, and it is not one that most people know.
    pub(crate) fn is_obscure(&self, word: &str) -> bool {
        self.find(word)
            .is_some_and(|id| self.lexicon.entry(id).is_obscure())
    }

    /// Its `count` heaviest words, heaviest first.
    pub(crate) fn likeliest(&self, count: usize) -> Vec<WordId> {
        let mut ids = self.ids.to_vec();
        ids.sort_by_key(|&id| std::cmp::Reverse(self.lexicon.weight(id)));
        ids.truncate(count);
        ids
    }

    /// Its words, likeliest first, each with its chance of being the one.
    pub fn chances(&self) -> Vec<(&str, f64)> {
        let weight = |id| f64::from(self.lexicon.weight(id));
        let total: f64 = self.ids.iter().copied().map(weight).sum();
        let ids = self.likeliest(usize::MAX).into_iter();
        ids.map(|id| (self.lexicon.spelling(id), weight(id) / total))
            .collect()
    }

    /// The words that `keep` accepts.
    #[must_use]
    pub fn filter(&self, mut keep: impl FnMut(&str) -> bool) -> Self {
        self.filter_ids(|id| keep(self.lexicon.spelling(id)))
    }

    /// The words whose IDs `keep` accepts.
    pub(crate) fn filter_ids(&self, mut keep: impl FnMut(WordId) -> bool) -> Self {
        Self::new(
            &self.lexicon,
            self.ids.iter().copied().filter(|&id| keep(id)),
        )
    }
}

/// As `partition_point`, but quicker when few of many `ids` pass the `test`.
fn leading(ids: &[WordId], test: impl Fn(&WordId) -> bool) -> usize {
    let mut end = 1;
    while ids.get(end).is_some_and(&test) {
        end *= 4;
    }
    ids[..end.min(ids.len())].partition_point(test)
}
