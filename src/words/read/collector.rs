//! Gathers entries into a list, and accounts for every line that gives none.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::lines;
use super::options::{ReadOptions, says};
use super::report::{Report, Skipped, excerpt};
use super::sheet::Kind;
use super::spelling::{self, Flaw};
use crate::error::{Result, fail};
use crate::platform::{Platform, Watch};
use crate::prose::count;
use crate::words::letter::clusters;
use crate::words::{Entry, Letter, WordList};

/// The most lines, entries or JSON values in a list, repeats included.
pub(super) const MOST_ENTRIES: usize = 20_000_000;
/// The most distinct letters in a list: the solver numbers them in 16 bits.
const LARGEST_ALPHABET: usize = 65_535;

/// What may surround every entry of a list. Around only some, as in `'amo'`, it is spelling.
const WRAPPINGS: [(&str, &str); 3] = [("'", "'"), ("‘", "’"), ("", ".")];

/// A list being read.
pub(super) struct Collector<'a> {
    pub platform: &'a dyn Platform,
    pub options: &'a ReadOptions,
    pub watch: &'a Watch,
    list: WordList,
    wrapping: Option<(&'static str, &'static str)>,
    /// Whether the file gives counts, so that those of a repeated word add up.
    weighted: bool,
    /// The letters beyond ASCII.
    alphabet: FxHashSet<Letter>,
    skipped: BTreeMap<Flaw, (usize, String)>,
    passed_over: BTreeMap<&'static str, (usize, String)>,
    notes: Vec<String>,
}

impl<'a> Collector<'a> {
    pub fn new(
        name: &str,
        platform: &'a dyn Platform,
        options: &'a ReadOptions,
        watch: &'a Watch,
    ) -> Self {
        Self {
            platform,
            options,
            watch,
            list: WordList::new(name, options.language.clone()),
            wrapping: None,
            weighted: false,
            alphabet: FxHashSet::default(),
            skipped: BTreeMap::new(),
            passed_over: BTreeMap::new(),
            notes: Vec::new(),
        }
    }

    /// The option that says where the words are.
    pub fn column_option(&self) -> &'static str {
        ["--column", "--allowed-column"][usize::from(self.options.is_allowed)]
    }

    /// Tells the user something of how the file was read; more than 20 notes would hide the rest.
    pub fn note(&mut self, note: impl Into<String>) {
        let note = Some(note.into()).filter(|note| !self.notes.contains(note));
        self.notes.extend(note.filter(|_| self.notes.len() < 20));
    }

    /// Counts an entry as left out.
    pub fn skip(&mut self, flaw: Flaw, text: &str) {
        let first = || (0, excerpt(text));
        self.skipped.entry(flaw).or_insert_with(first).0 += 1;
    }

    /// Counts a line that was never meant as an entry, but is a `noun` such as a comment.
    pub fn pass_over(&mut self, noun: &'static str, text: &str) {
        let first = || (0, excerpt(text));
        self.passed_over.entry(noun).or_insert_with(first).0 += 1;
    }

    /// Looks for quotes or a full stop that all of the coming `entries` have.
    pub fn find_wrapping<'t>(&mut self, entries: impl Iterator<Item = &'t str> + Clone) {
        self.wrapping = WRAPPINGS.into_iter().find(|&(start, end)| {
            let is_wrapped = |text: &str| text.starts_with(start) && text.ends_with(end);
            !(self.options.phrases && end == ".")
                && entries.clone().map(lines::bare).all(is_wrapped)
        });
    }

    /// Adds `entries` that have neither counts nor clues.
    pub fn add_all<'t>(&mut self, entries: impl Iterator<Item = &'t str> + Clone) -> Result<()> {
        let names_column = |option: &Option<_>| option.is_some() && !says(option, "none");
        if names_column(&self.options.weights) || names_column(&self.options.clues) {
            fail!("--weights and --clues need the words in a column, with another beside it");
        }
        self.find_wrapping(entries.clone());
        { entries }.try_for_each(|text| self.add(text, None, ""))
    }

    /// Adds the entry in a line or a cell, or the words if it has several between commas.
    pub fn add(&mut self, cell: &str, weight: Option<f32>, clue: &str) -> Result<()> {
        let phrases = self.options.phrases;
        let text = if phrases { cell } else { lines::bare(cell) };
        let unwrapped = |(start, end)| text.strip_prefix(start)?.strip_suffix(end);
        let text = self.wrapping.and_then(unwrapped).unwrap_or(text);
        match self.keep(text, weight, clue)? {
            None => {}
            Some(_) if !phrases && text.contains([',', ';']) && Kind::of(text) == Kind::Word => {
                self.note("Read several words from one line or cell.");
                let mut words = text
                    .split([',', ';'])
                    .filter(|word| !word.trim().is_empty());
                words.try_for_each(|word| self.add(word, weight, clue))?;
            }
            Some(flaw) => self.skip(flaw, cell),
        }
        Ok(())
    }

    /// Keeps `text` as it stands, or gives the reason why it cannot be played.
    pub fn keep(&mut self, text: &str, weight: Option<f32>, clue: &str) -> Result<Option<Flaw>> {
        self.watch.check()?;
        let spelling = match self.options.phrases {
            _ if text.is_empty() => Err(Flaw::Blank),
            true => spelling::phrase(text),
            false => spelling::word(text, &self.options.language),
        };
        let Ok(text) = &spelling else {
            return Ok(spelling.err());
        };
        if self.list.len() >= MOST_ENTRIES {
            fail!("more than the limit of {MOST_ENTRIES} entries; use a part of the list");
        }
        if !text.is_ascii() {
            let letters = clusters(text).filter(|letter| letter.len() > 1);
            self.alphabet.extend(letters.map(Letter::from_cluster));
        }
        if self.alphabet.len() + 128 > LARGEST_ALPHABET {
            fail!("more than the limit of {LARGEST_ALPHABET} letters; keep to one language");
        }
        self.weighted |= weight.is_some();
        self.list.add_clue(text, clue);
        let mut entry = Entry::plain(text);
        entry.weight = weight.unwrap_or(entry.weight);
        self.list.push(entry);
        Ok(None)
    }

    /// Merges repeats, and fails if the file gave nothing to play.
    pub fn finish(mut self) -> Result<(WordList, Report)> {
        if self.list.len() == 0 {
            return self.explain_emptiness();
        }
        if let Some((example, count)) = self.list.merge_repeats(self.options.phrases, self.weighted)
        {
            (self.skipped).insert(Flaw::Repeated, (count, excerpt(&example)));
        }
        let mut report = Report::default();
        report.count(&self.list);
        for (noun, (lines, example)) in self.passed_over {
            report.passed_over += lines;
            report.notes.push(match lines {
                1 => format!("Passed over the {noun} '{example}'."),
                _ => format!("Passed over {}, such as '{example}'.", count(lines, noun)),
            });
        }
        report.notes.extend(self.notes);
        let skipped = |(flaw, (count, example)): (Flaw, _)| Skipped {
            reason: flaw.reason().to_owned(),
            count,
            example,
        };
        report.skipped.extend(self.skipped.into_iter().map(skipped));
        (report.skipped).sort_by_key(|skipped| std::cmp::Reverse(skipped.count));
        Ok((self.list, report))
    }

    fn explain_emptiness<T>(&self) -> Result<T> {
        let noun = ["word", "phrase"][usize::from(self.options.phrases)];
        let commonest = self.skipped.iter().max_by_key(|(_, (lines, _))| lines);
        let Some((&flaw, (lines, example))) = commonest else {
            fail!("the file has no {noun}s; put one {noun} on each line");
        };
        let option = self.column_option();
        let remedy = match flaw {
            Flaw::Spaces if self.options.column.is_none() => {
                format!("for each line's first word add {option} 1, and for all {option} all")
            }
            _ => format!("put one {noun} on each line"),
        };
        let (items, reason) = (count(*lines, "item"), flaw.reason());
        let notes: String = self
            .notes
            .iter()
            .flat_map(|note| [". ", note.trim_end_matches('.')])
            .collect();
        fail!(
            "the file has no {noun} to play: {items} {reason}, such as '{example}'; {remedy}{notes}"
        )
    }
}
