//! A list as a teacher means it: every entry with its clue, whether or not it is a single word.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::lists::List;
use crate::hash::{scramble, stable_hash};
use crate::words::Standing;

/// One thing to be learnt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Item {
    /// The word or phrase.
    pub text: String,
    /// All its clues, with semicolons between them.
    pub clue: Option<String>,
    /// Whether games can draw it. A list of single words has no `sea lion`.
    pub is_listed: bool,
}

impl Item {
    /// Whether it fits every clue of `other`, as LARGE does BIG's "not small".
    pub fn answers(&self, other: &Self) -> bool {
        let clues = self.clue.as_ref().zip(other.clue.as_ref());
        clues.is_some_and(|(own, asked)| {
            (asked.split("; ")).all(|clue| own.split("; ").any(|it| it == clue))
        })
    }
}

impl List {
    /// Its entries that may be asked for, in the order of its file.
    pub fn items(&self) -> Vec<Item> {
        let cards = self.reading.iter().flat_map(|reading| &reading.cards);
        let mut clues = FxHashMap::from_iter(cards.map(|card| (&*card.entry, card.clue())));
        clues.extend(
            self.words
                .clues()
                .map(|(entry, clue)| (entry, clue.to_owned())),
        );
        let listed = (self.words.entries().enumerate())
            .filter(|(_, (entry, _))| entry.standing == Standing::Secret)
            .map(|(place, (entry, _))| (place, true, entry.text));
        let unlisted = self.reading.iter().flat_map(|reading| &reading.unlisted);
        let mut all =
            Vec::from_iter(listed.chain(unlisted.map(|(place, text)| (*place, false, &**text))));
        all.sort_by_key(|&(place, is_listed, _)| (place, is_listed));
        let mut seen = FxHashSet::default();
        all.retain(|&(.., text)| seen.insert(text));
        let item = |(_, is_listed, text): (_, _, &str)| Item {
            text: text.to_owned(),
            clue: clues.get(text).cloned(),
            is_listed,
        };
        all.into_iter().map(item).collect()
    }
}

/// What tells a list of these `items` from others, whatever its name, order, capitals and clues.
pub fn list_id(items: &[Item]) -> String {
    let mut texts = Vec::from_iter(items.iter().map(|item| item.text.to_lowercase()));
    texts.sort_unstable();
    format!(
        "{:08x}",
        scramble(stable_hash(texts.join("\n").bytes())) >> 32
    )
}
