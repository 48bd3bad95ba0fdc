//! Pieces of the screen that know their size, so that a layout can be tried before it is painted.

use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::board::{Press, is_right_to_left};
use crate::prose::harmless;
use crate::terminal::board::keys::Spots;
use crate::terminal::tiles::{self, Edges};

/// Keeps a terminal from turning a row of right-to-left tiles round.
const LEFT_TO_RIGHT_MARK: char = '\u{200e}';

/// A rectangle of text. It is cheap to copy.
#[derive(Clone, Default)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    content: Content,
    click: Option<Press>,
}

#[derive(Clone, Default)]
enum Content {
    #[default]
    Nothing,
    Text(Rc<str>, Style),
    /// Each at its column and row.
    Group(Rc<[(usize, usize, Picture)]>),
    /// A taller picture, from this line on.
    Window(Rc<Picture>, usize),
}

/// Where a smaller picture stands beside or above a larger one.
#[derive(Clone, Copy)]
pub enum Align {
    Start,
    Centre,
}

impl Align {
    fn offset(self, spare: usize) -> usize {
        match self {
            Self::Start => 0,
            Self::Centre => spare / 2,
        }
    }
}

impl Picture {
    /// Empty room.
    pub fn blank(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            ..Self::default()
        }
    }

    /// One line, made harmless.
    pub fn text(text: &str, style: Style) -> Self {
        let text = harmless(text);
        Self {
            width: text.width(),
            height: 1,
            content: Content::Text(text.into(), style),
            click: None,
        }
    }

    /// A tile of one line, as the transcript has it.
    pub fn tile(letter: &str, columns: usize, edges: Edges<'_>, style: Style) -> Self {
        Self::text(&tiles::tile(letter, columns, edges), style)
    }

    /// `pieces` at their columns and rows, the later on top.
    pub fn group(pieces: Vec<(usize, usize, Self)>) -> Self {
        let ends = || (pieces.iter()).map(|(x, y, piece)| (x + piece.width, y + piece.height));
        Self {
            width: ends().map(|end| end.0).max().unwrap_or(0),
            height: ends().map(|end| end.1).max().unwrap_or(0),
            content: Content::Group(pieces.into()),
            click: None,
        }
    }

    /// `pieces` from left to right, `gap` columns apart.
    pub fn row(pieces: impl IntoIterator<Item = Self>, gap: usize, align: Align) -> Self {
        let pieces: Vec<_> = pieces.into_iter().filter(|piece| piece.width > 0).collect();
        let (height, mut x) = (pieces.iter().map(|it| it.height).max().unwrap_or(0), 0);
        let place = |piece: Self| {
            let left = x;
            x += piece.width + gap;
            (left, align.offset(height - piece.height), piece)
        };
        Self::group(pieces.into_iter().map(place).collect())
    }

    /// `pieces` from top to bottom, `gap` rows apart.
    pub fn column(pieces: impl IntoIterator<Item = Self>, gap: usize, align: Align) -> Self {
        let pieces: Vec<_> = pieces.into_iter().filter(|it| it.height > 0).collect();
        let (width, mut y) = (pieces.iter().map(|piece| piece.width).max().unwrap_or(0), 0);
        let place = |piece: Self| {
            let top = y;
            y += piece.height + gap;
            (align.offset(width - piece.width), top, piece)
        };
        Self::group(pieces.into_iter().map(place).collect())
    }

    /// `pieces` side by side on one line.
    pub fn line(pieces: impl IntoIterator<Item = Self>) -> Self {
        Self::row(pieces, 0, Align::Start).at_least(0, 1)
    }

    /// `lines` one under another, from the left.
    pub fn lines(lines: impl IntoIterator<Item = Self>) -> Self {
        Self::column(lines, 0, Align::Start)
    }

    /// `pieces` one under another, centred, `gap` rows apart.
    pub fn stack(pieces: impl IntoIterator<Item = Self>, gap: usize) -> Self {
        Self::column(pieces, gap, Align::Centre)
    }

    /// `pieces` side by side, from the top, `gap` columns apart.
    pub fn spaced(pieces: impl IntoIterator<Item = Self>, gap: usize) -> Self {
        Self::row(pieces, gap, Align::Start)
    }

    /// It with empty room to its right and below.
    #[must_use]
    pub fn at_least(mut self, width: usize, height: usize) -> Self {
        (self.width, self.height) = (self.width.max(width), self.height.max(height));
        self
    }

    /// It in the middle of this many columns.
    #[must_use]
    pub fn centred(self, width: usize) -> Self {
        Self::group(vec![(width.saturating_sub(self.width) / 2, 0, self)]).at_least(width, 0)
    }

    /// At most `height` of its lines, from line `top` on.
    #[must_use]
    pub fn window(self, top: usize, height: usize) -> Self {
        let room = Self::blank(self.width, self.height.saturating_sub(top).min(height));
        Self {
            content: Content::Window(Rc::new(self), top),
            ..room
        }
    }

    /// It, standing for `press` when it is clicked.
    #[must_use]
    pub fn on_click(mut self, press: &Press) -> Self {
        self.click = Some(press.clone());
        self
    }

    /// Whether it fits into this many columns and rows.
    pub fn fits(&self, (width, height): (usize, usize)) -> bool {
        self.width <= width && self.height <= height
    }

    /// Paints what of it lies within `clip`, with its corner at `x`, `y`.
    pub fn paint(
        &self,
        (x, y): (usize, isize),
        clip: Rect,
        buffer: &mut Buffer,
        spots: &mut Spots,
    ) {
        let height = self.height.saturating_add_signed(y.min(0));
        let [left, top, width, height] = [x, y.max(0).unsigned_abs(), self.width, height]
            .map(|n| u16::try_from(n).unwrap_or(u16::MAX));
        let area = Rect::new(left, top, width, height).intersection(clip);
        if area.is_empty() {
            return;
        }
        spots.extend(self.click.clone().map(|press| (area, press)));
        match &self.content {
            Content::Nothing => {}
            Content::Text(text, style) => {
                let style = Style::reset().patch(*style);
                buffer.set_stringn(area.x, area.y, text, area.width.into(), style);
                // Only a letter that stands alone is a tile's.
                let mut letters =
                    (area.positions()).filter(|&at| is_right_to_left(buffer[at].symbol()));
                if let (Some(at), None) = (letters.next(), letters.next()) {
                    let marked = format!("{}{LEFT_TO_RIGHT_MARK}", buffer[at].symbol());
                    buffer[at].set_symbol(&marked);
                }
            }
            Content::Group(pieces) => {
                for (right, down, piece) in pieces.iter() {
                    let corner = (x + right, y.saturating_add_unsigned(*down));
                    piece.paint(corner, clip, buffer, spots);
                }
            }
            Content::Window(whole, top) => {
                whole.paint((x, y.saturating_sub_unsigned(*top)), area, buffer, spots)
            }
        }
    }
}
