//! Tells a text's entries from what is marked as something else: comments, titles and numbering.

use std::sync::LazyLock;

use regex::Regex;

/// A pattern that is written in the reader's own code.
pub(super) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the reader's patterns are valid")
}

/// `#1` numbers an entry, and `#,Word` heads a column of such numbers.
static COMMENT: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"^(#($|[^0-9,;\t]|.[0-9]+$)|//|[;%] |-- |```|"?sep=)"#));
/// `Animals:`, a worksheet's `Name: ____`, or `[animals]`; but no row whose last cell ends so.
static TITLE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(([^,;|\t:]|[,;] )*(:[ _].*_.*)?:[ _]*|\[[^,]*\])$"));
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

/// What a line is, or a record of CSV with all its lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Line {
    Entry,
    /// The row above the rule of a Markdown table.
    Header,
    Blank,
    /// Never meant as an entry, but what this noun says.
    Marked(&'static str),
}

impl Line {
    pub fn is_content(self) -> bool {
        matches!(self, Self::Entry | Self::Header)
    }
}

/// Tells what the lines of a text are. It has to be asked about each in turn.
pub(super) struct Outline<'t> {
    text: &'t str,
    /// Whether an entry has come since the last blank line or rule.
    in_paragraph: bool,
}

impl<'t> Outline<'t> {
    pub fn new(text: &'t str) -> Self {
        Self {
            text,
            in_paragraph: false,
        }
    }

    /// What `line` is, which is a part of the text.
    pub fn classify(&mut self, line: &'t str) -> Line {
        if !is_plain(line) && !is_unmarked(line) {
            let trimmed = line.trim();
            // Spreadsheets write an empty row as its separators, and DOS ends a file with Ctrl-Z.
            let is_blank = trimmed.chars().all(|c| ",;\" \t\x1a".contains(c));
            if is_blank || is_rule(trimmed) {
                self.in_paragraph = false;
                return if is_blank {
                    Line::Blank
                } else {
                    Line::Marked("rule")
                };
            } else if COMMENT.is_match(trimmed) {
                return Line::Marked("comment");
            } else if TITLE.is_match(trimmed) && !trimmed.contains(" - ") {
                return Line::Marked("title");
            }
        }
        if std::mem::replace(&mut self.in_paragraph, true) {
            return Line::Entry;
        }
        let end = line.as_ptr().addr() + line.len() - self.text.as_ptr().addr();
        match self.text[end..].lines().nth(1).map(str::trim) {
            Some(below) if is_rule(below) && is_underlined(line.trim(), below) => {
                Line::Marked("title")
            }
            Some(below) if is_rule(below) && below.contains('|') && below.contains('-') => {
                Line::Header
            }
            _ => Line::Entry,
        }
    }
}

fn is_rule(line: &str) -> bool {
    line.len() > 2 && line.chars().all(|c| "=-_*~+|: \t─━═—".contains(c))
}

/// `line` without its numbering or bullet, or the bars that frame a Markdown table.
pub(super) fn content(line: &str) -> &str {
    // Tabs at either end are empty cells.
    let is_margin = |c: char| (c.is_whitespace() && c != '\t') || c == '|';
    match is_plain(line) || is_unmarked(line) {
        true => line,
        false => without_marker(line.trim_matches(is_margin)),
    }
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
