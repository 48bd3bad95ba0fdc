//! What words mean: by their list's own clues, or by WordNet.

use std::path::Path;
use std::sync::OnceLock;

use super::{ENGLISH, english};
use crate::platform::Platform;
use crate::words::WordList;

/// Where a web page puts the file, once it has fetched it.
const DOWNLOAD: &str = "dictionaries/meanings.txt";
const LARGEST_DOWNLOAD: u64 = 16 << 20;

/// Lines in the order of their bytes: a word, and after tabs its senses and `=WORD` for each word
/// that it is a form of.
#[cfg(not(target_family = "wasm"))]
const EMBEDDED: Option<&str> = Some(include_str!("../../../dictionaries/meanings.txt"));
#[cfg(target_family = "wasm")]
const EMBEDDED: Option<&str> = None;

fn file(platform: &dyn Platform) -> Option<&'static str> {
    static FETCHED: OnceLock<String> = OnceLock::new();
    if EMBEDDED.is_none() && FETCHED.get().is_none() {
        let bytes = platform.read(Path::new(DOWNLOAD), LARGEST_DOWNLOAD).ok()?;
        _ = FETCHED.set(String::from_utf8(bytes).ok()?);
    }
    EMBEDDED.or(FETCHED.get().map(String::as_str))
}

/// What follows `word` in its line of `file`, which a binary search finds.
fn fields<'a>(mut file: &'a str, word: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let mut found = "";
    while !file.is_empty() {
        let middle = file.floor_char_boundary(file.len() / 2);
        let start = file[..middle].rfind('\n').map_or(0, |end| end + 1);
        let (line, after) = file[start..]
            .split_once('\n')
            .unwrap_or((&file[start..], ""));
        let (own, rest) = line.split_once('\t').unwrap_or((line, ""));
        if own == word {
            found = rest;
        }
        file = if word < own { &file[..start] } else { after };
    }
    found.split_terminator('\t')
}

/// WordNet's senses of the English `word`, and then those of the words that it is a form of.
pub fn english_senses(word: &str, platform: &dyn Platform) -> Vec<String> {
    let file = file(platform).unwrap_or_default();
    let is_sense = |field: &&str| !field.starts_with('=');
    let mut senses = Vec::new();
    for field in fields(file, &word.to_lowercase()) {
        match field.strip_prefix('=') {
            Some(base) => senses.extend(
                fields(file, base)
                    .filter(is_sense)
                    .map(|sense| format!("{base}: {sense}")),
            ),
            None => senses.push(field.to_owned()),
        }
    }
    senses
}

/// What `word` means, likeliest first: the clue that `list` gives it or, if the list is known to be
/// English, WordNet's senses.
pub fn senses(list: &WordList, word: &str, platform: &dyn Platform) -> Vec<String> {
    let is_english = match list.language().code() {
        Some(code) => code == ENGLISH,
        None => list.name() == english().name() && list.table.is_some(),
    };
    match list.clue(word) {
        Some(clue) => vec![clue.to_owned()],
        None if is_english => english_senses(word, platform),
        None => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::Native;
    use crate::words::Standing;

    #[test]
    fn every_secret_has_a_meaning_and_so_do_its_forms() {
        let (list, platform) = (english(), Native::default());
        let secrets = list
            .entries()
            .filter(|(entry, _)| entry.standing == Standing::Secret);
        for (entry, _) in secrets {
            assert!(
                !senses(&list, entry.text, &platform).is_empty(),
                "{}",
                entry.text
            );
        }
        for (form, base) in [
            ("Geese", "goose"),
            ("hopped", "hop"),
            ("happier", "happy"),
            ("tries", "try"),
        ] {
            let senses = english_senses(form, &platform);
            assert!(
                senses
                    .iter()
                    .any(|sense| sense.starts_with(&format!("{base}: ("))),
                "{senses:?}"
            );
        }
        assert!(english_senses("#", &platform).is_empty());
    }
}
