//! The dictionaries that are built into the program. Each is parsed when first asked for.

use std::sync::{Arc, LazyLock};

use super::{Entry, Language, Standing, WordList};

/// Lines of `word weight`, with ` *` after those that may be drawn as secrets.
const ENGLISH: &str = include_str!("../../dictionaries/english.txt");
const PHRASES: &str = include_str!("../../dictionaries/phrases.txt");

/// English words of every length. Any could be an answer; only common ones are secrets.
pub fn english() -> Arc<WordList> {
    static LIST: LazyLock<Arc<WordList>> =
        LazyLock::new(|| build("english", entry_lines(ENGLISH).map(weighted_word)));
    Arc::clone(&LIST)
}

/// Family-friendly phrases.
pub fn phrases() -> Arc<WordList> {
    static LIST: LazyLock<Arc<WordList>> =
        LazyLock::new(|| build("phrases", entry_lines(PHRASES).map(Entry::plain)));
    Arc::clone(&LIST)
}

/// The dictionary that the built-in `games.toml` names by this path.
pub fn by_path(path: &str) -> Option<Arc<WordList>> {
    match path {
        "dictionaries/english.txt" => Some(english()),
        "dictionaries/phrases.txt" => Some(phrases()),
        _ => None,
    }
}

fn entry_lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.starts_with('#'))
}

fn weighted_word(line: &str) -> Entry<'_> {
    let (line, standing) = match line.strip_suffix(" *") {
        Some(line) => (line, Standing::Secret),
        None => (line, Standing::Answer),
    };
    let (text, weight) = line.rsplit_once(' ').unwrap_or((line, "1"));
    Entry {
        text,
        weight: weight.parse::<u16>().map_or(1.0, f32::from),
        standing,
    }
}

fn build<'a>(name: &str, entries: impl Iterator<Item = Entry<'a>>) -> Arc<WordList> {
    let mut list = WordList::new(name, Language::default());
    entries.for_each(|entry| list.push(entry));
    Arc::new(list)
}
