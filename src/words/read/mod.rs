//! Reads a user's word list, whatever its layout, and reports how it was read.

mod cells;
mod collector;
mod columns;
mod header;
mod hunspell;
mod json;
mod lines;
mod names;
mod number;
mod plain;
mod report;
mod spelling;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use encoding_rs::UTF_8;

use self::collector::Collector;
use self::hunspell::Affixes;
use self::report::excerpt;
pub use self::report::{Report, Skipped};
use super::encoding::{self, Decoded, Hint, Source};
use super::{Language, WordList, text};
use crate::error::{Result, fail};
use crate::watch::Watch;

/// The options of `load`.
#[derive(Clone, Default)]
pub struct ReadOptions {
    /// The language that the words are played in.
    pub language: Language,
    /// Keeps each line whole and in its own case.
    pub phrases: bool,
    /// Where the words are: a column's name, its number from 1, or `all`.
    pub column: Option<String>,
    /// Where the counts are: a column's name, its number from 1, or `none`.
    pub weights: Option<String>,
    /// The file's encoding, such as `windows-1251`, in place of the one detected.
    pub encoding: Option<String>,
}

impl ReadOptions {
    fn takes_every_column(&self) -> bool {
        self.column
            .as_ref()
            .is_some_and(|column| column.eq_ignore_ascii_case("all"))
    }

    fn refuses_weights(&self) -> bool {
        self.weights
            .as_ref()
            .is_some_and(|column| column.eq_ignore_ascii_case("none"))
    }
}

/// Reads the answers in `path`, and from `allowed` more words that may only be guessed.
pub fn read_list(
    path: &Path,
    allowed: Option<&Path>,
    options: &ReadOptions,
    watch: &Watch,
) -> Result<(WordList, Report)> {
    let name = path.file_name().unwrap_or(path.as_os_str());
    let mut collector = Collector::new(&name.to_string_lossy(), options, watch);
    read_file(path, &mut collector)?;
    if let Some(allowed) = allowed {
        collector.begin_allowed();
        read_file(allowed, &mut collector)?;
    }
    Ok(collector.finish())
}

fn read_file(path: &Path, out: &mut Collector<'_>) -> Result<()> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let affixes = match ending == "dic" {
        true => Affixes::beside(path),
        false => Affixes::default(),
    };
    let text = read_text(path, &affixes, out)?;
    let mut read = || {
        refuse_markup(&text)?;
        if !out.takes_phrases() && hunspell::recognises(&text, ending == "dic") {
            hunspell::read(&text, &affixes, out)?;
        } else if !json::read(&text, ending == "json", out)? {
            plain::read(&text, ending == "csv" || ending == "tsv", out)?;
        }
        out.end_file()
    };
    read().map_err(|error| error.at(path.display()))
}

fn read_text(path: &Path, affixes: &Affixes, out: &mut Collector<'_>) -> Result<String> {
    let options = out.options();
    let hint = match (&options.encoding, affixes.encoding) {
        (Some(label), _) => match encoding::by_label(label) {
            Some(encoding) => Hint::Exactly(encoding),
            None => fail!(
                "unknown encoding '{}'; try one such as utf-8, utf-16le, windows-1252 or koi8-r",
                excerpt(label)
            ),
        },
        (None, Some(declared)) if declared != UTF_8 => Hint::Exactly(declared),
        _ => options.language.code().map_or(Hint::None, Hint::Language),
    };
    let Decoded { mut text, encoding } = text::read_with(path, hint)?;
    match encoding {
        Source::Utf8 => {
            if let Some(repaired) = encoding::undo_double_encoding(&text) {
                out.note("Repaired text that was encoded twice, such as Ã© for é.");
                text = repaired;
            }
        }
        Source::Certain(name) => out.note(format!("The encoding is {name}.")),
        Source::Guessed(name) => {
            let mut words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
            let example = excerpt(words.find(|word| !word.is_ascii()).unwrap_or_default());
            out.note(format!(
                "Took the encoding for {name}; if '{example}' looks wrong, use --encoding."
            ));
        }
    }
    Ok(without_colours(spelling::without_typesetting(text)))
}

/// Removes the colour codes that a command such as `grep` leaves in its saved output.
fn without_colours(text: String) -> String {
    if !text.contains('\x1b') {
        return text;
    }
    let mut pieces = text.split("\x1b[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let code_end = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        match code_end.strip_prefix(['m', 'K']) {
            Some(rest) => plain.push_str(rest),
            None => plain.extend(["\x1b[", piece]),
        }
    }
    plain
}

fn refuse_markup(text: &str) -> Result<()> {
    let start: String = text.trim_start().chars().take(9).collect();
    if ["<?xml", "<!doctype", "<html"]
        .iter()
        .any(|tag| start.to_lowercase().starts_with(tag))
    {
        fail!("this is a web page or XML, not a list; save or download the list as plain text");
    }
    Ok(())
}
