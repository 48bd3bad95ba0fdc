//! Loads files that are written on the spot, as `load` would.

mod cards;
mod encodings;
mod entries;
mod hunspell;
mod json;
mod layouts;
mod properties;
mod tables;

use super::{ReadOptions, Reading, read_list};
use crate::error::Result;
use crate::platform::Watch;
use crate::words::WordList;

fn load_as(
    name: &str,
    bytes: impl AsRef<[u8]>,
    options: &ReadOptions,
) -> Result<(WordList, Reading)> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    read_list(
        &crate::platform::Native::default(),
        &path,
        options,
        &Watch::default(),
    )
}

fn load(bytes: impl AsRef<[u8]>) -> (WordList, Reading) {
    load_as("list.txt", bytes, &ReadOptions::default()).unwrap()
}

/// Options as they are typed, such as `--column 2 --phrases`.
fn options(typed: &str) -> ReadOptions {
    let value = |name| {
        typed
            .split(' ')
            .skip_while(|word| *word != name)
            .nth(1)
            .map(str::to_owned)
    };
    ReadOptions {
        phrases: typed.contains("--phrases"),
        separator: value("--separator"),
        header: value("--header").map(|answer| answer == "yes"),
        pairs: typed.contains("--pairs"),
        sheet: value("--sheet"),
        column: value("--column"),
        weights: value("--weights"),
        clues: value("--clues"),
        encoding: value("--encoding"),
        ..ReadOptions::default()
    }
}

/// What loading gives, in one line: `otter=9|heron`, where a weight of 1 is left out, or the error.
fn outcome(bytes: impl AsRef<[u8]>, typed: &str) -> String {
    match load_as("list.txt", bytes, &options(typed)) {
        Ok((list, _)) => summary(&list),
        Err(error) => error.to_string(),
    }
}

fn summary(list: &WordList) -> String {
    let entries = list.entries().map(|(entry, _)| match entry.weight {
        1.0 => entry.text.to_owned(),
        weight => format!("{}={weight}", entry.text),
    });
    entries.collect::<Vec<_>>().join("|")
}

/// Checks that each text loads as `expected` with nothing skipped, and lists all that do not.
#[track_caller]
fn assert_all_give(expected: &str, typed: &str, texts: &[&str]) {
    let read = |text: &str| match load_as("list.txt", text, &options(typed)) {
        Ok((_, report)) if !report.skipped.is_empty() => format!("{report:?}"),
        _ => outcome(text, typed),
    };
    let outcomes = texts.iter().map(|text| (text, read(text)));
    let wrong: Vec<_> = outcomes
        .filter(|(_, outcome)| outcome != expected)
        .collect();
    assert!(wrong.is_empty(), "expected {expected}, but: {wrong:#?}");
}

/// Checks that loading stops, and that each `--column` that it recommends then loads the file.
#[track_caller]
fn assert_asks(text: &str, typed: &str) {
    let error = outcome(text, typed);
    let remedies: Vec<_> = error.split("--column ").skip(1).collect();
    assert!(!remedies.is_empty(), "{error}");
    for remedy in remedies {
        let value = remedy.split([' ', ',']).next().unwrap().trim_matches('"');
        let loaded = load_as(
            "list.txt",
            text,
            &options(&format!("--column {value} {typed}")),
        );
        assert_eq!(loaded.err(), None, "{error}");
    }
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, typed: &str, cause: &str) {
    let outcome = outcome(bytes, typed);
    assert!(
        outcome.contains("list.txt: ") && outcome.contains(cause),
        "{outcome}"
    );
}
