//! Searches a whole list, of every length, for the words that constraints allow.
//!
//! The index is each entry's length and set of letters, which rule most entries out unread.
//! A shipped list comes with it.

use std::cmp::Reverse;
use std::sync::Arc;

use super::Constraints;
use super::constraint::Outline;
use crate::words::letter::LetterSet;
use crate::words::table::Sieve;
use crate::words::{Entry, Language, Letter, Lexicon, Standing, WordList, WordSet};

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
        let gains = self.table.is_none()
            && outline.lengths.start() < outline.lengths.end()
            && (required, permitted) != (0, u64::MAX);
        let sets = gains.then(|| self.letter_sets());
        let may_fit = |LetterSet(set)| {
            set & required == required && (set & !permitted).count_ones() as usize <= blanks
        };

        let (mut letters, mut allowed) = (Vec::new(), Vec::new());
        let sieve = sieve(&outline, self.language());
        let test = |place: usize| sets.is_none_or(|sets| may_fit(sets[place]));
        self.sift(outline.lengths, sieve, test, |entry| {
            letters.clear();
            self.language().spell(entry.text, &mut letters);
            if constraints.allow(entry.text, &letters) {
                allowed.push(entry);
            }
        });
        allowed
    }

    fn letter_sets(&self) -> &[LetterSet] {
        let set = |(entry, _): (Entry<'_>, _)| {
            let quick =
                LetterSet::of_small_ascii(entry.text).filter(|_| self.language().keeps_ascii());
            quick.unwrap_or_else(|| LetterSet::of(&self.language().letters(entry.text)))
        };
        self.letter_sets
            .get_or_init(|| self.entries().map(set).collect())
    }
}

/// What `outline` says of a word that is spelled with `a` to `z` alone.
fn sieve(outline: &Outline, language: &Language) -> Sieve {
    const A_TO_Z: u32 = (1 << 26) - 1;
    if language.merges_ascii() {
        return Sieve::OPEN;
    }
    // A tile such as IJ stands for the letters in it.
    let bits = |letters: &[Letter]| {
        let text: String = letters.iter().map(Letter::to_string).collect();
        let plain = text.bytes().filter(u8::is_ascii_lowercase);
        plain.fold(0, |bits, letter| bits | 1 << (letter - b'a'))
    };
    let (barred, blanks) = match &outline.permitted {
        Some((letters, blanks)) => (A_TO_Z & !bits(letters), *blanks),
        None => (0, 0),
    };
    let first = Some(bits(outline.first.as_slice())).filter(|bits: &u32| bits.count_ones() == 1);
    Sieve {
        required: bits(&outline.required),
        barred,
        blanks: *language.characters(&(0..=blanks)).end() as u32,
        first: first.map(u32::trailing_zeros),
    }
}
