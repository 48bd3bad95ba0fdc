//! A command's typed result. Fields for programs and blocks for people are made from it when they
//! are wanted, and a front end draws the blocks.

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cells::Cells;
use super::tile::Cell;
use super::view::{Grid, Keyboard, Line, Meter, Tone};

/// The fields of a JSON reply.
pub type Fields = serde_json::Map<String, serde_json::Value>;

/// The JSON fields of a struct or a map.
pub fn fields_of(value: &impl serde::Serialize) -> Fields {
    match serde_json::json!(value) {
        serde_json::Value::Object(fields) => fields,
        _ => Fields::new(),
    }
}

/// A command's result. Its JSON is its serialised form, and its text is made from it last.
pub trait Report: Serialize + Send + Sync + 'static {
    /// What people are shown.
    fn blocks(&self) -> Vec<Block>;

    /// What goes to standard error.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A [`Report`] of any type.
trait AnyReport: Any + Send + Sync {
    fn fields(&self) -> Fields;
    fn blocks(&self) -> Vec<Block>;
    fn warnings(&self) -> Vec<String>;
}

impl<R: Report> AnyReport for R {
    fn fields(&self) -> Fields {
        fields_of(self)
    }

    fn blocks(&self) -> Vec<Block> {
        Report::blocks(self)
    }

    fn warnings(&self) -> Vec<String> {
        Report::warnings(self)
    }
}

/// What a command has to say: its reports, in order.
#[derive(Clone, Default)]
pub struct Reply(Vec<Arc<dyn AnyReport>>);

impl std::fmt::Debug for Reply {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.fields().fmt(f)
    }
}

impl<R: Report> From<R> for Reply {
    fn from(report: R) -> Self {
        Self(vec![Arc::new(report)])
    }
}

/// A paragraph for people alone, such as that a file was written.
#[derive(Clone, Debug, Serialize)]
pub struct Note {
    /// How it stands out.
    #[serde(skip)]
    pub tone: Tone,
    /// What it says.
    #[serde(skip)]
    pub text: String,
}

impl Note {
    /// A note of lesser importance.
    pub fn faint(text: impl Into<String>) -> Self {
        let (tone, text) = (Tone::Faint, text.into());
        Self { tone, text }
    }
}

impl Report for Note {
    fn blocks(&self) -> Vec<Block> {
        vec![Block::Text(self.tone, self.text.clone())]
    }
}

/// Trouble that has stopped nothing.
#[derive(Clone, Debug, Serialize)]
pub struct Warning {
    /// Its cause and its remedy.
    #[serde(skip)]
    pub text: String,
}

impl Report for Warning {
    fn blocks(&self) -> Vec<Block> {
        Vec::new()
    }

    fn warnings(&self) -> Vec<String> {
        vec![self.text.clone()]
    }
}

impl<R: Into<Reply>> From<Option<R>> for Reply {
    fn from(report: Option<R>) -> Self {
        report.map_or_else(Self::default, Into::into)
    }
}

impl Reply {
    /// A reply of one report, or of none.
    pub fn of(report: impl Into<Self>) -> Self {
        report.into()
    }

    /// This reply, and then `more`.
    #[must_use]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// Its reports of one type, in order.
    pub fn all<R: Report>(&self) -> impl Iterator<Item = &R> {
        (self.0.iter()).filter_map(|report| (&**report as &dyn Any).downcast_ref())
    }

    /// The first of those.
    pub fn get<R: Report>(&self) -> Option<&R> {
        self.all().next()
    }

    /// Its JSON, for `--json` and for scripts.
    pub fn fields(&self) -> Fields {
        self.0.iter().flat_map(|report| report.fields()).collect()
    }

    /// Its text, for the screen.
    pub fn blocks(&self) -> Vec<Block> {
        self.0.iter().flat_map(|report| report.blocks()).collect()
    }

    /// Its warnings, for standard error.
    pub fn warnings(&self) -> Vec<String> {
        self.0.iter().flat_map(|report| report.warnings()).collect()
    }

    /// Adds a paragraph of lesser importance.
    #[must_use]
    pub fn aside(self, text: impl Into<String>) -> Self {
        self.and(Note::faint(text))
    }

    /// Adds the warning, if there is one.
    #[must_use]
    pub fn warning(self, warning: Option<String>) -> Self {
        self.and(warning.map(|text| Warning { text }))
    }
}

/// One piece of a reply on the screen.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Block {
    /// A paragraph, wrapped to the terminal's width.
    Text(Tone, String),
    /// Lines that keep their shape.
    Picture(Vec<Line>),
    /// Short items, in as many columns as fit.
    Columns(Vec<String>),
    /// The results of a search, as people and as programs want them.
    Listing {
        /// What a terminal shows.
        screen: Vec<Block>,
        /// What a pipe gets instead, one a line.
        lines: Vec<String>,
    },
    /// Rows under a header.
    Table(Table),
    /// A histogram: a label and a count for each bar.
    Bars(Vec<(String, u64)>),
    /// Boards of tiles, side by side as far as they fit.
    Grids(Vec<Captioned>),
    /// Rows of tiles, centred on one another.
    Tiles(Vec<Vec<Cell>>),
    /// A grid from which moves are picked.
    Cells(Cells),
    /// Blocks side by side.
    Abreast(Vec<Block>),
    /// What is known of each letter.
    Keyboard(Keyboard),
    /// A bar that fills.
    Meter(Meter),
    /// An empty line.
    Gap,
}

impl Block {
    /// A plain paragraph.
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(Tone::Plain, text.into())
    }

    /// A paragraph of lesser importance.
    pub fn faint(text: impl Into<String>) -> Self {
        Self::Text(Tone::Faint, text.into())
    }

    /// A paragraph that stands out as a heading.
    pub fn strong(text: impl Into<String>) -> Self {
        Self::Text(Tone::Strong, text.into())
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

/// Rows of cells. Columns of numbers are aligned to the right.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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

/// A board with the lines above and below it, which may be empty.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Captioned {
    /// Shown above it.
    pub title: String,
    /// The board.
    pub grid: Grid,
    /// Shown below it.
    pub footer: String,
}
