//! Colours, and keeping users' text from acting on the terminal.

use anstyle::{Ansi256Color, AnsiColor, Style};

use crate::engine::{Colour, Palette, Tone};
use crate::prose::harmless;

/// What pegs stand in, since black and white both show on it.
const WOOD: Ansi256Color = Ansi256Color(137);

/// How text is coloured, if at all.
#[derive(Clone, Copy)]
pub struct Ink {
    pub colour: bool,
    pub palette: Palette,
}

impl Ink {
    /// `text` in `tone`, safe to print.
    pub fn paint(self, tone: Tone, text: &str) -> String {
        let text = harmless(text);
        match self.style(tone) {
            style if self.colour && !text.is_empty() => format!("{style}{text}{style:#}"),
            _ => text,
        }
    }

    /// What `tone` looks like in colour.
    pub fn style(self, tone: Tone) -> Style {
        match (tone, self.palette) {
            (Tone::Plain, _) => Style::new(),
            (Tone::Strong, _) => Style::new().bold(),
            (Tone::Faint, _) => Style::new().dimmed(),
            (Tone::Good, Palette::Standard) => AnsiColor::Green.on_default().bold(),
            (Tone::Good, Palette::HighContrast) => AnsiColor::Cyan.on_default().bold(),
            (Tone::Bad, _) => AnsiColor::Red.on_default().bold(),
            (Tone::Peg(colour), _) => Ansi256Color(shades(colour).0).on(WOOD),
            (Tone::Tile(colour), palette) => {
                let (back, front) = shades(palette.shown(colour));
                Ansi256Color(front).on(Ansi256Color(back)).bold()
            }
        }
    }
}

/// The background and the text of a tile, among the 256 colours that themes leave alone.
pub fn shades(colour: Colour) -> (u8, u8) {
    let (black, white) = (16, 231);
    match colour {
        Colour::Green => (28, white),
        Colour::Yellow => (220, black),
        Colour::Grey => (239, white),
        Colour::Red => (160, white),
        Colour::Blue => (117, black),
        Colour::Orange => (208, black),
        Colour::Purple => (92, white),
        Colour::Brown => (94, white),
        Colour::Pink => (218, black),
        Colour::Cyan => (30, white),
        Colour::White => (254, black),
        Colour::Black => (233, white),
    }
}
