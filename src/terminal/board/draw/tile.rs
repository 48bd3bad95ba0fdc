//! One tile, in each of its sizes.

use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::font;
use super::pen::{Pen, on};
use super::picture::Picture;
use crate::engine::{Cell, Colour, Tone};

/// The background and the text of a small tile that has no mark.
const NEUTRAL: (u8, u8) = (250, 16);

/// How large tiles are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    /// Five lines high, with a letter of dots.
    Huge,
    /// Three lines high.
    Large,
    /// One line high, with gaps all round.
    Spaced,
    /// With gaps between the tiles of a row.
    Small,
    /// Without gaps.
    Narrow,
    /// The letter alone.
    Tiny,
}

impl Size {
    /// The largest first.
    pub const ALL: [Self; 6] = [
        Self::Huge,
        Self::Large,
        Self::Spaced,
        Self::Small,
        Self::Narrow,
        Self::Tiny,
    ];

    /// The columns between tiles, and the lines between their rows.
    pub fn gaps(self) -> (usize, usize) {
        (
            usize::from(self <= Self::Small),
            usize::from(self == Self::Spaced),
        )
    }
}

/// What a tile looks like, apart from its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// It has no colour, and this outline.
    Outline(Tone),
    Filled(Colour),
    /// It is on its edge, turning over.
    Turning,
    /// It is only its letter.
    Bare(Tone),
}

/// A tile to draw.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    pub text: &'a str,
    pub face: Face,
    /// What says the same as its colour.
    pub sign: Option<char>,
    pub has_cursor: bool,
}

impl<'a> Tile<'a> {
    pub fn new(text: &'a str, face: Face) -> Self {
        Self {
            text,
            face,
            sign: None,
            has_cursor: false,
        }
    }

    /// A tile that waits for its letter.
    pub fn empty() -> Self {
        Self::new("", Face::Outline(Tone::Faint))
    }

    pub fn of(cell: &'a Cell) -> Self {
        let face = cell
            .colour
            .map_or(Face::Outline(Tone::Strong), Face::Filled);
        Self {
            sign: cell.sign,
            ..Self::new(&cell.text, face)
        }
    }
}

/// Draws tiles that are all alike in size.
#[derive(Clone, Copy)]
pub struct Tiler {
    pub pen: Pen,
    pub size: Size,
    /// The columns of the widest letter.
    letter: usize,
}

impl Tiler {
    /// For tiles with these `letters`; none if they cannot be drawn in this `size`.
    pub fn new<'a>(
        pen: Pen,
        size: Size,
        mut letters: impl Iterator<Item = &'a str> + Clone,
    ) -> Option<Self> {
        let letter = letters.clone().map(str::width).max().unwrap_or(1).max(1);
        let is_drawn = size != Size::Huge
            || pen.has_colour()
                && letters.all(|letter| letter == " " || font::lines(letter).is_some());
        is_drawn.then_some(Self { pen, size, letter })
    }

    /// A tile's columns and lines.
    pub fn extent(self) -> (usize, usize) {
        match self.size {
            Size::Huge => (font::DOTS + 4, 5),
            Size::Large => (self.letter + 4, 3),
            Size::Tiny => (self.letter + usize::from(!self.pen.has_colour()), 1),
            _ => (self.letter + 2, 1),
        }
    }

    /// The columns and lines of this many tiles across and down.
    pub fn span(self, across: usize, down: usize) -> (usize, usize) {
        let ((width, height), (right, below)) = (self.extent(), self.size.gaps());
        (
            (across * (width + right)).saturating_sub(right),
            (down * (height + below)).saturating_sub(below),
        )
    }

    pub fn draw(self, tile: Tile<'_>) -> Picture {
        let (width, height) = self.extent();
        let style = match tile.face {
            Face::Filled(colour) => self.pen.style(Tone::Tile(colour)),
            Face::Outline(Tone::Strong) | Face::Turning if height == 1 && self.pen.has_colour() => {
                on(NEUTRAL)
            }
            Face::Outline(Tone::Bad) if height == 1 => self.pen.style(Tone::Bad).reversed(),
            Face::Outline(tone) | Face::Bare(tone) => self.pen.style(tone),
            Face::Turning => Style::new(),
        };
        let middle = height / 2;
        let mut pieces = self.ground(tile, style);
        match font::lines(tile.text).filter(|_| self.size == Size::Huge) {
            _ if tile.face == Face::Turning => {}
            Some(lines) => pieces.extend(
                (1..)
                    .zip(lines)
                    .map(|(y, line)| (2, y, Picture::text(&line, style.not_bold()))),
            ),
            None => {
                let is_empty = tile.text.is_empty() && matches!(tile.face, Face::Outline(_));
                let text = match self.size {
                    Size::Spaced if is_empty => &"░".repeat(width),
                    Size::Small | Size::Narrow | Size::Tiny if is_empty => "·",
                    _ => tile.text,
                };
                let letter = Picture::text(text, style);
                pieces.push((width.saturating_sub(letter.width) / 2, middle, letter));
            }
        }
        if let Some(sign) = tile
            .sign
            .filter(|_| !self.pen.has_colour() && tile.face != Face::Turning)
        {
            let x = if height == 1 { width - 1 } else { width / 2 };
            let style = if height == 1 {
                style
            } else {
                Style::new().bold()
            };
            pieces.push((x, height - 1, Picture::text(&sign.to_string(), style)));
        }
        if tile.has_cursor {
            pieces.extend(self.cursor(tile, style));
        }
        Picture::group(pieces).at_least(width, height)
    }

    /// What lies behind the letter.
    fn ground(self, tile: Tile<'_>, style: Style) -> Vec<(usize, usize, Picture)> {
        let (width, height) = self.extent();
        let fill = |with: &str, style| Picture::text(&with.repeat(width), style);
        let line = |y: usize| match tile.face {
            Face::Bare(_) => Picture::default(),
            _ if height == 1 => fill(" ", style),
            Face::Turning if y == height / 2 => fill("━", style),
            Face::Turning => Picture::default(),
            // Parts of blocks leave the same gap above a tile as beside it.
            Face::Filled(colour) if self.pen.has_colour() => {
                let edge = Style::new().fg(Color::Indexed(self.pen.shades(colour).0));
                match (self.size, y) {
                    (Size::Large, 0) => fill("▆", edge),
                    (Size::Large, 2) => fill("▂", edge.reversed()),
                    (_, 0) => fill("▄", edge),
                    _ => fill(" ", style),
                }
            }
            Face::Filled(_) | Face::Outline(_) => {
                let (left, within, right, inside) = match y {
                    0 => ("╭", "─", "╮", None),
                    _ if y + 1 == height => ("╰", "─", "╯", None),
                    _ => ("│", " ", "│", Some(style)),
                };
                let frame = if let Face::Filled(_) = tile.face {
                    Style::new()
                } else {
                    style
                };
                let within = Picture::text(&within.repeat(width - 2), inside.unwrap_or(frame));
                Picture::line([
                    Picture::text(left, frame),
                    within,
                    Picture::text(right, frame),
                ])
            }
        };
        (0..height).map(|y| (0, y, line(y))).collect()
    }

    fn cursor(self, tile: Tile<'_>, style: Style) -> Vec<(usize, usize, Picture)> {
        let (width, height) = self.extent();
        let style = style.not_dim();
        let mark = |x, text| (x, height / 2, Picture::text(text, style));
        match self.size {
            Size::Tiny => vec![(
                0,
                0,
                Picture::text(tile.text, style.reversed().underlined()),
            )],
            _ if height == 1 && !self.pen.has_colour() => vec![mark(0, "▸")],
            _ => vec![mark(0, "▸"), mark(width - 1, "◂")],
        }
    }
}
