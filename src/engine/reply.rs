//! A reply as data: fields for programs and blocks for people. Drawing it is the terminal's job.

use crate::solver::Tile;

/// The fields of a JSON reply.
pub type Fields = serde_json::Map<String, serde_json::Value>;

/// What a command has to say.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// For `--json` and for scripts.
    pub fields: Fields,
    /// For the screen.
    pub blocks: Vec<Block>,
    /// For standard error.
    pub warnings: Vec<String>,
}

impl Reply {
    /// Adds a field.
    #[must_use]
    pub fn field(mut self, name: &str, value: impl serde::Serialize) -> Self {
        self.fields
            .insert(name.to_owned(), serde_json::json!(value));
        self
    }

    /// Adds a block.
    #[must_use]
    pub fn block(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    /// Adds a paragraph.
    #[must_use]
    pub fn text(self, text: impl Into<String>) -> Self {
        self.block(Block::text(text))
    }

    /// Adds a paragraph of lesser importance.
    #[must_use]
    pub fn aside(self, text: impl Into<String>) -> Self {
        self.block(Block::Text(Tone::Faint, text.into()))
    }

    /// Adds the warning, if there is one.
    #[must_use]
    pub fn warning(mut self, warning: Option<String>) -> Self {
        self.warnings.extend(warning);
        self
    }
}

/// One piece of a reply on the screen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Block {
    /// A paragraph, wrapped to the terminal's width.
    Text(Tone, String),
    /// Lines that keep their shape.
    Picture(Vec<Line>),
    /// Short items, in as many columns as fit.
    Columns(Vec<String>),
    /// Rows under a header.
    Table(Table),
    /// A histogram: a label and a count for each bar.
    Bars(Vec<(String, u64)>),
    /// Boards of tiles, side by side as far as they fit.
    Grids(Vec<Grid>),
    /// Rows of keys, each with the best tile that it has had.
    Keyboard(Vec<Vec<(String, Option<Tile>)>>),
    /// An empty line.
    Gap,
}

impl Block {
    /// A plain paragraph.
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(Tone::Plain, text.into())
    }

    /// Plain lines that keep their shape.
    pub fn picture<S: Into<String>>(lines: impl IntoIterator<Item = S>) -> Self {
        Self::Picture(
            lines
                .into_iter()
                .map(|line| vec![(Tone::Plain, line.into())])
                .collect(),
        )
    }
}

/// One line of a picture: stretches of text, each in its tone.
pub type Line = Vec<(Tone, String)>;

/// How text stands out, where there is colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// Not at all.
    Plain,
    /// As a heading.
    Strong,
    /// As an aside.
    Faint,
    /// As good news.
    Good,
    /// As bad news.
    Bad,
    /// As a tile of this kind.
    Tile(Tile),
}

/// Rows of cells. Columns of numbers are aligned to the right.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The columns' titles, or none.
    pub header: Vec<String>,
    /// The cells, row by row.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// A block that shows `rows` under `header`.
    pub fn block(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Block {
        let header = header.iter().map(|&title| title.to_owned()).collect();
        Block::Table(Self {
            header,
            rows: rows.into_iter().collect(),
        })
    }
}

/// One board of tiles.
#[derive(Clone, Debug)]
pub struct Grid {
    /// Shown above it, unless empty.
    pub title: String,
    /// A row for each guess.
    pub rows: Vec<Row>,
    /// Shown below it, unless empty.
    pub footer: String,
}

/// The letters of one guess, each with its tile once that is known.
pub type Row = Vec<(String, Option<Tile>)>;

/// `number` with its noun: "1 guess", "2,315 words".
pub fn count(number: usize, noun: &str) -> String {
    let digits = number.to_string();
    let groups = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy);
    let number_text = groups.collect::<Vec<_>>().join(",");
    match (number, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number_text} {stem}ies"),
        _ if noun.ends_with('s') => format!("{number_text} {noun}es"),
        _ => format!("{number_text} {noun}s"),
    }
}

/// "a, b and c", with `last_joint` before the last item.
pub fn listed<S: AsRef<str>>(items: &[S], last_joint: &str) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {last_joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A chance as a percentage that never rounds to impossible or certain.
pub fn percent(chance: f64) -> String {
    match chance {
        ..=0.0 => "0%".to_owned(),
        ..0.001 => "<0.1%".to_owned(),
        ..=0.999 => format!("{:.1}%", chance * 100.0),
        ..0.999_999_999 => ">99.9%".to_owned(),
        _ => "100%".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_lists_and_chances_read_as_english() {
        assert_eq!(count(1, "guess"), "1 guess");
        assert_eq!(count(2, "miss"), "2 misses");
        assert_eq!(count(1_234_567, "entry"), "1,234,567 entries");
        assert_eq!(listed(&["a", "b", "c"], "or"), "a, b or c");
        assert_eq!(
            [0.0, 0.0004, 0.25, 0.9996, 1.0].map(percent),
            ["0%", "<0.1%", "25.0%", ">99.9%", "100%"]
        );
    }
}
