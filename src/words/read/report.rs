//! What `load` tells of a list.

use std::collections::BTreeMap;

use super::spelling::Flaw;
use crate::words::{Standing, WordList};

/// The most characters of a user's text that a message quotes.
const LONGEST_EXCERPT: usize = 40;

/// What was read, what was left out, and how the file was understood.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Distinct entries kept, without those of the allowed file.
    pub words: usize,
    /// How many more the allowed file added.
    pub allowed: usize,
    /// How many of `words` have each length.
    pub lengths: BTreeMap<usize, usize>,
    /// Entries that cannot be played or that repeat, the most frequent reason first.
    pub skipped: Vec<Skipped>,
    /// How many comments, titles and headers there were.
    pub passed_over: usize,
    /// Short sentences on the encoding, the format, the columns and the lines passed over.
    pub notes: Vec<String>,
}

impl Report {
    /// Sets the counts of words to those of `list`.
    pub fn count(&mut self, list: &WordList) {
        self.lengths.clear();
        let answers = (list.entries()).filter(|(entry, _)| entry.standing != Standing::Allowed);
        answers.for_each(|(_, length)| *self.lengths.entry(length).or_default() += 1);
        self.words = self.lengths.values().sum();
        self.allowed = list.len() - self.words;
    }
}

/// The entries that were left out for one reason.
#[derive(Clone, Debug, PartialEq, Eq)]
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
