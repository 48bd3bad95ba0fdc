//! The candidates of one slot, reduced to what each letter would show of them.

use rustc_hash::FxHashMap;

use super::Slot;
use crate::words::Letter;

/// A letter's index in a [`HitTable`].
pub(super) type Column = u32;

/// A candidate's index in a [`HitTable`].
pub(super) type WordIndex = u32;

/// A number for one reply: a letter together with the places that show it.
pub(super) type Reply = u32;

/// The reply to any letter that the word lacks.
pub(super) const MISS: Reply = 0;

/// A hidden letter of a word, and the reply that guessing it gets.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub column: Column,
    pub reply: Reply,
}

/// Each candidate's hits. It is sparse, so its size does not depend on the alphabet's.
pub(super) struct HitTable {
    /// The letters that some candidate hides, by column.
    pub letters: Vec<Letter>,
    /// By row.
    pub weights: Vec<u64>,
    /// How many replies there are, [`MISS`] included.
    pub replies: usize,
    /// Every row's hits, end to end; row `i` has those from `starts[i]` to `starts[i + 1]`.
    hits: Vec<Hit>,
    starts: Vec<u32>,
}

impl HitTable {
    pub fn new(slot: &Slot, guessed: &[Letter]) -> Self {
        let mut columns = FxHashMap::default();
        let mut replies = FxHashMap::default();
        let mut letters = Vec::new();
        let mut places: Vec<u64> = Vec::new();
        let mut hits: Vec<Hit> = Vec::new();
        let mut starts = vec![0];
        for &word in slot.candidates {
            let start = hits.len();
            for (place, &letter) in (0..u64::BITS).zip(slot.lexicon.letters(word)) {
                let column = *columns.entry(letter).or_insert_with(|| {
                    (letter.is_alphabetic() && !guessed.contains(&letter)).then(|| {
                        letters.push(letter);
                        places.push(0);
                        letters.len() as Column - 1
                    })
                });
                let Some(column) = column else { continue };
                if places[column as usize] == 0 {
                    let reply = MISS;
                    hits.push(Hit { column, reply });
                }
                places[column as usize] |= 1 << place;
            }
            for hit in &mut hits[start..] {
                let shown = std::mem::take(&mut places[hit.column as usize]);
                let next = replies.len() as Reply + 1;
                hit.reply = *replies.entry((hit.column, shown)).or_insert(next);
            }
            starts.push(hits.len() as u32);
        }
        let weight = |&word| u64::from(slot.lexicon.weight(word));
        Self {
            letters,
            weights: slot.candidates.iter().map(weight).collect(),
            replies: replies.len() + 1,
            hits,
            starts,
        }
    }

    pub fn rows(&self) -> std::ops::Range<WordIndex> {
        0..self.weights.len() as WordIndex
    }

    pub fn total_weight(&self) -> u64 {
        self.weights.iter().sum()
    }

    /// On average.
    pub fn hits_per_row(&self) -> u64 {
        (self.hits.len() / self.weights.len().max(1)) as u64
    }

    pub fn hits(&self, row: WordIndex) -> &[Hit] {
        &self.hits[self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize]
    }

    /// The column of `letter`; for a letter that no candidate hides, one that always misses.
    pub fn column(&self, letter: Letter) -> Column {
        let found = self.letters.iter().position(|&other| other == letter);
        found.unwrap_or(self.letters.len()) as Column
    }

    pub fn reply(&self, row: WordIndex, column: Column) -> Reply {
        // At most one hit matches; a sum has no branch to mispredict.
        let matching = |hit: &Hit| {
            if hit.column == column {
                hit.reply
            } else {
                MISS
            }
        };
        self.hits(row).iter().map(matching).sum()
    }
}
