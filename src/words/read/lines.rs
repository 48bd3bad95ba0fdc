//! Tells a text's entries from what is marked as something else: comments, titles and numbering.

use std::sync::LazyLock;

use regex::Regex;

use super::collector::{Collector, MOST_ENTRIES};
use super::regex;
use crate::error::{Result, fail};

/// The most bytes in a line of a list, which may hold all of its words.
const LONGEST_ROW: usize = 64 << 20;

/// `#1` numbers an entry, and `#,Word` heads a column of such numbers.
static COMMENT: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"^(#($|[^0-9,;\t]|.[0-9]+$)|//|[;%] |-- |```|"?sep=)"#));
/// `Animals:`, a worksheet's `Name: ____`, or `[animals]`; but no row whose last cell ends so.
static TITLE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(([^,;|\t:]|[,;] )*(:.*)?:[ _]*|\[[^,]*\])$"));
/// `1.`, `(2)`, `c)`, a bullet or a check box.
static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^(\(?[0-9]+[.)][^0-9,;]|[a-zA-Z]\) |- \[[ xX]\] |[-*+–·] |[•◦☐\x{f0b7}].)")
});

/// Whether `text` is surely nothing but letters. Most lines are, and need no further look.
pub(super) fn is_plain(text: &str) -> bool {
    let is_letter = |byte| matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | 0x80..=0xC1 | 0xC3..=0xD7);
    !text.is_empty() && text.bytes().all(is_letter)
}

/// Whether `text` begins and ends so that it can be no comment or title, and have no marker.
fn is_unmarked(text: &str) -> bool {
    let starts_as_word = text.get(..2).is_some_and(is_plain) && !text.starts_with("sep=");
    starts_as_word && text.ends_with(|c: char| c.is_alphanumeric() || c == '"' || c == '.')
}

/// The lines that hold entries, without their numbering and bullets.
pub(super) fn content<'a>(text: &'a str, out: &mut Collector<'_>) -> Result<Vec<&'a str>> {
    let mut content = Vec::new();
    // Where the lines begin that no blank line or rule has interrupted.
    let mut paragraph = 0;
    for line in text.lines() {
        out.watch.check()?;
        let trimmed = line.trim();
        if line.len() > LONGEST_ROW {
            fail!("a line is longer than the limit of 64 MB; put one word on each line");
        } else if content.len() > MOST_ENTRIES {
            fail!("more than the limit of {MOST_ENTRIES} lines; use a part of the list");
        } else if is_plain(line) || is_unmarked(line) {
            content.push(line);
        } else if trimmed.chars().all(|c| ",;\" \t".contains(c)) {
            // Spreadsheets write an empty row as its separators.
            paragraph = content.len();
        } else if trimmed.len() > 2 && trimmed.chars().all(|c| "=-_*~+|: \t─━═—".contains(c))
        {
            if content.len() == paragraph + 1 && is_underlined(content[paragraph], trimmed) {
                out.pass_over("title", content.remove(paragraph));
            }
            out.pass_over("rule", trimmed);
            paragraph = content.len();
        } else if COMMENT.is_match(trimmed) {
            out.pass_over("comment", trimmed);
        } else if TITLE.is_match(trimmed) {
            out.pass_over("title", trimmed);
        } else {
            // Tabs at either end are empty cells, but a Markdown table's bars are its frame.
            let is_margin = |c: char| (c.is_whitespace() && c != '\t') || c == '|';
            content.push(without_marker(line.trim_matches(is_margin)));
        }
    }
    Ok(content)
}

fn is_underlined(above: &str, rule: &str) -> bool {
    let is_table = rule.contains(['|', '+', ' ', '\t']) || above.contains(['\t', ',', ';', '|']);
    !is_table && (rule.starts_with(['=', '═']) || rule.chars().count() >= above.chars().count())
}

fn without_marker(text: &str) -> &str {
    // A match ends with the first character after the marker.
    let last = |marker: regex::Match<'_>| text.floor_char_boundary(marker.end() - 1);
    (MARKER.find(text)).map_or(text, |marker| text[last(marker)..].trim_start())
}

/// The word in a cell, without its marker, double quotes, remark or final comma.
pub(super) fn bare(cell: &str) -> &str {
    if is_plain(cell) || (is_unmarked(cell) && !cell.contains(['#', '/'])) {
        return cell;
    }
    let mut word = without_marker(cell.trim()).trim_end_matches([',', ';']);
    if word.get(1..3) == Some(". ") {
        word = word[3..].trim_start();
    }
    for (start, end) in [(" #", ""), (" //", ""), (" (", ")"), (" [", "]")] {
        let remark = word.split_once(start).filter(|_| word.ends_with(end));
        word = remark.map_or(word, |(before, _)| before.trim_end());
    }
    let is_quote = |c| "\"“”„«»`*".contains(c);
    match word.starts_with(is_quote) && word.ends_with(is_quote) {
        true => word.trim_matches(is_quote).trim(),
        false => word,
    }
}
