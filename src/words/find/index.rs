//! Searches a whole list, of every length, for the words that constraints allow.
//!
//! The index is each entry's length and set of letters, which rule most entries out unread.

use std::cmp::Reverse;
use std::sync::Arc;

use super::Constraints;
use crate::words::letter::LetterSet;
use crate::words::{Entry, Lexicon, Standing, WordList, WordSet};

impl WordSet {
    /// Its words that `constraints` allow.
    #[must_use]
    pub fn allowed_by(&self, constraints: &Constraints) -> Self {
        let lexicon = self.lexicon();
        self.filter_ids(|id| constraints.allow(lexicon.spelling(id), lexicon.letters(id)))
    }
}

impl WordList {
    /// The entries that `constraints` allow, the likeliest first, and else in alphabetical order.
    pub fn find(&self, constraints: &Constraints) -> Vec<Entry<'_>> {
        let mut found = self.allowed_by(constraints);
        found.sort_by_key(|entry| {
            // Weights are never negative, so they order as their bits do.
            let likelihood = (entry.standing > Standing::Allowed, entry.weight.to_bits());
            (Reverse(likelihood), entry.text)
        });
        found
    }

    /// The same as the words of a game, with a lexicon of their own.
    pub fn matching(&self, constraints: &Constraints) -> WordSet {
        let lexicon = Lexicon::new(self.language().clone(), self.allowed_by(constraints));
        WordSet::whole(&Arc::new(lexicon))
    }

    fn allowed_by(&self, constraints: &Constraints) -> Vec<Entry<'_>> {
        let outline = constraints.outline();
        let required = LetterSet::of(&outline.required).0;
        let (permitted, blanks) = (outline.permitted.as_ref())
            .map_or((u64::MAX, 0), |(letters, blanks)| {
                (LetterSet::of(letters).0, *blanks)
            });
        // The words of one length are so few that testing them is quicker than indexing all.
        let gains = outline.lengths.start() < outline.lengths.end()
            && (required, permitted) != (0, u64::MAX);
        let sets = gains.then(|| self.letter_sets());
        let may_fit = |LetterSet(set)| {
            set & required == required && (set & !permitted).count_ones() as usize <= blanks
        };

        let mut letters = Vec::new();
        let entries = self.entries_where(|place, length| {
            outline.lengths.contains(&length) && sets.is_none_or(|sets| may_fit(sets[place]))
        });
        let allowed = entries.filter(|entry| {
            self.language().spell(entry.text, &mut letters);
            constraints.allow(entry.text, &letters)
        });
        allowed.collect()
    }

    fn letter_sets(&self) -> &[LetterSet] {
        let set = |(entry, _): (Entry<'_>, _)| {
            let quick =
                LetterSet::of_small_ascii(entry.text).filter(|_| !self.language().joins_letters());
            quick.unwrap_or_else(|| LetterSet::of(&self.language().letters(entry.text)))
        };
        self.letter_sets
            .get_or_init(|| self.entries().map(set).collect())
    }
}
