//! Decides which columns of a table hold the words, their counts and their clues, and reads them.

use rustc_hash::FxHashSet;

use super::collector::Collector;
use super::names::{self, Role};
use super::number::{self, Number};
use super::options::says;
use super::report::{ColumnRead, ColumnUse};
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
        Some(wanted) => Some(find(&columns, out.options.column_option(), wanted)?),
        None if is_grid(&sheet, &columns, out.options.phrases) => None,
        None => choose(&columns, list, out)?,
    };
    if let Some(entries) = entries {
        return read_column(&sheet, &columns, entries, out);
    }
    out.note(match wanted {
        None => format!(
            "Read every cell as an entry; {} 1 takes one column.",
            out.options.column_option()
        ),
        Some(_) => "Read every cell as an entry.".to_owned(),
    });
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
    let columns = such(columns, |column| column.filled > 0);
    let shown =
        (columns.iter().take(6)).map(|column| format!("{column} with '{}'", column.example()));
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

/// The share of a column's cells that have more than `most` words.
fn share_longer(column: &Column<'_>, most: usize) -> f32 {
    let is_longer = |cell: &&str| lines::bare(cell).split(' ').nth(most).is_some();
    column.cells().filter(is_longer).count() as f32 / column.cells().count() as f32
}

/// The column so named, or else the first with text, as on a flashcard; none if no column has text.
fn choose<'t>(
    columns: &Columns<'t>,
    list: &str,
    out: &Collector<'_>,
) -> Result<Option<Column<'t>>> {
    let text = such(columns, Column::is_text);
    let roles = [Some(Role::Entries), Some(Role::LikelyEntries), None];
    let by_role = roles.map(|role| such(&text, |column| column.role == role));
    let open = (by_role.iter().find(|columns| !columns.is_empty())).unwrap_or(&text);
    let words = such(open, Column::is_words);
    // `Water: otter, heron` may be a category with its words, or a word with its synonyms.
    let is_labelled = |words: &Column<'_>| {
        out.reading.separator.as_deref() == Some(":")
            && words.cells().all(|cell| cell.contains(','))
    };
    match (&open[..], &words[..]) {
        ([], _) => return Ok(None),
        ([only], _) => return Ok(Some(*only)),
        // Categories, and words that are laid out in columns, leave it open.
        ([first, ..], _) if repeats(first) => {}
        (_, [_, words]) if is_labelled(words) => {}
        ([first, second, ..], _) if first.role.is_some() && first.name == second.name => {}
        (_, [first, _, _, ..]) if first.is_headless() && !words.iter().any(repeats) => {}
        ([first, ..], _)
            if out.options.phrases
                || words.is_empty()
                || first.is_words()
                || share_longer(first, 2) < 0.5 =>
        {
            return Ok(Some(*first));
        }
        // Definitions, and then the words that they define.
        ([first, ..], [only]) if share_longer(first, 3) > 0.5 && !repeats(only) => {
            return Ok(Some(*only));
        }
        _ => {}
    }
    let quote = if list.contains(' ') { "\"" } else { "" };
    let option = format!("{} {quote}{list}{quote}", out.options.column_option());
    let choice =
        |column: &Column<'_>| format!("{option}{} for '{}'", column.place + 1, column.example());
    let mut choices = Vec::from_iter(text.iter().take(6).map(choice));
    choices.push(format!("{option}all for every cell"));
    if out.options.phrases && list.is_empty() && text[0].is_headless() {
        choices.push(format!("{option}line for whole lines"));
    }
    fail!(
        "the entries could be in more than one column; add {}",
        listed(&choices, "or")
    )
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

/// The column of clues: one so named, or else the first other one with text that is no category.
fn clues_among<'t>(others: &Columns<'t>, entries: &Column<'_>) -> Option<Column<'t>> {
    let rank = |it: &Column<'_>| match it.role {
        Some(Role::Clues) => Some(0),
        _ if !it.is_text() || (it.role.is_some() && it.name == entries.name) => None,
        None | Some(Role::Entries | Role::LikelyEntries) if !repeats(it) => Some(1),
        Some(Role::Remarks) => Some(2),
        // Synonyms repeat their clue.
        None if !it.is_words() || (others.len() == 1 && it.place > entries.place) => Some(3),
        _ => None,
    };
    let ranked = others.iter().filter_map(|it| Some((rank(it)?, *it)));
    ranked
        .min_by_key(|&(rank, _)| rank)
        .map(|(_, column)| column)
}

/// Says what became of each column, and how to use one that was left out.
fn report(
    columns: &Columns<'_>,
    uses: [(ColumnUse, Option<Column<'_>>); 3],
    out: &mut Collector<'_>,
) {
    let nouns = ["entries", "weights", "clues"].into_iter().zip(uses);
    let taken = nouns.filter_map(|(noun, (_, column))| Some(format!("{noun} from {}", column?)));
    out.note(format!("Took {}.", listed(&Vec::from_iter(taken), "and")));
    let (mut left_out, mut remedies) = (Vec::new(), [None, None]);
    for column in columns.iter().filter(|it| it.filled > 0) {
        let used = uses
            .iter()
            .find(|(_, used)| used.is_some_and(|it| it.place == column.place));
        let (number, example) = (column.place + 1, column.example());
        if used.is_none() {
            left_out.push(format!("{column} with '{example}'"));
            if column.is_numbers() {
                remedies[0].get_or_insert(format!("--weights {number}"));
            } else if column.is_text() {
                remedies[1].get_or_insert(format!("--clues {number}"));
            }
        }
        let (name, used_for) = (column.name.to_owned(), used.map(|&(used_for, _)| used_for));
        out.reading.columns.push(ColumnRead {
            number,
            name,
            example,
            used_for,
        });
    }
    let remedies = listed(&Vec::from_iter(remedies.into_iter().flatten()), "or");
    match (listed(&left_out, "and"), remedies.is_empty()) {
        _ if left_out.is_empty() => {}
        (columns, false) if !out.options.is_allowed => {
            out.note(format!("Left out {columns}; to use one, add {remedies}."))
        }
        (columns, _) => out.note(format!("Left out {columns}.")),
    }
}

fn read_column(
    sheet: &Sheet,
    columns: &Columns<'_>,
    entries: Column<'_>,
    out: &mut Collector<'_>,
) -> Result<()> {
    let (options, others) = (
        out.options,
        such(columns, |it| it.place != entries.place && it.filled > 0),
    );
    let likely_clues = clues_among(&others, &entries);
    let clues = match &options.clues {
        _ if says(&options.clues, "none") => None,
        Some(given) => Some(find(columns, "--clues", given)?),
        None => likely_clues,
    };
    let counts = match (
        &options.weights,
        others.iter().find(|it| it.role == Some(Role::Counts)),
    ) {
        _ if says(&options.weights, "none") => Vec::new(),
        (Some(given), _) => vec![find(columns, "--weights", given)?],
        (None, Some(&named)) => vec![named],
        // Beside a clue, a number is as likely a lesson or a page.
        (None, None) if likely_clues.is_some() => Vec::new(),
        (None, None) => such(&others, |it| {
            it.role.is_none() && it.is_numbers() && !is_numbering(sheet, it, entries.place)
        }),
    };
    if let [first, _, ..] = counts[..] {
        fail!(
            "the counts could be in {}; choose as in --weights {}, or do without with --weights none",
            choices(&counts),
            first.place + 1
        );
    }
    let counts = counts.first().copied();
    // A typed clue runs to the end of its line, whatever separators it has.
    let is_last = |clues: Column<'_>| {
        let is_rest =
            entries.place < clues.place && columns[clues.place..].iter().all(|it| !it.is_numbers());
        clues.place + 1 == columns.len()
            || (is_rest && options.clues.is_none() && sheet.is_ragged())
    };
    let last_clues = clues.filter(|&clues| is_last(clues));
    let shown = &columns[..last_clues.map_or(columns.len(), |it| it.place + 1)];
    report(
        shown,
        [
            (ColumnUse::Entries, Some(entries)),
            (ColumnUse::Weights, counts),
            (ColumnUse::Clues, clues),
        ],
        out,
    );
    if clues.is_some_and(|it| it.prose + entries.prose == 0 && it.is_headless())
        && options.column.is_none()
    {
        out.note("If both are entries, add --column all.");
    }

    let cells = |place| sheet.records().map(move |row| row.get(place));
    let weights = counts.map(|it| number::weights(cells(it.place), |note| out.note(note)));
    let weights = weights.transpose()?.unwrap_or_default();
    out.find_wrapping(entries.cells());
    for (place, row) in sheet.records().enumerate() {
        let (entry, weight) = (row.get(entries.place), weights.get(place).copied());
        let surplus =
            Some(row.from(columns.len())).filter(|rest| rest.contains(char::is_alphanumeric));
        // An unquoted separator shifts the cells after it, and only a first word stays whole.
        let is_cut = || {
            let is_first = columns[..entries.place].iter().all(|it| !it.is_text());
            let is_whole = is_first && last_clues.is_some();
            !is_whole
                && (entries.place > 0
                    || options.phrases
                    || Number::parse(row.get(columns.len())).is_some())
        };
        let is_sum = |last: f32| (weights.iter().sum::<f32>() / last - 2.0).abs() < 0.01;
        if place + 1 == weights.len() && names::is_total(entry) && weight.is_some_and(is_sum) {
            out.pass_over("total", row.from(0));
        } else if entry == entries.name
            && row.texts().len() > 1
            && row
                .cells()
                .all(|(at, cell)| sheet.header.get(at).is_some_and(|name| name == cell))
        {
            out.pass_over("header", row.from(0));
        } else if entry.is_empty() {
            out.skip(Flaw::Blank, row.from(0));
        } else if surplus.is_some() && is_cut() {
            out.skip(Flaw::Overfull, row.from(0));
        } else if let Some(clues) = last_clues {
            out.add(entry, weight, row.from(clues.place))?;
        } else {
            surplus.inspect(|cells| out.pass_over("surplus cell", cells));
            out.add(entry, weight, clues.map_or("", |it| row.get(it.place)))?;
        }
    }
    Ok(())
}
