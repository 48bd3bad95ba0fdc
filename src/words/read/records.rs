//! Cuts a text into records. In CSV, a cell between quotes may hold separators and line breaks.

use csv::{ReaderBuilder, StringRecord};
use regex::NoExpand;

use super::lines::regex;
use crate::error::{Error, Result};

/// Visits the text of each record. One that is rightly quoted comes with its cells.
pub(super) fn each<'t>(
    text: &'t str,
    separator: &str,
    mut visit: impl FnMut(&'t str, Option<&StringRecord>) -> Result<()>,
) -> Result<()> {
    let delimiter = match *separator.as_bytes() {
        [byte] if byte != b' ' && text.contains('"') => byte,
        _ => return text.lines().try_for_each(|line| visit(line, None)),
    };
    let mark = format!(r"\x{delimiter:02x}");
    let cell = format!(r#"(?:"(?:[^"]|"")*" *| *(?:[^" {mark}\n][^{mark}\n]*)?)"#);
    let rightly_quoted = regex(&format!(r"\A{cell}(?:{mark}{cell})*\z"));
    let padded = regex(&format!("{mark} +\""));
    let mut format = ReaderBuilder::new();
    format
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);

    let (mut csv, mut cells) = (format.from_reader(text.as_bytes()), StringRecord::new());
    let mut start = 0;
    while (csv.read_record(&mut cells)).map_err(|error| Error::new(error.to_string()))? {
        let end = csv.position().byte() as usize;
        let record = text[start..end].trim_matches('\n');
        if text[start..].starts_with('\n') {
            visit(&text[start..start], None)?;
        }
        start = end;
        if !record.contains('"') || rightly_quoted.is_match(record) {
            visit(record, record.contains('"').then_some(&cells))?;
            continue;
        }
        // A stray quote must not swallow the lines below it.
        for line in record.lines() {
            let tight = padded.replace_all(line, NoExpand(&format!("{separator}\"")));
            let is_csv = line.contains('"') && rightly_quoted.is_match(&tight);
            let read = is_csv.then(|| format.from_reader(tight.as_bytes()).into_records().next());
            visit(line, read.flatten().and_then(Result::ok).as_ref())?;
        }
    }
    Ok(())
}
