//! What `load` tells of a list.

use std::collections::BTreeMap;
use std::fmt;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::spelling::Flaw;
use crate::prose::count;
use crate::words::{Standing, WordList};

/// The most characters of a user's text that a message quotes.
const LONGEST_EXCERPT: usize = 40;
/// How many entries a preview has.
pub(super) const SAMPLES: usize = 3;

/// What was read, what was left out, and how the file was understood.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Reading {
    /// Distinct words kept, or phrases, without those of the allowed file.
    pub words: usize,
    /// The same, together with the cards that are no single words.
    pub entries: usize,
    /// How many entries have a clue.
    pub clues: usize,
    /// The first entries.
    pub sample: Vec<Sample>,
    /// How many more words the allowed file added.
    pub allowed: usize,
    /// How many of `words` have each length.
    pub lengths: BTreeMap<usize, usize>,
    /// Whether the list is one of phrases.
    pub phrases: bool,
    /// Entries that cannot be played or that repeat, the most frequent reason first.
    #[serde(rename = "skips")]
    pub skipped: Vec<Skipped>,
    /// How many comments, titles and headers there were.
    pub passed_over: usize,
    /// Short sentences on the encoding, the format, the columns and the lines passed over.
    pub notes: Vec<String>,
    /// What the lines were split at.
    pub separator: Option<String>,
    /// Whether a row was taken for a header.
    pub header: bool,
    /// The columns that have anything in them.
    pub columns: Vec<ColumnRead>,
    /// A workbook's sheets.
    pub sheets: Vec<String>,
    /// The one of them that was read.
    pub sheet: Option<String>,
    /// Every entry that has a clue, in the file's order.
    #[serde(skip)]
    pub cards: Vec<Card>,
    /// The entries that are no single words, each after how many that are.
    #[serde(skip)]
    pub unlisted: Vec<(usize, String)>,
}

impl Reading {
    /// What can be told of a list that comes from no file.
    pub fn of(list: &WordList, phrases: bool) -> Self {
        let answers = (list.entries()).filter(|(entry, _)| entry.standing != Standing::Allowed);
        let sample = answers.take(SAMPLES).map(|(entry, _)| Sample {
            entry: entry.text.to_owned(),
            clue: None,
        });
        let mut reading = Self {
            sample: sample.collect(),
            phrases,
            ..Self::default()
        };
        reading.count(list);
        reading
    }

    /// Sets the counts to those of `list` and the cards.
    pub fn count(&mut self, list: &WordList) {
        self.lengths.clear();
        let answers = (list.entries()).filter(|(entry, _)| entry.standing != Standing::Allowed);
        answers.for_each(|(_, length)| *self.lengths.entry(length).or_default() += 1);
        self.words = self.lengths.values().sum();
        self.allowed = list.len() - self.words;
        self.entries = self.words + self.cards.iter().filter(|card| !card.is_listed).count();
        self.clues = self.cards.len();
    }

    /// Forgets the words that have since been taken out of `list`.
    pub fn keep_only(&mut self, list: &WordList) {
        let key = |text: &str| list.language().lowercase(text).replace('’', "'");
        let samples = self.sample.iter().map(|it| &it.entry);
        let cards = self
            .cards
            .iter()
            .filter(|card| card.is_listed)
            .map(|card| &card.entry);
        let mut gone: FxHashSet<_> = samples.chain(cards).map(|entry| key(entry)).collect();
        let unlisted = self
            .cards
            .iter()
            .filter(|card| !card.is_listed)
            .map(|card| &*card.entry);
        for kept in list.entries().map(|(entry, _)| entry.text).chain(unlisted) {
            gone.remove(&key(kept));
        }
        self.sample.retain(|it| !gone.contains(&key(&it.entry)));
        self.cards.retain(|card| !gone.contains(&key(&card.entry)));
        self.count(list);
    }
}

/// An entry with its clues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    /// As the file has it, with its capitals and spaces.
    pub entry: String,
    /// Each different clue that the file gives it.
    pub clues: Vec<String>,
    /// Whether the word list has it too. A list of single words has no `sea lion`.
    pub is_listed: bool,
}

impl Card {
    /// All its clues in one text.
    pub fn clue(&self) -> String {
        self.clues.join("; ")
    }
}

/// An entry of the preview.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Sample {
    /// As the file has it.
    pub entry: String,
    /// All its clues in one text.
    pub clue: Option<String>,
}

/// A column of the file, and what became of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ColumnRead {
    /// Its place, from 1.
    pub number: usize,
    /// Its name in the header, which may be empty.
    pub name: String,
    /// The start of its first cell.
    pub example: String,
    /// What it gave; nothing if it was left out.
    pub used_for: Option<ColumnUse>,
}

/// What a column can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ColumnUse {
    /// The words or phrases.
    Entries,
    /// Their counts.
    Weights,
    /// Their meanings.
    Clues,
}

/// The entries that were left out for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Skipped {
    /// Reads well after a count: `with digits`, `repeated`.
    pub reason: String,
    /// How many there were.
    pub count: usize,
    /// The first of them, cut short and without control characters.
    pub example: String,
}

impl Skipped {
    /// Whether the entries were left out only because the list already had them.
    pub fn is_repeated(&self) -> bool {
        self.reason == Flaw::Repeated.reason()
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = count(self.count, "entry");
        write!(
            f,
            "Skipped {entries}: {} (such as `{}`).",
            self.reason, self.example
        )
    }
}

/// The start of a user's text, safe to put in a message.
pub(super) fn excerpt(text: &str) -> String {
    let printable = |c: char| match c {
        '\t' | '\n' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let mut characters = text.trim().chars().map(printable);
    let mut excerpt: String = characters.by_ref().take(LONGEST_EXCERPT).collect();
    excerpt.extend(characters.next().map(|_| '…'));
    excerpt
}
