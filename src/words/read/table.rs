//! Rows of cells, whichever format they came from, and the header above them.

use std::fmt;

use super::collector::Collector;
use super::names::{self, Role};
use super::number::Number;
use super::report::excerpt;
use super::{lines, says};

/// Columns beyond this many have no name or role: so wide a table is a heap of words.
pub(super) const WIDEST_TABLE: usize = 200;
/// The most rows of titles above a header.
const MOST_TITLES: usize = 10;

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
    table: &'t Table,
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
        (self.table.rows().map(move |row| row.get(place))).filter(|cell| !cell.is_empty())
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
pub(super) struct Table {
    /// The columns' names, if they have any.
    pub header: Vec<String>,
    text: String,
    cells: Vec<Cell>,
    /// What stands between cells in `text`.
    joint: &'static str,
}

/// A row that has at least one cell.
#[derive(Clone, Copy)]
pub(super) struct Row<'t>(&'t str, &'t [Cell]);

impl<'t> Row<'t> {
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

impl Table {
    pub fn new(joint: &'static str) -> Self {
        Self {
            header: Vec::new(),
            text: String::new(),
            cells: Vec::new(),
            joint,
        }
    }

    /// Adds a row of cells, each after its column, from left to right.
    pub fn push_row(&mut self, cells: impl Iterator<Item = (usize, impl AsRef<str>)>) {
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
                self.text.extend([text, self.joint]);
            }
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (self.cells.chunk_by(|left, right| left.row == right.row)).map(|row| Row(&self.text, row))
    }

    /// As many columns as the header has, or else as most rows have.
    pub fn columns(&self) -> Vec<Column<'_>> {
        let mut widths = [0; WIDEST_TABLE + 1];
        (self.rows()).for_each(|row| widths[row.width().min(WIDEST_TABLE)] += 1);
        let usual = (2..=WIDEST_TABLE).rev().max_by_key(|&width| widths[width]);
        let width = Some(self.header.len()).filter(|&width| width > 0).or(usual);
        let mut tallies = vec![[0; 6]; width.unwrap_or_default()];
        // A title alone in its row says nothing of its column.
        let is_title = |row: &Row<'_>| row.1.len() == 1 && Kind::of(row.from(0)) == Kind::Prose;
        for (place, cell) in self
            .rows()
            .filter(|row| !is_title(row))
            .flat_map(Row::cells)
        {
            if let Some(tally) = tallies.get_mut(place) {
                tally[Kind::of(cell) as usize] += 1;
            }
        }
        let column = |(place, tally): (usize, [usize; 6])| {
            let name = self.header.get(place).map_or("", String::as_str);
            let [_, numbers, _, words, prose, _] = tally;
            let (role, filled) = (
                Role::of(name).filter(|&role| role != Role::Vague),
                tally.iter().sum(),
            );
            Column {
                table: self,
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

    /// Takes the header, if there is one, out of the rows, with the titles above it.
    pub fn take_header(&mut self, out: &mut Collector<'_>) {
        let top = || self.rows().take(MOST_TITLES + 1);
        let may_head = |row: Row<'_>| row.1.len() > 1 || names::heads_list(row.from(0), false);
        let first = top().position(may_head).unwrap_or(0);
        let Some(place) = (top().position(|row| names::are_sure(row.texts())))
            .or_else(|| self.is_header(first, out).then_some(first))
            .filter(|&place| self.header.is_empty() && self.has_only_titles_above(place))
        else {
            return;
        };
        let rows: Vec<_> = self.rows().take(place + 1).collect();
        (rows[..place].iter()).for_each(|row| out.pass_over("title", row.from(0)));
        out.pass_over("header", rows[place].from(0));
        let columns = 0..rows[place].width().min(WIDEST_TABLE);
        let header = columns
            .map(|column| rows[place].get(column).to_owned())
            .collect();
        self.cells
            .drain(..rows.iter().map(|row| row.1.len()).sum::<usize>());
        self.header = header;
    }

    /// Whether no row above `place` is shaped like one below it, and so may be an entry.
    fn has_only_titles_above(&self, place: usize) -> bool {
        let shape =
            |row: Row<'_>| Vec::from_iter(row.cells().map(|(at, cell)| (at, Kind::of(cell))));
        let mut below = self.rows().skip(place).peekable();
        let is_lone = below.next().is_some_and(|header| header.1.len() == 1);
        let is_last = below.peek().is_none();
        let is_entry = |row: Row<'_>| match shape(row) {
            own if own.len() == 1 => is_lone && own[0].1 == Kind::Word,
            own => is_last || below.clone().any(|other| shape(other) == own),
        };
        !self.rows().take(place).any(is_entry)
    }

    /// Whether the row at `place` has known names, names that an option gives, or text above numbers.
    fn is_header(&self, place: usize, out: &Collector<'_>) -> bool {
        let mut below = self.rows().skip(place);
        let is_name = |cell: &str| Kind::of(cell) != Kind::Number && cell.split(' ').count() < 5;
        let Some(row) = (below.next()).filter(|row| row.width() <= WIDEST_TABLE) else {
            return false;
        };
        let given = [
            &out.options.column,
            &out.options.weights,
            &out.options.clues,
        ];
        let is_given = |cell| is_name(cell) && given.iter().any(|option| says(option, cell));
        // In a grid of nothing but words, one `word` among them is no header.
        let is_grid = || row.1.len() > 2 && self.rows().flat_map(Row::texts).all(lines::is_plain);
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
        let is_likely =
            || (row.texts().any(is_telling) && !is_grid()) || row.cells().any(heads_numbers);
        row.texts().any(is_given)
            || names::are_known(row.texts())
            || (row.texts().all(is_name) && below.clone().next().is_some() && is_likely())
    }
}
