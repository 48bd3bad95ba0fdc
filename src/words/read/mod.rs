//! Reads a user's word list, and reports how it was read.
//!
//! A file is a Hunspell dictionary, JSON (alone or in source code), a workbook, or lines of text.
//! What has
//! several columns becomes a `Sheet`, and every entry ends up in the `Collector`. The rules are
//! those of `docs/word-lists.md`: where they allow two readings, reading stops and names an option.

mod anki;
mod collector;
mod columns;
mod delimited;
mod header;
mod hunspell;
mod json;
mod lines;
mod names;
mod node;
mod number;
mod options;
mod pairs;
mod records;
mod report;
mod separator;
mod sheet;
mod source;
mod spelling;
#[cfg(test)]
mod tests;
mod workbook;

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use self::collector::Collector;
use self::delimited::Origin;
use self::hunspell::Affixes;
pub use self::options::ReadOptions;
use self::report::excerpt;
pub use self::report::{Card, ColumnRead, ColumnUse, Reading, Sample, Skipped};
use super::{WordList, text};
use crate::error::{Result, fail};
use crate::platform::{Platform, Watch};

/// The endings of files that hold their text in a form of their own.
const DOCUMENTS: &str = "apkg doc docx gz htm html numbers odt pages pdf rtf xls xml zip";

/// Reads the entries in `path`, which is `-` for standard input.
pub fn read_list(
    platform: &dyn Platform,
    path: &Path,
    options: &ReadOptions,
    watch: &Watch,
) -> Result<(WordList, Reading)> {
    let (name, place) = match path == Path::new(text::STANDARD_INPUT) {
        true => ("standard input".as_ref(), "standard input".as_ref()),
        false => (path.file_name().unwrap_or(path.as_os_str()), path),
    };
    let mut out = Collector::new(&name.to_string_lossy(), platform, options, watch);
    let list = read_file(path, &mut out).and_then(|()| out.finish());
    match list.map_err(|error| error.at(place.display()))? {
        // Every entry has a clue, and none is a single word.
        (list, _) if list.len() == 0 => read_list(
            platform,
            path,
            &ReadOptions {
                phrases: true,
                ..options.clone()
            },
            watch,
        ),
        read => Ok(read),
    }
}

fn read_file(path: &Path, out: &mut Collector<'_>) -> Result<()> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let ending = ending.to_str().unwrap_or_default();
    let bytes = text::list_bytes(out.platform, path)?;
    if DOCUMENTS.split(' ').any(|document| document == ending) {
        fail!("{ending} files are not read; copy the list into a text file, or save it as CSV");
    }
    let options = out.options;
    if options.pairs && (options.separator.is_some() || options.column.is_some()) {
        fail!("--pairs takes whole lines; leave it out, or leave out --separator and --column");
    } else if workbook::recognises(&bytes) {
        let text = spelling::without_typesetting(workbook::text(&bytes, out)?);
        let origin = if text.contains('\t') {
            Origin::Workbook
        } else {
            Origin::Spreadsheet
        };
        return delimited::read(&text, origin, out);
    } else if options.sheet.is_some() {
        fail!("--sheet is for xlsx and ods workbooks, and this is none; leave it out");
    }
    let affixes = (ending == "dic").then(|| Affixes::beside(out.platform, path));
    let text = text_of(&bytes, affixes.as_ref().and_then(|all| all.encoding), out)?;
    drop(bytes);
    match ending {
        "csv" | "tsv" => delimited::read(&text, Origin::Spreadsheet, out),
        _ if options.pairs || options.separator.is_some() => {
            delimited::read(&text, Origin::Text, out)
        }
        "json" | "jsonl" | "js" | "ts" | "py" => json::read(&text, out),
        _ if affixes.is_some() || hunspell::recognises(&text) => {
            affixes.unwrap_or_default().read(&text, out)
        }
        _ if source::recognises(&text) => json::read(&text, out),
        _ => delimited::read(&text, Origin::Text, out),
    }
}

fn text_of(
    bytes: &[u8],
    declared: Option<&'static Encoding>,
    out: &mut Collector<'_>,
) -> Result<String> {
    let given = match &out.options.encoding {
        None => declared,
        Some(label) => match Encoding::for_label_no_replacement(label.as_bytes()) {
            None => fail!(
                "unknown encoding '{}'; try one such as utf-8, utf-16le, windows-1252 or koi8-r",
                excerpt(label)
            ),
            known => known,
        },
    };
    let (text, encoding) = text::decode(bytes, given);
    if text.contains('\0') {
        fail!(
            "this is not plain text; save it as UTF-8, or if it is UTF-16 add --encoding utf-16le"
        );
    } else if given.is_none() && encoding.output_encoding() != UTF_8 {
        let mut words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
        out.note(format!(
            "Took the encoding for {}; if '{}' looks wrong, use --encoding.",
            encoding.name(),
            excerpt(words.find(|word| !word.is_ascii()).unwrap_or_default())
        ));
    }
    Ok(spelling::without_typesetting(text))
}
