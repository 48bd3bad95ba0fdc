//! Reads a user's word list, whatever its layout, and reports how it was read.

mod collector;
mod report;
mod spelling;

use std::path::Path;

use self::collector::Collector;
pub use self::report::{Report, Skipped};
use super::encoding::{self, Hint, Source};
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

/// Reads the answers in `path`, and from `allowed` more words that may only be guessed.
pub fn read_list(
    path: &Path,
    allowed: Option<&Path>,
    options: &ReadOptions,
    watch: &Watch,
) -> Result<(WordList, Report)> {
    let name = path.file_name().unwrap_or(path.as_os_str());
    let mut collector = Collector::new(&name.to_string_lossy(), options, watch);
    read_file(path, options, &mut collector)?;
    if let Some(allowed) = allowed {
        collector.begin_allowed();
        read_file(allowed, options, &mut collector)?;
    }
    Ok(collector.finish())
}

fn read_file(path: &Path, options: &ReadOptions, out: &mut Collector<'_>) -> Result<()> {
    let hint = match &options.encoding {
        Some(label) => match encoding::by_label(label) {
            Some(encoding) => Hint::Exactly(encoding),
            None => fail!("unknown encoding '{label}'; try utf-8, utf-16le or windows-1252"),
        },
        None => options.language.code().map_or(Hint::None, Hint::Language),
    };
    let decoded = text::read_with(path, hint)?;
    if let Source::Certain(name) | Source::Guessed(name) = decoded.encoding {
        out.note(format!("The encoding is {name}."));
    }
    for line in decoded.text.lines().filter(|line| !line.starts_with('#')) {
        if options.phrases {
            out.add(line, None)?;
        } else {
            for word in line.split([' ', ',', ';', '\t']) {
                out.add(word, None)?;
            }
        }
    }
    out.end_file().map_err(|error| error.at(path.display()))
}
