//! A word list as it was loaded: entries of every length, in file order.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::letter::LetterSet;
use super::table::{Sieve, Table};
use super::{Language, Letter, Lexicon};
use crate::cache::Cache;
use crate::hash::stable_hash;

/// What an entry may be in a game, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// May be guessed, but is not expected as an answer.
    Allowed,
    /// Could be the answer of a game played elsewhere, but is never drawn as a secret.
    Answer,
    /// An answer that may also be drawn as a secret.
    Secret,
}

/// One word or phrase of a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry<'a> {
    /// In composed form: a word in lower case, a phrase in its own.
    pub text: &'a str,
    /// How likely it is as an answer, against the list's other entries.
    pub weight: f32,
    /// What it may be in a game.
    pub standing: Standing,
}

impl<'a> Entry<'a> {
    /// An entry that is as good a secret as any other.
    pub fn plain(text: &'a str) -> Self {
        Self {
            text,
            weight: 1.0,
            standing: Standing::Secret,
        }
    }

    /// Whether it has a space or a mark, which only Hangman plays.
    pub fn has_punctuation(&self) -> bool {
        let is_mark = |c: char| c == '’' || c == ' ' || c.is_ascii_punctuation();
        !self.text.bytes().all(|byte| byte.is_ascii_lowercase()) && self.text.contains(is_mark)
    }

    /// How well known it is. The shipped list cuts the weight of a plural or a past tense to a
    /// hundredth, since those are seldom answers; this gives most of that back.
    pub fn familiarity(&self) -> f32 {
        let is_inflected = self.text.ends_with('s') || self.text.ends_with("ed");
        match self.standing {
            Standing::Allowed => 0.0,
            // A weight of 6 is also that of many rare words.
            Standing::Answer if is_inflected && (7.0..=10.0).contains(&self.weight) => {
                self.weight * 80.0
            }
            _ => self.weight,
        }
    }

    /// Whether most people would not know it. No word of a user's own list is obscure.
    pub fn is_obscure(&self) -> bool {
        self.standing != Standing::Secret && self.familiarity() < 300.0
    }
}

#[derive(Clone, Copy)]
struct Slot {
    start: u32,
    end: u32,
    length: u16,
    standing: Standing,
    weight: f32,
}

impl Slot {
    fn new(entry: Entry<'_>, start: usize, length: usize) -> Self {
        Self {
            start: start as u32,
            end: (start + entry.text.len()) as u32,
            length: length.try_into().unwrap_or(u16::MAX),
            standing: entry.standing,
            weight: entry.weight,
        }
    }
}

/// Words or phrases with their weights, in the order of their file.
pub struct WordList {
    name: String,
    language: Language,
    /// A shipped list has its entries here, until it is changed, and none in `text` and `slots`.
    pub(super) table: Option<&'static Table>,
    /// Every entry's text, end to end, so that millions of words take two allocations.
    text: String,
    slots: Vec<Slot>,
    /// A line for each clue: its entry, a tab, and the clue.
    clues: String,
    /// The offensive words, which are no entries, so that no game or script can come upon them.
    pub(super) offensive: Vec<Box<str>>,
    /// The letters of each earlier answer.
    past: FxHashSet<Vec<Letter>>,
    lexicons: Cache<Selection, Arc<Lexicon>>,
    fingerprint: OnceLock<u64>,
    /// Which letters each entry has, once a search has gained from knowing.
    pub(super) letter_sets: OnceLock<Vec<LetterSet>>,
}

/// Which words a lexicon has: those of one length or of all, and with or without punctuation.
type Selection = (Option<usize>, Spelling);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spelling {
    LettersOnly,
    WithPunctuation,
}

impl WordList {
    /// An empty list, called `name` in messages.
    pub fn new(name: &str, language: Language) -> Self {
        Self {
            name: name.to_owned(),
            language,
            table: None,
            text: String::new(),
            slots: Vec::new(),
            clues: String::new(),
            offensive: Vec::new(),
            past: FxHashSet::default(),
            lexicons: Cache::default(),
            fingerprint: OnceLock::new(),
            letter_sets: OnceLock::new(),
        }
    }

    /// A list of equally likely `words`, which are distinct and in lower case.
    pub fn from_words<S: AsRef<str>>(name: &str, words: impl IntoIterator<Item = S>) -> Self {
        let mut list = Self::new(name, Language::default());
        for word in words {
            list.push(Entry::plain(word.as_ref()));
        }
        list
    }

    /// The shipped list that `table` holds.
    pub(super) fn of_table(name: &str, table: &'static Table) -> Self {
        Self {
            table: Some(table),
            ..Self::new(name, Language::default())
        }
    }

    /// Copies the entries out of the table, so that they can be changed.
    fn leave_table(&mut self) {
        if let Some(table) = self.table.take() {
            table.entries().for_each(|(entry, _)| self.push(entry));
        }
    }

    /// Adds an entry that the list does not have yet.
    pub fn push(&mut self, entry: Entry<'_>) {
        self.leave_table();
        self.fingerprint.take();
        self.letter_sets.take();
        let length = self.language.length(entry.text);
        self.slots.push(Slot::new(entry, self.text.len(), length));
        self.text.push_str(entry.text);
    }

    /// Gives `entry` a clue, unless that is blank. Of several clues, the first counts.
    pub fn add_clue(&mut self, entry: &str, clue: &str) {
        if !clue.trim().is_empty() {
            self.clues.extend([entry, "\t"]);
            match clue.contains('\n') {
                true => self.clues += &*Vec::from_iter(clue.split_whitespace()).join(" "),
                false => self.clues += clue,
            }
            self.clues.push('\n');
        }
    }

    /// Each entry that has a clue, with that clue.
    pub fn clues(&self) -> impl Iterator<Item = (&str, &str)> {
        self.clues.lines().filter_map(|line| line.split_once('\t'))
    }

    /// The meaning or clue that the list's file has beside `entry`, in any case or equivalent
    /// spelling. It is the user's text, and may well contain the entry.
    pub fn clue(&self, entry: &str) -> Option<&str> {
        let letters = self.language.letters(entry);
        let (_, clue) = (self.clues().find(|&(text, _)| text == entry)).or_else(|| {
            self.clues()
                .find(|(text, _)| self.language.letters(text) == letters)
        })?;
        Some(clue)
    }

    /// A copy that is played in `language`.
    pub fn in_language(&self, language: Language) -> Self {
        let mut slots = self.slots.clone();
        if self.language.resizes() || language.resizes() {
            for slot in &mut slots {
                let entry = self.entry(slot);
                *slot = Slot::new(entry, slot.start as usize, language.length(entry.text));
            }
        }
        Self {
            table: self.table,
            text: self.text.clone(),
            slots,
            clues: self.clues.clone(),
            offensive: self.offensive.clone(),
            past: self.past.clone(),
            ..Self::new(&self.name, language)
        }
    }

    /// A copy in which only the entries that are drawn as secrets are answers, all equally likely.
    pub fn only_common(&self, name: &str) -> Self {
        let mut list = self.in_language(self.language.clone());
        list.name = name.to_owned();
        list.leave_table();
        for slot in list.slots.iter_mut() {
            slot.weight = 1.0;
            if slot.standing == Standing::Answer {
                slot.standing = Standing::Allowed;
            }
        }
        list
    }

    /// Adds those entries of `more` that it lacks, as guesses that are not expected as answers.
    pub fn allow(&mut self, more: &Self, ignore_case: bool) {
        for (entry, _) in more.entries() {
            self.push(Entry {
                standing: Standing::Allowed,
                ..Entry::plain(entry.text)
            });
        }
        self.offensive.extend_from_slice(&more.offensive);
        self.merge_repeats(ignore_case, false);
    }

    /// Takes out the entries whose letters are `unwanted`, and gives them. The fingerprint stays.
    pub(super) fn remove(&mut self, unwanted: impl Fn(&[Letter]) -> bool) -> Vec<Box<str>> {
        self.fingerprint();
        let (mut slots, mut letters) = (std::mem::take(&mut self.slots), Vec::new());
        let removed = slots.extract_if(.., |slot| {
            letters.clear();
            self.language.spell(self.text_of(slot), &mut letters);
            unwanted(&letters)
        });
        let removed = removed.map(|slot| self.text_of(&slot).into()).collect();
        self.slots = slots;
        removed
    }

    /// Whether `word` is an offensive one that it leaves out, and accepts when it is typed.
    pub fn is_offensive(&self, word: &str) -> bool {
        let letters = self.language.letters(word);
        (self.offensive.iter()).any(|other| self.language.letters(other) == letters)
    }

    /// A copy with the offensive words as entries, for someone who asks for them.
    pub fn with_offensive(&self) -> Self {
        let mut list = self.in_language(self.language.clone());
        for text in &self.offensive {
            list.push(Entry {
                standing: Standing::Allowed,
                ..Entry::plain(text)
            });
        }
        list
    }

    /// Keeps only the first of equal entries. Gives one that was repeated, and how many went.
    ///
    /// Sorting hashes reads memory in order, so unlike a hash table it keeps its pace on
    /// millions of words.
    pub(super) fn merge_repeats(
        &mut self,
        ignore_case: bool,
        add_weights: bool,
    ) -> Option<(String, usize)> {
        let key = |place: u32| {
            let text = self.text_of(&self.slots[place as usize]);
            match ignore_case {
                true => Cow::Owned(self.language.lowercase(text)),
                false => Cow::Borrowed(text),
            }
        };
        let hashed = |place| (FxBuildHasher.hash_one(key(place)) << 32) | u64::from(place);
        let mut hashes: Vec<u64> = (0..self.len() as u32).map(hashed).collect();
        hashes.sort_unstable();

        let mut repeats = Vec::new();
        let alike = hashes.chunk_by(|left, right| left >> 32 == right >> 32);
        for group in alike.filter(|group| group.len() > 1) {
            let mut places: Vec<u32> = group.iter().map(|&hash| hash as u32).collect();
            places.sort_by_key(|&place| key(place));
            for same in places.chunk_by(|&left, &right| key(left) == key(right)) {
                repeats.extend(same[1..].iter().map(|&repeat| (repeat, same[0])));
            }
        }
        repeats.sort_unstable();
        let example = self.text_of(&self.slots[repeats.first()?.0 as usize]);
        let outcome = (example.to_owned(), repeats.len());

        for &(repeat, first) in &repeats {
            let repeat = self.slots[repeat as usize];
            let first = &mut self.slots[first as usize];
            if add_weights {
                first.weight = (first.weight + repeat.weight).min(f32::MAX);
            }
        }
        let mut gone = repeats.iter().map(|&(repeat, _)| repeat).peekable();
        let mut places = 0..;
        (self.slots).retain(|_| gone.next_if_eq(&places.next().unwrap_or(0)).is_none());
        Some(outcome)
    }

    /// How many entries it has.
    pub(super) fn len(&self) -> usize {
        self.table.map_or(self.slots.len(), Table::len)
    }

    fn text_of(&self, slot: &Slot) -> &str {
        &self.text[slot.start as usize..slot.end as usize]
    }

    /// A hash of the entries, their order, weights and standings, but not the list's name.
    /// Saved games store it.
    pub fn fingerprint(&self) -> u64 {
        if let Some(table) = self.table {
            return table.fingerprint;
        }
        let bytes = self.entries().flat_map(|(entry, _)| {
            let bytes = entry.text.bytes().chain([0xFF, entry.standing as u8]);
            bytes.chain(entry.weight.to_le_bytes())
        });
        *self.fingerprint.get_or_init(|| stable_hash(bytes))
    }

    /// What messages call the list.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The language that its words are played in.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// A copy whose lexicons take the entries of `past` for earlier answers, and so for less likely
    /// ones; none if it has none of them.
    pub fn with_past(&self, past: &Self) -> Option<Self> {
        let letters = |entry: Entry<'_>| self.language.letters(entry.text);
        let past: FxHashSet<_> = past.entries().map(|(entry, _)| letters(entry)).collect();
        let has_any = (self.entries()).any(|(entry, _)| past.contains(&letters(entry)));
        has_any.then(|| Self {
            past,
            ..self.in_language(self.language.clone())
        })
    }

    /// Every entry with its length in letters, in file order.
    pub fn entries(&self) -> impl Iterator<Item = (Entry<'_>, usize)> {
        let resizes = self.language.resizes();
        let shipped = self.table.into_iter().flat_map(Table::entries);
        let shipped = shipped.map(move |(entry, characters)| match resizes {
            true => (entry, self.language.length(entry.text)),
            false => (entry, characters),
        });
        shipped.chain((self.slots.iter()).map(|slot| (self.entry(slot), slot.length.into())))
    }

    /// Hands `found` the entries with one of these `lengths`, in any order. It leaves out those of a
    /// shipped list that `sieve` rules out, and those of another whose place fails `test`.
    pub(super) fn sift<'a>(
        &'a self,
        lengths: RangeInclusive<usize>,
        sieve: Sieve,
        test: impl Fn(usize) -> bool,
        mut found: impl FnMut(Entry<'a>),
    ) {
        let (characters, resizes) = (self.language.characters(&lengths), self.language.resizes());
        let groups = self.table.iter().flat_map(|table| &table.groups);
        for group in groups.filter(|group| characters.contains(&group.characters)) {
            group.sift(sieve, |entry| {
                if !resizes || lengths.contains(&self.language.length(entry.text)) {
                    found(entry);
                }
            });
        }
        for (place, slot) in self.slots.iter().enumerate() {
            if lengths.contains(&slot.length.into()) && test(place) {
                found(self.entry(slot));
            }
        }
    }

    fn entry(&self, slot: &Slot) -> Entry<'_> {
        Entry {
            text: self.text_of(slot),
            weight: slot.weight,
            standing: slot.standing,
        }
    }

    /// The words of `length` letters that have no punctuation, as Wordle needs them.
    pub fn lexicon(&self, length: usize) -> Arc<Lexicon> {
        self.cached_lexicon(Some(length), Spelling::LettersOnly)
    }

    /// The words of `length` letters and marks, `don't` included, as Hangman takes them.
    pub fn lexicon_with_punctuation(&self, length: usize) -> Arc<Lexicon> {
        self.cached_lexicon(Some(length), Spelling::WithPunctuation)
    }

    /// The words of every length that have no punctuation.
    pub fn all_lengths(&self) -> Arc<Lexicon> {
        self.cached_lexicon(None, Spelling::LettersOnly)
    }

    fn cached_lexicon(&self, length: Option<usize>, spelling: Spelling) -> Arc<Lexicon> {
        let build = || {
            let mut entries = Vec::new();
            let keep = |entry| {
                if spelling == Spelling::WithPunctuation || !Entry::has_punctuation(&entry) {
                    entries.push(entry);
                }
            };
            match length {
                Some(length) => self.sift(length..=length, Sieve::OPEN, |_| true, keep),
                // File order is nearly alphabetical, and so quick to sort.
                None => self.entries().map(|(entry, _)| entry).for_each(keep),
            }
            Arc::new(Lexicon::new(self.language.clone(), entries).lowering(&self.past))
        };
        self.lexicons.get((length, spelling), build)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::shipped;

    #[test]
    fn an_earlier_answer_is_less_likely_and_every_word_as_well_known() {
        let past = WordList::from_words("past", ["brine"]);
        let usual = shipped::english().lexicon(5);
        let lowered = shipped::english().with_past(&past).unwrap().lexicon(5);
        for id in usual.ids() {
            let times = if usual.spelling(id) == "brine" { 1 } else { 20 };
            assert_eq!(lowered.weight(id), usual.weight(id) * times);
            assert_eq!(lowered.entry(id), usual.entry(id));
        }
    }
}
