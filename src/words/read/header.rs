//! Finds the titles and the header above a table's rows, and the total below them.

use std::borrow::Cow;

use super::cells::{Case, Kind, Row, Separator};
use super::collector::Collector;
use super::lines::note_headings;
use super::report::excerpt;
use super::table::Table;
use super::{ReadOptions, names};

/// How far down a header is looked for.
const DEEPEST_HEADER: usize = 20;

/// Moves the header out of the table's rows, and drops titles and a total.
pub(super) fn take(
    table: &mut Table<'_, '_>,
    separator: Option<Separator>,
    from_spreadsheet: bool,
    out: &mut Collector<'_>,
) {
    let options = out.options();
    let top = Top {
        rows: table.sample(),
        separator,
        from_spreadsheet,
        options: &options,
    };
    let header = top.find_header();
    let titles = header.unwrap_or_else(|| top.count_titles());
    let lines: Vec<_> = top.rows[..titles].iter().map(|row| row.join(" ")).collect();
    note_headings(&lines, out);
    table.places.start += titles;
    if let Some(place) = header {
        table.places.start += 1;
        let names = &top.rows[place];
        out.note(format!(
            "Passed over the header '{}'{}.",
            excerpt(&names.join(", ")),
            if names.len() == 1 {
                "; --column all keeps it as a word"
            } else {
                ""
            }
        ));
        // Spaces within the names would put them over the wrong columns.
        if !top.is_spaced()
            || top
                .rows
                .get(place + 1)
                .is_some_and(|row| row.len() == names.len())
        {
            table.header = names.clone();
        }
    }
    if let Some(last) = top
        .rows
        .last()
        .filter(|_| table.places.len() > 1 && top.ends_in_total())
    {
        table.places.end -= 1;
        out.note(format!(
            "Passed over the total '{}'.",
            excerpt(&last.join(" "))
        ));
    }
}

/// A sample of a table that has all of its first rows, and its last.
struct Top<'a, 'o> {
    rows: Vec<Row<'a>>,
    separator: Option<Separator>,
    from_spreadsheet: bool,
    options: &'o ReadOptions,
}

fn filled<'r>(row: &'r Row<'_>) -> impl Iterator<Item = &'r str> + Clone {
    row.iter().map(Cow::as_ref).filter(|cell| !cell.is_empty())
}

fn has_number(row: &Row<'_>) -> bool {
    filled(row).any(|cell| Kind::of(cell) == Kind::Number)
}

/// The case of a row's first word.
fn case(row: &Row<'_>) -> Case {
    Case::of(
        filled(row)
            .find(|cell| cell.contains(char::is_alphabetic))
            .unwrap_or_default(),
    )
}

impl Top<'_, '_> {
    fn is_spaced(&self) -> bool {
        matches!(
            self.separator,
            Some(Separator::Space | Separator::BeforeOrAfterNumber)
        )
    }

    fn find_header(&self) -> Option<usize> {
        let places = 0..self.rows.len().saturating_sub(1).min(DEEPEST_HEADER);
        if self.is_all_header() {
            return Some(0);
        }
        if self.separator.is_none() {
            let place = self.count_titles();
            return (places.contains(&place) && self.heads_one_column(place)).then_some(place);
        }
        // Nothing that is shaped like the rows below comes before a header.
        let kinds = |row: &Row<'_>| row.iter().map(|cell| Kind::of(cell)).collect::<Vec<_>>();
        let above_data = |compared: usize| {
            let is_data = |place: usize| {
                let shape = kinds(&self.rows[place]);
                let mut below = self.rows[place + 1..].iter().take(compared);
                shape.len() > 1
                    && shape.contains(&Kind::Word)
                    && below.any(|row| kinds(row) == shape)
            };
            0..places
                .clone()
                .position(is_data)
                .map_or(places.end, |place| place + 1)
        };
        let header = (above_data(1)
            .find(|&place| self.has_known_names(place) && self.is_over_counts(place)))
        .or_else(|| above_data(1).find(|&place| self.has_known_names(place)))
        .or_else(|| above_data(DEEPEST_HEADER).find(|&place| self.is_over_counts(place)))
        .or_else(|| (!places.is_empty() && self.is_capitalised_over_lower()).then_some(0))?;
        // Of two rows of names, the lower is for single columns.
        let is_second_row = |place: &usize| {
            places.contains(place)
                && self.is_over_counts(*place)
                && (self.has_known_names(*place) || !self.has_known_names(header))
        };
        Some(Some(header + 1).filter(is_second_row).unwrap_or(header))
    }

    /// Whether the first row names columns that have no words in them.
    fn is_all_header(&self) -> bool {
        let [first, below @ ..] = &self.rows[..] else {
            return false;
        };
        let has_letters = |cell: &str| cell.contains(char::is_alphabetic);
        let names_counts = filled(first).any(names::is_for_counts);
        let is_table = !below.is_empty()
            || (filled(first).any(names::is_for_entries) && first.len() <= 4 && !self.is_spaced());
        names_counts && is_table && !below.iter().flat_map(filled).any(has_letters)
    }

    fn is_named_by_option(&self, cell: &str) -> bool {
        let mut wanted = [&self.options.column, &self.options.weights]
            .into_iter()
            .flatten();
        Kind::of(cell) != Kind::Number
            && wanted.any(|name| name.to_lowercase() == cell.to_lowercase())
    }

    fn has_known_names(&self, place: usize) -> bool {
        let (row, next) = (&self.rows[place], &self.rows[place + 1]);
        let is_name = |cell: &&str| {
            names::may_be_for_entries(cell)
                || names::is_for_counts(cell)
                || names::is_for_other_numbers(cell)
                || names::is_for_remarks(cell)
        };
        let known = filled(row)
            .filter(|cell| Kind::of(cell) == Kind::Word)
            .filter(is_name)
            .count();
        let in_grid = self.rows[place..]
            .iter()
            .flat_map(filled)
            .all(|cell| Kind::of(cell) == Kind::Word);
        // Among rows of words, WORD and COUNT may be just two more.
        let stands_out = match self.is_spaced() {
            true => self.rows[place..].iter().any(has_number),
            false => !in_grid || case(row) != case(next) || self.from_spreadsheet || row.len() <= 3,
        };
        let is_title = row.len() != next.len() && (self.is_spaced() || filled(row).count() == 1);
        let names_entries = filled(row).any(names::is_for_entries)
            || (known > 0 && case(row) != case(next))
            || (known > 1 && filled(row).any(names::may_be_for_entries));
        filled(row).any(|cell| self.is_named_by_option(cell) && !["all", "none"].contains(&cell))
            || (names_entries && stands_out && !is_title && !has_number(row))
    }

    /// Whether the row has a name where the rows below have numbers.
    fn is_over_counts(&self, place: usize) -> bool {
        let (row, below) = (&self.rows[place], &self.rows[place + 1..]);
        let is_number = |row: &Row<'_>, column: usize| {
            row.get(column)
                .is_some_and(|cell| Kind::of(cell) == Kind::Number)
        };
        let over_counts = |(column, cell): (usize, &Cow<'_, str>)| {
            !names::is_missing(cell)
                && (!cell.ends_with(char::is_numeric) || case(row) != case(&below[0]))
                && is_number(&below[0], column)
                && below.iter().filter(|row| is_number(row, column)).count() * 2 > below.len()
        };
        filled(row).count() > 1 && !has_number(row) && row.iter().enumerate().any(over_counts)
    }

    fn is_capitalised_over_lower(&self) -> bool {
        let (first, below) = (&self.rows[0], &self.rows[1..]);
        filled(first).count() > 1
            && !has_number(first)
            && filled(first)
                .all(|cell| Kind::of(cell) == Kind::Word && Case::of(cell) != Case::Lower)
            && below.len() > 1
            && below
                .iter()
                .all(|row| case(row) == Case::Lower && row.len() == first.len())
            && !self.is_spaced()
    }

    /// Whether the row is `Word` over a plain list, rather than the list's first word.
    fn heads_one_column(&self, place: usize) -> bool {
        let cells: Vec<&str> = self.rows[place..].iter().flat_map(filled).collect();
        let [name, below @ ..] = &cells[..] else {
            return false;
        };
        let length = |cell: &str| cell.chars().count();
        let is_other_case = below.iter().all(|cell| Case::of(cell) != Case::of(name));
        let is_other_length = below.len() > 2
            && below
                .iter()
                .all(|cell| length(cell) == length(below[0]) && length(cell) != length(name));
        let is_out_of_order = below.len() > 2 && below.is_sorted() && !cells.is_sorted();
        let stands_out =
            is_other_case || is_other_length || is_out_of_order || self.options.phrases;
        let is_header = self.is_named_by_option(name)
            || (names::is_for_entries(name) && (stands_out || !cells.is_sorted()))
            || (names::may_be_for_entries(name) && (stands_out || self.from_spreadsheet));
        self.rows[place].len() == 1 && is_header && !self.options.takes_every_column()
    }

    /// How many of the first rows are titles, in a table without a header.
    fn count_titles(&self) -> usize {
        let is_title = |(place, pair): (usize, &[Row<'_>])| {
            let (row, below) = (&pair[0], &self.rows[place + 1..]);
            let line = row.join(" ");
            let is_phrase = Kind::of(&line) == Kind::Text;
            let speaks_of_list = is_phrase && names::speaks_of_list(&line);
            let is_alone = filled(row).count() == 1;
            let over_counts = below.iter().filter(|row| has_number(row)).count() * 2 > below.len();
            let stands_out =
                case(row) != Case::Lower && below.iter().any(|next| case(next) != case(row));
            match self.options.phrases {
                true => is_alone && over_counts,
                false if over_counts => {
                    !has_number(row) && (stands_out || speaks_of_list || (is_alone && is_phrase))
                }
                false if self.is_spaced() => {
                    speaks_of_list && (stands_out || row.len() != pair[1].len()) && row.len() <= 6
                }
                false => is_alone && is_phrase && (speaks_of_list || stands_out),
            }
        };
        let rows = self.rows.windows(2).take(DEEPEST_HEADER).enumerate();
        rows.take_while(|&row| is_title(row)).count()
    }

    fn ends_in_total(&self) -> bool {
        let [.., above, last] = &self.rows[..] else {
            return false;
        };
        let value = |row: &Row<'_>| {
            let digits = |cell: &str| {
                cell.chars()
                    .take_while(|c| !matches!(c, ',' | '.'))
                    .collect::<String>()
            };
            filled(row)
                .filter_map(|cell| digits(cell).parse::<u64>().ok())
                .last()
        };
        let sum = (self.rows[..self.rows.len() - 1].iter().filter_map(value))
            .fold(0, u64::saturating_add);
        let is_sum = self.rows.len() > 2 && value(last).is_some_and(|total| total >= sum);
        filled(last).any(names::is_total)
            && has_number(last)
            && (is_sum || case(last) != case(above))
    }
}
