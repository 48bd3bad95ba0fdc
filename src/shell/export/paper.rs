//! Games' views as pages to print, in black and white, within both A4 and Letter.

use super::escape_markup as escaped;
use crate::engine::{Block, Cell, Colour, Line, Mask, Options, Part, Tone};
use crate::play::transcript;

const STYLE: &str = include_str!("paper.css");
/// The most millimetres that a grid may be wide, that it may be high, and that one cell may be.
const GRID_WIDTH: usize = 170;
const GRID_HEIGHT: usize = 150;
const LARGEST_CELL: usize = 20;

/// One page, which may run on to a second.
pub struct Page {
    pub title: String,
    /// What tells it from the other copies.
    pub note: String,
    /// The word before the line for a pupil's name. An answer key has none.
    pub name: Option<String>,
    pub task: String,
    pub body: Body,
}

/// What a page has under its heading.
pub enum Body {
    /// One puzzle, and whether it needs lines to write on.
    Puzzle(Vec<Part>, bool),
    /// Numbered questions, each a clue and a view. An empty view gets a line to write on.
    Questions(Vec<(Option<String>, Vec<Part>)>),
    /// The solution of a puzzle.
    Solution(Vec<Block>),
    /// The answers to numbered questions.
    Answers(Vec<String>),
}

/// An HTML file of `pages`, whose text is in the language of this `code`.
pub fn document(title: &str, code: &str, pages: &[Page]) -> String {
    format!(
        "<!doctype html>\n<html lang=\"{}\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{}</title>\n<style>\n{STYLE}</style>\n{}</html>\n",
        escaped(code),
        escaped(title),
        String::from_iter(pages.iter().map(page))
    )
}

fn page(page: &Page) -> String {
    let (class, name) = match &page.name {
        Some(name) => ("sheet", format!("<p class=\"name\">{}</p>", escaped(name))),
        None => ("key", String::new()),
    };
    format!(
        "<section class=\"{class}\">\n<header><h1 dir=\"auto\">{}</h1><small>{}</small></header>{name}<p>{}</p>\n{}</section>\n",
        escaped(&page.title),
        escaped(&page.note),
        escaped(&page.task),
        page.body.markup()
    )
}

impl Body {
    /// It as HTML. Two copies differ if this does.
    pub fn markup(&self) -> String {
        let parts = |parts: &[Part]| String::from_iter(parts.iter().map(part));
        let question = |(clue, view): &(Option<String>, Vec<Part>)| {
            let clue = escaped(clue.as_deref().unwrap_or_default());
            let room = Some(parts(view)).filter(|drawn| !drawn.is_empty());
            let room = room.as_deref().unwrap_or("<div class=\"rule\"></div>");
            format!("<li><div><span dir=\"auto\">{clue}</span>{room}</div></li>\n")
        };
        match self {
            Self::Puzzle(view, false) => parts(view),
            Self::Puzzle(view, true) => format!(
                "{}<div class=\"rules\">{}</div>",
                parts(view),
                "<i></i>".repeat(21)
            ),
            Self::Questions(all) => format!(
                "<ol class=\"questions\">{}</ol>",
                String::from_iter(all.iter().map(question))
            ),
            Self::Solution(blocks) => blocks.iter().map(block).collect(),
            Self::Answers(answers) => items("ol", answers),
        }
    }
}

/// What counts a game's progress is left out, since nothing moves on paper.
fn part(part: &Part) -> String {
    match part {
        Part::Gallows(_) | Part::Recap(_) | Part::Meter(_) => String::new(),
        Part::Mask(mask) => blanks(mask),
        _ => block(&transcript::block(part, &Options::default())),
    }
}

fn block(drawn: &Block) -> String {
    match drawn {
        Block::Text(tone, text) => line(&vec![(*tone, text.clone())]),
        Block::Picture(lines) => lines.iter().map(line).collect(),
        Block::Columns(words) if !words.is_empty() => items("ul", words),
        Block::Abreast(blocks) => format!(
            "<div class=\"abreast\">{}</div>",
            String::from_iter(blocks.iter().map(block))
        ),
        Block::Tiles(rows) => grid(&Vec::from_iter(
            rows.iter().map(|row| row.iter().map(Some).collect()),
        )),
        Block::Cells(cells) => {
            let rows = cells
                .rows
                .iter()
                .map(|row| row.iter().map(|slot| Some(&slot.as_ref()?.tile)).collect());
            grid(&Vec::from_iter(rows))
        }
        _ => String::new(),
    }
}

fn line(line: &Line) -> String {
    let piece = |(tone, text): &(Tone, String)| match tone {
        Tone::Plain => escaped(text),
        Tone::Faint => format!("<small>{}</small>", escaped(text)),
        _ => format!("<b>{}</b>", escaped(text)),
    };
    format!(
        "<p dir=\"auto\">{}</p>\n",
        String::from_iter(line.iter().map(piece))
    )
}

fn items(tag: &str, texts: &[String]) -> String {
    let item = |text: &String| format!("<li dir=\"auto\">{}</li>", escaped(text));
    format!(
        "<{tag} class=\"columns\">{}</{tag}>\n",
        String::from_iter(texts.iter().map(item))
    )
}

fn blanks(mask: &Mask) -> String {
    let cell = |cell: &Option<String>| match cell {
        Some(text) => format!("<b>{}</b>", escaped(text)),
        None => "<i></i>".to_owned(),
    };
    let words = mask.cells.split(|cell| cell.as_deref() == Some(" "));
    let words =
        words.map(|word| format!("<span>{}</span>", String::from_iter(word.iter().map(cell))));
    format!("<div class=\"blanks\">{}</div>", String::from_iter(words))
}

/// Green is white on black, and any other colour but grey is a circle.
fn grid(rows: &[Vec<Option<&Cell>>]) -> String {
    let across = rows.iter().map(Vec::len).max().unwrap_or(0).max(1);
    let size = (GRID_WIDTH / across)
        .min(GRID_HEIGHT / rows.len().max(1))
        .min(LARGEST_CELL);
    let has_words = (rows.iter().flatten().flatten()).any(|cell| cell.text.chars().count() > 2);
    let cell = |cell: &Option<&Cell>| {
        let Some(Cell { text, colour, .. }) = cell.filter(|cell| cell.text != " ") else {
            return "<i></i>".to_owned();
        };
        let class = match colour {
            None | Some(Colour::Grey | Colour::White) => "",
            Some(Colour::Green) => " class=\"solid\"",
            Some(_) => " class=\"circled\"",
        };
        format!("<b{class}>{}</b>", escaped(text))
    };
    let row = |row: &Vec<_>| format!("<div>{}</div>\n", String::from_iter(row.iter().map(cell)));
    format!(
        "<div class=\"grid{}\" style=\"--cell:{size}mm;--across:{across}\">\n{}</div>\n",
        if has_words { " words" } else { "" },
        String::from_iter(rows.iter().map(row))
    )
}
