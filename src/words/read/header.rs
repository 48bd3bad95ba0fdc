//! Finds the row that names a sheet's columns.

use super::collector::Collector;
use super::lines;
use super::names::{self, Role};
use super::options::says;
use super::sheet::{Kind, MOST_COLUMNS, Record, Sheet};

/// The most rows of titles above a header.
const MOST_TITLES: usize = 10;

/// Takes the header, if there is one, out of the rows, with the titles above it.
pub(super) fn take(sheet: &mut Sheet, out: &mut Collector<'_>) {
    let mut given = out.options.header;
    let is_lone = |row: Record<'_>| row.texts().len() == 1;
    // In a sheet of several columns, a first row of one cell is a title, and a header may follow.
    if given == Some(true)
        && sheet.records().next().is_some_and(is_lone)
        && !sheet.records().all(is_lone)
    {
        sheet
            .records()
            .take(1)
            .for_each(|title| out.pass_over("title", title.from(0)));
        sheet.remove_first(1);
        given = None;
    }
    let top = || sheet.records().take(MOST_TITLES + 1);
    let may_head = |row: Record<'_>| !is_lone(row) || names::heads_list(row.from(0), false);
    let first = top().position(may_head).unwrap_or(0);
    let sure = top()
        .position(|row| names::are_sure(row.texts()))
        .filter(|&place| has_only_titles_above(sheet, place));
    let place = match given {
        _ if !sheet.header.is_empty() || sheet.is_empty() => None,
        Some(true) => sure.or(Some(0)),
        Some(false) => None,
        None => sure.or_else(|| {
            (is_header(sheet, first, out) && has_only_titles_above(sheet, first)).then_some(first)
        }),
    };
    out.reading.header = place.is_some() || !sheet.header.is_empty();
    let Some(place) = place else { return };
    if given.is_none() && sure.is_none() {
        out.note("--header no keeps the header as an entry.");
    }
    let rows: Vec<_> = sheet.records().take(place + 1).collect();
    (rows[..place].iter()).for_each(|row| out.pass_over("title", row.from(0)));
    out.pass_over("header", rows[place].from(0));
    let columns = 0..rows[place].width().min(MOST_COLUMNS);
    let header = columns
        .map(|column| rows[place].get(column).to_owned())
        .collect();
    sheet.remove_first(place + 1);
    sheet.header = header;
}

/// Whether no row above `place` is shaped like one below it, and so may be an entry.
fn has_only_titles_above(sheet: &Sheet, place: usize) -> bool {
    let shape =
        |row: Record<'_>| Vec::from_iter(row.cells().map(|(at, cell)| (at, Kind::of(cell))));
    let mut below = sheet.records().skip(place).peekable();
    let is_lone = below.next().is_some_and(|header| header.texts().len() == 1);
    let is_last = below.peek().is_none();
    let is_entry = |row: Record<'_>| match shape(row) {
        own if own.len() == 1 => is_lone && own[0].1 == Kind::Word,
        own => is_last || below.clone().any(|other| shape(other) == own),
    };
    !sheet.records().take(place).any(is_entry)
}

/// Whether the row at `place` has known names, names that an option gives, or stands out from those below.
fn is_header(sheet: &Sheet, place: usize, out: &Collector<'_>) -> bool {
    let mut below = sheet.records().skip(place);
    let is_name = |cell: &str| Kind::of(cell) != Kind::Number && cell.split(' ').count() < 5;
    let Some(row) = (below.next()).filter(|row| row.width() <= MOST_COLUMNS) else {
        return false;
    };
    let given = [
        &out.options.column,
        &out.options.weights,
        &out.options.clues,
    ];
    let is_given = |cell| is_name(cell) && given.iter().any(|option| says(option, cell));
    // In a grid of nothing but words, one `word` among them is no header.
    let is_grid =
        || row.texts().len() > 2 && sheet.records().flat_map(Record::texts).all(lines::is_plain);
    let is_telling = |cell| {
        matches!(
            Role::exact(cell),
            Some(Role::Entries | Role::Clues | Role::Categories)
        )
    };
    let heads_numbers = |(column, cell)| {
        let mut cells = below.clone().map(|row| row.get(column));
        !names::is_missing(cell) && cells.all(|cell| Kind::of(cell) == Kind::Number)
    };
    // Names have capitals, where the cells below them have none.
    let is_lower = |(column, _): (usize, &str)| {
        let cells = below.clone().take(1000).map(|row| row.get(column));
        cells.clone().nth(1).is_some()
            && !cells
                .clone()
                .any(|cell| cell.starts_with(char::is_uppercase))
    };
    let is_hinted =
        out.options.header.is_some() || row.texts().any(|cell| Role::of(cell).is_some());
    let stands_out = || {
        row.texts().len() > 1
            && row.texts().all(|cell| cell.starts_with(char::is_uppercase))
            && if is_hinted {
                row.cells().any(is_lower)
            } else {
                row.cells().all(is_lower)
            }
    };
    let is_likely = || {
        (row.texts().any(is_telling) && !is_grid())
            || row.cells().any(heads_numbers)
            || stands_out()
    };
    row.texts().any(is_given)
        || names::are_known(row.texts())
        || (row.texts().all(is_name) && below.clone().next().is_some() && is_likely())
}
