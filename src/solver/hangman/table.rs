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
    /// Every row's hits, end to end, each row padded to `stride`: loops of one length are predicted.
    hits: Vec<Hit>,
    stride: usize,
    /// How many real hits each row has.
    counts: Vec<u8>,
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
            starts.push(hits.len());
        }
        let counts = Vec::from_iter(starts.windows(2).map(|row| (row[1] - row[0]) as u8));
        let stride = counts.iter().copied().max().unwrap_or(0).into();
        let padding = Hit {
            column: letters.len() as Column,
            reply: MISS,
        };
        let mut padded = vec![padding; counts.len() * stride];
        for (index, row) in starts.windows(2).enumerate() {
            padded[index * stride..][..row[1] - row[0]].copy_from_slice(&hits[row[0]..row[1]]);
        }
        let weight = |&word| u64::from(slot.lexicon.weight(word));
        Self {
            letters,
            weights: slot.candidates.iter().map(weight).collect(),
            replies: replies.len() + 1,
            hits: padded,
            stride,
            counts,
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
        let hits: u64 = self.counts.iter().copied().map(u64::from).sum();
        hits / self.counts.len().max(1) as u64
    }

    pub fn hits(&self, row: WordIndex) -> &[Hit] {
        &self.padded_hits(row)[..self.counts[row as usize].into()]
    }

    /// The same, followed by misses in the column after the last.
    pub fn padded_hits(&self, row: WordIndex) -> &[Hit] {
        &self.hits[row as usize * self.stride..][..self.stride]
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
        self.padded_hits(row).iter().map(matching).sum()
    }
}
