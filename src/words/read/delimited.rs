//! Reads lines of text: an entry in each, or cells between separators.

use super::anki::Directives;
use super::collector::Collector;
use super::lines::{self, Line, Outline};
use super::options::says;
use super::separator::{self, Separator};
use super::sheet::{Kind, Sheet};
use super::{columns, names, pairs, records};
use crate::error::Result;

/// How many lines the guesses go by.
const SAMPLE: usize = 10_000;

/// What is known of a text before it is looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Text,
    /// It comes from a spreadsheet, where more names count as a header.
    Spreadsheet,
    /// The same, and it has tabs between its cells.
    Workbook,
}

pub(super) fn read(text: &str, origin: Origin, out: &mut Collector<'_>) -> Result<()> {
    let (options, anki) = (out.options, Directives::of(text));
    let column = &options.column;
    let text = &*with_cards_in_lines(text);
    let mut outline = Outline::new(text);
    let classes = text.lines().map(|line| (outline.classify(line), line));
    let classes: Vec<_> = classes
        .skip_while(|(class, _)| !class.is_content())
        .take(SAMPLE)
        .collect();
    let lines = classes.iter().filter(|(class, _)| class.is_content());
    let lines: Vec<_> = lines.map(|(_, line)| lines::content(line)).collect();
    let mut paragraphs = classes
        .split(|(class, _)| *class == Line::Blank)
        .filter(|lines| !lines.is_empty());
    if let (Some([(_, first)]), Some(second)) = (paragraphs.next(), paragraphs.next())
        && (second.len() > 1 || paragraphs.next().is_none())
    {
        out.suspect_title(first.trim_matches([',', ';', '\t', ' ']));
    }
    if options.pairs {
        return pairs::read(text, out);
    }

    let mostly_spaced = lines.iter().filter(|line| line.contains(' ')).count() * 2 >= lines.len();
    let separator = match options.separator.as_deref().or(anki.separator) {
        _ if origin == Origin::Workbook => Some(Separator::Mark("\t")),
        _ if says(column, "line") => None,
        Some(name) => Some(Separator::named(name)?),
        None => {
            if column.is_none() {
                pairs::ask_if_likely(&lines, options)?;
            }
            separator::guess(&lines, options)?.or(match column.as_deref() {
                _ if says(column, "all") => None,
                Some(_) if options.phrases || !mostly_spaced => Some(Separator::Mark("\t")),
                Some("1") => Some(Separator::FirstSpace),
                Some(_) => Some(Separator::EverySpace),
                None => None,
            })
        }
    };
    if let Some(separator) = separator {
        let mut sheet = split(text, separator, &anki, out)?;
        anki.name_columns(&mut sheet, separator);
        out.reading.separator = Some(separator.text().to_owned());
        return columns::read(sheet, column, "", out);
    }

    let mut lines = Vec::new();
    let mut outline = Outline::new(text);
    for line in text.lines() {
        match out.account_for(line, outline.classify(line))? {
            Line::Entry => lines.push(lines::content(line)),
            Line::Header => out.pass_over("header", line),
            _ => {}
        }
    }
    let lines = &lines[take_header(&lines, origin, out)..];
    if options.phrases {
        let phrases: Vec<_> = lines.iter().map(|line| unquoted(line)).collect();
        return out.add_all(phrases.iter().map(String::as_str));
    }
    // Single spaces divide words only where the lines cannot well be phrases.
    let words = lines.iter().flat_map(|line| line.split_whitespace());
    let is_heap =
        || lines.len() == 1 || says(column, "all") || columns::have_one_length(words.clone());
    if mostly_spaced && !says(column, "line") && is_heap() {
        out.note("Read several words from a line; --phrases keeps each line whole.");
        return out.add_all(words.map(|word| word.trim_end_matches(['.', '!', '?'])));
    }
    out.add_all(lines.iter().map(|line| line.trim()))
}

/// Quizlet can write all its cards in one line, with semicolons between them.
fn with_cards_in_lines(text: &str) -> std::borrow::Cow<'_, str> {
    let line = text.trim().trim_end_matches(';');
    let divides_each = |mark| line.split(';').all(|card| card.contains(mark));
    match !line.contains('\n') && line.contains(';') && ['\t', ','].into_iter().any(divides_each) {
        true => line.replace(';', "\n").into(),
        false => text.into(),
    }
}

/// How many of `lines`, which have one entry each, are a title or a header.
fn take_header(lines: &[&str], origin: Origin, out: &mut Collector<'_>) -> usize {
    let (options, is_spreadsheet) = (out.options, origin != Origin::Text);
    let is_name = |place: usize| {
        (lines.get(place)).is_some_and(|line| names::heads_list(lines::bare(line), is_spreadsheet))
    };
    let is_title =
        |line: &&&str| is_spreadsheet && !options.phrases && Kind::of(line) == Kind::Prose;
    let titles = lines.iter().take(2).take_while(is_title).count();
    let taken = match options.header {
        Some(true) => 1 + usize::from(!is_name(0) && is_name(1)),
        None if is_name(titles) && !says(&options.column, "all") => {
            out.note("--header no keeps the header as an entry.");
            titles + 1
        }
        _ => 0,
    }
    .min(lines.len());
    out.reading.header = taken > 0;
    for (place, line) in lines[..taken].iter().enumerate() {
        out.pass_over(
            if place + 1 == taken {
                "header"
            } else {
                "title"
            },
            line,
        );
    }
    taken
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

/// Markdown's stars may take in the separator, as in `**otter:** it swims`.
fn without_bold(cell: &str) -> &str {
    match cell.starts_with("**") {
        true => cell.trim_matches('*'),
        false => cell,
    }
}

fn split(
    text: &str,
    separator: Separator<'_>,
    anki: &Directives<'_>,
    out: &mut Collector<'_>,
) -> Result<Sheet> {
    let mut sheet = Sheet::new(if separator.text() == "," {
        ", "
    } else {
        separator.text()
    });
    let (mut outline, mut unquoted) = (Outline::new(text), Vec::new());
    records::each(text, separator.text(), |record, quoted| {
        let class = out.account_for(record, outline.classify(record))?;
        if !class.is_content() {
            return Ok(());
        }
        let line = lines::content(record);
        let is_names = || sheet.is_empty() && names::are_known(line.split(' '));
        match separator {
            Separator::Gap if is_names() => Separator::EverySpace.split(line, &mut unquoted),
            _ => separator.split(line, &mut unquoted),
        }
        if separator == Separator::Mark("-") && unquoted.len() > 2 {
            out.note(format!(
                "Split '{}' at its first hyphen; put spaces around another to split there.",
                super::report::excerpt(line)
            ));
        }
        let frame = usize::from(separator.text() == "|" && record.trim_start().starts_with('|'));
        let quoted: Option<Vec<_>> = quoted.map(|cells| cells.iter().skip(frame).collect());
        let cells = quoted.as_ref().unwrap_or(&unquoted).iter();
        if class == Line::Header && out.options.header != Some(false) {
            out.pass_over("header", line);
            if sheet.header.is_empty() {
                sheet
                    .header
                    .extend(cells.map(|name| lines::bare(name).to_owned()));
            }
        } else {
            sheet.push(cells.map(|cell| anki.plain(without_bold(cell))).enumerate());
        }
        Ok(())
    })?;
    Ok(sheet)
}
