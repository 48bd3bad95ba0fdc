//! What `load` tells of a list.

use std::collections::BTreeMap;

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
    /// Short sentences on the encoding, the format, the columns and the lines passed over.
    pub notes: Vec<String>,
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
