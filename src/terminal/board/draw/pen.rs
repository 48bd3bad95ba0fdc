//! Text in the board's colours, which are those of the transcript.

use ratatui::style::{Color, Style};

use super::picture::{Align, Picture};
use crate::engine::{Block, Colour, Line, Palette, Tone};
use crate::terminal::draw::Canvas;
use crate::terminal::style::{Ink, peg_shades, shades};

/// Writes on the board.
#[derive(Clone, Copy)]
pub struct Pen(pub Ink);

/// A background and its text, by their numbers among the 256 colours.
pub fn on((back, front): (u8, u8)) -> Style {
    Style::new()
        .bg(Color::Indexed(back))
        .fg(Color::Indexed(front))
        .bold()
}

impl Pen {
    pub fn has_colour(self) -> bool {
        self.0.colour
    }

    /// The background and the text of a tile of this `colour`.
    pub fn shades(self, colour: Colour) -> (u8, u8) {
        shades(self.0.palette.shown(colour))
    }

    pub fn style(self, tone: Tone) -> Style {
        let plain = Style::new();
        match (tone, self.0.colour) {
            (Tone::Plain, _) => plain,
            (Tone::Faint, _) | (Tone::Tile(Colour::Grey), false) => plain.dim(),
            (Tone::Good, true) if self.0.palette == Palette::HighContrast => plain.cyan().bold(),
            (Tone::Good, true) => plain.green().bold(),
            (Tone::Bad, true) => plain.red().bold(),
            (Tone::Tile(colour), true) => on(self.shades(colour)),
            (Tone::Peg(colour), true) => on(peg_shades(colour)),
            (Tone::Tile(Colour::Green), false) => plain.reversed().bold(),
            (Tone::Tile(Colour::Yellow), false) => plain.underlined().bold(),
            _ => plain.bold(),
        }
    }

    pub fn text(self, tone: Tone, text: &str) -> Picture {
        Picture::text(text, self.style(tone))
    }

    pub fn line(self, line: &Line) -> Picture {
        Picture::line(line.iter().map(|(tone, text)| self.text(*tone, text)))
    }

    /// The lines of `block`, as a transcript of this `width` has them.
    pub fn block(self, block: &Block, width: usize) -> Vec<Picture> {
        let lines = Canvas::new(self.0, Some(width)).lines(block);
        lines.iter().map(|line| self.line(line)).collect()
    }

    /// `text` in lines of at most `width` columns.
    pub fn wrapped(self, tone: Tone, text: &str, width: usize) -> Vec<Picture> {
        self.block(&Block::Text(tone, text.to_owned()), width)
    }

    pub fn paragraph(self, tone: Tone, text: &str, width: usize, align: Align) -> Picture {
        Picture::column(self.wrapped(tone, text, width), 0, align)
    }
}
