//! One tile, in each of its sizes.

use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::font;
use super::pen::{Pen, on};
use super::picture::Picture;
use crate::board::screen::{Face, Tile};
use crate::engine::{Colour, Tone};

/// The background and the text of a small tile that has no mark.
const NEUTRAL: (u8, u8) = (250, 16);

/// The colour of a cell that has been picked.
const PICKED: Colour = Colour::Purple;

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

    /// `tiles` side by side.
    pub fn row<'t>(self, tiles: impl IntoIterator<Item = &'t Tile>) -> Picture {
        let tiles = tiles.into_iter().map(|tile| self.draw(tile));
        Picture::spaced(tiles, self.size.gaps().0)
    }

    /// `rows` centred on one another.
    pub fn rows(self, rows: &[Vec<Tile>]) -> Picture {
        Picture::stack(rows.iter().map(|row| self.row(row)), self.size.gaps().1)
    }

    /// A tile on its edge, turning over.
    pub fn on_edge(self) -> Picture {
        let (width, height) = self.extent();
        let edge = match height {
            1 if self.pen.has_colour() => Picture::text(&" ".repeat(width), on(NEUTRAL)),
            1 => Picture::default(),
            _ => self.pen.text(Tone::Plain, &"━".repeat(width)),
        };
        Picture::group(vec![(0, height / 2, edge)]).at_least(width, height)
    }

    pub fn draw(self, tile: &Tile) -> Picture {
        let (pen, (width, height)) = (self.pen, self.extent());
        let (face, sign) = match tile.is_picked {
            true => (Face::Filled(PICKED), Some('*')),
            false => (tile.face, tile.sign),
        };
        let style = match face {
            _ if tile.is_picked && !pen.has_colour() => Style::new().reversed().bold(),
            Face::Filled(colour) => pen.style(Tone::Tile(colour)),
            Face::Plain | Face::Hidden if height == 1 && pen.has_colour() => on(NEUTRAL),
            Face::Wrong if height == 1 => pen.style(Tone::Bad).reversed(),
            Face::Wrong => pen.style(Tone::Bad),
            Face::Plain | Face::Bare => pen.style(Tone::Strong),
            Face::Waiting | Face::Hidden => pen.style(Tone::Plain),
            Face::Empty | Face::Spent => pen.style(Tone::Faint),
        };
        let sign = sign.filter(|_| !pen.has_colour()).map(String::from);
        let picture = match height {
            1 => self.flat(tile, style, sign.as_deref()),
            _ => self.tall(tile, face, style, sign.as_deref()),
        };
        let picture = picture.at_least(width, height);
        tile.press.iter().fold(picture, Picture::on_click)
    }

    fn flat(self, tile: &Tile, style: Style, sign: Option<&str>) -> Picture {
        let is_tiny = self.size == Size::Tiny;
        let edges = match (is_tiny, tile.has_cursor) {
            (true, _) if self.pen.has_colour() => ["", ""],
            (true, _) => ["", sign.unwrap_or(" ")],
            (_, true) => ["▸", sign.unwrap_or("◂")],
            (_, false) => [" ", sign.unwrap_or(" ")],
        };
        let style = match tile.has_cursor {
            true if is_tiny => style.not_dim().reversed().underlined(),
            true => style.not_dim(),
            false => style,
        };
        let text = match tile.face {
            Face::Empty | Face::Waiting if self.size == Size::Spaced => {
                return Picture::text(&"░".repeat(self.extent().0), style);
            }
            Face::Empty | Face::Waiting => "·",
            Face::Hidden => "_",
            _ => &tile.text,
        };
        Picture::tile(text, self.letter, edges, style)
    }

    fn tall(self, tile: &Tile, face: Face, style: Style, sign: Option<&str>) -> Picture {
        let (width, height) = self.extent();
        let line = |y| (0, y, self.ground(face, style, y));
        let mut pieces = Vec::from_iter((0..height).map(line));
        let mut put = |x, y, text: &str, style| pieces.push((x, y, Picture::text(text, style)));
        match font::lines(&tile.text).filter(|_| self.size == Size::Huge) {
            Some(lines) => (1..)
                .zip(lines)
                .for_each(|(y, dots)| put(2, y, &dots, style.not_bold())),
            None => put(
                width.saturating_sub(tile.text.width()) / 2,
                height / 2,
                &tile.text,
                style,
            ),
        }
        if let Some(sign) = sign {
            put(width / 2, height - 1, sign, Style::new().bold());
        }
        if tile.has_cursor {
            put(0, height / 2, "▸", style.not_dim());
            put(width - 1, height / 2, "◂", style.not_dim());
        }
        Picture::group(pieces)
    }

    /// Line `y` of what lies behind a tall tile's letter.
    fn ground(self, face: Face, style: Style, y: usize) -> Picture {
        let (width, height) = self.extent();
        let fill = |with: &str, style| Picture::text(&with.repeat(width), style);
        let frame = match face {
            Face::Bare | Face::Spent => return Picture::default(),
            // Parts of blocks leave the same gap above a tile as beside it.
            Face::Filled(colour) if self.pen.has_colour() => {
                let edge = Style::new().fg(Color::Indexed(self.pen.shades(colour).0));
                return match (self.size, y) {
                    (Size::Large, 0) => fill("▆", edge),
                    (Size::Large, 2) => fill("▂", edge.reversed()),
                    (_, 0) => fill("▄", edge),
                    _ => fill(" ", style),
                };
            }
            Face::Filled(_) => Style::new(),
            _ => style,
        };
        let (left, within, right, inside) = match y {
            0 => ("╭", "─", "╮", frame),
            _ if y + 1 == height => ("╰", "─", "╯", frame),
            _ => ("│", " ", "│", style),
        };
        let within = Picture::text(&within.repeat(width - 2), inside);
        Picture::line([
            Picture::text(left, frame),
            within,
            Picture::text(right, frame),
        ])
    }
}
