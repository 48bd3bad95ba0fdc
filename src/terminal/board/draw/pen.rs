//! Text in the board's colours, which are those of the transcript.

use std::fmt::Display;

use anstyle::Ansi256Color;
use ratatui::style::{Color, Style};

use super::picture::{Align, Picture};
use crate::board::Speech;
use crate::board::wording::Phrase;
use crate::engine::{Block, Colour, Line, Tone};
use crate::terminal::draw::Canvas;
use crate::terminal::style::{Ink, shades};

/// Writes on the board.
#[derive(Clone, Copy)]
pub struct Pen {
    pub ink: Ink,
    pub speech: Speech,
}

/// A background and its text, by their numbers among the 256 colours.
pub fn on((back, front): (u8, u8)) -> Style {
    Style::new()
        .bg(Color::Indexed(back))
        .fg(Color::Indexed(front))
        .bold()
}

impl Pen {
    pub fn has_colour(self) -> bool {
        self.ink.colour
    }

    /// The background and the text of a tile of this `colour`.
    pub fn shades(self, colour: Colour) -> (u8, u8) {
        shades(self.ink.palette.shown(colour))
    }

    pub fn style(self, tone: Tone) -> Style {
        let plain = Style::new();
        let ink = self.ink.style(tone);
        let colour = |colour| match colour {
            anstyle::Color::Ansi(colour) => Some(Color::Indexed(Ansi256Color::from(colour).0)),
            anstyle::Color::Ansi256(colour) => Some(Color::Indexed(colour.0)),
            anstyle::Color::Rgb(_) => None,
        };
        match (tone, self.ink.colour) {
            (Tone::Plain, _) => plain,
            (Tone::Faint, _) | (Tone::Tile(Colour::Grey), false) => plain.dim(),
            (_, true) => Style {
                fg: ink.get_fg_color().and_then(colour),
                bg: ink.get_bg_color().and_then(colour),
                ..plain.bold()
            },
            (Tone::Tile(Colour::Green), false) => plain.reversed().bold(),
            (Tone::Tile(Colour::Yellow), false) => plain.underlined().bold(),
            _ => plain.bold(),
        }
    }

    /// `text` in the shade that a tile of this `colour` has behind it.
    pub fn shaded(self, colour: Colour, text: &str) -> Picture {
        let shade = Color::Indexed(self.shades(colour).0);
        let style = self.has_colour().then(|| Style::new().fg(shade));
        Picture::text(text, style.unwrap_or_default())
    }

    pub fn text(self, tone: Tone, text: &str) -> Picture {
        Picture::text(text, self.style(tone))
    }

    /// One of the board's own phrases, as an aside.
    pub fn faint(self, phrase: Phrase, values: &[&dyn Display]) -> Picture {
        self.text(Tone::Faint, &phrase.with(self.speech, values))
    }

    pub fn line(self, line: &Line) -> Picture {
        Picture::line(line.iter().map(|(tone, text)| self.text(*tone, text)))
    }

    /// The lines of `block`, as a transcript of this `width` has them.
    pub fn block(self, block: &Block, width: usize) -> Vec<Picture> {
        let mut canvas = Canvas::new(self.ink, Some(width));
        canvas.breaks_words = true;
        canvas
            .lines(block)
            .iter()
            .map(|line| self.line(line))
            .collect()
    }

    /// `text` in lines of at most `width` columns.
    pub fn wrapped(self, tone: Tone, text: &str, width: usize) -> Vec<Picture> {
        self.block(&Block::Text(tone, text.to_owned()), width)
    }

    pub fn paragraph(self, tone: Tone, text: &str, width: usize, align: Align) -> Picture {
        Picture::column(self.wrapped(tone, text, width), 0, align)
    }
}
