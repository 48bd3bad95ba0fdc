//! Gathers entries into a list, and accounts for every line that gives none.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::lines::{self, Line};
use super::options::{ReadOptions, says};
use super::report::{Card, Reading, SAMPLES, Sample, Skipped, excerpt};
use super::sheet::Kind;
use super::spelling::{self, Flaw};
use crate::error::{Result, fail};
use crate::platform::{Platform, Watch};
use crate::prose::count;
use crate::words::letter::clusters;
use crate::words::{Entry, Letter, WordList};

/// A list with more lines of several words is none for a class.
const MOST_UNLISTED: usize = 10_000;
/// The most lines, entries or JSON values in a list, repeats included.
pub(super) const MOST_ENTRIES: usize = 20_000_000;
/// The most bytes in a line of a list, which may hold all of its words.
const LONGEST_LINE: usize = 64 << 20;
/// The most distinct letters in a list: the solver numbers them in 16 bits.
const LARGEST_ALPHABET: usize = 65_535;

/// What may surround every entry of a list. Around only some, as in `'amo'`, it is spelling.
const WRAPPINGS: [(&str, &str); 3] = [("'", "'"), ("‘", "’"), ("", ".")];

/// A list being read.
pub(super) struct Collector<'a> {
    pub platform: &'a dyn Platform,
    pub options: &'a ReadOptions,
    pub watch: &'a Watch,
    pub reading: Reading,
    list: WordList,
    /// Where in the reading's cards each entry is, by its lower case.
    cards: FxHashMap<String, usize>,
    /// The same for the entries of the preview.
    sampled: Vec<String>,
    /// A first line that stands alone above an empty one.
    lone_first: Option<String>,
    lines: usize,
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
            reading: Reading {
                phrases: options.phrases,
                ..Reading::default()
            },
            cards: FxHashMap::default(),
            sampled: Vec::new(),
            lone_first: None,
            lines: 0,
            wrapping: None,
            weighted: false,
            alphabet: FxHashSet::default(),
            skipped: BTreeMap::new(),
            passed_over: BTreeMap::new(),
            notes: Vec::new(),
        }
    }

    /// Checks `line` against the limits, and counts it if it is marked as no entry.
    pub fn account_for(&mut self, line: &str, class: Line) -> Result<Line> {
        self.watch.check()?;
        self.lines += usize::from(class == Line::Entry);
        if line.len() > LONGEST_LINE {
            fail!("a line is longer than the limit of 64 MB; put one word on each line");
        } else if self.lines > MOST_ENTRIES {
            fail!("more than the limit of {MOST_ENTRIES} lines; use a part of the list");
        } else if let Line::Marked(noun) = class {
            self.pass_over(noun, line);
        }
        Ok(class)
    }

    /// Has the user told that `line` may be a title, if it becomes the first entry.
    pub fn suspect_title(&mut self, line: &str) {
        self.lone_first = Some(lines::bare(line).to_owned());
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

    /// Adds the entry in a line or a cell, or the words if it has several, as `big, large` does.
    pub fn add(&mut self, cell: &str, weight: Option<f32>, clue: &str) -> Result<()> {
        let phrases = self.options.phrases;
        let clue = if clue.is_empty() || says(&self.options.clues, "none") {
            ""
        } else {
            clue
        };
        let text = if phrases { cell } else { lines::bare(cell) };
        let unwrapped = |(start, end)| text.strip_prefix(start)?.strip_suffix(end);
        let text = self.wrapping.and_then(unwrapped).unwrap_or(text);
        let Some(flaw) = self.keep(text, weight, clue)? else {
            return Ok(());
        };
        // Unlike `km/h` and `Lehrer/in`, `colour/color` is two words.
        let is_word = |part: &str| Kind::of(part.trim()) == Kind::Word;
        let are_synonyms =
            || !clue.is_empty() && text.split('/').all(|part| is_word(part) && part.len() > 2);
        let is_several =
            (text.contains([',', ';']) && is_word(text)) || (text.contains('/') && are_synonyms());
        if is_several && !phrases && flaw != Flaw::Undecodable {
            self.note("Read several words from one line or cell.");
            let mut words = text
                .split([',', ';', '/'])
                .filter(|word| !word.trim().is_empty());
            return words.try_for_each(|word| self.add(word, weight, clue));
        }
        // A clue shows that `ice cream` is meant as an entry, and is no title or remark.
        let is_card = !clue.is_empty()
            && flaw != Flaw::Undecodable
            && !text.contains(['<', '>', '{', '}', '\\', '\t']);
        match spelling::phrase(text) {
            Ok(entry) if is_card && !phrases => match self.record(&entry, &entry, clue, false) {
                true => self
                    .reading
                    .unlisted
                    .push((self.list.len(), entry.to_string())),
                false => self.skip(Flaw::Repeated, cell),
            },
            // No game of words plays it, but a spelling test does.
            Ok(entry) if flaw == Flaw::Spaces && self.reading.unlisted.len() < MOST_UNLISTED => {
                self.reading
                    .unlisted
                    .push((self.list.len(), entry.to_string()));
                self.skip(flaw, cell)
            }
            _ => self.skip(flaw, cell),
        }
        Ok(())
    }

    /// Keeps an entry for the preview and as a card. Tells whether it is a new card.
    fn record(&mut self, written: &str, spelling: &str, clue: &str, is_listed: bool) -> bool {
        let key = self.options.language.lowercase(spelling);
        let entry = if self.options.phrases {
            spelling.to_owned()
        } else {
            written.nfc().collect()
        };
        if self.sampled.len() < SAMPLES && !self.sampled.contains(&key) {
            self.sampled.push(key.clone());
            self.reading.sample.push(Sample {
                entry: entry.clone(),
                clue: None,
            });
        }
        let clue = Vec::from_iter(clue.split_whitespace()).join(" ");
        if clue.is_empty() {
            return false;
        }
        let cards = &mut self.reading.cards;
        let place = *self.cards.entry(key).or_insert(cards.len());
        let is_new = place == cards.len();
        if is_new {
            cards.push(Card {
                entry,
                clues: Vec::new(),
                is_listed,
            });
        }
        // Looking only at the latest keeps a word that comes a million times from taking hours.
        if !cards[place]
            .clues
            .iter()
            .rev()
            .take(100)
            .any(|own| *own == clue)
        {
            cards[place].clues.push(clue);
        }
        is_new
    }

    /// Keeps `written` as it stands, or gives the reason why it cannot be played.
    pub fn keep(&mut self, written: &str, weight: Option<f32>, clue: &str) -> Result<Option<Flaw>> {
        self.watch.check()?;
        let is_damaged = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
        let spelling = match self.options.phrases {
            _ if written.is_empty() => Err(Flaw::Blank),
            _ if !clue.is_empty() && is_damaged(clue) => Err(Flaw::Undecodable),
            true => spelling::phrase(written),
            false => spelling::word(written, &self.options.language),
        };
        let text = match &spelling {
            Ok(text) => text,
            Err(_) if is_damaged(written) => return Ok(Some(Flaw::Undecodable)),
            Err(flaw) => return Ok(Some(*flaw)),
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
        if !clue.is_empty() || self.sampled.len() < SAMPLES {
            self.record(written, text, clue, true);
        }
        let mut entry = Entry::plain(text);
        entry.weight = weight.unwrap_or(entry.weight);
        self.list.push(entry);
        Ok(None)
    }

    /// Merges repeats, and fails if the file gave no entry.
    pub fn finish(mut self) -> Result<(WordList, Reading)> {
        if self.list.len() == 0 && self.cards.is_empty() {
            return self.explain_emptiness();
        }
        if let Some((example, count)) = self.list.merge_repeats(self.options.phrases, self.weighted)
        {
            self.skipped
                .entry(Flaw::Repeated)
                .or_insert((0, excerpt(&example)))
                .0 += count;
        }
        let mut reading = std::mem::take(&mut self.reading);
        reading.count(&self.list);
        let mut keys = Vec::from_iter(&self.cards);
        keys.sort_unstable_by_key(|&(_, place)| place);
        for ((key, _), card) in keys
            .into_iter()
            .zip(&reading.cards)
            .filter(|(_, card)| card.is_listed)
        {
            self.list.add_clue(
                if self.options.phrases {
                    &card.entry
                } else {
                    key
                },
                &card.clue(),
            );
        }
        for (sample, key) in reading.sample.iter_mut().zip(&self.sampled) {
            sample.clue = self
                .cards
                .get(key)
                .map(|&place| reading.cards[place].clue());
        }
        self.note_doubts(&reading);
        for (noun, (lines, example)) in self.passed_over {
            reading.passed_over += lines;
            reading.notes.push(match lines {
                1 => format!("Passed over the {noun} '{example}'."),
                _ => format!("Passed over {}, such as '{example}'.", count(lines, noun)),
            });
        }
        reading.notes.extend(self.notes);
        let skipped = |(flaw, (count, example)): (Flaw, _)| Skipped {
            reason: flaw.reason().to_owned(),
            count,
            example,
        };
        reading
            .skipped
            .extend(self.skipped.into_iter().map(skipped));
        (reading.skipped).sort_by_key(|skipped| std::cmp::Reverse(skipped.count));
        Ok((self.list, reading))
    }

    /// Names a first entry that may be a title, and the entries that games of words do not get.
    fn note_doubts(&mut self, reading: &Reading) {
        if let Some(Sample { entry, clue: None }) = reading.sample.first()
            && self.options.header.is_none()
            && !reading.header
            && self.lines > 0
            && (self.lone_first.as_ref() == Some(entry)
                || (reading.clues > 1 && reading.clues + 1 == reading.entries))
        {
            self.note(format!(
                "The first line, '{}', may be a title; --header yes leaves it out.",
                excerpt(entry)
            ));
        }
        if let Some(card) = reading.cards.iter().find(|card| !card.is_listed) {
            self.note(format!(
                "Games of single words leave out {}, such as '{}'; with --phrases, Hangman plays all.",
                count(reading.entries - reading.words, "entry"),
                excerpt(&card.entry)
            ));
        }
    }

    fn explain_emptiness<T>(&self) -> Result<T> {
        let noun = ["word", "phrase"][usize::from(self.options.phrases)];
        let commonest = self.skipped.iter().max_by_key(|(_, (lines, _))| lines);
        let Some((&flaw, (lines, example))) = commonest else {
            fail!("the file has no {noun}s; put one {noun} on each line");
        };
        let (option, titles) = (self.options.column_option(), self.passed_over.get("title"));
        let remedy = match flaw {
            Flaw::Spaces if titles.is_some_and(|(titles, _)| titles == lines) && *lines > 1 => {
                "if each is the clue of the line above it, add --pairs".to_owned()
            }
            Flaw::Spaces
                if self.lines > 0
                    && self.reading.separator.is_none()
                    && self.options.column.is_none() =>
            {
                format!(
                    "for a word and then its clue add --separator space, for whole lines --phrases, and for every word {option} all"
                )
            }
            Flaw::Spaces => "add --phrases".to_owned(),
            Flaw::Undecodable => "name another with --encoding, or leave that out".to_owned(),
            _ => format!("put one {noun} on each line"),
        };
        let items = count(*lines, "item");
        let reason = if flaw == Flaw::Spaces {
            "of several words"
        } else {
            flaw.reason()
        };
        let notes: String = (self.notes.iter())
            .flat_map(|note| [". ", note.trim_end_matches('.')])
            .collect();
        fail!(
            "the file has no {noun} to play: {items} {reason}, such as '{example}'; {remedy}{notes}"
        )
    }
}
