//! Rows of cells, whichever format they came from.

use std::fmt;

use super::lines;
use super::names::Role;
use super::number::Number;
use super::report::excerpt;

/// Columns beyond this many have no name or role: so wide a table is a heap of words.
pub(super) const MOST_COLUMNS: usize = 200;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Empty,
    Number,
    /// A date or a time.
    Figure,
    /// One word, or single words between commas.
    Word,
    Prose,
    /// A code or a mark.
    Other,
}

impl Kind {
    pub fn of(cell: &str) -> Self {
        if lines::is_plain(cell) {
            return Self::Word;
        } else if Number::parse(cell).is_some() {
            return Self::Number;
        }
        let text = lines::bare(cell);
        let is_spaced = |part: &str| part.trim().contains(char::is_whitespace);
        let is_code = || text.contains(|c: char| c.is_numeric() || matches!(c, '/' | '@' | '='));
        match text.contains(char::is_alphabetic) {
            true if text.split([',', ';']).any(is_spaced) => Self::Prose,
            true if !is_code() => Self::Word,
            false if text.starts_with(char::is_numeric) => Self::Figure,
            false if cell.is_empty() => Self::Empty,
            _ => Self::Other,
        }
    }
}

/// A column, and how many cells of each kind it has.
#[derive(Clone, Copy)]
pub(super) struct Column<'t> {
    sheet: &'t Sheet,
    pub place: usize,
    pub name: &'t str,
    pub role: Option<Role>,
    pub words: usize,
    pub prose: usize,
    pub numbers: usize,
    pub filled: usize,
}

impl<'t> Column<'t> {
    /// Its cells that are not empty.
    pub fn cells(&self) -> impl Iterator<Item = &'t str> + Clone + use<'t> {
        let place = self.place;
        (self.sheet.records().map(move |row| row.get(place))).filter(|cell| !cell.is_empty())
    }

    /// The start of its first cell.
    pub fn example(&self) -> String {
        excerpt(self.cells().next().unwrap_or_default())
    }

    /// Whether its sheet has no header.
    pub fn is_headless(&self) -> bool {
        self.sheet.header.is_empty()
    }

    pub fn is_text(&self) -> bool {
        self.words + self.prose > 0
            && (self.words + self.prose) * 2 >= self.filled
            && !self.is_numbers()
    }

    pub fn is_words(&self) -> bool {
        self.is_text() && self.words > self.prose
    }

    pub fn is_numbers(&self) -> bool {
        self.numbers * 2 > self.filled
    }
}

impl fmt::Display for Column<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            "" => write!(f, "column {}", self.place + 1),
            name => write!(f, "column {} ({})", self.place + 1, excerpt(name)),
        }
    }
}

#[derive(Clone, Copy)]
struct Cell {
    row: u32,
    column: u32,
    start: u32,
    end: u32,
}

/// The cells that are not empty, end to end in one text, so that millions take two allocations.
pub(super) struct Sheet {
    /// The columns' names, if they have any.
    pub header: Vec<String>,
    text: String,
    cells: Vec<Cell>,
    /// What stands between cells in `text`.
    joint: String,
}

/// A row that has at least one cell.
#[derive(Clone, Copy)]
pub(super) struct Record<'t>(&'t str, &'t [Cell]);

impl<'t> Record<'t> {
    /// Its cells that are not empty, each after its column.
    pub fn cells(self) -> impl ExactSizeIterator<Item = (usize, &'t str)> + Clone {
        let text = move |cell: &Cell| &self.0[cell.start as usize..cell.end as usize];
        (self.1.iter()).map(move |cell| (cell.column as usize, text(cell)))
    }

    pub fn texts(self) -> impl ExactSizeIterator<Item = &'t str> + Clone {
        self.cells().map(|(_, text)| text)
    }

    pub fn get(self, column: usize) -> &'t str {
        let cell = self.cells().find(|cell| cell.0 >= column);
        cell.filter(|cell| cell.0 == column)
            .map_or("", |cell| cell.1)
    }

    /// The cells from `column` on, as one text.
    pub fn from(self, column: usize) -> &'t str {
        let first = self.1.iter().find(|cell| cell.column as usize >= column);
        let end = self.1[self.1.len() - 1].end as usize;
        first.map_or("", |first| &self.0[first.start as usize..end])
    }

    pub fn width(self) -> usize {
        self.1[self.1.len() - 1].column as usize + 1
    }
}

impl Sheet {
    pub fn new(joint: &str) -> Self {
        Self {
            header: Vec::new(),
            text: String::new(),
            cells: Vec::new(),
            joint: joint.to_owned(),
        }
    }

    /// Adds a row of cells, each after its column, from left to right.
    pub fn push(&mut self, cells: impl Iterator<Item = (usize, impl AsRef<str>)>) {
        let row = self.cells.last().map_or(0, |cell| cell.row + 1);
        for (column, text) in cells {
            let (text, start) = (text.as_ref().trim(), self.text.len() as u32);
            if !text.is_empty() {
                let (column, end) = (column as u32, start + text.len() as u32);
                self.cells.push(Cell {
                    row,
                    column,
                    start,
                    end,
                });
                self.text.extend([text, &self.joint]);
            }
        }
    }

    /// Whether a clue with an unquoted separator in it may have made some records longer than others.
    pub fn is_ragged(&self) -> bool {
        let mut widths = self.records().map(Record::width).filter(|&width| width > 1);
        let is_typed = self.header.is_empty() && self.joint != "\t";
        is_typed
            && widths
                .next()
                .is_some_and(|first| widths.any(|width| width != first))
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> + Clone {
        (self.cells.chunk_by(|left, right| left.row == right.row))
            .map(|row| Record(&self.text, row))
    }

    /// As many columns as the header has, or else as most rows have.
    pub fn columns(&self) -> Vec<Column<'_>> {
        let mut widths = [0; MOST_COLUMNS + 1];
        (self.records()).for_each(|row| widths[row.width().min(MOST_COLUMNS)] += 1);
        let usual = (2..=MOST_COLUMNS).rev().max_by_key(|&width| widths[width]);
        let width = Some(self.header.len()).filter(|&width| width > 0).or(usual);
        let mut tallies = vec![[0; 6]; width.unwrap_or_default()];
        // A title alone in its row says nothing of its column.
        let is_title = |row: &Record<'_>| row.1.len() == 1 && Kind::of(row.from(0)) == Kind::Prose;
        for (place, cell) in self
            .records()
            .filter(|row| !is_title(row))
            .flat_map(Record::cells)
        {
            if let Some(tally) = tallies.get_mut(place) {
                tally[Kind::of(cell) as usize] += 1;
            }
        }
        let column = |(place, tally): (usize, [usize; 6])| {
            let name = self.header.get(place).map_or("", String::as_str);
            let [_, numbers, _, words, prose, _] = tally;
            let (role, filled) = (
                Role::of(name).filter(|&role| !matches!(role, Role::Vague | Role::Language)),
                tally.iter().sum(),
            );
            Column {
                sheet: self,
                place,
                name,
                role,
                words,
                prose,
                numbers,
                filled,
            }
        };
        tallies.into_iter().enumerate().map(column).collect()
    }

    /// Removes the first `count` records.
    pub fn remove_first(&mut self, count: usize) {
        let cells: usize = self
            .records()
            .take(count)
            .map(|record| record.1.len())
            .sum();
        self.cells.drain(..cells);
    }
}
