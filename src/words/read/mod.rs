//! Reads a user's word list, and reports how it was read.
//!
//! A file is a Hunspell dictionary, JSON (alone or in source code), or lines of text. What has
//! several columns becomes a `Table`, and every entry ends up in the `Collector`. The rules are
//! those of `docs/word-lists.md`: where they allow two readings, reading stops and names an option.

mod collector;
mod columns;
mod hunspell;
mod json;
mod lines;
mod names;
mod number;
mod report;
mod separator;
mod source;
mod spelling;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use regex::Regex;

use self::collector::Collector;
use self::hunspell::Affixes;
use self::report::excerpt;
pub use self::report::{Report, Skipped};
use super::{Language, WordList, text};
use crate::error::{Result, fail};
use crate::platform::{Platform, Watch};

/// The options of `load`. A column is given by its name, or by its number from 1.
#[derive(Clone, Default)]
pub struct ReadOptions {
    /// The language that the words are played in.
    pub language: Language,
    /// Keeps each entry whole and in its own case.
    pub phrases: bool,
    /// Where the words are: a column or a named list, `all`, or `line`.
    pub column: Option<String>,
    /// Where the counts are: a column, or `none`.
    pub weights: Option<String>,
    /// Where the clues are: a column, or `none`.
    pub clues: Option<String>,
    /// The file's encoding, such as `windows-1251`, in place of the one guessed.
    pub encoding: Option<String>,
    /// Whether the file is that of `--allowed`, whose column has an option of its own.
    pub is_allowed: bool,
}

/// Whether `option` has this `value`, in any case.
fn says(option: &Option<String>, value: &str) -> bool {
    (option.as_ref()).is_some_and(|given| given.to_lowercase() == value.to_lowercase())
}

/// A pattern that is written in the reader's own code.
fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the reader's patterns are valid")
}

/// Reads the entries in `path`, which is `-` for standard input.
pub fn read_list(
    platform: &dyn Platform,
    path: &Path,
    options: &ReadOptions,
    watch: &Watch,
) -> Result<(WordList, Report)> {
    let (name, place) = match path == Path::new(text::STANDARD_INPUT) {
        true => ("standard input".as_ref(), "standard input".as_ref()),
        false => (path.file_name().unwrap_or(path.as_os_str()), path),
    };
    let mut out = Collector::new(&name.to_string_lossy(), platform, options, watch);
    let list = read_file(path, &mut out).and_then(|()| out.finish());
    list.map_err(|error| error.at(place.display()))
}

fn read_file(path: &Path, out: &mut Collector<'_>) -> Result<()> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let ending = ending.to_str().unwrap_or_default();
    let affixes = (ending == "dic").then(|| Affixes::beside(out.platform, path));
    let text = read_text(path, affixes.as_ref().and_then(|all| all.encoding), out)?;
    match ending {
        "csv" | "tsv" => separator::read(&text, true, out),
        "json" | "jsonl" | "js" | "ts" | "py" => json::read(&text, out),
        _ if affixes.is_some() || hunspell::recognises(&text) => {
            affixes.unwrap_or_default().read(&text, out)
        }
        _ if source::recognises(&text) => json::read(&text, out),
        _ => separator::read(&text, false, out),
    }
}

fn read_text(
    path: &Path,
    declared: Option<&'static Encoding>,
    out: &mut Collector<'_>,
) -> Result<String> {
    let given = match &out.options.encoding {
        Some(label) if encoding_called(label).is_none() => fail!(
            "unknown encoding '{}'; try one such as utf-8, utf-16le, windows-1252 or koi8-r",
            excerpt(label)
        ),
        label => label.as_deref().map_or(declared, encoding_called),
    };
    let remedy = match out.options.is_allowed {
        true => "",
        false => ", or name its encoding, as in --encoding utf-16le",
    };
    let (text, encoding) = text::decode(&text::list_bytes(out.platform, path)?, given, remedy)?;
    if given.is_none() && encoding.output_encoding() != UTF_8 {
        let mut words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
        out.note(format!(
            "Took the encoding for {}; if '{}' looks wrong, use --encoding.",
            encoding.name(),
            excerpt(words.find(|word| !word.is_ascii()).unwrap_or_default())
        ));
    }
    Ok(spelling::without_typesetting(text))
}

/// The encoding that a user or a Hunspell file calls `label`.
fn encoding_called(label: &str) -> Option<&'static Encoding> {
    let label = label.to_ascii_lowercase().replace("microsoft-", "");
    let spellings = [label.replace(['-', '_', ' '], ""), label];
    (spellings.iter()).find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
}
