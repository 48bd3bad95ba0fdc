//! Gathers the entries that a format's reader finds into a list and its report.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::report::excerpt;
use super::spelling::{self, Flaw};
use super::{ReadOptions, Report, Skipped};
use crate::error::{Result, fail};
use crate::prose::count;
use crate::watch::Watch;
use crate::words::letter::clusters;
use crate::words::{Entry, Letter, Standing, WordList};

/// The most entries in a list, repeats included.
pub(super) const MOST_ENTRIES: usize = 20_000_000;
/// The most distinct letters in a list: the solver numbers them in 16 bits.
const LARGEST_ALPHABET: usize = 65_535;
/// How many entries are read between looks at the interrupt.
const STRIDE: usize = 1 << 14;

/// More notes than this would hide the rest of the report.
const MOST_NOTES: usize = 20;

/// A list being read.
pub(super) struct Collector<'a> {
    options: Rc<ReadOptions>,
    watch: &'a Watch,
    list: WordList,
    standing: Standing,
    /// How many entries the list had before the file that is being read.
    earlier: usize,
    steps: usize,
    /// Whether the file gives counts, so that those of a repeated word add up.
    weighted: bool,
    /// The letters beyond ASCII.
    alphabet: FxHashSet<Letter>,
    skipped: BTreeMap<Flaw, Skipped>,
    notes: Vec<String>,
}

impl<'a> Collector<'a> {
    pub fn new(name: &str, options: &ReadOptions, watch: &'a Watch) -> Self {
        Self {
            options: Rc::new(options.clone()),
            watch,
            list: WordList::new(name, options.language.clone()),
            standing: Standing::Secret,
            earlier: 0,
            steps: 0,
            weighted: false,
            alphabet: FxHashSet::default(),
            skipped: BTreeMap::new(),
            notes: Vec::new(),
        }
    }

    /// From here on, entries may be guessed but are not answers.
    pub fn begin_allowed(&mut self) {
        self.standing = Standing::Allowed;
        self.earlier = self.list.len();
        self.weighted = false;
        // The options describe the columns of the main file, and these words need no counts.
        let options = Rc::make_mut(&mut self.options);
        (options.column, options.weights) = (None, Some("none".to_owned()));
    }

    /// The options for the file that is being read.
    pub fn options(&self) -> Rc<ReadOptions> {
        Rc::clone(&self.options)
    }

    /// Replaces `--column` for the rest of the file, once its layout has settled the matter.
    pub fn set_column(&mut self, column: Option<&str>) {
        Rc::make_mut(&mut self.options).column = column.map(str::to_owned);
    }

    /// Whether the entries are phrases.
    pub fn takes_phrases(&self) -> bool {
        self.options.phrases
    }

    /// Counts a small piece of work, and now and then looks for Ctrl-C.
    pub fn step(&mut self) -> Result<()> {
        self.steps += 1;
        if self.steps.is_multiple_of(STRIDE) {
            self.watch.check()?;
        }
        Ok(())
    }

    /// Tells the user something of how the file was read.
    pub fn note(&mut self, note: impl Into<String>) {
        let note = match self.standing {
            Standing::Allowed => format!("Allowed words: {}", note.into()),
            _ => note.into(),
        };
        if self.notes.len() < MOST_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Keeps an entry, or counts it as skipped. Blank text is neither.
    pub fn add(&mut self, text: &str, weight: Option<f32>) -> Result<()> {
        self.step()?;
        let text = text.trim();
        if text.is_empty() {
            return Ok(());
        }
        let spelling = match self.options.phrases {
            true => spelling::phrase(text),
            false => spelling::word(text, &self.options.language),
        };
        match spelling {
            Ok(spelling) => self.keep(&spelling, weight)?,
            Err(flaw) => self.skip(flaw, text, 1),
        }
        Ok(())
    }

    fn keep(&mut self, text: &str, weight: Option<f32>) -> Result<()> {
        if self.list.len() >= MOST_ENTRIES {
            fail!("more than the limit of {MOST_ENTRIES} entries; use a part of the list");
        }
        self.count_letters(text)?;
        self.weighted |= weight.is_some();
        self.list.push(Entry {
            text,
            weight: weight.unwrap_or(1.0),
            standing: self.standing,
        });
        Ok(())
    }

    fn count_letters(&mut self, text: &str) -> Result<()> {
        if text.is_ascii() {
            return Ok(());
        }
        let letters = clusters(text).filter(|letter| letter.len() > 1);
        self.alphabet.extend(letters.map(Letter::from_cluster));
        if self.alphabet.len() + 128 > LARGEST_ALPHABET {
            fail!("more than the limit of {LARGEST_ALPHABET} letters; keep to one language");
        }
        Ok(())
    }

    /// Counts entries as left out.
    pub fn skip(&mut self, flaw: Flaw, text: &str, count: usize) {
        let first = || Skipped {
            reason: flaw.reason().to_owned(),
            count: 0,
            example: excerpt(text),
        };
        self.skipped.entry(flaw).or_insert_with(first).count += count;
    }

    /// Merges repeats, and fails if the file gave nothing to play.
    pub fn end_file(&mut self) -> Result<()> {
        self.watch.check()?;
        if self.list.len() == self.earlier {
            return self.explain_emptiness();
        }
        let repeats = self.list.merge_repeats(self.options.phrases, self.weighted);
        // An allowed file is expected to repeat the answers.
        if let (Some((example, count)), Standing::Secret) = (repeats, self.standing) {
            self.skip(Flaw::Repeated, &example, count);
        }
        Ok(())
    }

    fn explain_emptiness(&self) -> Result<()> {
        let noun = if self.options.phrases {
            "phrase"
        } else {
            "word"
        };
        let commonest = self.skipped.iter().max_by_key(|(_, skipped)| skipped.count);
        let Some((&flaw, skipped)) = commonest.filter(|_| self.earlier == 0) else {
            fail!("the file has no {noun}s; put one {noun} on each line");
        };
        let remedy = match flaw {
            Flaw::Spaces => "add --phrases to keep each line whole".to_owned(),
            _ => format!("put one {noun} on each line"),
        };
        fail!(
            "the file has no {noun} that can be played: {} {}, such as '{}'; {remedy}",
            count(skipped.count, "item"),
            skipped.reason,
            skipped.example
        )
    }

    pub fn finish(self) -> (WordList, Report) {
        let mut report = Report {
            skipped: self.skipped.into_values().collect(),
            notes: self.notes,
            ..Report::default()
        };
        (report.skipped).sort_by_key(|skipped| std::cmp::Reverse(skipped.count));
        for (entry, length) in self.list.entries() {
            if entry.standing == Standing::Allowed {
                report.allowed += 1;
            } else {
                report.words += 1;
                *report.lengths.entry(length).or_default() += 1;
            }
        }
        (self.list, report)
    }
}
