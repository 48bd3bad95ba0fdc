//! Decides which columns of a table hold the words, their counts and their clues, and reads them.

use rustc_hash::FxHashSet;

use super::collector::Collector;
use super::names::{self, Role};
use super::number::{self, Number};
use super::options::says;
use super::report::excerpt;
use super::sheet::{Column, Record, Sheet};
use super::spelling::Flaw;
use super::{header, lines};
use crate::error::{Result, fail};
use crate::prose::listed;
use crate::words::letter::clusters;

/// Reads `sheet`, whose words are in the `wanted` column. If it is one of several lists in its
/// file, then `list` has to precede a column in the option.
pub(super) fn read(
    mut sheet: Sheet,
    wanted: &Option<String>,
    list: &str,
    out: &mut Collector<'_>,
) -> Result<()> {
    header::take(&mut sheet, out);
    let columns = sheet.columns();
    let entries = match wanted {
        _ if says(wanted, "all") || sheet.is_empty() => None,
        Some(wanted) => Some(find(&columns, out.column_option(), wanted)?),
        None if is_grid(&sheet, &columns, out.options.phrases) => None,
        None => choose(&columns, list, out)?,
    };
    if let Some(entries) = entries {
        return read_column(&sheet, &columns, entries, out);
    }
    out.note("Read every cell as an entry.");
    let stop = if out.options.phrases { "" } else { "." };
    let cells = sheet.records().flat_map(Record::texts);
    out.add_all(cells.map(|cell| cell.strip_suffix(stop).unwrap_or(cell)))
}

type Columns<'t> = [Column<'t>];

fn such<'t>(columns: &Columns<'t>, test: impl Fn(&Column<'t>) -> bool) -> Vec<Column<'t>> {
    columns.iter().copied().filter(test).collect()
}

/// Columns for the user to choose from, each with an example.
fn choices(columns: &Columns<'_>) -> String {
    let example = |column: &Column<'_>| excerpt(column.cells().next().unwrap_or_default());
    let columns = such(columns, |column| column.filled > 0);
    let shown =
        (columns.iter().take(6)).map(|column| format!("{column} with '{}'", example(column)));
    Vec::from_iter(shown).join(", ") + if columns.len() > 6 { ", and more" } else { "" }
}

fn find<'t>(columns: &Columns<'t>, option: &str, wanted: &str) -> Result<Column<'t>> {
    let name = wanted.to_lowercase();
    let is_it =
        |it: &Column<'_>| wanted.parse() == Ok(it.place + 1) || it.name.to_lowercase() == name;
    match such(columns, is_it)[..] {
        [column, ..] => Ok(column),
        [] => fail!(
            "{option} {wanted} names no column; there is {}",
            choices(columns)
        ),
    }
}

/// Whether `words` are all equally long, as those of a Wordle list are.
pub(super) fn have_one_length<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    let mut lengths = words.map(|word| clusters(lines::bare(word)).count());
    (lengths.next()).is_some_and(|first| lengths.all(|length| length == first))
}

/// Whether the cells are entries in rows, unlike words beside their translations or meanings.
fn is_grid(sheet: &Sheet, columns: &Columns<'_>, phrases: bool) -> bool {
    let (text, words) = (
        such(columns, Column::is_text),
        such(columns, Column::is_words),
    );
    let is_ragged = text.iter().any(|column| column.filled != text[0].filled);
    let is_one_row = text.iter().all(|column| column.words + column.prose == 1);
    let is_grid = match words.len() {
        _ if is_one_row => words.len() > 1 || text.len() > 2,
        _ if phrases || words.len() < text.len().max(2) => false,
        2 | 3 if have_one_length(words.iter().flat_map(Column::cells)) => true,
        wide => wide + usize::from(is_ragged) > 3,
    };
    is_grid && sheet.header.is_empty() && !text.iter().any(repeats)
}

/// Whether a column has a few values over and over, as categories do.
fn repeats(column: &Column<'_>) -> bool {
    let (few, mut seen) = ((column.filled * 3 / 4).min(1000), FxHashSet::default());
    (column.cells()).all(|cell| !seen.insert(cell.to_lowercase()) || seen.len() <= few)
}

/// The one column that can have the entries; none if no column has text.
fn choose<'t>(
    columns: &Columns<'t>,
    list: &str,
    out: &Collector<'_>,
) -> Result<Option<Column<'t>>> {
    let text = such(columns, Column::is_text);
    let roles = [Some(Role::Entries), Some(Role::LikelyEntries), None];
    let by_role = roles.map(|role| such(&text, |column| column.role == role));
    let open = by_role.iter().find(|columns| !columns.is_empty());
    let (open, phrases) = (open.map_or(&[][..], Vec::as_slice), out.options.phrases);
    match (open, &such(open, Column::is_words)[..]) {
        _ if text.is_empty() => Ok(None),
        ([only], _) => Ok(Some(*only)),
        (_, [words]) if !phrases && !open.iter().any(repeats) => Ok(Some(*words)),
        _ => {
            let quote = if list.contains(' ') { "\"" } else { "" };
            let option = format!("{} {quote}{list}{quote}", out.column_option());
            let may_be_whole = phrases && list.is_empty() && text[0].name.is_empty();
            fail!(
                "the entries could be in {}; choose as in {option}{}, or take every cell with {option}all{}",
                choices(&text),
                text.iter()
                    .find(|it| !repeats(it))
                    .unwrap_or(&text[0])
                    .place
                    + 1,
                if may_be_whole {
                    ", or whole lines with --column line"
                } else {
                    ""
                }
            )
        }
    }
}

/// Whether a column of numbers only numbers the rows, or gives the entries' lengths.
fn is_numbering(sheet: &Sheet, column: &Column<'_>, entries: usize) -> bool {
    let is_length =
        |row: Record<'_>| row.get(column.place).parse() == Ok(clusters(row.get(entries)).count());
    let whole = |cell: &str| cell.trim_matches(['#', '.', ')']).parse().ok();
    let mut numbers: Vec<usize> = column.cells().filter_map(whole).collect();
    numbers.sort_unstable();
    let steps = numbers.windows(2).filter(|pair| pair[1] - pair[0] == 1);
    // Before the word, a few numbers may be missing. After it, 1, 2, 3 may well be counts.
    let least = match column.place < entries {
        true => (column.numbers * 2 / 3).max(1),
        false => (column.numbers - 1).max(4),
    };
    steps.count() >= least || sheet.records().all(is_length)
}

fn read_column(
    sheet: &Sheet,
    columns: &Columns<'_>,
    entries: Column<'_>,
    out: &mut Collector<'_>,
) -> Result<()> {
    let (options, others) = (out.options, such(columns, |it| it.place != entries.place));
    let beside = |option, given: &Option<String>, role, fits: &dyn Fn(&Column<'_>) -> bool| {
        let named = others
            .iter()
            .find(|it| it.role == Some(role) && it.filled > 0);
        Ok(match (given, named) {
            _ if says(given, "none") => Vec::new(),
            (Some(given), _) => vec![find(columns, option, given)?],
            (None, Some(&named)) => vec![named],
            (None, None) => such(&others, |it| it.role.is_none() && fits(it)),
        })
    };
    let is_counts = |it: &Column<'_>| it.is_numbers() && !is_numbering(sheet, it, entries.place);
    let is_prose = |it: &Column<'_>| it.is_text() && !it.is_words();
    let counts = beside("--weights", &options.weights, Role::Counts, &is_counts)?;
    let clues = beside("--clues", &options.clues, Role::Clues, &is_prose)?;
    if let [first, _, ..] = counts[..] {
        fail!(
            "the counts could be in {}; choose as in --weights {}, or do without with --weights none",
            choices(&counts),
            first.place + 1
        );
    }
    let (counts, clues) = (counts.first(), clues.first());
    let mut taken = vec![format!("entries from {entries}")];
    taken.extend(counts.map(|column| format!("weights from {column}")));
    taken.extend(clues.map(|column| format!("clues from {column}")));
    out.note(format!("Took {}.", listed(&taken, "and")));
    if let (Some(it), None, None) = (
        such(&others, Column::is_numbers).pop(),
        counts,
        &options.weights,
    ) {
        let option = format!("--weights {}", it.place + 1);
        out.note(format!(
            "The numbers in {it} do not look like counts; {option} uses them."
        ));
    }

    let cells = |place| sheet.records().map(move |row| row.get(place));
    let weights = counts.map(|it| number::weights(cells(it.place), |note| out.note(note)));
    let weights = weights.transpose()?.unwrap_or_default();
    let ends_in_clue = clues.is_some_and(|column| column.place + 1 == columns.len());
    out.find_wrapping(entries.cells());
    for (place, row) in sheet.records().enumerate() {
        let (entry, weight) = (row.get(entries.place), weights.get(place).copied());
        let surplus =
            Some(row.from(columns.len())).filter(|rest| rest.contains(char::is_alphanumeric));
        // An unquoted separator shifts the cells after it, and only a first word stays whole.
        let is_cut = || {
            entries.place > 0 || options.phrases || Number::parse(row.get(columns.len())).is_some()
        };
        let is_sum = |last: f32| (weights.iter().sum::<f32>() / last - 2.0).abs() < 0.01;
        if place + 1 == weights.len() && names::is_total(entry) && weight.is_some_and(is_sum) {
            out.pass_over("total", row.from(0));
        } else if entry == entries.name && names::are_known(row.texts()) {
            out.pass_over("header", row.from(0));
        } else if entry.is_empty() {
            out.skip(Flaw::Blank, row.from(0));
        } else if surplus.is_some() && is_cut() {
            out.skip(Flaw::Overfull, row.from(0));
        } else if ends_in_clue {
            out.add(entry, weight, row.from(columns.len() - 1))?;
        } else {
            surplus.inspect(|cells| out.pass_over("surplus cell", cells));
            out.add(entry, weight, clues.map_or("", |it| row.get(it.place)))?;
        }
    }
    Ok(())
}
