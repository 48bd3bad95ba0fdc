//! Reads lines of text, by the separator that most of them have.

use std::sync::LazyLock;

use regex::Regex;

use super::collector::{Collector, MOST_ENTRIES};
use super::lines::{self, Line, Outline, regex};
use super::options::says;
use super::sheet::{Kind, Sheet};
use super::{columns, names, records};
use crate::error::{Result, fail};

/// The most bytes in a line of a list, which may hold all of its words.
const LONGEST_LINE: usize = 64 << 20;
/// Stands for two spaces or more, or a space beside a number.
const GAP: &str = "  ";
/// What can stand between cells. Those of one byte make CSV, with its quoting.
const SEPARATORS: [&str; 14] = [
    "\t", ";", ",", "|", "/", ":", "=", "，", "、", "،", " - ", " – ", " — ", GAP,
];

/// Reads `text`. In a spreadsheet's file, more names count as a header.
pub(super) fn read(text: &str, is_spreadsheet: bool, out: &mut Collector<'_>) -> Result<()> {
    let mut outline = Outline::new(text);
    let entries = text
        .lines()
        .filter(|line| outline.classify(line) == Line::Entry);
    let lines: Vec<_> = entries.map(lines::content).take(MOST_ENTRIES).collect();
    let (column, phrases) = (&out.options.column, out.options.phrases);
    if !says(column, "line") {
        if let Some(separator) = detect(&lines, phrases, column.is_some()) {
            return columns::read(split(text, separator, out)?, column, "", out);
        }
        // Single spaces divide words only where the lines cannot well be phrases.
        let spaced = || lines.iter().filter(|line| line.contains(' ')).count();
        let words = lines.iter().flat_map(|line| line.split_whitespace());
        let is_heap = lines.len() == 1 || says(column, "all");
        let is_grid = is_heap || columns::have_one_length(words.clone());
        let may_split = !phrases && (is_grid || column.is_some()) && spaced() * 2 >= lines.len();
        let occasional = || commonest(&lines, true, 1).filter(|_| !phrases);
        if column.is_some() && !says(column, "all") {
            let separator = if may_split {
                " "
            } else {
                occasional().unwrap_or("\t")
            };
            return columns::read(split(text, separator, out)?, column, "", out);
        } else if may_split {
            whole_lines(text, out)?;
            out.note("Read several words from a line; --phrases keeps each line whole.");
            return out.add_all(words.map(|word| word.trim_end_matches(['.', '!', '?'])));
        } else if let Some(mark) = (spaced() > 1).then(occasional).flatten() {
            let option = out.column_option();
            out.note(format!(
                "Some lines have {mark:?}; {option} 1 takes what stands before it."
            ));
        }
    }
    let mut lines = whole_lines(text, out)?;
    // A spreadsheet may have a title of several words above its header.
    let is_title = |line: &&&str| is_spreadsheet && !phrases && Kind::of(line) == Kind::Prose;
    let first = lines.iter().take(2).take_while(is_title).count();
    let is_header = |line: &&str| names::heads_list(lines::bare(line), is_spreadsheet);
    if !says(column, "all") && lines.get(first).is_some_and(is_header) {
        out.pass_over("header", lines.remove(first));
        out.note(format!("{} all keeps it.", out.column_option()));
    }
    if !phrases {
        return out.add_all(lines.iter().map(|line| line.trim()));
    }
    let phrases: Vec<_> = lines.iter().map(|line| unquoted(line)).collect();
    out.add_all(phrases.iter().map(String::as_str))
}

/// A spreadsheet quotes a phrase that has a comma, and so may a list pasted from code.
fn unquoted(line: &str) -> String {
    let line = line.trim().trim_end_matches([',', ';']);
    let inside = line
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let inside = inside.filter(|inside| !inside.replace("\"\"", "").contains('"'));
    inside.map_or(line.to_owned(), |inside| inside.replace("\"\"", "\""))
}

/// The separator of a header, else the one that comes first in at least half of the lines.
fn detect(lines: &[&str], phrases: bool, is_told: bool) -> Option<&'static str> {
    let top = lines.first()?;
    let heads = |mark: &&str| top.contains(mark) && names::are_sure(top.split(*mark));
    let half = lines.len().div_ceil(2);
    SEPARATORS
        .into_iter()
        .find(heads)
        .or_else(|| match phrases && !is_told {
            // A phrase's own punctuation has a space after it, and is seldom in every line.
            true => commonest(lines, false, half)
                .or_else(|| commonest(lines, true, lines.len().max(3)).filter(|&mark| mark != GAP)),
            false => commonest(lines, true, half),
        })
}

/// The separator that comes first in most lines, if it does so in `least` of them.
fn commonest(lines: &[&str], spaced: bool, least: usize) -> Option<&'static str> {
    let mut votes = [0; SEPARATORS.len()];
    let firsts = lines.iter().filter_map(|line| first_in(line, spaced));
    firsts.for_each(|place| votes[place] += 1);
    let place = (0..votes.len()).rev().max_by_key(|&place| votes[place])?;
    (votes[place] >= least).then_some(SEPARATORS[place])
}

/// Which of the separators `line` has: a tab, or else the first outside quotes, brackets and
/// numbers such as `1,200`. One with a space after it counts only if `spaced`.
fn first_in(line: &str, spaced: bool) -> Option<usize> {
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| regex(r#""[^"]*"|\([^()]*\)|[0-9]([,:/][0-9]+)+|[;,|/:=，、،]| [-–—] "#));
    let line = Some(line).filter(|line| !lines::is_plain(line))?.trim();
    let place = |text| SEPARATORS.iter().position(|&mark| mark == text);
    if line.contains('\t') {
        return place("\t");
    }
    // The usual row, a word and then a comma or a count, needs no closer look.
    let rest = line.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    match rest.as_bytes() {
        [b',' | b';', next, ..] if *next != b' ' => return place(&rest[..1]),
        [b' ', count @ ..] if spaced && count.iter().all(u8::is_ascii_digit) => return place(GAP),
        _ => {}
    }
    let mark = TOKEN.find_iter(line).find(|token| {
        let is_tight = token.len() == 1 && line[token.end()..].starts_with(|c| c != ' ');
        place(token.as_str()).is_some() && (spaced || is_tight)
    });
    match mark {
        Some(mark) if !line[..mark.start()].trim().contains(GAP) => place(mark.as_str()),
        _ => place(GAP).filter(|_| spaced && between_gaps(line).len() > 1),
    }
}

fn between_gaps(line: &str) -> Vec<&str> {
    // Two spaces have an empty word between them.
    let stands_apart = |word| matches!(Kind::of(word), Kind::Number | Kind::Figure | Kind::Empty);
    let (mut cells, mut start, mut at) = (Vec::new(), 0, 0);
    for word in line.split(' ') {
        if stands_apart(word) {
            cells.extend([line[start..at].trim(), word]);
            start = at + word.len();
        }
        at += word.len() + 1;
    }
    cells.push(line[start..].trim());
    cells.retain(|cell| !cell.is_empty());
    cells
}

/// Whether `line` holds an entry; any other is accounted for.
fn is_entry<'t>(line: &'t str, outline: &mut Outline<'t>, out: &mut Collector<'_>) -> Result<bool> {
    out.watch.check()?;
    if line.len() > LONGEST_LINE {
        fail!("a line is longer than the limit of 64 MB; put one word on each line");
    }
    let kind = outline.classify(line);
    if let Line::Marked(noun) = kind {
        out.pass_over(noun, line);
    }
    Ok(kind == Line::Entry)
}

fn whole_lines<'t>(text: &'t str, out: &mut Collector<'_>) -> Result<Vec<&'t str>> {
    let (mut outline, mut entries) = (Outline::new(text), Vec::new());
    for line in text.lines() {
        if entries.len() > MOST_ENTRIES {
            fail!("more than the limit of {MOST_ENTRIES} lines; use a part of the list");
        } else if is_entry(line, &mut outline, out)? {
            entries.push(lines::content(line));
        }
    }
    Ok(entries)
}

fn split(text: &str, separator: &str, out: &mut Collector<'_>) -> Result<Sheet> {
    let mut sheet = Sheet::new(if separator == "," { ", " } else { separator });
    let mut outline = Outline::new(text);
    records::each(text, separator, |line, quoted| {
        if is_entry(line, &mut outline, out)? {
            let line = lines::content(line);
            let is_header = || sheet.is_empty() && names::are_known(line.split(' '));
            match (quoted, separator) {
                (Some(cells), _) => sheet.push(cells.iter().enumerate()),
                (_, GAP) if !is_header() => sheet.push(between_gaps(line).into_iter().enumerate()),
                (_, GAP | " ") => sheet.push(line.split_whitespace().enumerate()),
                _ => sheet.push(line.split(separator).enumerate()),
            }
        }
        Ok(())
    })?;
    Ok(sheet)
}
