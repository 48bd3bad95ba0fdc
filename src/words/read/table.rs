//! Reads the entries and counts out of rows of cells, whichever format they came from.

use std::borrow::Cow;
use std::ops::Range;

use super::cells::{Kind, Row, Separator, bare};
use super::collector::Collector;
use super::columns::{Columns, Layout};
use super::names;
use super::number::{DecimalMark, Number};
use super::report::excerpt;
use crate::error::{Result, fail};
use crate::prose::count;

/// How many rows are examined at the start of a table, and as many again over the rest.
const SAMPLED_ROWS: usize = 300;

/// The most bytes of a line or a cell that are examined.
const SAMPLED_BYTES: usize = 2000;

/// The most columns in tables that stand side by side. Each table takes a pass over the rows.
const MOST_SIDE_BY_SIDE: usize = 40;

/// Rows that are split into cells on demand, so that a large file is not held twice.
pub(super) struct Table<'a, 'f> {
    /// The columns' names, if they have any.
    pub header: Row<'a>,
    /// Which rows hold entries.
    pub places: Range<usize>,
    row: &'f dyn Fn(usize) -> Row<'a>,
}

impl<'a, 'f> Table<'a, 'f> {
    pub fn new(rows: usize, row: &'f dyn Fn(usize) -> Row<'a>) -> Self {
        Self {
            header: Row::new(),
            places: 0..rows,
            row,
        }
    }

    fn rows(&self) -> impl Iterator<Item = Row<'a>> {
        self.places.clone().map(self.row)
    }

    /// The width of one part, if the header is like `No., Word, No., Word` and so has several.
    fn repeated_width(&self) -> Option<usize> {
        let names = &self.header;
        let repeats = |&width: &usize| {
            names[width..] == names[..names.len() - width]
                && names[width..]
                    .iter()
                    .any(|name| names::may_be_for_entries(name))
        };
        (1..names.len())
            .find(repeats)
            .filter(|_| names.len() <= MOST_SIDE_BY_SIDE)
    }

    /// The first rows, some from all over, and the last; of a very wide row, only the start.
    pub fn sample(&self) -> Vec<Row<'a>> {
        let start = |row: Row<'a>| {
            let short = |cell: Cow<'a, str>| match cell.len() > SAMPLED_BYTES {
                true => start_of(&cell).to_owned().into(),
                false => cell,
            };
            row.into_iter().take(SAMPLED_ROWS).map(short).collect()
        };
        sample_places(self.places.clone())
            .map(self.row)
            .map(start)
            .collect()
    }
}

/// As much of a line or a cell as is examined.
pub(super) fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(SAMPLED_BYTES)]
}

/// The places of the first rows, some from all over, and the last, in order.
pub(super) fn sample_places(places: Range<usize>) -> impl Iterator<Item = usize> {
    let rest = places.end.min(places.start + SAMPLED_ROWS)..places.end;
    let stride = rest.len().div_ceil(SAMPLED_ROWS).max(1);
    (places.start..rest.start).chain(rest.rev().step_by(stride).rev())
}

/// Reads a table whose cells `separator` divided; none means that it is a plain list.
pub(super) fn read(
    table: &Table<'_, '_>,
    separator: Option<Separator>,
    out: &mut Collector<'_>,
) -> Result<()> {
    let Some(width) = table
        .repeated_width()
        .filter(|_| out.options().column.is_none())
    else {
        return read_columns(table, separator, out);
    };
    let (height, parts) = (table.places.len(), table.header.len().div_ceil(width));
    out.note(format!("Read {parts} tables that stand side by side."));
    let row = |place: usize| {
        let cells = (table.row)(table.places.start + place % height).into_iter();
        cells.skip(place / height * width).take(width).collect()
    };
    let stacked = Table {
        header: table.header[..width].to_vec(),
        ..Table::new(height * parts, &row)
    };
    read_columns(&stacked, separator, out)
}

fn read_columns(
    table: &Table<'_, '_>,
    separator: Option<Separator>,
    out: &mut Collector<'_>,
) -> Result<()> {
    let sample = table.sample();
    if sample.is_empty() {
        return Ok(());
    }
    let options = out.options();
    let columns = Columns::new(&table.header, &sample, &options);
    let Layout::Columns { entries, counts } = columns.layout(separator)? else {
        if separator.is_some() && sample.iter().any(|row| row.len() > 1) {
            let spaced = separator == Some(Separator::Space) && sample.len() > 1;
            let remedy = if spaced {
                "; --phrases keeps each line whole"
            } else {
                ""
            };
            out.note(format!("Read several entries from a line{remedy}."));
        }
        return read_heap(table, separator.is_some(), out);
    };
    if columns.width() > 1 {
        let weights =
            counts.map(|column| format!(", and weights from {}", columns.describe(column)));
        let weights = weights.unwrap_or_default();
        out.note(format!(
            "Took entries from {}{weights}.",
            columns.describe(entries)
        ));
    }
    if let Some(column) = columns.unused_numbers(counts) {
        out.note(format!(
            "The numbers in {} do not look like counts; --weights {} uses them.",
            columns.describe(column),
            column + 1
        ));
    }
    let counts = counts
        .map(|column| Counts::survey(table, column, out))
        .transpose()?;
    for row in table.rows().filter(|row| *row != table.header) {
        let weight = counts.as_ref().map(|counts| counts.weight(&row));
        add(row.get(entries).map_or("", |cell| cell), weight, out)?;
    }
    Ok(())
}

fn add(cell: &str, weight: Option<f32>, out: &mut Collector<'_>) -> Result<()> {
    out.add(
        if out.takes_phrases() {
            cell
        } else {
            bare(cell)
        },
        weight,
    )
}

fn read_heap(table: &Table<'_, '_>, is_running_text: bool, out: &mut Collector<'_>) -> Result<()> {
    if !is_running_text || out.takes_phrases() {
        return table
            .rows()
            .flatten()
            .try_for_each(|cell| add(&cell, None, out));
    }
    for cell in table.rows().flatten() {
        if cell.ends_with(['.', ')']) && Kind::of(&cell) == Kind::Number {
            continue;
        }
        for part in bare(&cell).split([',', ';']) {
            add(part.trim().trim_end_matches(['.', '!', '?']), None, out)?;
        }
    }
    Ok(())
}

/// A column of counts, and how it is written.
struct Counts {
    column: usize,
    mark: DecimalMark,
    /// Stands in for a missing count.
    least: f64,
}

impl Counts {
    /// Goes through the whole column, since one `1,5` settles what every `1,234` means.
    fn survey(table: &Table<'_, '_>, column: usize, out: &mut Collector<'_>) -> Result<Self> {
        let (mut proven, mut doubtful, mut has_ungrouped) = (None, None, false);
        let mut least: Option<Number> = None;
        let mut missing = 0;
        for row in table.rows().filter(|row| *row != table.header) {
            out.step()?;
            let cell = row.get(column).map_or("", |cell| cell);
            let Some(number) = Number::parse(cell) else {
                missing += 1;
                continue;
            };
            let size = number.value(DecimalMark::Point);
            if size < 0.0 {
                fail!(
                    "the count '{}' is negative; choose another column with --weights, or --weights none",
                    excerpt(cell)
                );
            }
            proven = proven.or(number.proven_mark());
            match number.mark_if_grouped() {
                Some(mark) => _ = doubtful.get_or_insert_with(|| (mark, excerpt(cell))),
                None if size > 0.0
                    && least.is_none_or(|least| size < least.value(DecimalMark::Point)) =>
                {
                    least = Some(number);
                }
                None => {}
            }
            has_ungrouped |= cell.len() > 3 && cell.bytes().all(|byte| byte.is_ascii_digit());
        }
        if missing == table.places.len() {
            fail!(
                "column {} has no numbers; choose another with --weights, or --weights none",
                column + 1
            );
        }
        if missing > 0 {
            out.note(format!(
                "Gave the least weight to {} without a count.",
                count(missing, "row")
            ));
        }
        let mark = match (proven, doubtful) {
            (Some(mark), _) => mark,
            (None, Some((DecimalMark::Point, _))) if has_ungrouped => DecimalMark::Comma,
            (None, Some((mark, example))) if !has_ungrouped => {
                out.note(format!("Read counts such as '{example}' as thousands."));
                mark
            }
            (None, _) => DecimalMark::Point,
        };
        let least = least.map_or(1.0, |least| least.value(mark));
        Ok(Self {
            column,
            mark,
            least,
        })
    }

    fn weight(&self, row: &Row<'_>) -> f32 {
        let number = row.get(self.column).and_then(|cell| Number::parse(cell));
        (number.map_or(self.least, |number| number.value(self.mark)) as f32).min(f32::MAX)
    }
}
