//! Drawing a reply's blocks as lines of text.

use unicode_width::UnicodeWidthStr;

use super::style::Ink;
use super::tiles::{self, space, width};
use crate::engine::{Block, Line, Table, Tone};
use crate::prose::harmless;

/// The width that is assumed of a pipe or file.
pub const USUAL_WIDTH: usize = 80;
const GAP: usize = 2;
const LONGEST_BAR: usize = 40;
/// A table's last column is wrapped only if that leaves it this much room.
const NARROWEST_COLUMN: usize = 20;

/// Text that is being drawn.
pub struct Canvas {
    ink: Ink,
    /// The terminal's width. Without one, paragraphs stay whole, for programs that read them.
    terminal: Option<usize>,
    /// Whether a word too long for a line is broken. A transcript leaves that to the terminal, so
    /// that a path or an ID can be copied whole.
    pub breaks_words: bool,
    text: String,
}

impl Canvas {
    pub fn new(ink: Ink, terminal: Option<usize>) -> Self {
        Self {
            ink,
            terminal,
            breaks_words: false,
            text: String::new(),
        }
    }

    pub fn finish(self) -> String {
        self.text
    }

    fn width(&self) -> usize {
        self.terminal.unwrap_or(USUAL_WIDTH)
    }

    fn line(&mut self, line: &[(Tone, String)]) {
        let painted: String = line
            .iter()
            .map(|(tone, text)| self.ink.paint(*tone, text))
            .collect();
        self.text += painted.trim_end_matches(' ');
        self.text.push('\n');
    }

    /// `text` broken at spaces to fit the terminal, after `indent` columns.
    fn wrapped(&self, text: &str, indent: usize) -> Vec<String> {
        let Some(room) = self
            .terminal
            .map(|width| width.saturating_sub(indent).max(NARROWEST_COLUMN))
        else {
            return text.split('\n').map(str::to_owned).collect();
        };
        let options = textwrap::Options::new(room)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(self.breaks_words);
        textwrap::wrap(text, options)
            .into_iter()
            .map(String::from)
            .collect()
    }

    /// An error or warning. Lines after the first may quote a script, so they keep their shape.
    pub fn complaint(&mut self, label: &str, tone: Tone, message: &str) {
        let (first, rest) = message.split_once('\n').unwrap_or((message, ""));
        let lines = self.wrapped(&format!("{label} {first}"), 0);
        for (index, line) in lines
            .iter()
            .map(String::as_str)
            .chain(rest.lines())
            .enumerate()
        {
            match line.strip_prefix(label).filter(|_| index == 0) {
                Some(text) => {
                    self.line(&[(tone, label.to_owned()), (Tone::Plain, text.to_owned())])
                }
                None => self.line(&[(Tone::Plain, line.to_owned())]),
            }
        }
    }

    pub fn block(&mut self, block: &Block) {
        self.lines(block).iter().for_each(|line| self.line(line));
    }

    /// The lines that `block` is drawn as.
    pub fn lines(&self, block: &Block) -> Vec<Line> {
        match block {
            Block::Text(tone, text) => self
                .wrapped(text, 0)
                .into_iter()
                .map(|line| vec![(*tone, line)])
                .collect(),
            Block::Picture(lines) => lines.clone(),
            Block::Columns(items) => self.columns(items),
            Block::Listing { screen, .. } if self.terminal.is_some() => {
                screen.iter().flat_map(|block| self.lines(block)).collect()
            }
            Block::Listing { lines, .. } => lines
                .iter()
                .map(|line| vec![(Tone::Plain, line.clone())])
                .collect(),
            Block::Table(table) => self.table(table),
            Block::Bars(bars) => self.bars(bars),
            Block::Grids(grids) => tiles::grids(grids, self.ink.colour, self.width()),
            Block::Tiles(rows) => tiles::picture(rows, self.ink.colour),
            Block::Cells(cells) => tiles::cells(cells, self.ink.colour),
            Block::Abreast(blocks) => tiles::joined(blocks.iter().map(|block| self.lines(block))),
            Block::Keyboard(keyboard) => tiles::keyboards(keyboard, self.ink.colour, self.width()),
            Block::Meter(meter) => vec![tiles::meter(meter)],
            Block::Gap => vec![Vec::new()],
        }
    }

    fn columns(&self, items: &[String]) -> Vec<Line> {
        let cell = items
            .iter()
            .map(|item| harmless(item).width())
            .max()
            .unwrap_or(0)
            + GAP;
        let pad = |item: &String| {
            [
                (Tone::Plain, item.clone()),
                space(cell - harmless(item).width()),
            ]
        };
        items
            .chunks(((self.width() + GAP) / cell).max(1))
            .map(|row| row.iter().flat_map(pad).collect())
            .collect()
    }

    fn table(&self, table: &Table) -> Vec<Line> {
        let Table { header, rows } = table;
        let all_rows = || {
            [header]
                .into_iter()
                .filter(|header| !header.is_empty())
                .chain(rows)
        };
        let columns = all_rows().map(Vec::len).max().unwrap_or(0);
        let widths: Vec<_> = (0..columns)
            .map(|column| {
                all_rows()
                    .filter_map(|row| row.get(column))
                    .map(|cell| harmless(cell).width())
                    .max()
                    .unwrap_or(0)
            })
            .collect();
        let is_figure = |cell: &str| {
            cell == "no"
                || cell
                    .chars()
                    .all(|c| c.is_ascii_digit() || "+-~<>.%".contains(c))
        };
        let is_numeric: Vec<_> = (0..columns)
            .map(|column| {
                rows.iter()
                    .filter_map(|row| row.get(column))
                    .all(|cell| is_figure(cell))
            })
            .collect();
        let mut lines = Vec::new();
        for row in all_rows() {
            let tone = if std::ptr::eq(row, header) {
                Tone::Strong
            } else {
                Tone::Plain
            };
            let mut line = Line::new();
            for (column, cell) in row.iter().enumerate() {
                let padding = widths[column] - harmless(cell).width();
                if is_numeric[column] {
                    line.extend([space(padding), (tone, cell.clone()), space(GAP)]);
                } else if column + 1 < columns {
                    line.extend([(tone, cell.clone()), space(padding + GAP)]);
                } else {
                    let indent = width(&line);
                    for (index, part) in self.wrapped(cell, indent).into_iter().enumerate() {
                        if index > 0 {
                            lines.push(std::mem::replace(&mut line, vec![space(indent)]));
                        }
                        line.push((tone, part));
                    }
                }
            }
            lines.push(line);
        }
        lines
    }

    fn bars(&self, bars: &[(String, u64)]) -> Vec<Line> {
        let label_width = bars
            .iter()
            .map(|(label, _)| label.width())
            .max()
            .unwrap_or(0)
            + GAP;
        let longest = bars
            .iter()
            .map(|&(_, count)| count)
            .max()
            .unwrap_or(0)
            .max(1);
        let room = LONGEST_BAR.min(self.width() / 2);
        let bar = |(label, count): &(String, u64)| {
            let length = (*count as f64 / longest as f64 * room as f64).ceil() as usize;
            let gap = if length > 0 { " " } else { "" };
            vec![
                (Tone::Plain, format!("{label:>label_width$} ")),
                (Tone::Good, "█".repeat(length)),
                (Tone::Plain, format!("{gap}{count}")),
            ]
        };
        bars.iter().map(bar).collect()
    }
}
