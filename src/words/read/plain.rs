//! Reads plain text: a word a line, words in rows, CSV and its kin, or a phrase a line.

use super::cells::{self, Case, Kind, Row, Separator};
use super::collector::Collector;
use super::report::excerpt;
use super::table::{self, Table, sample_places, start_of};
use super::{header, lines, names};
use crate::error::{Result, fail};

/// The most lines that one quoted cell may span.
const TALLEST_CELL: usize = 20;

/// Reads `text`. In a spreadsheet's file, a first line is likelier to be a header.
pub(super) fn read(text: &str, from_spreadsheet: bool, out: &mut Collector<'_>) -> Result<()> {
    let mut lines = lines::content(text, out)?;
    let mut separator = Separator::detect(&sample(&lines));
    let options = out.options();
    let is_told =
        options.column.is_some() || (options.weights.is_some() && !options.refuses_weights());
    if options.phrases {
        separator = phrase_separator(&sample(&lines), separator, is_told);
    } else if separator == Some(Separator::Once(":")) && !is_told && are_labelled(&sample(&lines)) {
        out.note("Passed over the labels before colons; --column 1 reads those instead.");
        for line in &mut lines {
            *line = line.split_once(':').map_or(*line, |(_, words)| words);
        }
        separator = Some(Separator::Character(','));
        out.set_column(Some("all"));
    }
    if separator.is_none() && !options.phrases && end_in_full_stops(&sample(&lines)) {
        for line in &mut lines {
            *line = line.strip_suffix('.').unwrap_or(line);
        }
    }
    if let Some(Separator::Character(mark)) = separator {
        if !is_told && !from_spreadsheet && runs_on(&lines, mark) {
            out.set_column(Some("all"));
        }
        lines = join_tall_cells(text, &lines, mark);
    }

    let row = |place: usize| match separator {
        Some(separator) => separator.split(lines[place]),
        None if options.phrases => whole_line(lines[place]),
        None => loose_cells(lines[place]),
    };
    let mut table = Table::new(lines.len(), &row);
    header::take(&mut table, separator, from_spreadsheet, out);
    if separator == Some(Separator::Space) && !is_told && table.header.is_empty() {
        refuse_sentences(&table)?;
    }
    table::read(&table, separator, out)
}

fn sample<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let mut sample: Vec<_> = sample_places(0..lines.len())
        .map(|place| start_of(lines[place]))
        .collect();
    // In a short file, titles could outvote the entries.
    if let [first, _, ..] = sample[..]
        && Case::of(first) != Case::Lower
        && !first.contains([',', ';', '\t', '|'])
        && names::speaks_of_list(first)
    {
        sample.remove(0);
    }
    sample
}

/// Phrases have commas of their own, so it takes a header, counts or tabs to make a table.
fn phrase_separator(lines: &[&str], found: Option<Separator>, is_told: bool) -> Option<Separator> {
    let makes_table = |separator: &Separator| {
        // Spreadsheets put no space after a separator, as a phrase does after its comma.
        let is_prose = |line: &str| line.contains(", ") && !line.contains('"');
        let split = |line| match *separator == Separator::Character(',') && is_prose(line) {
            true => whole_line(line),
            false => separator.split(line),
        };
        let rows: Vec<Row<'_>> = lines.iter().copied().map(split).collect();

        let is_header =
            |row: &Row<'_>| row.len() > 1 && row.iter().any(|cell| names::may_be_for_entries(cell));
        let has_count =
            |row: &&Row<'_>| row.len() > 1 && row.iter().any(|cell| Kind::of(cell) == Kind::Number);
        rows.iter().take(3).any(is_header) || rows.iter().filter(has_count).count() * 2 > rows.len()
    };
    match found {
        Some(Separator::Character(mark)) if mark == '\t' || is_told => found,
        _ => ['\t', ';', ',', '|']
            .map(Separator::Character)
            .into_iter()
            .find(makes_table),
    }
}

/// Whether the lines are like `Animals: cat, dog`.
fn are_labelled(lines: &[&str]) -> bool {
    let is_labelled = |line: &&&str| {
        let words = line
            .split_once(':')
            .map_or("", |(_, words)| words.trim_end_matches([',', '.']));
        words.contains(',')
            && words
                .split(',')
                .all(|word| Kind::of(word.trim()) == Kind::Word)
    };
    lines.iter().filter(is_labelled).count() * 2 > lines.len()
}

/// Whether a full stop follows most words, and so marks no abbreviation.
fn end_in_full_stops(lines: &[&str]) -> bool {
    let stopped = lines.iter().filter(|line| line.ends_with('.')).count();
    stopped > 1 && stopped * 4 >= lines.len() * 3
}

/// Whether the lines are one long list that was wrapped, so that all but the last end in `mark`.
fn runs_on(lines: &[&str], mark: char) -> bool {
    let [wrapped @ .., last] = lines else {
        return false;
    };
    let is_wrapped = |line: &&str| line.ends_with(mark) && !line.contains(char::is_numeric);
    let has_header = |line: &&str| line.split(mark).any(names::is_for_entries);
    mark == ','
        && !last.ends_with(mark)
        && wrapped.iter().all(is_wrapped)
        && !lines.iter().take(1).any(has_header)
        && !wrapped.is_empty()
}

/// Joins the lines of `text` over which a quoted cell runs on.
fn join_tall_cells<'a>(text: &'a str, lines: &[&'a str], mark: char) -> Vec<&'a str> {
    let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let has_open_quote = |line: &&str| line.bytes().filter(|&byte| byte == b'"').count() % 2 == 1;
    let (opening, ending) = (format!("{mark}\""), format!("\"{mark}"));
    let mut rows = Vec::with_capacity(lines.len());
    let mut rest = lines;
    while let [first, later @ ..] = rest {
        // Files with tabs are seldom quoted, and may list a quote as a word.
        let opens_first = first.starts_with('"') && mark != '\t';
        let opens_cell = has_open_quote(first)
            && (opens_first || first.contains(&opening))
            && !first.ends_with('"');
        let closing = opens_cell.then(|| later.iter().take(TALLEST_CELL).position(has_open_quote));
        let closes_cell =
            |&place: &usize| later[place].contains(&ending) || later[place].ends_with('"');
        let more = closing
            .flatten()
            .filter(closes_cell)
            .map_or(0, |place| place + 1);
        rows.push(&text[offset(first)..offset(rest[more]) + rest[more].len()]);
        rest = &later[more..];
    }
    rows
}

/// A line as one cell. A spreadsheet quotes a phrase that has a comma.
fn whole_line(line: &str) -> Row<'_> {
    let line = line.trim().trim_end_matches([',', ';']);
    match cells::quoted_cell(line, ',') {
        Some((cell, None)) => vec![cell],
        _ => vec![line.into()],
    }
}

/// The words of a line in a file where most lines have only one.
fn loose_cells(line: &str) -> Row<'_> {
    let line = cells::bare(line);
    let parts = || {
        line.split([',', ';', '\t'])
            .map(str::trim)
            .filter(|part| !part.is_empty())
    };
    match line.contains([',', ';', '\t']) && parts().all(|part| Kind::of(part) != Kind::Text) {
        true => parts().map(Into::into).collect(),
        false => vec![line.into()],
    }
}

/// Sentences could be meant as phrases, as words with their meanings, or as a heap of words.
fn refuse_sentences(table: &Table<'_, '_>) -> Result<()> {
    let rows = table.sample();
    let is_sentence = |row: &&Row<'_>| {
        let is_small_word =
            |cell: &str| Kind::of(cell) == Kind::Word && Case::of(cell) == Case::Lower;
        let has_article = row
            .iter()
            .any(|cell| ["the", "of", "to", "is"].contains(&&**cell));
        let reads_as_one = matches!(&row[..], [first, second, ..]
            if is_small_word(second) && (has_article || Case::of(first) != Case::Lower));
        let ends_as_one = matches!(&row[..], [_, _, .., last] if last.ends_with(['.', '!', '?']));
        (reads_as_one || ends_as_one) && row.iter().all(|cell| Kind::of(cell) != Kind::Number)
    };
    let sentences: Vec<_> = rows.iter().filter(is_sentence).collect();
    if sentences.len() >= 2 && sentences.len() * 2 > rows.len() {
        fail!(
            "the lines look like sentences ('{}'); add --phrases to keep each whole, \
             --column 1 for its first word, or --column all for every word",
            excerpt(&sentences[0].join(" "))
        );
    }
    Ok(())
}
