//! A word list as it was loaded: entries of every length, in file order.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::{Language, Lexicon};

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
}

#[derive(Clone, Copy)]
struct Slot {
    start: u32,
    end: u32,
    length: u16,
    standing: Standing,
    weight: f32,
}

/// Words or phrases with their weights, in the order of their file.
pub struct WordList {
    name: String,
    language: Language,
    /// Every entry's text, end to end, so that millions of words take two allocations.
    text: String,
    slots: Vec<Slot>,
    lexicons: Mutex<FxHashMap<(usize, Spelling), Arc<Lexicon>>>,
}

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
            text: String::new(),
            slots: Vec::new(),
            lexicons: Mutex::default(),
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

    /// Adds an entry that the list does not have yet.
    pub fn push(&mut self, entry: Entry<'_>) {
        let Entry {
            text,
            weight,
            standing,
        } = entry;
        let length = if text.is_ascii() {
            text.len()
        } else {
            text.graphemes(true).count()
        };
        let start = self.text.len() as u32;
        self.text.push_str(text);
        self.slots.push(Slot {
            start,
            end: self.text.len() as u32,
            length: length.try_into().unwrap_or(u16::MAX),
            standing,
            weight,
        });
    }

    /// What messages call the list.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The language that its words are played in.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// Every entry with its length in letters, in file order.
    pub fn entries(&self) -> impl Iterator<Item = (Entry<'_>, usize)> {
        self.slots.iter().map(|slot| {
            let text = &self.text[slot.start as usize..slot.end as usize];
            (
                Entry {
                    text,
                    weight: slot.weight,
                    standing: slot.standing,
                },
                slot.length.into(),
            )
        })
    }

    /// The words of `length` letters that have no punctuation, as Wordle needs them.
    pub fn lexicon(&self, length: usize) -> Arc<Lexicon> {
        self.cached_lexicon(length, Spelling::LettersOnly)
    }

    /// The words of `length` letters and marks, `don't` included, as Hangman takes them.
    pub fn lexicon_with_punctuation(&self, length: usize) -> Arc<Lexicon> {
        self.cached_lexicon(length, Spelling::WithPunctuation)
    }

    fn cached_lexicon(&self, length: usize, spelling: Spelling) -> Arc<Lexicon> {
        let is_punctuation = |c: char| c == '’' || c == ' ' || c.is_ascii_punctuation();
        let build = || {
            let entries = self.entries().filter(|(_, letters)| *letters == length);
            let entries = entries.map(|(entry, _)| entry).filter(|entry| {
                spelling == Spelling::WithPunctuation || !entry.text.contains(is_punctuation)
            });
            Arc::new(Lexicon::new(self.language.clone(), entries))
        };
        let mut lexicons = self.lexicons.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(lexicons.entry((length, spelling)).or_insert_with(build))
    }
}
