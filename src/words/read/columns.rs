//! Decides which columns of a table hold the words and their counts.

use rustc_hash::FxHashSet;

use super::cells::{Kind, Row, Separator, bare};
use super::number::{DecimalMark, Number};
use super::report::excerpt;
use super::{ReadOptions, names};
use crate::error::{Result, fail};

/// Columns beyond this many are not examined: so wide a table is a heap of words.
const WIDEST_TABLE: usize = 200;

/// Where a table's entries are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// In every cell.
    Heap,
    /// In one column, perhaps with their counts in another.
    Columns {
        entries: usize,
        counts: Option<usize>,
    },
}

/// What a column mostly holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Entries,
    /// A few words over and over, such as `noun` and `verb`.
    Labels,
    Numbers,
    Other,
    /// Too few of its cells are filled to matter.
    Sparse,
}

/// A sample of a table's rows, by column.
pub(super) struct Columns<'t> {
    header: &'t Row<'t>,
    rows: &'t [Row<'t>],
    contents: Vec<Content>,
    options: &'t ReadOptions,
}

impl<'t> Columns<'t> {
    pub fn new(header: &'t Row<'t>, rows: &'t [Row<'t>], options: &'t ReadOptions) -> Self {
        let width = rows.iter().chain([header]).map(Vec::len).max().unwrap_or(0);
        let mut columns = Self {
            header,
            rows,
            contents: Vec::new(),
            options,
        };
        columns.contents = (0..width.min(WIDEST_TABLE))
            .map(|column| columns.content(column))
            .collect();
        columns
    }

    /// How many columns there are.
    pub fn width(&self) -> usize {
        self.contents.len()
    }

    /// A column as messages call it: `column 2 (Count)`.
    pub fn describe(&self, column: usize) -> String {
        match self.name(column) {
            "" => format!("column {}", column + 1),
            name => format!("column {} ({})", column + 1, excerpt(name)),
        }
    }

    fn name(&self, column: usize) -> &str {
        self.header.get(column).map_or("", |name| name)
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &'t str> + Clone + use<'t> {
        let cells = self.rows.iter().filter_map(move |row| row.get(column));
        cells.map(|cell| &**cell).filter(|cell| !cell.is_empty())
    }

    fn content(&self, column: usize) -> Content {
        let cells = self.cells(column);
        let filled = cells.clone().count();
        let count = |kind| cells.clone().filter(|cell| Kind::of(cell) == kind).count();
        let (words, texts, numbers) = (count(Kind::Word), count(Kind::Text), count(Kind::Number));
        let missing = cells.clone().filter(|cell| names::is_missing(cell)).count();
        let entries = if self.options.phrases {
            words + texts
        } else {
            words
        };
        let distinct = cells.clone().collect::<FxHashSet<_>>().len();
        if filled == 0 || filled * 2 < self.rows.len() {
            Content::Sparse
        } else if numbers * 2 > filled - missing {
            Content::Numbers
        } else if entries * 2 < filled {
            Content::Other
        } else if (filled >= 4 && distinct * 2 <= filled)
            || cells.clone().all(names::is_part_of_speech)
        {
            Content::Labels
        } else {
            Content::Entries
        }
    }

    fn holding(&self, content: Content) -> Vec<usize> {
        (0..self.width())
            .filter(|&column| self.contents[column] == content)
            .collect()
    }

    /// Where the entries are, or which option would settle it.
    pub fn layout(&self, separator: Option<Separator>) -> Result<Layout> {
        let entries = match self.options.column.as_deref() {
            _ if self.options.takes_every_column() => None,
            Some(column) => Some(self.find("--column", column)?),
            None if separator.is_none() && self.header.len() <= 1 => None,
            None => self.guess_entries(separator)?,
        };
        let counts = match (self.options.weights.as_deref(), entries) {
            _ if self.options.refuses_weights() => None,
            (Some(column), Some(_)) => Some(self.find("--weights", column)?),
            (Some(_), None) => {
                fail!("--weights needs the words in one column and counts in another")
            }
            (None, Some(entries)) => self.guess_counts(entries)?,
            (None, None) => None,
        };
        Ok(entries.map_or(Layout::Heap, |entries| Layout::Columns { entries, counts }))
    }

    fn find(&self, option: &str, wanted: &str) -> Result<usize> {
        let mut columns = 0..self.width();
        let numbered = |column: &usize| (column + 1).to_string() == wanted;
        let named = |column: &usize| self.name(*column).to_lowercase() == wanted.to_lowercase();
        match columns
            .clone()
            .find(numbered)
            .or_else(|| columns.find(named))
        {
            Some(column) => Ok(column),
            None => fail!(
                "{option} {} names no column; the file has {}",
                excerpt(wanted),
                self.list(&(0..self.width()).collect::<Vec<_>>())
            ),
        }
    }

    /// Columns for the user to choose from, each with a value.
    fn list(&self, columns: &[usize]) -> String {
        let with_example = |&column: &usize| {
            let example = self.cells(column).next().unwrap_or_default();
            format!("{} with '{}'", self.describe(column), excerpt(example))
        };
        let mut shown: Vec<_> = columns.iter().take(6).map(with_example).collect();
        shown.extend((columns.len() > shown.len()).then(|| "more".to_owned()));
        shown.join(", ")
    }

    /// The column of entries, or none if every cell is one.
    fn guess_entries(&self, separator: Option<Separator>) -> Result<Option<usize>> {
        let named = |is_name: fn(&str) -> bool| {
            let holds_text = |column: usize| self.contents[column] != Content::Numbers;
            (0..self.width()).find(|&column| is_name(self.name(column)) && holds_text(column))
        };
        if let Some(column) =
            named(names::is_for_entries).or_else(|| named(names::may_be_for_entries))
        {
            return Ok(Some(column));
        }
        let entries = self.holding(Content::Entries);
        let labels = self.holding(Content::Labels);
        let only_words = entries.len() + self.holding(Content::Sparse).len() == self.width();
        // Phrases do not come in grids, and `cat: cats` is a pair whatever its order or lengths.
        let may_be_heap = self.rows.len() == 1
            || !(self.options.phrases
                || (matches!(separator, Some(Separator::Once(_))) && self.width() == 2));
        match entries[..] {
            [] if labels.len() == 1 => Ok(Some(labels[0])),
            [] => Ok(None),
            [only] if !only_words || !self.header.is_empty() => Ok(Some(only)),
            _ if self.header.is_empty() && may_be_heap && self.is_heap(&entries, only_words) => {
                Ok(None)
            }
            _ => fail!(
                "the words could be in {}; choose with --column {}, or take them all with --column all",
                self.list(&entries),
                entries[0] + 1
            ),
        }
    }

    /// Whether several columns of words are all meant, unlike words and their translations.
    fn is_heap(&self, entries: &[usize], only_words: bool) -> bool {
        let is_ragged = self
            .rows
            .iter()
            .rev()
            .skip(1)
            .any(|row| row.len() != self.rows[0].len());
        let is_numbering =
            |column| self.contents[column] == Content::Numbers && self.counts_up(column);
        let only_numbering =
            (0..self.width()).all(|column| entries.contains(&column) || is_numbering(column));
        let by_row = || {
            self.rows
                .iter()
                .flatten()
                .map(|cell| bare(cell))
                .filter(|cell| Kind::of(cell) == Kind::Word)
        };
        let by_column = entries.iter().flat_map(|&column| self.cells(column));
        let length = |word: &str| word.chars().count();
        let one_length = by_row().map(length).min() == by_row().map(length).max();
        let one_list = one_length
            || by_row().map(str::to_lowercase).is_sorted()
            || by_column.map(str::to_lowercase).is_sorted();
        self.rows.len() == 1
            || (only_words && (entries.len() != 2 || is_ragged))
            || (is_ragged && self.holding(Content::Numbers).is_empty() && entries.len() > 2)
            || ((only_words || only_numbering) && one_list)
            || (only_numbering && entries.len() > 2)
    }

    fn guess_counts(&self, entries: usize) -> Result<Option<usize>> {
        let is_named = |column: &usize| {
            names::is_for_counts(self.name(*column))
                && self
                    .cells(*column)
                    .any(|cell| Number::parse(cell).is_some())
        };
        if let Some(column) = (0..self.width())
            .filter(|&column| column != entries)
            .find(is_named)
        {
            return Ok(Some(column));
        }
        let is_length = |column: usize| {
            self.rows
                .iter()
                .all(|row| match (row.get(entries), row.get(column)) {
                    (Some(word), Some(number)) => word.chars().count().to_string() == *number,
                    _ => true,
                })
        };
        // After the word, a short run such as 1, 2, 3 may well be counts.
        let is_numbering =
            |column| self.counts_up(column) && (column < entries || self.rows.len() > 4);
        let mut counts = self.holding(Content::Numbers);
        counts.retain(|&column| {
            !(column == entries
                || names::is_for_other_numbers(self.name(column))
                || is_numbering(column)
                || is_length(column))
        });
        if let [first, _, ..] = counts[..] {
            fail!(
                "the counts could be in {}; choose with --weights {}, or do without with --weights none",
                self.list(&counts),
                first + 1
            );
        }
        Ok(counts.pop())
    }

    /// Whether a column numbers the rows, in their order or, in a longer table, in any.
    fn counts_up(&self, column: usize) -> bool {
        let numbers = self.cells(column).take(100).filter_map(Number::parse);
        let mut values: Vec<f64> = numbers
            .map(|number| number.value(DecimalMark::Point))
            .collect();
        let steps = |values: &[f64]| {
            values
                .windows(2)
                .filter(|pair| pair[1] - pair[0] == 1.0)
                .count()
        };
        let in_order = steps(&values) * 3 >= values.len().saturating_sub(1) * 2;
        values.sort_by(f64::total_cmp);
        in_order || (values.len() >= 10 && values[0] <= 1.0 && steps(&values) + 1 == values.len())
    }

    /// The columns of numbers other than `counts`, which the user may have meant as weights.
    pub fn unused_numbers(&self, counts: Option<usize>) -> Option<usize> {
        let is_unused = counts.is_none() && self.options.weights.is_none();
        self.holding(Content::Numbers).pop().filter(|_| is_unused)
    }
}
